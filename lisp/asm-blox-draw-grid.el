;;; asm-blox-draw-grid.el --- Draw the grid of cells  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The one drawer of the grid, for the board, the save file and the run
;; view.  It is a pure function from boxes to lines of text.  A box is what
;; is drawn for one cell.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-links)

(defconst asm-blox--notes-width 5 "The room for the :notes of a box.")
(defconst asm-blox--file-margin 11 "The left margin of a save file.")

;;;; Boxes

(defun asm-blox--border (text box)
  "Return TEXT in the face of the border of BOX."
  (if-let* ((face (plist-get box :border)))
      (propertize text 'face face)
    text))

(defun asm-blox--border-line (grid row left right label-key)
  "Return a line of borders for ROW of GRID, with the corners LEFT and RIGHT.
What a box has under LABEL-KEY is set into its border."
  (let* ((columns (asm-blox--grid-columns grid))
         (before (asm-blox--hidden-mark grid "◄" (list row) (number-sequence 0 (1- (car columns)))))
         (after (asm-blox--hidden-mark grid "►" (list row) (number-sequence
                                                            (1+ (car (last columns)))
                                                            (1- asm-blox--columns)))))
    (concat (asm-blox--blank (- (asm-blox--grid-margin grid) (length before)))
            before
            (mapconcat (lambda (column)
                         (let* ((box (asm-blox--grid-box grid row column))
                                (label (plist-get box label-key))
                                (spare (- (asm-blox--box-width grid column) (length label))))
                           (concat (asm-blox--border left box) label
                                   (asm-blox--border (concat (make-string (max 0 spare) ?─) right)
                                                     box))))
                       columns (asm-blox--blank asm-blox--gap-width))
            after)))

(defun asm-blox--box-height (box)
  "Return how many lines BOX needs."
  (+ (length (plist-get box :lines)) (length (plist-get box :footer))))

(defun asm-blox--code-field (text width cell line)
  "Return TEXT padded to WIDTH, and marked as being in CELL at LINE."
  (propertize (concat text (asm-blox--blank (- width (string-width text))))
              'asm-blox-cell cell 'asm-blox-line line))

(defun asm-blox--box-lines (grid row column height)
  "Return the HEIGHT lines of the box of GRID at ROW and COLUMN, without borders."
  (let* ((box (asm-blox--grid-box grid row column))
         (width (asm-blox--code-width (asm-blox--grid-widths grid) column))
         (file (asm-blox--grid-file grid))
         (filler (make-string width (if (plist-get box :damaged) ?░ ?\s)))
         (code (or (plist-get box :lines) (list filler)))
         (notes (plist-get box :notes))
         (footer (plist-get box :footer)))
    (nconc (cl-loop for line below (- height (length footer))
                    for text = (pop code)
                    for field = (cond ((not text) filler)
                                      (file (string-pad text width))
                                      (t (asm-blox--code-field
                                          text width (asm-blox--cell-number row column) line)))
                    collect (if (= (asm-blox--grid-notes grid) 0)
                                field
                              (concat field (string-pad (or (pop notes) "") asm-blox--notes-width
                                                        nil t))))
           (mapcar (lambda (text) (string-pad text (asm-blox--box-width grid column))) footer))))

(defun asm-blox--row-lines (grid row height)
  "Return the HEIGHT lines between the borders of ROW of GRID."
  (let* ((columns (asm-blox--grid-columns grid))
         (rightward (1- (/ height 2)))
         (leftward (min (+ rightward 2) (1- height)))
         (boxes (mapcar (lambda (column)
                          (cl-list* column
                                    (asm-blox--border "│" (asm-blox--grid-box grid row column))
                                    (asm-blox--box-lines grid row column height)))
                        columns))
         (lines nil))
    (dotimes (line height)
      (let ((direction (cond ((= line rightward) :right) ((= line leftward) :left)))
            (pieces nil))
        (dolist (box boxes)
          (setq pieces (cl-list* (cadr box) (pop (cddr box)) (cadr box)
                                 (asm-blox--gap grid row (car box) direction) pieces)))
        (push (asm-blox--gap grid row (1+ (car (last columns))) direction) pieces)
        (push (apply #'concat (nreverse pieces)) lines)))
    (nreverse lines)))

;;;; The whole grid

(defun asm-blox--row-heights (boxes columns)
  "Return the height that each row of BOXES needs for its COLUMNS.
That is at least 2, for the two links at the side of a box."
  (vconcat (cl-loop for row below asm-blox--rows
                    collect (cl-loop for column in columns
                                     for box = (aref boxes (asm-blox--cell-number row column))
                                     maximize (max 2 (asm-blox--box-height box))))))

(cl-defun asm-blox--new-grid (boxes &key ports rows columns widths file &allow-other-keys)
  "Return the grid of BOXES.
PORTS, ROWS, COLUMNS, WIDTHS and FILE are as for `asm-blox--draw-grid'."
  (let ((grid (asm-blox--make-grid
               :boxes boxes :ports ports :widths widths :file file
               :rows (or rows (number-sequence 0 (1- asm-blox--rows)))
               :columns (or columns (number-sequence 0 (1- asm-blox--columns)))
               :notes (if (cl-some (lambda (box) (plist-get box :notes)) boxes)
                          asm-blox--notes-width
                        0))))
    (setf (asm-blox--grid-margin grid)
          (if file asm-blox--file-margin (asm-blox--side-room grid (or (car columns) 0))))
    grid))

(defun asm-blox--grid-width (boxes &rest options)
  "Return the width of the picture of BOXES with OPTIONS.
See `asm-blox--draw-grid'."
  (let* ((grid (apply #'asm-blox--new-grid boxes options))
         (columns (asm-blox--grid-columns grid)))
    (+ (asm-blox--grid-margin grid)
       (cl-loop for column in columns sum (+ (asm-blox--box-width grid column) 2))
       (* (1- (length columns)) asm-blox--gap-width)
       (asm-blox--side-room grid (1+ (car (last columns)))))))

(defun asm-blox--draw-grid (boxes &rest options)
  "Return the picture of BOXES, a vector of 12 plists, as a list of lines.
Text keeps its properties.  The :lines of a box, or the first line of an
empty one, get `asm-blox-cell' and `asm-blox-line'.  A box may have these keys.

:lines    a list of strings, drawn from the top
:damaged  non-nil to hatch the box below those, and to draw no links to it
:notes    a short string to go to the right of each line
:footer   a list of strings, drawn at the bottom
:title    a string to set into the top border
:status   a string to set into the bottom border
:border   the face of the border
:offers   strings to show on its outgoing links, such as (:right \"7\")
:sends    the outgoing links that are in use, such as [right down]
:reads    the sides on which it reads an input, likewise

OPTIONS are these keywords, each followed by its value.

:ports    a puzzle or a case, for its :inputs, :outputs and :screen
:heights  a vector of the least height of each row; a row grows to fit
:widths   a vector of the width of each column, by default 20
:rows     the list of the adjacent rows to draw, by default all
:columns  likewise; the rows and columns that are left out are marked
:file     non-nil to draw as in a save file

There is a line of links above each row, and one below the last."
  (let* ((grid (apply #'asm-blox--new-grid boxes options))
         (rows (asm-blox--grid-rows grid))
         (needs (asm-blox--row-heights boxes (asm-blox--grid-columns grid)))
         (heights (or (plist-get options :heights) needs)))
    (nconc (mapcan (lambda (row)
                     (nconc (asm-blox--edge-lines grid row)
                            (list (asm-blox--border-line grid row "┌" "┐" :title))
                            (asm-blox--row-lines grid row (max (aref needs row) (aref heights row)))
                            (list (asm-blox--border-line grid row "└" "┘" :status))))
                   rows)
           (asm-blox--edge-lines grid (1+ (car (last rows)))))))

(defun asm-blox--code-at (position cells)
  "Return the (CELL . OFFSET) at POSITION in a drawn grid of CELLS, or nil.
Below the code of a cell, that is the end of its text."
  (save-excursion
    (goto-char position)
    (let ((column (current-column)))
      ;; A board copies each run of properties at every key, so blank lines have none.
      (while (and (memq (char-after) '(?\s ?░))
                  (not (get-text-property (point) 'asm-blox-cell))
                  (= (forward-line -1) 0)
                  (= (move-to-column column) column))))
    (when-let* ((cell (get-text-property (point) 'asm-blox-cell)))
      (cons cell (if (/= (point) position)
                     (length (aref cells cell))
                   (asm-blox--offset (aref cells cell) (get-text-property position 'asm-blox-line)
                                     (- position (previous-single-property-change
                                                  (1+ position) 'asm-blox-cell))))))))

(provide 'asm-blox-draw-grid)
;;; asm-blox-draw-grid.el ends here
