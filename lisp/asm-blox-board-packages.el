;;; asm-blox-board-packages.el --- What other packages need in a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Most packages see a cell as a small buffer, and need nothing.  These do.

;;; Code:

(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-overlays)
(require 'asm-blox-board-state)

;;;; Company

(defvar company-point)
(declare-function company-post-command "ext:company")

(defun asm-blox--carry-company-point ()
  "Return a function to move `company-point' with its text after a redraw."
  (when (bound-and-true-p company-point)
    (let ((marker (copy-marker company-point)))
      (lambda ()
        (setq company-point (marker-position marker))
        (set-marker marker nil)))))

(defun asm-blox--set-up-company ()
  "Have Company, if it is on, place its popup after the backdrop is back."
  (when (bound-and-true-p company-mode)
    (remove-hook 'post-command-hook #'company-post-command t)
    (add-hook 'post-command-hook #'company-post-command 95 t)
    (add-hook 'asm-blox--backdrop-change-functions #'asm-blox--carry-company-point nil t)))

;;;; Corfu, and the preview of completions

(defun asm-blox--completes-later-p ()
  "Return non-nil if a timer may complete what is typed in this board.
The cell must stay open for it.  It gives up if the buffer's text changes
meanwhile, and it keeps positions as plain numbers."
  (or (bound-and-true-p corfu-mode) (bound-and-true-p completion-preview-mode)))

(defun asm-blox--popup-p ()
  "Return non-nil while Corfu's popup is up, which has positions in the cell."
  (and completion-in-region-mode (bound-and-true-p corfu-mode)))

(defun asm-blox--place-popup (arguments)
  "Return ARGUMENTS, which are for Corfu's popup, with the right place in a board.
That is the first of them.  Emacs reckons that the end of a line is
after the overlay string there, which is the rest of the board."
  (when (and asm-blox--cells (not asm-blox--spans) (asm-blox--popup-p))
    (let ((start (car completion-in-region--data)))
      (asm-blox--add-display-overlays)
      (dolist (overlay asm-blox--display-overlays)
        (when (= (overlay-end overlay) start)
          (overlay-put overlay 'after-string nil)))
      (setq arguments (cons (posn-at-point start) (cdr arguments)))
      (asm-blox--add-display-overlays)))
  arguments)

;;;; Evil

(defun asm-blox--set-up-evil ()
  "Have Evil undo by a means that works in this board.
It may have been told to use undo-tree, which stays off by itself in a
mode that has its own command to undo."
  (when (bound-and-true-p evil-local-mode)
    (let ((tree (bound-and-true-p undo-tree-mode)))
      (setq-local evil-undo-system (if tree 'undo-tree 'undo-redo)
                  evil-undo-function (if tree 'undo-tree-undo 'undo-only)
                  evil-redo-function (if tree 'undo-tree-redo 'undo-redo)))))

(defun asm-blox--set-up-packages ()
  "Prepare this board for other packages, whenever they are turned on."
  (add-hook 'company-mode-hook #'asm-blox--set-up-company nil t)
  (advice-add 'corfu--popup-show :filter-args #'asm-blox--place-popup)
  (add-hook 'undo-tree-mode-hook #'asm-blox--set-up-evil nil t)
  (add-hook 'evil-local-mode-hook #'asm-blox--set-up-evil nil t))

(provide 'asm-blox-board-packages)
;;; asm-blox-board-packages.el ends here
