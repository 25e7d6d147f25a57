;;; asm-blox-run-support.el --- What the tests of the views share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Boards that fail in known ways, and ways to read a view as a player does.

;;; Code:

(require 'asm-blox-test-support)

(defun asm-blox-test-identity (&rest numbers-and-texts)
  "Return the solution of Identity, with NUMBERS-AND-TEXTS in place of its own.
Values go along the top row, and then down through cells 7 and 11."
  (let ((cells (asm-blox-test-solution "Identity")))
    (while numbers-and-texts
      (aset cells (pop numbers-and-texts) (pop numbers-and-texts)))
    cells))

(defun asm-blox-test-slow-identity ()
  "Return a solution of Identity with more ticks and instructions than needed."
  (asm-blox-test-identity 1 "(send right (left))\n(nop)\n(nop)"))

(defun asm-blox-test-reference (name)
  "Return the cells of the first reference solution of the puzzle NAME."
  (plist-get (asm-blox-read-board (expand-file-name (format "solutions/%s-1.asbx" name)
                                                    asm-blox-test-directory))
             :cells))

(defun asm-blox-test-sender (port values)
  "Return a board that does nothing but send VALUES to PORT."
  (pcase-let* ((row (plist-get port :row))
               (column (plist-get port :col))
               (direction (cond ((< row 0) "up") ((> row 2) "down")
                                ((< column 0) "left") (t "right"))))
    (asm-blox-test-cells (+ (* 4 (max 0 (min 2 row))) (max 0 (min 3 column)))
                         (mapconcat (lambda (value)
                                      (format "(const %d)\n(send %s)" value direction))
                                    values "\n"))))

(defun asm-blox-test-lucky-board ()
  "Return a board for Increment Cout that knows only the answer for seed 1."
  (let ((output (aref (plist-get (asm-blox-puzzle-case "Increment Cout" 1) :outputs) 0)))
    (asm-blox-test-sender output (plist-get output :values))))

(defmacro asm-blox-test-with-run (name cells &rest body)
  "Open the run view of CELLS on the puzzle NAME by its key, and run BODY."
  (declare (indent 2) (debug t))
  `(asm-blox-test-with-board ,name ,cells
     (asm-blox-test-keys "C-c C-c")
     (should (derived-mode-p 'asm-blox-execution-mode))
     ,@body))

(defmacro asm-blox-test-with-puzzle (keys &rest body)
  "Run BODY in a save folder that has a puzzle called Trial, with the plist KEYS."
  (declare (indent 1) (debug t))
  `(asm-blox-test-with-folder
     (let ((asm-blox-puzzle-directories (list (expand-file-name "puzzles"))))
       (make-directory "puzzles")
       (asm-blox-test-write "puzzles/trial.json"
                            (json-serialize (append '(:name "Trial" :difficulty "easy"
                                                            :description "A trial.")
                                                    ,keys)))
       ,@body)))

(defun asm-blox-test-text (&optional buffer)
  "Return the plain text of BUFFER, by default the current one."
  (with-current-buffer (or buffer (current-buffer))
    (buffer-substring-no-properties (point-min) (point-max))))

(defun asm-blox-test-find (regexp)
  "Move to the first match of REGEXP, and return its first group, or all of it."
  (goto-char (point-min))
  (unless (let ((case-fold-search nil))
            (re-search-forward regexp nil t))
    (ert-fail (list :no-match-for regexp :in (asm-blox-test-text))))
  (goto-char (or (match-beginning 1) (match-beginning 0)))
  (or (match-string-no-properties 1) (match-string-no-properties 0)))

(defun asm-blox-test-shows (regexp)
  "Like `asm-blox-test-find' with REGEXP, but leave point where it is."
  (save-excursion (asm-blox-test-find regexp)))

(defun asm-blox-test-tick ()
  "Return the tick on show in the current run view."
  (string-to-number (asm-blox-test-shows "tick \\([0-9]+\\) ·")))

(defun asm-blox-test-fit-run (width height)
  "Lay the current run view out as for a terminal of WIDTH and HEIGHT.
The menu bar, header line, mode line and echo area take a line each."
  (cl-letf (((symbol-function 'asm-blox--measure-window)
             (lambda (_) (cons (1- width) (- height 4)))))
    (run-hook-with-args 'pre-redisplay-functions (selected-window))))

(defun asm-blox-test-run-screen ()
  "Return the part of this run view in the window of `asm-blox-test-fit-run'."
  (mapconcat (lambda (line) (truncate-string-to-width line (car asm-blox--window-size)))
             (seq-take (split-string (asm-blox-test-text) "\n") (cdr asm-blox--window-size))
             "\n"))

(defun asm-blox-test-on-screen (&rest texts)
  "Check that each of TEXTS is in `asm-blox-test-run-screen'."
  (let ((screen (asm-blox-test-run-screen)))
    (dolist (text texts)
      (should (string-search text screen)))))

(defun asm-blox-test-in-face (face)
  "Return the stretches of the current buffer that are in FACE, overlays included."
  (cl-loop for from = (point-min) then to
           while (< from (point-max))
           for to = (next-single-char-property-change from 'face)
           when (memq face (flatten-tree (get-char-property from 'face)))
           collect (buffer-substring-no-properties from to)))

(defun asm-blox-test-fire (timer)
  "Act as if the time of TIMER had come."
  (should (memq timer timer-list))
  (timer-event-handler timer))

(defun asm-blox-test-best (name measure)
  "Return the record of the puzzle NAME for MEASURE, such as :ticks."
  (seq-find (lambda (record)
              (and (asm-blox--same-name-p name (plist-get record :puzzle))
                   (equal (plist-get record :measure) (asm-blox--measure-name measure))))
            (asm-blox--read-progress)))

(declare-function evil-mode "ext:evil")

(defun asm-blox-test-call-with-evil (function)
  "Call FUNCTION with Evil on, or skip the test if Evil is not installed."
  (let ((load-path (append load-path
                           (file-expand-wildcards "/usr/share/emacs/site-lisp/elpa-src/*"))))
    (unless (require 'evil nil t)
      (ert-skip "Evil is not installed")))
  (evil-mode 1)
  (unwind-protect
      (funcall function)
    (evil-mode -1)))

(provide 'asm-blox-run-support)
;;; asm-blox-run-support.el ends here
