;;; asm-blox-batch-support.el --- What the tests of the command line share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Ways to read what a command prints, and a small puzzle to give it.

;;; Code:

(require 'asm-blox-test-support)

(defun asm-blox-batch-test-json (output)
  "Return the list of the plists on the lines of OUTPUT."
  (mapcar (lambda (line) (json-parse-string line :object-type 'plist))
          (split-string output "\n" t)))

(defun asm-blox-batch-test-values (key plists)
  "Return the value of KEY in each of PLISTS."
  (mapcar (lambda (plist) (plist-get plist key)) plists))

(defun asm-blox-batch-test-report (&rest words)
  "Run the command line WORDS with --json, and return the plist on its first line."
  (car (asm-blox-batch-test-json (cadr (apply #'asm-blox-test-batch (append words '("--json")))))))

(defun asm-blox-batch-test-echo (code)
  "Write the puzzle Parrot, and a board of it, e.asbx, with CODE in cell 0."
  (asm-blox-test-add-puzzle "Parrot" "(random 0 99 10)" "A")
  (asm-blox-write-board "e.asbx" "Parrot" (asm-blox-test-cells 0 code)))

(defconst asm-blox-batch-test-slow-echo "(nop) (nop)\n(send left (up))"
  "A solution of Parrot that has two instructions to lose.")

(provide 'asm-blox-batch-support)
;;; asm-blox-batch-support.el ends here
