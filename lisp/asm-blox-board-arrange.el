;;; asm-blox-board-arrange.el --- Move code about a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Commands that rewrite whole cells, each as one step for undo.  The native
;; module works out the new texts.

;;; Code:

(require 'rmc)
(require 'asm-blox-api-edit)
(require 'asm-blox-board-assist)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-commands)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)

(defun asm-blox--swap (vector a b)
  "Return a copy of VECTOR with the elements at A and B swapped."
  (asm-blox--vector-with (asm-blox--vector-with vector a (aref vector b)) b (aref vector a)))

(defun asm-blox--neighbour (down right)
  "Return the cell that is DOWN and RIGHT of the current one, or signal an error."
  (let ((row (+ (/ asm-blox--cell asm-blox--columns) down))
        (column (+ (% asm-blox--cell asm-blox--columns) right)))
    (unless (asm-blox--inside-p row column)
      (user-error "There is no cell on that side to swap with"))
    (asm-blox--cell-number row column)))

(defun asm-blox--name-starts (analysis)
  "Return the offsets of the names of the instructions in ANALYSIS."
  (mapcar (lambda (instruction) (plist-get instruction :name-start))
          (plist-get analysis :instructions)))

(defun asm-blox--carry-breakpoints (cell text)
  "Return where the breakpoints of CELL are in TEXT, a rewriting of its code.
They keep their places in the running order, if it is as long as it was."
  (when-let* ((breakpoints (aref asm-blox--breakpoints cell)))
    (let ((old (asm-blox--name-starts (asm-blox--analysis cell)))
          (new (asm-blox--name-starts (asm-blox--analyze-text text cell nil))))
      (and (= (length old) (length new))
           (cl-loop for before in old
                    for after in new
                    when (memq before breakpoints) collect after)))))

(defun asm-blox--carry-point (text)
  "Return the offset in TEXT, a rewriting of the open cell, that matches point."
  (let ((old (asm-blox--text-in-buffer))
        (position (point)))
    (if (eobp)
        (length text)
      (with-temp-buffer
        (insert old)
        (goto-char position)
        (asm-blox--replace-text text)
        (1- (point))))))

(defun asm-blox--rewrite-board (cells &optional to swapped)
  "Give the board CELLS, and go to the cell TO if that is given.
SWAPPED non-nil means that TO and the current cell have changed places."
  (let* ((to (or to asm-blox--cell))
         (origins (asm-blox--swap (vconcat asm-blox--cell-numbers) asm-blox--cell
                                  (if swapped to asm-blox--cell))))
    (unless (and (equal cells asm-blox--cells) (= to asm-blox--cell))
      (asm-blox--with-open-cell
        (asm-blox--change-board cells (cl-map 'vector #'asm-blox--carry-breakpoints origins cells)
                                to (asm-blox--carry-point (aref cells to)))))))

(defun asm-blox--rearrange (operation argument &optional to swapped)
  "Call OPERATION for the current cell with ARGUMENT, and keep its result.
OPERATION is a function such as `asm-blox--move-cell'.  TO and SWAPPED
are as for `asm-blox--rewrite-board'."
  (asm-blox--with-open-cell
    (let ((result (asm-blox--blaming-player
                    (funcall operation asm-blox--shown-puzzle asm-blox--cells asm-blox--cell
                             argument))))
      (asm-blox--rewrite-board (plist-get result :cells) to swapped)
      (message "%s" (asm-blox--printable (plist-get result :message))))))

;;;; Within a cell

(defun asm-blox--rewrite-cell (text)
  "Make TEXT that of the current cell."
  (asm-blox--rewrite-board (asm-blox--vector-with asm-blox--cells asm-blox--cell text)))

(defun asm-blox-fill-cell ()
  "Lay out the code of the current cell, with `asm-blox-format-cell'."
  (interactive nil asm-blox-mode)
  (asm-blox--with-open-cell
    (asm-blox--require-editable asm-blox--cell)
    (asm-blox--rewrite-cell (asm-blox--formatted (aref asm-blox--cells asm-blox--cell)))))

(defun asm-blox-clear-cell ()
  "Empty the current cell.  A fixed cell gets the code that the puzzle gives it."
  (interactive nil asm-blox-mode)
  (asm-blox--with-open-cell
    (unless (asm-blox--broken-p asm-blox--cell)
      (asm-blox--require-editable asm-blox--cell))
    (asm-blox--rewrite-cell (if (asm-blox--lock asm-blox--cell)
                                (aref (plist-get asm-blox--shown-puzzle :starter) asm-blox--cell)
                              ""))
    (message "Cell %d is cleared; %s brings its code back" asm-blox--cell
             (substitute-command-keys "\\[asm-blox-undo]"))))

(defconst asm-blox--turns
  '((?h "horizontal" "Mirror: left and right change places")
    (?v "vertical" "Mirror: up and down change places")
    (?c "clockwise" "Rotate: up becomes right")
    (?a "anticlockwise" "Rotate: up becomes left"))
  "The choices of `asm-blox-turn-cell', for `read-multiple-choice'.")

(defun asm-blox-turn-cell (how)
  "Mirror or rotate the directions in the current cell.
HOW is `horizontal', which exchanges left and right, `vertical',
`clockwise' or `counterclockwise'."
  (interactive (list (pcase (car (read-multiple-choice "Turn" asm-blox--turns))
                       (?h 'horizontal) (?v 'vertical) (?c 'clockwise) (?a 'counterclockwise)))
               asm-blox-mode)
  (asm-blox--rearrange #'asm-blox--turn-cell how))

;;;; Between cells

(defun asm-blox-move-cell (to)
  "Move the code of the current cell to the cell TO, and follow it.
Any code there comes here.  Directions are rewritten, in these cells and
their neighbours, so that each link stays if it can."
  (interactive (list (asm-blox--read-cell "Move to cell: ")) asm-blox-mode)
  (asm-blox--require-cell to)
  (asm-blox--rearrange #'asm-blox--move-cell to to 'swapped))

(defun asm-blox-move-cell-up ()
  "Move the current cell's code up, as `asm-blox-move-cell' does."
  (interactive nil asm-blox-mode)
  (asm-blox-move-cell (asm-blox--neighbour -1 0)))

(defun asm-blox-move-cell-down ()
  "Move the current cell's code down, as `asm-blox-move-cell' does."
  (interactive nil asm-blox-mode)
  (asm-blox-move-cell (asm-blox--neighbour 1 0)))

(defun asm-blox-move-cell-left ()
  "Move the current cell's code left, as `asm-blox-move-cell' does."
  (interactive nil asm-blox-mode)
  (asm-blox-move-cell (asm-blox--neighbour 0 -1)))

(defun asm-blox-move-cell-right ()
  "Move the current cell's code right, as `asm-blox-move-cell' does."
  (interactive nil asm-blox-mode)
  (asm-blox-move-cell (asm-blox--neighbour 0 1)))

(defun asm-blox-copy-cell (to)
  "Copy the code of the current cell to the cell TO, and go there."
  (interactive (list (asm-blox--read-cell "Copy to cell: ")) asm-blox-mode)
  (asm-blox--require-cell to)
  (asm-blox--rearrange #'asm-blox--copy-cell to to))

(defun asm-blox--read-pipe-end ()
  "Return the prefix argument, or else read a cell's number or an output's name."
  (if current-prefix-arg
      (prefix-numeric-value current-prefix-arg)
    (let* ((outputs (mapcar (lambda (port) (plist-get port :name))
                            (delq nil (append (plist-get asm-blox--shown-puzzle :outputs)
                                              (list (plist-get asm-blox--shown-puzzle :screen))))))
           ;; An output may be called 2.
           (ends (nconc (mapcar (lambda (name) (cons name name)) outputs)
                        (mapcar (lambda (cell)
                                  (let ((name (number-to-string cell)))
                                    (cons (concat (and (member name outputs) "cell ") name) cell)))
                                asm-blox--cell-numbers)))
           (completion-ignore-case t))
      (or (cdr (assoc-string (completing-read (format-prompt "Pipe to output or cell" (car outputs))
                                              ends nil t nil nil outputs)
                             ends t))
          (user-error "A pipe needs an end")))))

(defun asm-blox-lay-pipe (to)
  "Fill empty cells with code that passes values from the current cell to TO.
TO is the number of a cell, or the name of an output."
  (interactive (list (asm-blox--read-pipe-end)) asm-blox-mode)
  (unless (stringp to)
    (asm-blox--require-cell to))
  (asm-blox--rearrange #'asm-blox--lay-pipe to))

;;;; Swapping texts as they are

(defun asm-blox--shift-box (down right)
  "Swap the current cell with the one that is DOWN and RIGHT of it."
  (asm-blox--with-open-cell
    (let ((other (asm-blox--neighbour down right)))
      (asm-blox--require-editable asm-blox--cell other)
      (asm-blox--change-board (asm-blox--swap asm-blox--cells asm-blox--cell other)
                              (asm-blox--swap asm-blox--breakpoints asm-blox--cell other)
                              other (1- (point))))))

(defun asm-blox-shift-box-up ()
  "Swap the current cell with the one above it, and follow the code."
  (interactive nil asm-blox-mode)
  (asm-blox--shift-box -1 0))

(defun asm-blox-shift-box-down ()
  "Swap the current cell with the one below it, and follow the code."
  (interactive nil asm-blox-mode)
  (asm-blox--shift-box 1 0))

(defun asm-blox-shift-box-left ()
  "Swap the current cell with the one to its left, and follow the code."
  (interactive nil asm-blox-mode)
  (asm-blox--shift-box 0 -1))

(defun asm-blox-shift-box-right ()
  "Swap the current cell with the one to its right, and follow the code."
  (interactive nil asm-blox-mode)
  (asm-blox--shift-box 0 1))

(provide 'asm-blox-board-arrange)
;;; asm-blox-board-arrange.el ends here
