;;; asm-blox-batch-puzzle.el --- List and check puzzles in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The commands list and check-puzzle.

;;; Code:

(require 'seq)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-batch-print)

(defun asm-blox--batch-list (options _files)
  "List the puzzles, as OPTIONS say, and return the exit status."
  (dolist (name (asm-blox-puzzle-names))
    (let ((puzzle (asm-blox-puzzle-info name)))
      (if (plist-get options :json)
          (asm-blox--print-json puzzle)
        (asm-blox--print "%-28s %-12s %s" name (plist-get puzzle :chapter)
                         (plist-get puzzle :difficulty)))))
  (if (plist-get (asm-blox--catalog) :problems) 2 0))

(defun asm-blox--check-puzzle-file (file options)
  "Check the puzzle FILE, print the result as OPTIONS say, and return the status."
  (let* ((found (apply #'asm-blox-check-puzzle file :warnings t
                       (asm-blox--given-options options :cases :seed)))
         (warning-p (lambda (problem) (eq (plist-get problem :severity) 'warning)))
         (warnings (seq-filter warning-p found))
         (problems (seq-remove warning-p found)))
    (if (plist-get options :json)
        (asm-blox--print-json (list :file file :status (if problems 'bad-file 'ok)
                                    :problems (vconcat problems) :warnings (vconcat warnings)))
      (dolist (warning warnings)
        (asm-blox--print-aside "%s" (asm-blox--problem-text warning)))
      (dolist (line (or (mapcar #'asm-blox--problem-text problems) (list (concat file ": ok"))))
        (asm-blox--print "%s" line)))
    (if problems 2 0)))

(defun asm-blox--batch-check-puzzle (options files)
  "Check the puzzle FILES, as OPTIONS say, and return the exit status."
  (seq-max (mapcar (lambda (file) (asm-blox--check-puzzle-file file options)) files)))

(provide 'asm-blox-batch-puzzle)
;;; asm-blox-batch-puzzle.el ends here
