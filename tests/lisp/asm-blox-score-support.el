;;; asm-blox-score-support.el --- What the tests of scores share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A tiny puzzle whose boards can be given any score, and ways to win it.

;;; Code:

(require 'asm-blox-run-support)
(require 'asm-blox-score-compare)
(require 'asm-blox-score-frontier)

(defun asm-blox-test-list-at (regexp)
  "Open the list of puzzles, and move to REGEXP."
  (asm-blox)
  (asm-blox-test-find regexp))

(defun asm-blox-test-score-shows (regexp)
  "Check that the score view is in a window, and has a match for REGEXP."
  (should (get-buffer-window "*asm-blox score*"))
  (with-current-buffer "*asm-blox score*"
    (asm-blox-test-shows regexp)))

(defun asm-blox-test-catch-up ()
  "Let the view in this buffer finish its work in the background."
  (while asm-blox--background-timer
    (asm-blox-test-fire asm-blox--background-timer)))

(defun asm-blox-test-add-relay (&optional output &rest members)
  "Write the puzzle Relay: five values go in at cell 0, and OUTPUT comes out.
That is by default the same values.  MEMBERS is a plist of more keys."
  (apply #'asm-blox-test-add-puzzle "Relay" "(random 0 999 5)" (or output "A") members))

(defmacro asm-blox-test-with-relay (members &rest body)
  "Run BODY in a save folder with the puzzle Relay, which has the plist MEMBERS."
  (declare (indent 1) (debug t))
  `(asm-blox-test-with-folder
     (apply #'asm-blox-test-add-relay nil ',members)
     ,@body))

(defun asm-blox-test-relay (waits &optional ballast)
  "Return a solution of Relay that waits for WAITS ticks at each value.
It has BALLAST more instructions, in a second cell, that do nothing."
  (cl-flet ((nops (count) (apply #'concat (make-list count "\n(nop)"))))
    (asm-blox-test-cells 0 (concat "(send left (up))" (nops waits))
                         5 (string-trim (nops (or ballast 0))))))

(defun asm-blox-test-unreliable-relay (fails)
  "Return a solution of Relay that divides by zero at the value FAILS."
  (asm-blox-test-cells
   0 (format "(send left\n (dup (up)))\n(const %d) (sub)\n(dup) (div) (drop)" fails)))

(defun asm-blox-test-relay-values (seed)
  "Return the list of the values that Relay has in the case of SEED."
  (append (plist-get (aref (plist-get (asm-blox-puzzle-case "Relay" seed) :inputs) 0) :values) nil))

(defun asm-blox-test-rare-value ()
  "Return a value that Relay has in seed 101, and in none of the standard cases."
  (car (cl-set-difference (butlast (asm-blox-test-relay-values 101))
                          (mapcan #'asm-blox-test-relay-values (number-sequence 1 100)))))

(defun asm-blox-test-win (cells &optional keys)
  "Verify CELLS in a new board of Relay, by KEYS or else the usual key."
  (asm-blox--close-score-view)
  (find-file (asm-blox--create-board "Relay" cells))
  (asm-blox-test-keys (or keys "C-c C-v")))

(defun asm-blox-test-frontier (&optional name)
  "Return the frontier of the puzzle NAME, or Relay, as strings like \"9/1/2\".
That of an unreliable board ends in a question mark."
  (let ((puzzle (asm-blox--puzzle (or name "Relay"))))
    (mapcar (lambda (record)
              (concat (asm-blox--short-score (plist-get record :score))
                      (unless (asm-blox--reliable-p record) "?")))
            (asm-blox--frontier puzzle (asm-blox--of-puzzle
                                        puzzle (asm-blox--group-by #'asm-blox--puzzle-key
                                                                   (asm-blox--read-records)))))))

(defun asm-blox-test-search-finished-p (search)
  "Return t if the threads of SEARCH have ended."
  (plist-get (asm-blox--native search-state search) :finished))

(provide 'asm-blox-score-support)
;;; asm-blox-score-support.el ends here
