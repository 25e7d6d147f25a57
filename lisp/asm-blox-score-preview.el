;;; asm-blox-score-preview.el --- A preview of the puzzle at point in the list  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A window beside or below the list.  It follows point, and goes away when the
;; list does.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'tabulated-list)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-records)
(require 'asm-blox-score-rivals)
(require 'asm-blox-score-standing)
(require 'asm-blox-score-view)

(defcustom asm-blox-list-preview t
  "Whether the list of puzzles shows a preview of the puzzle at point."
  :type 'boolean
  :group 'asm-blox)

(defconst asm-blox--preview-buffer-name " *asm-blox preview*"
  "The name of the buffer of the preview.")

(defvar-local asm-blox--previewed nil
  "In the list, the name of the puzzle that was last previewed.")

(defvar-local asm-blox--preview-list nil
  "In the preview, the buffer of the list that it belongs to.")

(defun asm-blox--preview-scores (puzzle)
  "Return a line of the player's figures for PUZZLE, its targets, and the rivals'."
  (let ((own (asm-blox--leading-score (asm-blox--frontier puzzle (asm-blox--records puzzle)))))
    (string-join
     (cl-loop for (label score face)
              in `(("you" ,own asm-blox-success)
                   ("par" ,(plist-get puzzle :par) default)
                   ("best" ,(plist-get puzzle :best) asm-blox-best)
                   ,@(cl-loop for (name . frontier) in (asm-blox--rival-frontiers puzzle)
                              collect (list name (asm-blox--leading-score frontier) 'asm-blox-rival)))
              when score
              collect (propertize (concat label " " (asm-blox--short-score score)) 'face face))
     "   ")))

(defun asm-blox--preview-lines (puzzle)
  "Return the lines of the preview of PUZZLE."
  (let ((author (plist-get puzzle :author))
        (banned (plist-get puzzle :banned)))
    `(,(concat (propertize (asm-blox--puzzle-title puzzle) 'face 'asm-blox-heading)
               (and author (concat ", by " (asm-blox--one-line author)))
               (propertize (format " (%s)" (asm-blox--one-line (plist-get puzzle :difficulty)))
                           'face 'shadow)
               "   " (asm-blox--preview-scores puzzle))
      ,(asm-blox--printable (plist-get puzzle :description))
      ,@(and (> (length banned) 0) (list (concat "Banned: " (string-join banned ", ")))))))

(defun asm-blox--draw-preview (puzzle)
  "Draw PUZZLE for the list in this buffer, and return the preview's buffer."
  (let ((list (current-buffer)))
    (with-current-buffer (get-buffer-create asm-blox--preview-buffer-name)
      (unless asm-blox--preview-list
        (special-mode)
        (asm-blox--set-up-score-view)
        (setq-local truncate-lines nil
                    truncate-partial-width-windows nil
                    word-wrap t
                    cursor-type nil
                    mode-line-format (concat " " (asm-blox--level-legend))))
      (setq asm-blox--preview-list list)
      (asm-blox--show-lines (asm-blox--preview-lines puzzle))
      (current-buffer))))

(defun asm-blox--preview-window ()
  "Return the window of the preview in this frame, or nil."
  (get-buffer-window asm-blox--preview-buffer-name))

(defun asm-blox--redraw-preview ()
  "Draw the preview of the list in this buffer again, if it is on show."
  (when-let* ((puzzle (and asm-blox--previewed (asm-blox--preview-window)
                           (asm-blox--find-puzzle asm-blox--previewed))))
    (asm-blox--draw-preview puzzle)))

(defun asm-blox--show-preview (puzzle)
  "Show PUZZLE next to the selected window, if there is room."
  (let ((buffer (asm-blox--draw-preview puzzle))
        (wide (>= (window-total-width) 140)))
    (when-let* ((window (and (not (asm-blox--preview-window)) (>= (window-total-height) 18)
                             (display-buffer-in-direction
                              buffer `((direction . ,(if wide 'right 'below))
                                       ,(if wide '(window-width . 0.4) '(window-height . 7))
                                       (window-parameters (no-other-window . t)))))))
      (set-window-dedicated-p window t)
      (add-hook 'post-command-hook #'asm-blox--close-stray-preview))))

(defun asm-blox--close-preview ()
  "Take the preview away."
  (remove-hook 'post-command-hook #'asm-blox--close-stray-preview)
  (when-let* ((buffer (get-buffer asm-blox--preview-buffer-name)))
    (let ((list (buffer-local-value 'asm-blox--preview-list buffer)))
      (when (buffer-live-p list)
        (with-current-buffer list
          (setq asm-blox--previewed nil))))
    ;; This deletes its windows, as they are dedicated.
    (kill-buffer buffer)))

(defun asm-blox--close-stray-preview ()
  "Take the preview away if its list is no longer on show."
  (let* ((buffer (get-buffer asm-blox--preview-buffer-name))
         (list (and buffer (buffer-local-value 'asm-blox--preview-list buffer))))
    (unless (and (buffer-live-p list) (get-buffer-window list t))
      (asm-blox--close-preview))))

(defun asm-blox--follow-with-preview ()
  "Preview the puzzle at point in the list, if that has changed."
  (when-let* ((name (and asm-blox-list-preview (eq (current-buffer) (window-buffer))
                         (tabulated-list-get-id))))
    (unless (equal name asm-blox--previewed)
      (setq asm-blox--previewed name)
      (when-let* ((puzzle (asm-blox--find-puzzle name)))
        (asm-blox--show-preview puzzle)))))

(defun asm-blox-toggle-preview ()
  "Show or hide the preview of the puzzle at point."
  (interactive nil asm-blox-puzzle-selection-mode)
  (setq asm-blox-list-preview (not (asm-blox--preview-window)))
  (asm-blox--close-preview))

(provide 'asm-blox-score-preview)
;;; asm-blox-score-preview.el ends here
