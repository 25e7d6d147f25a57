;;; asm-blox-run-boxes.el --- The boxes of the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What the grid of a run is drawn from: each cell's code, and blank fields
;; for all that changes from tick to tick.  The text property `asm-blox-field'
;; gives each field its (CELL . PART).

;;; Code:

(require 'asm-blox-api-machine)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-grid)
(require 'asm-blox-draw-layout)
(require 'asm-blox-run-data)

(defconst asm-blox--number-width 4
  "The columns of the widest value.")

(defconst asm-blox--tight-width (length "reading right")
  "The least width of a cell in use.")

(defun asm-blox--blank-field (cell part width)
  "Return WIDTH spaces that will show PART of CELL."
  (propertize (make-string width ?\s) 'asm-blox-field (cons cell part)))

(defun asm-blox--run-code-lines (run cell)
  "Return the lines of the code of CELL in RUN."
  (let ((text (asm-blox--printable (aref (asm-blox--run-cells run) cell))))
    (unless (equal text "")
      (split-string (asm-blox--highlight text (aref (asm-blox--run-analyses run) cell)) "\n"))))

(defun asm-blox--run-box (run cell width)
  "Return the box of CELL in RUN, which is WIDTH wide."
  (let ((kind (asm-blox--cell-kind run cell)))
    `( :lines ,(asm-blox--run-code-lines run cell)
       ,@(asm-blox--links-in-use (asm-blox--run-survey run) cell)
       ,@(unless (eq kind 'idle)
           (list :weight asm-blox--cell-count ; It outweighs all the idle cells.
                 :status (asm-blox--blank-field cell 'activity width)
                 :footer (mapcar (lambda (part) (asm-blox--blank-field cell part width))
                                 (cond ((eq kind 'controller) nil)
                                       ((< width asm-blox--field-width) '(stack more))
                                       (t '(stack))))
                 :offers (cl-loop for side across (asm-blox--holding-links
                                                   (asm-blox--run-machine run) cell)
                                  for key = (intern (format ":%s" side))
                                  append (list key (asm-blox--blank-field
                                                    cell key asm-blox--number-width))))))))

(defun asm-blox--column-widths (run least)
  "Return the width of each column of RUN; one in use has at LEAST that."
  (let ((widths (make-vector asm-blox--columns asm-blox--number-width)))
    (dotimes (cell asm-blox--cell-count)
      (cl-callf max (aref widths (% cell asm-blox--columns))
        (if (eq (asm-blox--cell-kind run cell) 'idle) 0 least)
        (seq-max (mapcar #'string-width
                         (split-string (asm-blox--printable (aref (asm-blox--run-cells run) cell))
                                       "\n")))))
    widths))

(defun asm-blox--run-boxes (run widths)
  "Return the boxes of RUN, in columns of WIDTHS."
  (or (cdr (assoc widths (asm-blox--run-known-boxes run)))
      (let ((boxes (vconcat (cl-loop for cell below asm-blox--cell-count
                                     for width = (aref widths (% cell asm-blox--columns))
                                     collect (asm-blox--run-box run cell width)))))
        (push (cons widths boxes) (asm-blox--run-known-boxes run))
        boxes)))

(defun asm-blox--run-widths (run room)
  "Return the widths of the columns of RUN; tight ones if only those fit ROOM."
  (let ((roomy (asm-blox--column-widths run asm-blox--field-width)))
    (or (seq-find (lambda (widths)
                    (<= (asm-blox--grid-width (asm-blox--run-boxes run widths)
                                              :ports (asm-blox--run-case run) :widths widths)
                        room))
                  (list roomy (asm-blox--column-widths run asm-blox--tight-width)))
        roomy)))

(provide 'asm-blox-run-boxes)
;;; asm-blox-run-boxes.el ends here
