;;; asm-blox-draw-grid.el --- Draw the grid of cells  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The one drawer of the grid, for the board, the save file and the run
;; view.  It is a pure function from boxes to lines of text.  A box is what
;; is drawn for one cell.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)

(defconst asm-blox--notes-width 5 "The room for the :notes of a box.")
(defconst asm-blox--gap-width 5 "The distance between two boxes of a row.")
(defconst asm-blox--file-margin 11 "The left margin of a save file.")

(cl-defstruct (asm-blox--grid (:constructor asm-blox--make-grid) (:copier nil))
  "The arguments of `asm-blox--draw-grid', and the room that boxes have for NOTES."
  boxes ports rows columns file widths notes margin)

(defsubst asm-blox--grid-box (grid row column)
  "Return the box of GRID at ROW and COLUMN."
  (aref (asm-blox--grid-boxes grid) (asm-blox--cell-number row column)))

(defun asm-blox--code-width (widths column)
  "Return the width of the code in COLUMN, given WIDTHS, a vector or nil."
  (if widths (aref widths column) asm-blox--field-width))

(defun asm-blox--box-width (grid column)
  "Return the width between the borders of COLUMN of GRID."
  (+ (asm-blox--code-width (asm-blox--grid-widths grid) column) (asm-blox--grid-notes grid)))

;;;; Links

(defun asm-blox--side-of (key)
  "Return the side, such as `up', for KEY, such as :up."
  (pcase key (:up 'up) (:right 'right) (:down 'down) (:left 'left)))

(defun asm-blox--link (grid row column direction)
  "Return (NAME VALUE USED) for the link of GRID from ROW and COLUMN in DIRECTION.
NAME is that of its port and VALUE is what it holds; either may be nil.
Return nil for a link that is not worth drawing."
  (let* ((to-row (+ row (pcase direction (:up -1) (:down 1) (_ 0))))
         (to-column (+ column (pcase direction (:left -1) (:right 1) (_ 0))))
         (to (and (asm-blox--inside-p to-row to-column) (asm-blox--grid-box grid to-row to-column)))
         (ports (asm-blox--grid-ports grid)))
    (if (not (asm-blox--inside-p row column))
        (when-let* ((input (asm-blox--port-at (plist-get ports :inputs) row column)))
          (list (plist-get input :name) nil
                (cl-find (pcase direction (:up 'down) (:down 'up) (:left 'right) (:right 'left))
                         (plist-get to :reads))))
      (let* ((box (asm-blox--grid-box grid row column))
             (value (plist-get (plist-get box :offers) direction))
             (output (and (not to)
                          (or (asm-blox--port-at (plist-get ports :outputs) to-row to-column)
                              (asm-blox--port-at (list (plist-get ports :screen))
                                                 to-row to-column)))))
        (and (or output value (and to (not (plist-get to :damaged)) (not (plist-get box :damaged))))
             (list (plist-get output :name) value
                   (cl-find (asm-blox--side-of direction) (plist-get box :sends))))))))

(defun asm-blox--link-label (link arrow side)
  "Return ARROW with the name or else the value of LINK on its SIDE.
SIDE is `before' or `after'.  Without a LINK the label is empty."
  (pcase link
    ('nil "")
    ('(nil nil nil) arrow)
    (`(,name ,value ,used)
     (let ((text (if name (propertize (asm-blox--decoration name) 'face 'asm-blox-port) value))
           (arrow (if used (propertize arrow 'face 'asm-blox-link) arrow)))
       (if (eq side 'before) (concat text arrow) (concat arrow text))))))

(defun asm-blox--side-label (grid row column direction)
  "Return the label of a link of GRID that is left of the box at ROW and COLUMN.
DIRECTION is that of the link.  COLUMN may be one past the last drawn."
  (let* ((rightward (eq direction :right))
         (link (asm-blox--link grid row (if rightward (1- column) column) direction)))
    ;; A name is on the outside of the grid, and a value behind its arrow.
    (asm-blox--link-label link (if rightward "→" "←")
                          (if (if (car link) (= column 0) rightward) 'before 'after))))

(defun asm-blox--side-space (grid)
  "Return the distance between the boxes of GRID and the labels at its sides.
A window that hides columns has none to spare."
  (if (= (length (asm-blox--grid-columns grid)) asm-blox--columns) 1 0))

(defun asm-blox--side-room (grid column)
  "Return the room for the labels at the side of GRID that is left of COLUMN."
  (cl-loop for row below asm-blox--rows
           for width = (max (length (asm-blox--side-label grid row column :right))
                            (length (asm-blox--side-label grid row column :left)))
           maximize (if (= width 0) 0 (+ width (asm-blox--side-space grid)))))

;;;; Marks for what is hidden

(defun asm-blox--hidden-mark (grid label rows columns)
  "Return LABEL as a mark for the ROWS and COLUMNS of GRID, or nil if none.
It has the face of a hidden border, if there is one that has a face."
  (when-let* ((cells (cl-loop for row in rows
                              nconc (cl-loop for column in columns
                                             collect (asm-blox--cell-number row column)))))
    (propertize (format label (car cells) (car (last cells)))
                'face (or (cl-loop for cell in cells
                                   thereis (plist-get (aref (asm-blox--grid-boxes grid) cell)
                                                      :border))
                          'asm-blox-hidden)
                'help-echo (concat "Hidden cells: " (mapconcat #'number-to-string cells ", ")))))

(defun asm-blox--row-mark (grid row)
  "Return the mark of GRID for the line above ROW, if rows are hidden beyond that."
  (let ((rows (asm-blox--grid-rows grid))
        (columns (number-sequence 0 (1- asm-blox--columns))))
    (cond ((= row (car rows))
           (asm-blox--hidden-mark grid "▲ %d-%d" (number-sequence 0 (1- row)) columns))
          ((not (memq row rows))
           (asm-blox--hidden-mark grid "▼ %d-%d" (number-sequence row (1- asm-blox--rows))
                                  columns)))))

;;;; The lines between the boxes

(defun asm-blox--gap (grid row column direction)
  "Return what GRID has to the left of the box at ROW and COLUMN.
DIRECTION is that of the link on this line, or nil.  COLUMN may be one
past the last that is drawn."
  (let* ((columns (asm-blox--grid-columns grid))
         (place (cond ((= column (car columns)) 'first)
                      ((memq column columns) 'inner)))
         (width (pcase place
                  ('first (asm-blox--grid-margin grid))
                  ('inner asm-blox--gap-width)
                  (_ 0)))
         (label (if direction (asm-blox--side-label grid row column direction) "")))
    (if (equal label "")
        (asm-blox--blank width)
      (let* ((spare (- width (length label)))
             (left (pcase place
                     ('first (- spare (asm-blox--side-space grid)))
                     ('inner (/ spare 2))
                     (_ (asm-blox--side-space grid)))))
        (concat (asm-blox--blank left) label (asm-blox--blank (- spare (max left 0))))))))

(defun asm-blox--link-line (grid row &optional part)
  "Return the line of GRID with the links between ROW and the row above it.
PART may be `names' or `arrows', to draw only those."
  (let ((line "")
        (mark (asm-blox--row-mark grid row))
        (start (asm-blox--grid-margin grid)))
    (dolist (column (asm-blox--grid-columns grid))
      (let ((width (asm-blox--box-width grid column))
            (up (asm-blox--link grid row column :up))
            (down (asm-blox--link grid (1- row) column :down))
            (names (eq part 'names)))
        (when (eq part 'arrows)
          (setq up (and up '(nil nil nil)) down (and down '(nil nil nil))))
        (setq up (asm-blox--link-label up (if names "" "↑") 'before)
              down (asm-blox--link-label down (if names "" "↓") 'after))
        (let ((room (- (+ start 1 (/ width 2)) (length up) (length line))))
          ;; The mark goes in the first gap that is wide enough.
          (setq line (concat line
                             (if (and mark (<= (length mark) room))
                                 (string-pad (prog1 mark (setq mark nil)) room)
                               (asm-blox--blank room))
                             up " " down)))
        (cl-incf start (+ width 2 asm-blox--gap-width))))
    (if mark (concat line " " mark) line)))

(defun asm-blox--edge-lines (grid row)
  "Return the lines of GRID that go above ROW, which may be one past the last."
  (mapcar (lambda (part) (asm-blox--link-line grid row part))
          (cond ((or (not (asm-blox--grid-file grid)) (< 0 row asm-blox--rows)) '(nil))
                ((= row 0) '(names arrows))
                (t '(arrows names)))))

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
                                      (t (propertize
                                          (concat text (asm-blox--blank (- width (string-width text))))
                                          'asm-blox-cell (asm-blox--cell-number row column)
                                          'asm-blox-line line)))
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
                          (cl-list* column (asm-blox--border "│" (asm-blox--grid-box grid row column))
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
