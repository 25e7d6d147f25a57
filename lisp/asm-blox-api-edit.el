;;; asm-blox-api-edit.el --- Fit text into a cell, and move code about  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The edits that the module works out for a board.  None changes its
;; arguments.
;;
;; Those that move code take a PUZZLE from `asm-blox--puzzle' and the CELLS of
;; its board.  They return (:cells CELLS :message TEXT), where the message
;; says what was done, or signal an `asm-blox-error' that says why not.

;;; Code:

(require 'asm-blox-native-load)

(defun asm-blox-format-cell (text)
  "Return TEXT, the code or module of a cell, laid out to fit.
The program and the comments stay the same.  If TEXT has errors, or no
layout fits, return it as it is."
  (asm-blox--native format-cell text))

(defun asm-blox--misfit-of (old new)
  "Return why the text NEW may not replace OLD in a cell, or nil if it may.
The reason is (:offset N :message TEXT :size FLAG).  The offset is of
the first character at fault.  FLAG is non-nil if NEW is only too large,
so that `asm-blox--fit-text' may help."
  (asm-blox--native misfit old new))

(defun asm-blox--fit-text (text offset)
  "Lay TEXT out to fit a cell, with point at OFFSET; it may be unfinished.
Return (:text TEXT :point OFFSET), or nil if it cannot fit.  Only white
space changes, and the starter of a comment that goes on in a new line."
  (asm-blox--native fit-text text offset))

(defun asm-blox--move-cell (puzzle cells from to)
  "In the CELLS of PUZZLE, exchange the texts of the cells FROM and TO.
Directions change, in the neighbours too, to keep every link whose ends
still touch.  The message names the other links."
  (asm-blox--native move-cell (plist-get puzzle :handle) cells from to))

(defun asm-blox--copy-cell (puzzle cells from to)
  "In the CELLS of PUZZLE, give the cell TO the text of the cell FROM."
  (asm-blox--native copy-cell (plist-get puzzle :handle) cells from to))

(defun asm-blox--turn-cell (puzzle cells cell how)
  "In the CELLS of PUZZLE, mirror or rotate the directions of CELL.
HOW is `horizontal', `vertical', `clockwise' or `counterclockwise'."
  (asm-blox--native turn-cell (plist-get puzzle :handle) cells cell how))

(defun asm-blox--lay-pipe (puzzle cells from to)
  "In the CELLS of PUZZLE, fill blank cells to pass values from FROM to TO.
FROM is a cell's number, and TO is one or the name of an output.  A
blank FROM that something sends to becomes the first cell of the pipe."
  (asm-blox--native lay-pipe (plist-get puzzle :handle) cells from to))

(provide 'asm-blox-api-edit)
;;; asm-blox-api-edit.el ends here
