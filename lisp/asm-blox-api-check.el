;;; asm-blox-api-check.el --- Find the mistakes of a board before it runs  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What can be told from the text of a board and the ports of its puzzle.
;; These functions are quick enough to call after every key.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-native-load)

(defun asm-blox--survey-board (puzzle cells)
  "Return what is to be told of CELLS, as a board of PUZZLE.
PUZZLE is from `asm-blox--puzzle'.  The result has:

:diagnostics  as from `asm-blox-check-board'
:sends        for each cell, a vector such as [right down] of the sides
              on which it gives values that a neighbour or an output takes
:reads        likewise, the sides on which it takes values that a
              neighbour or an input gives"
  (asm-blox--native survey-board (plist-get puzzle :handle) cells))

(defun asm-blox-check-board (name cells)
  "Return the mistakes of CELLS as a board of the puzzle NAME, cell by cell.
The result is like that of `asm-blox-compile', and has its diagnostics.

It also warns of a send that nothing reads, a read that nothing feeds, a
module's port with nothing behind it, code that can never run, and a
fault of the stack that must happen.  An output that nothing reaches is
reported in the cell that touches it, with a :length of 0.

The severity is `note' for what may well be meant: a read from nowhere
that halts a cell, and a fault that depends on the data or would come
only after the board has passed."
  (plist-get (asm-blox--survey-board (asm-blox--puzzle name) cells) :diagnostics))

(defun asm-blox--stack-depth (text offset)
  "Return (LEAST . MOST), the depths that the stack may have at OFFSET of TEXT.
They are those of the first pass through the cell.  TEXT may be
unfinished.  Return nil if it is no code, or nothing gets to OFFSET."
  (asm-blox--native stack-depth text offset))

(provide 'asm-blox-api-check)
;;; asm-blox-api-check.el ends here
