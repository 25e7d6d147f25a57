;;; asm-blox-draw-layout.el --- Fit a grid and its text to a window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A board and a run view each show a grid and some text.  The text goes
;; either beside the grid, or above or below it ("stacked").  When not all
;; fits, rows and columns are hidden, but never the cell that matters.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-grid)
(require 'asm-blox-draw-links)

(cl-defstruct (asm-blox--layout (:constructor asm-blox--make-layout) (:copier nil))
  "A way to show a part of a grid, and the text that goes with it."
  (rows nil :documentation "The list of the adjacent rows on show.")
  (columns nil :documentation "The list of the adjacent columns on show.")
  (heights nil :documentation "For each row, its lines between the borders.")
  (widths nil :documentation "For each column, the width of its code, or nil for 20.")
  (side nil :documentation "The column at which the text starts, or nil if it is stacked.")
  (text-width nil :documentation "The room that the text has.")
  (text nil :documentation "The lines of the text."))

(defconst asm-blox--gutter 2 "The distance between a grid and the text beside it.")

(defvar-local asm-blox--layout nil
  "The layout that was drawn last.")

(defvar-local asm-blox--window-size nil
  "The (WIDTH . HEIGHT) to lay this buffer out for, or nil if it was never shown.")

(defun asm-blox--measure-window (window)
  "Return the (WIDTH . HEIGHT) that a layout can use in WINDOW."
  (cons (1- (/ (window-body-width window t) (default-font-width)))
        ;; A long message must not make the cells jump.
        (+ (/ (window-body-height window t) (default-line-height))
           (if (window-at-side-p window 'bottom)
               (1- (window-total-height (minibuffer-window (window-frame window))))
             0))))

(defun asm-blox--grid-height (rows heights)
  "Return how many lines a grid of ROWS with HEIGHTS has."
  (1+ (cl-loop for row in rows sum (+ (aref heights row) 3))))

(defun asm-blox--layout-height (layout)
  "Return how many lines the grid of LAYOUT has."
  (asm-blox--grid-height (asm-blox--layout-rows layout) (asm-blox--layout-heights layout)))

(defun asm-blox--layout-cells (layout)
  "Return the numbers of the cells on show in LAYOUT."
  (cl-loop for row in (asm-blox--layout-rows layout)
           nconc (cl-loop for column in (asm-blox--layout-columns layout)
                          collect (asm-blox--cell-number row column))))

;;;; Choosing

(defun asm-blox--whole-layout (boxes widths text-width text)
  "Return the layout of all BOXES, in columns of WIDTHS, for a window of any size.
The lines TEXT are stacked, and have a room of TEXT-WIDTH."
  (let ((columns (number-sequence 0 (1- asm-blox--columns))))
    (asm-blox--make-layout :rows (number-sequence 0 (1- asm-blox--rows)) :columns columns
                           :heights (asm-blox--row-heights boxes columns) :widths widths
                           :text-width text-width :text text)))

(defun asm-blox--stretches (total current previous)
  "Return the lists of adjacent numbers below TOTAL that include CURRENT.
The longest come first, and of those the nearest to the list PREVIOUS."
  (cl-loop for count from total downto 1
           nconc (seq-sort-by (lambda (numbers) (abs (- (car numbers) (or (car previous) 0))))
                              #'<
                              (cl-loop for first from (max 0 (- current count -1))
                                       to (min current (- total count))
                                       collect (number-sequence first (+ first count -1))))))

(defun asm-blox--candidate-layouts (boxes ports widths width cell previous narrowest)
  "Return the layouts of BOXES that show CELL and fit WIDTH, without their text.
PORTS, WIDTHS, PREVIOUS and NARROWEST are as for `asm-blox--fit-grid'."
  (cl-loop
   with all-rows = (asm-blox--stretches asm-blox--rows (/ cell asm-blox--columns)
                                        (and previous (asm-blox--layout-rows previous)))
   for columns in (asm-blox--stretches asm-blox--columns (% cell asm-blox--columns)
                                       (and previous (asm-blox--layout-columns previous)))
   for used = (asm-blox--grid-width boxes :ports ports :widths widths :columns columns)
   for side = (+ used asm-blox--gutter)
   for heights = (asm-blox--row-heights boxes columns)
   when (or (<= used width) (not (cdr columns)))
   nconc (cl-loop for start in (if (>= (- width side) narrowest) (list side nil) '(nil))
                  nconc (cl-loop for rows in all-rows
                                 collect (asm-blox--make-layout
                                          :rows rows :columns columns :heights heights
                                          :widths widths :side start
                                          :text-width (max 20 (- width (or start 0))))))))

(defun asm-blox--layout-merit (layout boxes roomy)
  "Return how good LAYOUT of BOXES is; first by its cells, and then by its text.
Text is better beside the grid if it is at least ROOMY wide there."
  (+ (* 3 (cl-loop for cell in (asm-blox--layout-cells layout)
                   sum (or (plist-get (aref boxes cell) :weight) 1)))
     (cond ((not (asm-blox--layout-side layout)) 1)
           ((>= (asm-blox--layout-text-width layout) roomy) 2)
           (t 0))))

(cl-defun asm-blox--fit-grid (boxes &key ports widths size cell previous text narrowest roomy)
  "Return the layout with the most of BOXES in a window of SIZE.
BOXES, PORTS and WIDTHS are as for `asm-blox--draw-grid'.  A box with a
:weight counts as that many.  CELL is always shown.  Of equal layouts,
the nearest to PREVIOUS is taken.

TEXT is a function of a width, and of whether the text is beside the
grid.  It returns (COUNT . LINES), where the first COUNT of the LINES
should be in view.  They go beside the grid if they can be ROOMY wide
there, or if that shows more cells and leaves them NARROWEST."
  (let ((layouts (mapcar #'cdr
                         (sort (mapcar (lambda (layout)
                                         (cons (- (asm-blox--layout-merit layout boxes roomy))
                                               layout))
                                       (asm-blox--candidate-layouts
                                        boxes ports widths (car size) cell previous narrowest))
                               #'car-less-than-car)))
        (texts nil))
    (cl-labels ((text-of (layout)
                         (let ((key (list (asm-blox--layout-text-width layout)
                                          (and (asm-blox--layout-side layout) t))))
                           (cdr (or (assoc key texts)
                                    (car (push (cons key (apply text key)) texts))))))
                (grid-fits (layout) (<= (asm-blox--layout-height layout) (cdr size)))
                (all-fits (layout)
                          (and (grid-fits layout)
                               (<= (car (text-of layout))
                                   (- (cdr size) (if (asm-blox--layout-side layout)
                                                     0
                                                   (asm-blox--layout-height layout))))))
                (one-row (layout) (not (cdr (asm-blox--layout-rows layout)))))
      (let* ((beside (seq-filter #'asm-blox--layout-side layouts))
             (layout (or (seq-find #'all-fits layouts)
                         (seq-find #'grid-fits beside)
                         (seq-find #'one-row (or beside layouts)))))
        (setf (asm-blox--layout-text layout) (cdr (text-of layout)))
        layout))))

;;;; Drawing

(defun asm-blox--links-in-use (survey cell)
  "Return the keys for the box of CELL that mark its links in SURVEY."
  (when-let* ((sends (plist-get survey :sends)))
    (list :sends (aref sends cell) :reads (aref (plist-get survey :reads) cell))))

(defun asm-blox--titled-box (box cell role width)
  "Return BOX, which is WIDTH wide, with the number and the ROLE of its CELL."
  (let ((title (seq-find (lambda (title) (<= (length title) width))
                         (list (format (if role " cell %d, %s " " cell %d ") cell role)
                               (format " cell %d " cell)
                               (format " %d " cell)))))
    `( :title ,(if role (propertize title 'face 'asm-blox-given) title)
       ,@(and (eq role 'damaged) '(:damaged t))
       ,@box)))

(defun asm-blox--draw-layout (layout boxes puzzle)
  "Return the lines of the grid of LAYOUT, which has BOXES on the board of PUZZLE."
  (let ((widths (asm-blox--layout-widths layout)))
    (asm-blox--draw-grid
     (vconcat (seq-map-indexed
               (lambda (box cell)
                 (asm-blox--titled-box box cell (asm-blox--cell-role puzzle cell)
                                       (asm-blox--code-width widths (% cell asm-blox--columns))))
               boxes))
     :ports puzzle :widths widths :heights (asm-blox--layout-heights layout)
     :rows (asm-blox--layout-rows layout) :columns (asm-blox--layout-columns layout))))

(defun asm-blox--join-columns (left right start)
  "Return the lines LEFT, with the lines RIGHT beside them from the column START."
  (let (lines)
    (while right
      (let ((line (or (pop left) "")))
        (push (concat line (asm-blox--blank (- start (string-width line))) (pop right))
              lines)))
    (nconc (nreverse lines) left)))

(provide 'asm-blox-draw-layout)
;;; asm-blox-draw-layout.el ends here
