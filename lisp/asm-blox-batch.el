;;; asm-blox-batch.el --- The command line of asm-blox  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; One table of commands and one of options feed both the parser and --help.
;; A command takes a plist of options and a list of files, and returns the
;; exit status.

;;; Code:

(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-language)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-batch-verify)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defconst asm-blox--batch-options
  '(("--cases" :cases "N" "How many cases to run (100)")
    ("--seed" :seed "N" "The seed of the first case (1)")
    ("--max-ticks" :max-ticks "N" "The tick limit of a case (100000)")
    ("--jobs" :jobs "N" "How many cores to use (all)")
    ("--puzzles" :puzzles "DIR" "Also load the puzzles in DIR; may be repeated")
    ("--json" :json nil "Print one JSON object a line"))
  "The options of the command line, each as (FLAG KEY ARGUMENT SUMMARY).")

(defconst asm-blox--batch-commands
  '(("verify" asm-blox--batch-verify "FILE-OR-FOLDER..."
     (:cases :seed :max-ticks :jobs :puzzles :json)
     "Judge boards, a line each. A folder means the *.asbx files below it.")
    ("trace" asm-blox--batch-trace "FILE" (:seed :max-ticks :puzzles :json)
     "Run a board on one case, and print its state after every tick.")
    ("list" asm-blox--batch-list nil (:puzzles :json)
     "List the puzzles.")
    ("check-puzzle" asm-blox--batch-check-puzzle "FILE..." (:json)
     "Check puzzle files, over many seeds."))
  "The commands, each as (NAME FUNCTION OPERANDS OPTIONS SUMMARY).")

;;;; Help

(defun asm-blox--option-usage (option)
  "Return how OPTION, a row of `asm-blox--batch-options', is written."
  (string-join (delq nil (list (car option) (nth 2 option))) " "))

(defun asm-blox--options-of (command)
  "Return the rows of `asm-blox--batch-options' that COMMAND takes."
  (seq-filter (lambda (option) (memq (nth 1 option) (nth 3 command))) asm-blox--batch-options))

(defun asm-blox--batch-help ()
  "Explain every command, and return the exit status."
  (asm-blox--print "asm-blox [-nw] [FILE.asbx]\n    Play, in Emacs; -nw stays in the terminal.")
  (dolist (command asm-blox--batch-commands)
    (asm-blox--print "asm-blox %s %s%s\n    %s" (car command)
                     (mapconcat (lambda (option) (format "[%s]" (asm-blox--option-usage option)))
                                (asm-blox--options-of command) " ")
                     (if (nth 2 command) (concat " " (nth 2 command)) "")
                     (nth 4 command)))
  (asm-blox--print "")
  (dolist (option asm-blox--batch-options)
    (asm-blox--print "  %-15s %s" (asm-blox--option-usage option) (nth 3 option)))
  (asm-blox--print "\nExit status: 0 all is well, 1 a solution failed, 2 a bad call or file.")
  0)

;;;; Parsing

(defun asm-blox--bad-call (format &rest arguments)
  "Signal that the command line is wrong, as FORMAT and ARGUMENTS say."
  (asm-blox--signal 'asm-blox-error "%s (see asm-blox --help)" (apply #'format format arguments)))

(defun asm-blox--row-called (word rows kind)
  "Return the one of ROWS whose name is WORD, for a KIND of thing."
  (or (assoc word rows)
      (asm-blox--bad-call "unknown %s \"%s\"%s" kind word
                          (asm-blox--native suggest word (vconcat (mapcar #'car rows))))))

(defun asm-blox--option-value (option text)
  "Return the value that TEXT gives OPTION, a row of `asm-blox--batch-options'."
  (pcase-let ((`(,flag ,key ,argument) option))
    (cond ((not argument) (if text (asm-blox--bad-call "%s takes no value" flag) t))
          ((not text) (asm-blox--bad-call "%s needs a value: %s %s" flag flag argument))
          ((eq key :puzzles)
           (if (file-directory-p text) text (asm-blox--bad-call "%s is not a folder" text)))
          (t (let ((least (if (eq key :seed) 0 1))
                   (most (asm-blox--limit (if (eq key :jobs) "jobs" "count"))))
               (unless (and (string-match-p "\\`[0-9]+\\'" text)
                            (<= least (string-to-number text) most))
                 (asm-blox--bad-call "%s needs a whole number from %d to %d, not \"%s\""
                                     flag least most text))
               (string-to-number text))))))

(defun asm-blox--parse-arguments (command words)
  "Return (OPTIONS . FILES) for the WORDS that follow COMMAND.
In the plist OPTIONS, the last that was given comes first."
  (let (options files)
    (while words
      (let ((word (pop words)))
        (cond ((equal word "--") (setq files (append (reverse words) files) words nil))
              ((string-match "\\`\\(-[^=]+\\)\\(?:=\\(.*\\)\\)?\\'" word)
               (let* ((text (match-string 2 word))
                      (option (asm-blox--row-called (match-string 1 word)
                                                    (asm-blox--options-of command) "option")))
                 (push (asm-blox--option-value option (or text (and (nth 2 option) (pop words))))
                       options)
                 (push (nth 1 option) options)))
              ((equal word "") (asm-blox--bad-call "a file's name is empty"))
              (t (push word files)))))
    (asm-blox--check-operands command files)
    (cons options (nreverse files))))

(defun asm-blox--check-operands (command files)
  "Signal an error unless FILES are as many as COMMAND takes."
  (let ((operands (nth 2 command)))
    (unless (cond ((not operands) (not files))
                  ((string-suffix-p "..." operands) files)
                  (t (= (length files) 1)))
      (asm-blox--bad-call "%s takes %s" (car command) (or operands "no file")))))

;;;; The commands about puzzles

(defun asm-blox--batch-list (options _files)
  "List the puzzles, as OPTIONS say, and return the exit status."
  (dolist (name (asm-blox-puzzle-names))
    (let ((puzzle (asm-blox-puzzle-info name)))
      (if (plist-get options :json)
          (asm-blox--print-json puzzle)
        (asm-blox--print "%-28s %-12s %s" name (plist-get puzzle :chapter)
                         (plist-get puzzle :difficulty)))))
  (if (plist-get (asm-blox--catalog) :problems) 2 0))

(defun asm-blox--batch-check-puzzle (options files)
  "Check the puzzle FILES, as OPTIONS say, and return the exit status."
  (let ((status 0))
    (dolist (file files status)
      (let* ((problems (asm-blox-check-puzzle file))
             (good (seq-empty-p problems)))
        (unless good (setq status 2))
        (cond ((plist-get options :json)
               (asm-blox--print-json
                (list :file file :status (if good 'ok 'bad-file) :problems problems)))
              (good (asm-blox--print "%s: ok" file))
              (t (seq-doseq (problem problems)
                   (asm-blox--print "%s" (asm-blox--problem-text problem)))))))))

;;;; Running

(defun asm-blox--run-batch-command (command words)
  "Run COMMAND with the WORDS that follow it, and return the exit status."
  (pcase-let* ((`(,options . ,files) (asm-blox--parse-arguments command words))
               (asm-blox-puzzle-directories
                (append asm-blox-puzzle-directories
                        (nreverse (cl-loop for (key value) on options by #'cddr
                                           when (eq key :puzzles) collect value)))))
    (when (memq :puzzles (nth 3 command))
      (dolist (problem (plist-get (asm-blox--catalog) :problems))
        (message "%s" (asm-blox--problem-text problem))))
    (funcall (nth 1 command) options files)))

(defun asm-blox--run-batch (words)
  "Run the command line WORDS, and return the exit status."
  (condition-case failure
      (cond ((or (member "--help" words) (member (car words) '("-h" "help")))
             (asm-blox--batch-help))
            ((not words) (asm-blox--bad-call "no command was given"))
            (t (asm-blox--run-batch-command
                (asm-blox--row-called (car words) asm-blox--batch-commands "command")
                (cdr words))))
    (error (message "asm-blox: %s" (asm-blox--printable (asm-blox--error-text failure)))
           2)))

;;;###autoload
(defun asm-blox-batch ()
  "Run the command in the rest of Emacs's command line, and exit.

  \"emacs --batch -l asm-blox -f asm-blox-batch verify FILE\"

The command `help' explains them all.  Put -- before the command to keep
Emacs from reading options such as --help as its own."
  (unless noninteractive
    (asm-blox--signal 'asm-blox-error "`asm-blox-batch' exits Emacs, so it needs --batch"))
  ;; In the C locale, as in a container, words and file names arrive as raw bytes.
  (let ((words (mapcar (lambda (word)
                         (decode-coding-string (encode-coding-string word 'utf-8-unix) 'utf-8-unix))
                       command-line-args-left))
        ;; By default, collecting garbage takes half the time of reading a board.
        (gc-cons-threshold (* 8 1024 1024))
        (locale-coding-system 'utf-8-unix)
        (file-name-coding-system (or file-name-coding-system 'utf-8-unix)))
    (setq command-line-args-left nil)
    (kill-emacs (asm-blox--run-batch (if (equal (car words) "--") (cdr words) words)))))

(provide 'asm-blox-batch)
;;; asm-blox-batch.el ends here
