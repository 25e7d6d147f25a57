;;; asm-blox-batch-options.el --- The options of the command line  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; One table feeds both the parser and --help.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-language)
(require 'asm-blox-batch-print)
(require 'asm-blox-batch-rank)
(require 'asm-blox-native-load)

(defconst asm-blox--batch-options
  '(("--cases" :cases "N" asm-blox--count-argument
     "How many cases to run (100), or to check (1000)")
    ("--seed" :seed "N" asm-blox--seed-argument
     "The seed of the first case, or of the search (1)")
    ("--max-ticks" :max-ticks "N" asm-blox--count-argument
     "The tick limit of a case (100000)")
    ("--keep-going" :keep-going nil nil
     "Run every case, and count those that fail")
    ("--shrink" :shrink nil nil
     "Also find the simplest case that fails")
    ("--input" :inputs "NAME=1,2,3" asm-blox--input-argument
     "Give an input your own values; may be repeated")
    ("--measure" :measure "M" asm-blox--measure-argument
     "What to lower: ticks (default), cells or instructions")
    ("--seconds" :seconds "S" asm-blox--seconds-argument
     "How long to search for each board (10)")
    ("--candidates" :candidates "N" asm-blox--count-argument
     "How many boards to try, in place of a time")
    ("--output" :output "DIR" asm-blox--name-argument
     "Write the improved boards into DIR")
    ("--format" :format "F" asm-blox--format-argument
     "The kind of table: text (default), markdown or org")
    ("--jobs" :jobs "N" asm-blox--jobs-argument
     "How many cores to use (all)")
    ("--puzzles" :puzzles "DIR" asm-blox--folder-argument
     "Also load the puzzles in DIR; may be repeated")
    ("--json" :json nil nil
     "Print one JSON object a line"))
  "The options of the command line, each as (FLAG KEY ARGUMENT READER SUMMARY).
READER takes the flag and the text of its argument, and returns the value.")

(defconst asm-blox--repeatable-options '(:inputs :puzzles)
  "The keys whose value is a list of all that were given.
Of others, the last counts.")

(defconst asm-blox--clashing-options
  '(("--seconds" "--candidates") ("--format" "--json")
    ("--input" "--cases") ("--input" "--keep-going") ("--input" "--shrink"))
  "Pairs of flags that cannot both be given.")

;;;; Values

(defun asm-blox--integer-argument (flag text least most)
  "Return the number that TEXT spells for FLAG, which takes from LEAST to MOST."
  (unless (and (string-match-p "\\`-?[0-9]+\\'" text) (<= least (string-to-number text) most))
    (asm-blox--bad-call "%s needs a whole number from %d to %d, not \"%s\"" flag least most text))
  (string-to-number text))

(defun asm-blox--count-argument (flag text)
  "Return the positive number that TEXT spells for FLAG."
  (asm-blox--integer-argument flag text 1 (asm-blox--limit "count")))

(defun asm-blox--seed-argument (flag text)
  "Return the seed that TEXT spells for FLAG."
  (asm-blox--integer-argument flag text 0 (asm-blox--limit "count")))

(defun asm-blox--jobs-argument (flag text)
  "Return the number of threads that TEXT spells for FLAG."
  (asm-blox--integer-argument flag text 1 (asm-blox--limit "jobs")))

(defun asm-blox--seconds-argument (flag text)
  "Return the time that TEXT spells for FLAG."
  (unless (and (string-match-p "\\`[0-9]*\\.?[0-9]+\\'" text) (> (string-to-number text) 0))
    (asm-blox--bad-call "%s needs a number above 0, such as 10 or 0.5, not \"%s\"" flag text))
  (string-to-number text))

(defun asm-blox--input-argument (flag text)
  "Return the input that TEXT, such as A=1,2,3, spells for FLAG."
  (unless (string-match "\\`\\([^=]+\\)=" text)
    (asm-blox--bad-call "%s needs a name and values, as in A=1,2,3, not \"%s\"" flag text))
  (let ((name (match-string 1 text))
        (words (split-string (substring text (match-end 0)) "[, ]" t))
        (most (asm-blox--limit "value")))
    (list :name name
          :values (cl-map 'vector
                          (lambda (word) (asm-blox--integer-argument flag word (- most) most))
                          words))))

(defun asm-blox--name-argument (flag text)
  "Return TEXT, the name of a file for FLAG."
  (when (equal text "")
    (asm-blox--bad-call "%s needs a name" flag))
  text)

(defun asm-blox--folder-argument (_flag text)
  "Return TEXT, which must name a folder."
  (unless (file-directory-p text)
    (asm-blox--bad-call "%s is not a folder" text))
  text)

(defun asm-blox--row-called (word rows kind)
  "Return the one of ROWS whose name is WORD, for a KIND of thing."
  (or (assoc word rows)
      (asm-blox--bad-call "unknown %s \"%s\"%s" kind word
                          (asm-blox--native suggest word (vconcat (mapcar #'car rows))))))

(defun asm-blox--measure-argument (_flag text)
  "Return the measure called TEXT, as a symbol."
  (intern (car (asm-blox--row-called text '(("ticks") ("cells") ("instructions")) "measure"))))

(defun asm-blox--format-argument (_flag text)
  "Return the row of `asm-blox--table-formats' that is called TEXT."
  (asm-blox--row-called text asm-blox--table-formats "format"))

;;;; Parsing

(defun asm-blox--add-option (options option text)
  "Return the plist OPTIONS with OPTION, a row of the table, set by TEXT."
  (pcase-let ((`(,flag ,key ,argument ,reader) option))
    (cond ((and text (not argument)) (asm-blox--bad-call "%s takes no value" flag))
          ((and argument (not text))
           (asm-blox--bad-call "%s needs a value: %s %s" flag flag argument)))
    (let ((value (if reader (funcall reader flag text) t)))
      (plist-put options key (if (memq key asm-blox--repeatable-options)
                                 (append (plist-get options key) (list value))
                               value)))))

(defun asm-blox--parse-arguments (known words)
  "Return (OPTIONS . FILES) for WORDS, where OPTIONS is a plist.
KNOWN are the rows of `asm-blox--batch-options' that they may use."
  (let (options flags files)
    (while words
      (let ((word (pop words)))
        (cond ((equal word "--") (setq files (append (reverse words) files) words nil))
              ((string-match "\\`\\(-[^=]+\\)\\(?:=\\(.*\\)\\)?\\'" word)
               (let* ((text (match-string 2 word))
                      (option (asm-blox--row-called (match-string 1 word) known "option")))
                 (push (car option) flags)
                 (setq options (asm-blox--add-option options option
                                                     (or text (and (nth 2 option) (pop words)))))))
              ((equal word "") (asm-blox--bad-call "a file's name is empty"))
              (t (push word files)))))
    (pcase-dolist (`(,one ,other) asm-blox--clashing-options)
      (when (and (member one flags) (member other flags))
        (asm-blox--bad-call "%s and %s do not go together" one other)))
    (cons options (nreverse files))))

(provide 'asm-blox-batch-options)
;;; asm-blox-batch-options.el ends here
