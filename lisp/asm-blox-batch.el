;;; asm-blox-batch.el --- The command line of asm-blox  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; One table of commands feeds both the parser and --help.  A command takes a
;; plist of options and a list of files, and returns the exit status.

;;; Code:

(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-batch-improve)
(require 'asm-blox-batch-options)
(require 'asm-blox-batch-print)
(require 'asm-blox-batch-puzzle)
(require 'asm-blox-batch-rank)
(require 'asm-blox-batch-trace)
(require 'asm-blox-batch-verify)
(require 'asm-blox-core)

(defconst asm-blox--batch-commands
  '(("verify" asm-blox--batch-verify "FILE-OR-FOLDER..."
     (:cases :seed :max-ticks :keep-going :shrink :inputs :jobs :puzzles :json)
     "Judge boards, a line each.")
    ("trace" asm-blox--batch-trace "FILE" (:seed :max-ticks :inputs :puzzles :json)
     "Run a board on one case, and print its state after every tick.")
    ("improve" asm-blox--batch-improve "FILE-OR-FOLDER..."
     (:measure :seconds :candidates :seed :jobs :output :puzzles :json)
     "Search for better boards than these, which stay as they are.")
    ("rank" asm-blox--batch-rank "FILE-OR-FOLDER..." (:format :jobs :puzzles :json)
     "For each puzzle, print the boards that no other beats on all three scores.")
    ("list" asm-blox--batch-list nil (:puzzles :json)
     "List the puzzles.")
    ("check-puzzle" asm-blox--batch-check-puzzle "FILE..." (:cases :seed :json)
     "Check puzzle files, over many seeds."))
  "The commands, each as (NAME FUNCTION OPERANDS OPTIONS SUMMARY).")

(defun asm-blox--options-of (command)
  "Return the rows of `asm-blox--batch-options' that COMMAND takes."
  (seq-filter (lambda (option) (memq (nth 1 option) (nth 3 command))) asm-blox--batch-options))

;;;; Help

(defun asm-blox--option-usage (option)
  "Return how OPTION, a row of `asm-blox--batch-options', is written."
  (string-join (delq nil (list (car option) (nth 2 option))) " "))

(defun asm-blox--command-usage (command)
  "Return how COMMAND is written, in lines that fit a terminal."
  (let ((usage (concat "asm-blox " (car command))))
    (dolist (word (append (mapcar (lambda (option) (format "[%s]" (asm-blox--option-usage option)))
                                  (asm-blox--options-of command))
                          (remq nil (list (nth 2 command))))
                  usage)
      (let ((column (- (length usage) (string-match ".*\\'" usage))))
        (setq usage (concat usage (if (< (+ column (length word)) 79) " " "\n         ") word))))))

(defun asm-blox--batch-help ()
  "Explain every command, and return the exit status."
  (asm-blox--print "asm-blox [-nw] [FILE.asbx]\n    Play, in Emacs; -nw stays in the terminal.")
  (dolist (command asm-blox--batch-commands)
    (asm-blox--print "%s\n    %s" (asm-blox--command-usage command) (nth 4 command)))
  (asm-blox--print "")
  (dolist (option asm-blox--batch-options)
    (asm-blox--print "  %-19s %s" (asm-blox--option-usage option) (nth 4 option)))
  (asm-blox--print "\nA board's file holds its picture or its short form; - is standard input.")
  (asm-blox--print "A folder means the *.asbx files below it.")
  (asm-blox--print "Exit status: 0 all is well, 1 a solution failed, 2 a bad call or file.")
  0)

;;;; Running

(defun asm-blox--check-operands (command files)
  "Signal an error unless FILES are as many as COMMAND takes."
  (let ((operands (nth 2 command)))
    (unless (cond ((not operands) (not files))
                  ((string-suffix-p "..." operands) files)
                  (t (= (length files) 1)))
      (asm-blox--bad-call "%s takes %s" (car command) (or operands "no file")))))

(defun asm-blox--run-batch-command (command words)
  "Run COMMAND with the WORDS that follow it, and return the exit status."
  (pcase-let* ((`(,options . ,files)
                (asm-blox--parse-arguments (asm-blox--options-of command) words))
               (asm-blox-puzzle-directories
                (append asm-blox-puzzle-directories (plist-get options :puzzles))))
    (asm-blox--check-operands command files)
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
