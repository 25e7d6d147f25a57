;;; asm-blox-run-data.el --- A run, and the panels that show it  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The run view is a column of panels.  A panel is a function of a snapshot
;; from `asm-blox-state'.  It is called with point at its start, brings its
;; text up to date, and leaves point at its end.  It remembers what it drew,
;; so a tick rewrites only the few lines that differ.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)

(cl-defstruct (asm-blox--run (:constructor asm-blox--make-run) (:copier nil))
  "One board at work on one case."
  puzzle cells case machine
  (analyses nil :documentation "What `asm-blox--analyze-cell' says of each cell.")
  (seed nil :documentation "The seed of the case, or nil if it was played live.")
  (board nil :documentation "The buffer that the cells came from, or nil.")
  (file nil :documentation "The file of that buffer.")
  (state nil :documentation "The snapshot on show.")
  (profile nil :documentation "Its profile, while the view shows one.")
  (culprit nil :documentation "After a failure, the (CELL . INSTRUCTION) to blame.")
  (breakpoints nil :documentation "A list of (CELL . INSTRUCTION).")
  (report nil :documentation "The standard verification, once a case has passed."))

(defun asm-blox--run-instruction (run cell instruction)
  "Return the spans of the INSTRUCTION, a number or nil, of CELL in RUN."
  (when instruction
    (aref (plist-get (aref (asm-blox--run-analyses run) cell) :instructions) instruction)))

(defun asm-blox--instruction-text (run cell instruction)
  "Return the form of INSTRUCTION of CELL in RUN, on one line."
  (let ((spans (asm-blox--run-instruction run cell instruction)))
    (string-join (split-string (asm-blox--printable
                                (substring (aref (asm-blox--run-cells run) cell)
                                           (plist-get spans :start) (plist-get spans :end))))
                 " ")))

(defun asm-blox--instruction-name (run cell instruction)
  "Return the name of INSTRUCTION of CELL in RUN, in lower case."
  (let ((spans (asm-blox--run-instruction run cell instruction)))
    (downcase (substring (aref (asm-blox--run-cells run) cell)
                         (plist-get spans :name-start) (plist-get spans :name-end)))))

(defun asm-blox--cell-state (state cell)
  "Return the part of the snapshot STATE that is about CELL."
  (aref (plist-get state :cells) cell))

(defun asm-blox--place-toward (cell direction)
  "Return the (ROW . COLUMN) next to CELL in DIRECTION."
  (cons (+ (/ cell asm-blox--columns) (pcase direction ('up -1) ('down 1) (_ 0)))
        (+ (% cell asm-blox--columns) (pcase direction ('left -1) ('right 1) (_ 0)))))

(defun asm-blox--values-text (values)
  "Return the numbers VALUES with spaces between them."
  (mapconcat #'number-to-string values " "))

(defun asm-blox--replace-lines (old new)
  "Turn the lines OLD, which follow point, into the lines NEW, and move past them."
  (while (and old new)
    (unless (equal-including-properties (pop old) (car new))
      (delete-region (point) (line-end-position))
      (insert (car new)))
    (pop new)
    (forward-line))
  (when old
    (delete-region (point) (line-beginning-position (1+ (length old)))))
  (dolist (line new)
    ;; A window that shows the next panel keeps showing it.
    (insert-before-markers line "\n")))

(defun asm-blox--text-panel (select draw)
  "Return a panel with the lines that DRAW gives for a value.
SELECT takes that value from a snapshot.  DRAW is called when it changes."
  (let ((shown (make-symbol "nothing"))
        (lines nil))
    (lambda (state)
      (let ((value (funcall select state)))
        (if (equal value shown)
            (forward-line (length lines))
          (let ((new (funcall draw value)))
            (asm-blox--replace-lines lines new)
            (setq shown value
                  lines new)))))))

(defun asm-blox--update-panels (panels state)
  "Make PANELS, which fill the buffer, show STATE.  Leave point in its place."
  (let ((line (copy-marker (line-beginning-position)))
        (column (- (point) (line-beginning-position)))
        (inhibit-quit t))
    (with-silent-modifications
      (goto-char (point-min))
      (dolist (panel panels)
        (funcall panel state)))
    (goto-char line)
    (goto-char (min (+ line column) (line-end-position)))
    (set-marker line nil)))

(provide 'asm-blox-run-data)
;;; asm-blox-run-data.el ends here
