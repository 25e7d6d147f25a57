;;; asm-blox-draw-links.el --- What is drawn between the boxes of a grid  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The arrows of the links, with their values and the names of the ports, and
;; the marks that show where rows and columns are hidden.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)

(defconst asm-blox--gap-width 5 "The distance between two boxes of a row.")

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

(provide 'asm-blox-draw-links)
;;; asm-blox-draw-links.el ends here
