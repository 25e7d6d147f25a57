;;; asm-blox-run-data.el --- A run, and the panels that show it  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The run view shows a grid and some panels.  A panel is a function from a
;; snapshot of `asm-blox-state' to lines of text.  It remembers its lines, so
;; a tick draws only the few that differ.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)

(cl-defstruct (asm-blox--run (:constructor asm-blox--make-run) (:copier nil))
  "One board at work on one case."
  puzzle cells case machine
  (analyses nil :documentation "What `asm-blox--analyze-cell' says of each cell.")
  (survey nil :documentation "What `asm-blox--survey-board' says of them all.")
  (known-boxes nil :documentation "Each (WIDTHS . BOXES) that has been made of them.")
  (seed nil :documentation "The seed of the case, or nil if it was played live.")
  (variant nil :documentation "`shrunk' or `own', if the case is not the seed's as dealt.")
  (board nil :documentation "The buffer that the cells came from, or nil.")
  (file nil :documentation "The file of that buffer.")
  (state nil :documentation "The snapshot on show.")
  (profile nil :documentation "Its profile, once the view has asked for that.")
  (culprit nil :documentation "After a failure, the (CELL . INSTRUCTION) to blame.")
  (breakpoints nil :documentation "A list of (CELL . INSTRUCTION).")
  (focus 0 :documentation "The cell that must be on show, while point is in none.")
  (jumps nil :documentation "The :tick and :cell that each jump left, the latest first.")
  (report nil :documentation "The standard verification, once a case has passed."))

(defvar-local asm-blox--run nil
  "The run that this buffer shows.")

(defun asm-blox--current-run ()
  "Return the run of the current buffer."
  (or asm-blox--run
      (asm-blox--signal 'asm-blox-error "This buffer is not a run of asm-blox")))

(defun asm-blox--current-tick ()
  "Return the tick on show in the current run."
  (plist-get (asm-blox--run-state (asm-blox--current-run)) :tick))

(defun asm-blox--run-name (run)
  "Return the name of the puzzle of RUN."
  (plist-get (asm-blox--run-puzzle run) :name))

(defun asm-blox--cell-kind (run cell)
  "Return the kind of CELL in RUN, such as `idle' or `code'."
  (plist-get (aref (asm-blox--run-analyses run) cell) :kind))

(defun asm-blox--cells-in-use (run)
  "Return the numbers of the cells of RUN that are not idle."
  (cl-loop for cell below asm-blox--cell-count
           unless (eq (asm-blox--cell-kind run cell) 'idle) collect cell))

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

(defun asm-blox--instruction-offset (run cell instruction)
  "Return the offset of the name of INSTRUCTION in CELL of RUN; 0 if that is nil."
  (or (plist-get (asm-blox--run-instruction run cell instruction) :name-start) 0))

(defun asm-blox--instruction-line (run cell instruction)
  "Return the first line of INSTRUCTION of CELL in RUN, counted from 1."
  (1+ (cl-count ?\n (aref (asm-blox--run-cells run) cell)
                :end (plist-get (asm-blox--run-instruction run cell instruction) :start))))

(defun asm-blox--cell-state (state cell)
  "Return the part of the snapshot STATE that is about CELL."
  (aref (plist-get state :cells) cell))

(defun asm-blox--values-text (values)
  "Return the numbers VALUES with spaces between them."
  (mapconcat #'number-to-string values " "))

(defun asm-blox--panel (select draw)
  "Return a panel with the lines that DRAW gives for a value.
SELECT takes that value from a snapshot.  DRAW is called when it changes."
  (let ((shown (make-symbol "nothing"))
        (lines nil))
    (lambda (state)
      (let ((value (funcall select state)))
        (unless (equal value shown)
          (setq lines (funcall draw value)
                shown value))
        lines))))

(defun asm-blox--panel-lines (panels state)
  "Return the lines of all PANELS for the snapshot STATE."
  (cl-loop for panel in panels append (funcall panel state)))

(provide 'asm-blox-run-data)
;;; asm-blox-run-data.el ends here
