;;; asm-blox-draw-geometry.el --- The measures of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Where the cells and the ports are, and how large a cell is drawn.

;;; Code:

(require 'cl-lib)
(require 'asm-blox-core)

(defconst asm-blox--rows 3 "How many rows of cells a board has.")
(defconst asm-blox--columns 4 "How many columns of cells a board has.")
(defconst asm-blox--cell-count (* asm-blox--rows asm-blox--columns)
  "How many cells a board has.")

(defconst asm-blox--field-width 20 "The width of a box, between its borders.")
(defconst asm-blox--field-count 12 "How many lines a box has in a save file.")
(defconst asm-blox--file-width 119 "The width of the grid in a save file.")

;;;; Cells and ports

(defsubst asm-blox--cell-number (row column)
  "Return the number of the cell at ROW and COLUMN."
  (+ (* row asm-blox--columns) column))

(defun asm-blox--inside-p (row column)
  "Return non-nil if there is a cell at ROW and COLUMN."
  (and (< -1 row asm-blox--rows) (< -1 column asm-blox--columns)))

(defun asm-blox--cell-role (puzzle cell)
  "Return `damaged' or `fixed' if CELL of PUZZLE is so, and otherwise nil."
  (cond ((cl-find cell (plist-get puzzle :damaged)) 'damaged)
        ((cl-find cell (plist-get puzzle :fixed)) 'fixed)))

(defun asm-blox--port-at (ports row column)
  "Return the one of the sequence PORTS that is at ROW and COLUMN, or nil."
  (cl-find-if (lambda (port)
                (and (eql (plist-get port :row) row) (eql (plist-get port :col) column)))
              ports))

;;;; Text on the grid

(defconst asm-blox--blanks
  (vconcat (mapcar (lambda (width) (make-string width ?\s)) (number-sequence 0 31)))
  "Short runs of spaces, by length.  Sharing them spares much garbage.")

(defsubst asm-blox--blank (width)
  "Return a string of WIDTH spaces, which must not be changed."
  (if (< width (length asm-blox--blanks))
      (aref asm-blox--blanks (max width 0))
    (make-string width ?\s)))

(defun asm-blox--offset (text line column)
  "Return the offset in TEXT that is nearest to LINE and COLUMN."
  (let ((start 0))
    (while (and start (> line 0))
      (setq start (when-let* ((newline (string-search "\n" text start))) (1+ newline))
            line (1- line)))
    (if start
        (min (+ start column) (or (string-search "\n" text start) (length text)))
      (length text))))

(defun asm-blox--line-and-column (text offset)
  "Return the (LINE . COLUMN) of OFFSET in TEXT, or of its end if that is nearer."
  (let ((line 0) (start 0))
    (while (when-let* ((newline (string-search "\n" text start)))
             (and (< newline offset) (setq start (1+ newline) line (1+ line)))))
    (cons line (- (min offset (length text)) start))))

(defun asm-blox--unicode-p (character)
  "Return non-nil if UTF-8 can hold CHARACTER, which may be a raw byte."
  (or (< character #xd800) (< #xdfff character #x110000)))

(defun asm-blox--decoration (text)
  "Return TEXT, from a puzzle, in a form that cannot pass for part of a cell."
  (string-replace "│" "|" (asm-blox--printable text)))

(provide 'asm-blox-draw-geometry)
;;; asm-blox-draw-geometry.el ends here
