;;; asm-blox-draw-grid.el --- Draw the grid of cells  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The one drawer of the grid, for the board, the save file and the run
;; view.  It is a pure function from boxes to lines of text.

;;; Code:

(require 'cl-lib)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)

(defconst asm-blox--rows 3 "How many rows of cells a board has.")
(defconst asm-blox--columns 4 "How many columns of cells a board has.")
(defconst asm-blox--cell-count (* asm-blox--rows asm-blox--columns)
  "How many cells a board has.")

(defconst asm-blox--field-width 20 "The width of a box, between its borders.")
(defconst asm-blox--field-count 12 "How many lines a box has in a save file.")
(defconst asm-blox--gap-width 5 "The distance between two boxes of a row.")
(defconst asm-blox--file-margin 11 "The left margin of a save file.")
(defconst asm-blox--file-width 119 "The width of the grid in a save file.")

(defconst asm-blox--blanks
  (vconcat (mapcar (lambda (width) (make-string width ?\s)) (number-sequence 0 31)))
  "Short runs of spaces, by length.  Sharing them spares much garbage.")

(cl-defstruct (asm-blox--grid (:constructor asm-blox--make-grid) (:copier nil))
  "The arguments of `asm-blox--draw-grid', and the WIDTHS of its columns."
  boxes ports columns margin file widths)

(defsubst asm-blox--blank (width)
  "Return a string of WIDTH spaces, which must not be changed."
  (if (< width (length asm-blox--blanks))
      (aref asm-blox--blanks (max width 0))
    (make-string width ?\s)))

(defsubst asm-blox--cell-number (row column)
  "Return the number of the cell at ROW and COLUMN."
  (+ (* row asm-blox--columns) column))

(defun asm-blox--inside-p (row column)
  "Return non-nil if there is a cell at ROW and COLUMN."
  (and (< -1 row asm-blox--rows) (< -1 column asm-blox--columns)))

(defun asm-blox--unicode-p (character)
  "Return non-nil if UTF-8 can hold CHARACTER, which may be a raw byte."
  (or (< character #xd800) (< #xdfff character #x110000)))

(defun asm-blox--decoration (text)
  "Return TEXT, from a puzzle, in a form that cannot pass for part of a cell."
  (string-replace "│" "|" (asm-blox--printable text)))

(defsubst asm-blox--grid-box (grid row column)
  "Return the box of GRID at ROW and COLUMN."
  (aref (asm-blox--grid-boxes grid) (asm-blox--cell-number row column)))

;;;; Links

(defun asm-blox--all-ports (task)
  "Return a vector of the inputs, outputs and screen of TASK, a puzzle or a case."
  (vconcat (plist-get task :inputs) (plist-get task :outputs) (list (plist-get task :screen))))

(defun asm-blox--port-at (ports row column)
  "Return the one of the sequence PORTS that is at ROW and COLUMN, or nil."
  (cl-find-if (lambda (port)
                (and (eql (plist-get port :row) row) (eql (plist-get port :col) column)))
              ports))

(defun asm-blox--link (grid row column direction)
  "Return (NAME . VALUE) for the link of GRID from ROW and COLUMN in DIRECTION.
NAME is that of its port and VALUE is what it holds; either may be nil.
Return nil for a link that is not worth drawing."
  (let ((to-row (+ row (pcase direction (:up -1) (:down 1) (_ 0))))
        (to-column (+ column (pcase direction (:left -1) (:right 1) (_ 0))))
        (ports (asm-blox--grid-ports grid)))
    (if (not (asm-blox--inside-p row column))
        (when-let* ((input (asm-blox--port-at (plist-get ports :inputs) row column)))
          (cons (plist-get input :name) (plist-get input :offer)))
      (let ((value (plist-get (plist-get (asm-blox--grid-box grid row column) :offers)
                              direction)))
        (if (asm-blox--inside-p to-row to-column)
            (cons nil value)
          (let ((output (or (asm-blox--port-at (plist-get ports :outputs) to-row to-column)
                            (asm-blox--port-at (list (plist-get ports :screen))
                                               to-row to-column))))
            (and (or output value) (cons (plist-get output :name) value))))))))

(defun asm-blox--link-label (link arrow side)
  "Return ARROW with the value and the name of LINK on its SIDE.
SIDE is `before' or `after'.  Without a LINK the label is empty."
  (pcase link
    ('nil "")
    ('(nil) arrow)
    (`(,name . ,value)
     (let ((space (and name value " "))
           (name (and name (propertize (asm-blox--decoration name) 'face 'asm-blox-port)))
           (value (if (numberp value)
                      (propertize (number-to-string value) 'face 'asm-blox-value)
                    value)))
       (if (eq side 'before)
           (concat name space value arrow)
         (concat arrow value space name))))))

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
         ;; Beside a part of the grid, the links to the rest are left out.
         (link (and direction
                    (or (eq place 'inner) (= column (if place 0 asm-blox--columns)))
                    (asm-blox--link grid row (if (eq direction :right) (1- column) column)
                                    direction))))
    (if (not link)
        (asm-blox--blank width)
      (let* ((before (if (eq place 'inner) (eq direction :right) place))
             (label (asm-blox--link-label link (if (eq direction :right) "→" "←")
                                          (if before 'before 'after)))
             (spare (- width (string-width label)))
             (left (pcase place ('first (1- spare)) ('inner (/ spare 2)) (_ 1))))
        (concat (asm-blox--blank left) label (asm-blox--blank (- spare (max left 0))))))))

(defun asm-blox--link-line (grid row &optional part)
  "Return the line of GRID with the links between ROW and the row above it.
PART may be `names' or `arrows', to draw only those."
  (let ((pieces nil)
        (indent (asm-blox--grid-margin grid)))
    (dolist (column (asm-blox--grid-columns grid))
      (let* ((width (aref (asm-blox--grid-widths grid) column))
             (middle (1+ (/ width 2)))
             (up (asm-blox--link grid row column :up))
             (down (asm-blox--link grid (1- row) column :down))
             (names (eq part 'names)))
        (when (eq part 'arrows)
          (setq up (and up '(nil)) down (and down '(nil))))
        (setq up (asm-blox--link-label up (if names "" "↑") 'before)
              down (asm-blox--link-label down (if names "" "↓") 'after))
        (setq pieces (cl-list* down " " up
                               (asm-blox--blank (- (+ indent middle) (string-width up)))
                               pieces)
              indent (- (+ width 2 asm-blox--gap-width) middle 1 (string-width down)))))
    (apply #'concat (nreverse pieces))))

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
  (let (pieces)
    (dolist (column (asm-blox--grid-columns grid))
      (let* ((box (asm-blox--grid-box grid row column))
             (label (plist-get box label-key))
             (width (aref (asm-blox--grid-widths grid) column))
             (rule (make-string (max 0 (if label (- width (string-width label)) width)) ?─)))
        (push (asm-blox--gap grid row column nil) pieces)
        (if label
            (setq pieces (cl-list* (asm-blox--border (concat rule right) box) label
                                   (asm-blox--border left box) pieces))
          (push (asm-blox--border (concat left rule right) box) pieces))))
    (apply #'concat (nreverse pieces))))

(defun asm-blox--box-height (box)
  "Return how many lines BOX needs."
  (+ (length (plist-get box :lines)) (length (plist-get box :footer))))

(defun asm-blox--box-lines (box height)
  "Return the HEIGHT lines of BOX, with its footer at the bottom."
  (append (plist-get box :lines)
          (make-list (- height (asm-blox--box-height box)) "")
          (plist-get box :footer)))

(defun asm-blox--row-lines (grid row height)
  "Return the HEIGHT lines between the borders of ROW of GRID."
  (let* ((columns (asm-blox--grid-columns grid))
         (measure (if (asm-blox--grid-file grid) #'length #'string-width))
         (rightward (1- (/ height 2)))
         (leftward (min (+ rightward 2) (1- height)))
         (boxes (mapcar (lambda (column)
                          (let ((box (asm-blox--grid-box grid row column)))
                            (cl-list* column (asm-blox--border "│" box)
                                      (asm-blox--box-lines box height))))
                        columns))
         (lines nil))
    (dotimes (line height)
      (let ((direction (cond ((= line rightward) :right) ((= line leftward) :left)))
            (pieces nil))
        (dolist (box boxes)
          (let* ((column (car box))
                 (text (pop (cddr box)))
                 (spare (- (aref (asm-blox--grid-widths grid) column) (funcall measure text))))
            (setq pieces (cl-list* (cadr box) (asm-blox--blank spare) text (cadr box)
                                   (asm-blox--gap grid row column direction) pieces))))
        (when direction
          (push (asm-blox--gap grid row (1+ (car (last columns))) direction) pieces))
        (push (apply #'concat (nreverse pieces)) lines)))
    (nreverse lines)))

(defun asm-blox--row-height (boxes row)
  "Return the least height of ROW of BOXES, which has room for both links."
  (let ((height 2))
    (dotimes (column asm-blox--columns)
      (setq height (max height (asm-blox--box-height
                                (aref boxes (asm-blox--cell-number row column))))))
    height))

(defun asm-blox--draw-grid (boxes &rest options)
  "Return the picture of BOXES, a vector of 12 plists, as a list of lines.
Text keeps its properties.  A box may have these keys.

:lines    a list of strings, drawn from the top
:footer   a list of strings, drawn at the bottom
:title    a string to set into the top border
:status   a string to set into the bottom border
:border   the face of the border
:offers   the values on its links, numbers or strings, such as (:right 7)

OPTIONS are these keywords, each followed by its value.

:ports    a puzzle or a case, for its :inputs, :outputs and :screen.
          An input may have an :offer, the value on its link
:heights  a vector of the least height of each row; a row grows to fit
:widths   a vector of the width of each column, by default 20
:rows     the list of the adjacent rows to draw, by default all
:columns  likewise
:margin   the width to the left of the boxes, by default 11
:file     non-nil to draw as in a save file

There is a line of links above each row, and one below the last."
  (let* ((rows (or (plist-get options :rows) (number-sequence 0 (1- asm-blox--rows))))
         (heights (plist-get options :heights))
         (grid (asm-blox--make-grid
                :boxes boxes
                :ports (plist-get options :ports)
                :file (plist-get options :file)
                :margin (or (plist-get options :margin) asm-blox--file-margin)
                :columns (or (plist-get options :columns)
                             (number-sequence 0 (1- asm-blox--columns)))
                :widths (or (plist-get options :widths)
                            (make-vector asm-blox--columns asm-blox--field-width)))))
    (nconc (mapcan (lambda (row)
                     (nconc (asm-blox--edge-lines grid row)
                            (list (asm-blox--border-line grid row "┌" "┐" :title))
                            (asm-blox--row-lines grid row
                                                 (max (asm-blox--row-height boxes row)
                                                      (if heights (aref heights row) 0)))
                            (list (asm-blox--border-line grid row "└" "┘" :status))))
                   rows)
           (asm-blox--edge-lines grid (1+ (car (last rows)))))))

(provide 'asm-blox-draw-grid)
;;; asm-blox-draw-grid.el ends here
