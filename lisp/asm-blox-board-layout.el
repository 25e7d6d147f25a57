;;; asm-blox-board-layout.el --- Fit a board to its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A small window first gets lower cells, then fewer rows and columns around
;; the current cell, and at last one column with the panel beside it.  So
;; the current cell and the description are in view without scrolling.

;;; Code:

(require 'asm-blox-api-language)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-draw-grid)

(cl-defstruct (asm-blox--layout (:constructor asm-blox--make-layout) (:copier nil))
  "The ROWS and COLUMNS on show, the rows' HEIGHTS, and the lines of the PANEL.
That goes below the grid, or else starts at the column SIDE."
  rows columns heights panel side)

(defvar-local asm-blox--layout nil
  "The layout that was drawn last.")

(defvar-local asm-blox--window-size nil
  "The (WIDTH . HEIGHT) to lay this board out for, or nil if it was never shown.")

(defun asm-blox--measure-window (window)
  "Return the (WIDTH . HEIGHT) that a board can use in WINDOW."
  (cons (1- (/ (window-body-width window t) (default-font-width)))
        ;; A long message must not make the cells jump.
        (+ (/ (window-body-height window t) (default-line-height))
           (if (window-at-side-p window 'bottom)
               (1- (window-total-height (minibuffer-window (window-frame window))))
             0))))

(defun asm-blox--stretch (count current previous)
  "Return COUNT adjacent numbers that include CURRENT, starting near PREVIOUS."
  (let ((first (max (- current count -1) (min previous current))))
    (number-sequence first (+ first count -1))))

(defun asm-blox--port-room (column)
  "Return the width that the names of ports need in the edge COLUMN."
  (cl-loop for port across (asm-blox--all-ports asm-blox--shown-puzzle)
           maximize (if (eql (plist-get port :col) column)
                        (+ (string-width (plist-get port :name)) 2)
                      0)))

(defun asm-blox--margin (columns)
  "Return the width to the left of the first of COLUMNS."
  (if (= (car columns) 0) (asm-blox--port-room -1) 0))

(defun asm-blox--grid-width (columns)
  "Return the width of a grid of COLUMNS."
  (+ (asm-blox--margin columns)
     (- (* (length columns) (+ asm-blox--field-width 2 asm-blox--gap-width)) asm-blox--gap-width)
     (if (memq (1- asm-blox--columns) columns) (asm-blox--port-room asm-blox--columns) 0)))

(defun asm-blox--grid-height (rows heights)
  "Return how many lines a grid of ROWS with HEIGHTS has."
  (1+ (cl-loop for row in rows sum (+ (aref heights row) 3))))

(defun asm-blox--row-heights (columns least)
  "Return the height that each row needs for its COLUMNS, but at LEAST that much."
  (vconcat (cl-loop for row below asm-blox--rows
                    collect (cl-loop for column in columns
                                     for text = (aref asm-blox--cells
                                                      (asm-blox--cell-number row column))
                                     maximize (max least (asm-blox--line-count text))))))

(defun asm-blox--choose (total current previous fits)
  "Return the most adjacent numbers below TOTAL that satisfy FITS, or nil.
They include CURRENT, and are as near to the list PREVIOUS as they can be."
  (cl-loop for count from total downto 1
           for numbers = (asm-blox--stretch count current
                                            (min (or (car previous) 0) (- total count)))
           when (funcall fits numbers) return numbers))

(defun asm-blox--fit-layout (columns side &optional force)
  "Return a layout of COLUMNS with the current cell and the brief in view.
SIDE non-nil puts the panel beside the grid.  If they do not fit the
window, return nil, unless FORCE is non-nil."
  (pcase-let* ((`(,width . ,height) (or asm-blox--window-size (cons asm-blox--file-width 1000)))
               (side (and side (+ (asm-blox--grid-width columns) 2)))
               (`(,brief . ,panel) (asm-blox--board-panel (max 20 (- width (or side 0)))))
               (row (/ asm-blox--cell asm-blox--columns))
               (least (asm-blox--row-heights columns 2))
               (rows (asm-blox--choose
                      asm-blox--rows row
                      (and asm-blox--layout (asm-blox--layout-rows asm-blox--layout))
                      (lambda (rows)
                        (<= (funcall (if side #'max #'+)
                                     (if (and side force) 0 brief)
                                     (asm-blox--grid-height rows least))
                            height)))))
    (when (or rows force)
      (asm-blox--make-layout
       :rows (or rows (list row)) :columns columns :panel panel :side side
       :heights (cl-loop with room = (- height (if side 0 (length panel)))
                         for lines from (asm-blox--limit "typed-lines") downto 3
                         for heights = (vconcat (mapcar (lambda (need) (max need lines)) least))
                         when (and rows (<= (asm-blox--grid-height rows heights) room))
                         return heights
                         finally return least)))))

(defun asm-blox--choose-layout ()
  "Return the layout with the most of this board in its window."
  (let* ((width (or (car asm-blox--window-size) asm-blox--file-width))
         (column (% asm-blox--cell asm-blox--columns))
         (columns (or (asm-blox--choose
                       asm-blox--columns column
                       (and asm-blox--layout (asm-blox--layout-columns asm-blox--layout))
                       (lambda (columns) (<= (asm-blox--grid-width columns) width)))
                      (list column))))
    (or (and (> (- width (asm-blox--grid-width columns)) 62)
             (asm-blox--fit-layout columns 'side))
        (asm-blox--fit-layout columns nil)
        (and (> (- width (asm-blox--grid-width (list column))) 30)
             (asm-blox--fit-layout (list column) 'side 'force))
        (asm-blox--fit-layout columns nil 'force))))

;;;; Drawing

(defun asm-blox--board-box (cell layout)
  "Return the box for CELL in LAYOUT.  That of the current cell is blank."
  (let ((rows (asm-blox--layout-rows layout))
        (columns (asm-blox--layout-columns layout)))
    (when (and (memq (/ cell asm-blox--columns) rows) (memq (% cell asm-blox--columns) columns))
      (list :border (asm-blox--border-face cell)
            :title (and (< (* (length rows) (length columns)) asm-blox--cell-count)
                        (format " cell %d " cell))
            :lines (and (/= cell asm-blox--cell)
                        (split-string (asm-blox--decorate
                                       cell (copy-sequence (aref asm-blox--cells cell)))
                                      "\n"))))))

(defun asm-blox--draw-board (layout)
  "Return the lines of this board in LAYOUT, with the current cell left blank."
  (let* ((columns (asm-blox--layout-columns layout))
         (grid (asm-blox--draw-grid
                (vconcat (cl-loop for cell below asm-blox--cell-count
                                  collect (asm-blox--board-box cell layout)))
                :ports asm-blox--shown-puzzle :margin (asm-blox--margin columns)
                :rows (asm-blox--layout-rows layout) :columns columns
                :heights (asm-blox--layout-heights layout))))
    (if-let* ((side (asm-blox--layout-side layout)))
        (asm-blox--beside grid (asm-blox--layout-panel layout) side)
      (nconc grid (asm-blox--layout-panel layout)))))

(defun asm-blox--first-line (layout row)
  "Return the first line, from 0, of the text of ROW in LAYOUT."
  (1+ (asm-blox--grid-height (seq-take-while (lambda (shown) (< shown row))
                                             (asm-blox--layout-rows layout))
                             (asm-blox--layout-heights layout))))

(defun asm-blox--drawn-place (position)
  "Return (CELL LINE COLUMN) for POSITION in the drawn board, or nil.
It is nil outside the boxes."
  (save-excursion
    (goto-char position)
    (forward-line 0)
    (let ((line (count-lines (point-min) (point)))
          (bars 0))
      ;; Nothing but a border has a bar, so an odd number of them means inside.
      (while (search-forward "│" position t)
        (cl-incf bars))
      (when-let* (((cl-oddp bars))
                  (column (nth (/ bars 2) (asm-blox--layout-columns asm-blox--layout)))
                  (row (seq-find (lambda (row)
                                   (<= (asm-blox--first-line asm-blox--layout row) line))
                                 (reverse (asm-blox--layout-rows asm-blox--layout)))))
        (list (asm-blox--cell-number row column)
              (- line (asm-blox--first-line asm-blox--layout row))
              (- position (point)))))))

(provide 'asm-blox-board-layout)
;;; asm-blox-board-layout.el ends here
