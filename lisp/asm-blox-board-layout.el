;;; asm-blox-board-layout.el --- Fit a board to its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A small window first gets lower cells, then fewer rows and columns around
;; the current cell, and at last the statement beside one column.  So
;; the current cell and the description are in view without scrolling.

;;; Code:

(require 'asm-blox-api-language)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-layout)

(defun asm-blox--border-face (cell)
  "Return the face for the border of CELL, or nil for the plain one."
  (let ((severities (mapcar (lambda (diagnostic) (plist-get diagnostic :severity))
                            (asm-blox--diagnostics cell))))
    (cond ((memq 'error severities) 'asm-blox-error-border)
          ((seq-intersection '(warning failure) severities) 'asm-blox-warning-border)
          ((= cell asm-blox--cell) 'asm-blox-current-border))))

(defun asm-blox--count-keys (cell)
  "Return the keys for the box of CELL that show how often its lines ran."
  (when asm-blox--counts-wanted
    (if-let* ((counts (asm-blox--if-current asm-blox--counts)))
        (nth cell (plist-get counts :boxes))
      ;; The room for the counts stays, lest the grid jump at each edit.
      '(:notes ("")))))

(defun asm-blox--board-boxes (lines-of)
  "Return the boxes of this board.  LINES-OF gives the lines for a cell's number."
  (vconcat (cl-loop for cell below asm-blox--cell-count
                    collect `( :lines ,(funcall lines-of cell)
                               :border ,(asm-blox--border-face cell)
                               ,@(asm-blox--links-in-use (asm-blox--survey) cell)
                               ,@(asm-blox--count-keys cell)))))

(defun asm-blox--blank-lines (cell)
  "Return an empty line for each line of CELL."
  (make-list (asm-blox--line-count (aref asm-blox--cells cell)) ""))

(defun asm-blox--grow-rows (layout height)
  "Make the rows of LAYOUT as tall as a full cell, but no more than fit HEIGHT."
  (cl-loop with room = (- height (if (asm-blox--layout-side layout)
                                     0
                                   (length (asm-blox--layout-text layout))))
           for lines from (asm-blox--limit "typed-lines") downto 3
           for heights = (cl-map 'vector (apply-partially #'max lines)
                                 (asm-blox--layout-heights layout))
           when (<= (asm-blox--grid-height (asm-blox--layout-rows layout) heights) room)
           return (setf (asm-blox--layout-heights layout) heights)))

(defun asm-blox--choose-layout ()
  "Return the layout with the most of this board in its window."
  (let* ((size (or asm-blox--window-size (cons asm-blox--file-width 1000)))
         (layout (asm-blox--fit-grid (asm-blox--board-boxes #'asm-blox--blank-lines)
                                     :ports asm-blox--shown-puzzle :size size
                                     :cell asm-blox--cell :previous asm-blox--layout
                                     :text (lambda (width _beside) (asm-blox--statement width))
                                     :narrowest 29 :roomy 61)))
    (asm-blox--grow-rows layout (cdr size))
    layout))

(defun asm-blox--cell-lines (cell)
  "Return the lines to draw in CELL.  Those of the current cell are blank."
  (let ((text (aref asm-blox--cells cell)))
    (cond ((= cell asm-blox--cell) (asm-blox--blank-lines cell))
          ((equal text "") nil)
          (t (split-string (asm-blox--decorate cell (copy-sequence text)) "\n")))))

(defun asm-blox--draw-board (layout)
  "Return the lines of this board in LAYOUT, with the current cell left blank."
  (let ((grid (asm-blox--draw-layout layout (asm-blox--board-boxes #'asm-blox--cell-lines)
                                     asm-blox--shown-puzzle)))
    (if-let* ((side (asm-blox--layout-side layout)))
        (asm-blox--join-columns grid (asm-blox--layout-text layout) side)
      (nconc grid (asm-blox--layout-text layout)))))

(provide 'asm-blox-board-layout)
;;; asm-blox-board-layout.el ends here
