;;; asm-blox-board-windows.el --- One board in several windows  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A board has one current cell, but each of its windows has a place of its
;; own.  Emacs keeps the point of a window that is in the current cell.  The
;; text of any other cell comes and goes with the backdrop, so the places
;; there are kept here.

;;; Code:

(require 'seq)

(defvar-local asm-blox--window-places nil
  "Each (WINDOW CELL . OFFSET) whose place is not in the current cell.")

(defun asm-blox--board-windows ()
  "Return the windows that show this board, the most recently selected first."
  (seq-sort-by (lambda (window)
                 (if (eq window (selected-window)) most-positive-fixnum (window-use-time window)))
               #'> (get-buffer-window-list nil nil t)))

(defun asm-blox--forget-window-place (window)
  "Return the (CELL . OFFSET) that is kept for WINDOW, if any, and forget it."
  (prog1 (alist-get window asm-blox--window-places)
    (setq asm-blox--window-places (assq-delete-all window asm-blox--window-places))))

(defun asm-blox--keep-window-places (cell)
  "Note where the other windows are, as CELL is about to leave the buffer."
  (setq asm-blox--window-places
        (mapcar (lambda (window)
                  (or (assq window asm-blox--window-places)
                      `(,window ,cell . ,(1- (window-point window)))))
                (cdr (asm-blox--board-windows)))))

(defun asm-blox--give-back-window-places (cell)
  "Give each window whose place is in CELL its point, as CELL is in the buffer.
The window that was selected last goes to the buffer's point."
  (pcase-let ((`(,own . ,others) (asm-blox--board-windows)))
    (when own
      (asm-blox--forget-window-place own)
      (set-window-point own (point)))
    (dolist (window others)
      (when (eql (car (alist-get window asm-blox--window-places)) cell)
        (set-window-point window (1+ (cdr (asm-blox--forget-window-place window))))))))

(provide 'asm-blox-board-windows)
;;; asm-blox-board-windows.el ends here
