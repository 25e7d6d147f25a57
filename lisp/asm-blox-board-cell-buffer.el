;;; asm-blox-board-cell-buffer.el --- Edit a cell in a buffer of its own  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; As Org does for a source block.  Here the text may outgrow its cell for a
;; while; it has to fit only when it goes back.

;;; Code:

(require 'asm-blox-api-language)
(require 'asm-blox-board-assist)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-board-windows)
(require 'asm-blox-draw-faces)

(declare-function flymake-make-diagnostic "flymake")
(defvar flymake-diagnostic-functions)

(defvar-local asm-blox--home-board nil
  "The board that this buffer's text belongs to.")

(defvar-local asm-blox--home-cell 0
  "The number of the cell that this buffer's text belongs to.")

(defvar-local asm-blox--home-text ""
  "What the cell held when this buffer last agreed with it.")

(dolist (variable '(asm-blox--home-board asm-blox--home-cell asm-blox--home-text))
  (put variable 'permanent-local t))

(defvar asm-blox-cell-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "C-c C-c") #'asm-blox-cell-finish)
    (define-key map (kbd "C-c '") #'asm-blox-cell-finish)
    (define-key map (kbd "C-c C-k") #'asm-blox-cell-abort)
    (define-key map (kbd "M-q") #'asm-blox-cell-fill)
    (define-key map [remap paredit-reindent-defun] #'asm-blox-cell-fill)
    (define-key map [remap save-buffer] #'asm-blox-cell-save)
    map)
  "Keymap of `asm-blox-cell-mode'.")

(defun asm-blox--home-puzzle ()
  "Return the puzzle of the board that this buffer belongs to, or nil."
  (and (buffer-live-p asm-blox--home-board)
       (buffer-local-value 'asm-blox--shown-puzzle asm-blox--home-board)))

(defun asm-blox--buffer-analysis ()
  "Return the analysis of the text of this buffer."
  (asm-blox--analyze-text (asm-blox--text-in-buffer) asm-blox--home-cell (asm-blox--home-puzzle)))

(defun asm-blox--fontify-cell (&rest _)
  "Highlight the tokens of the whole buffer."
  (with-silent-modifications
    (save-restriction
      (widen)
      (remove-text-properties (point-min) (point-max) '(face nil))
      (asm-blox--highlight-tokens (plist-get (asm-blox--buffer-analysis) :tokens) (point-min))
      `(jit-lock-bounds ,(point-min) . ,(point-max)))))

(defun asm-blox--flymake (report &rest _)
  "Call REPORT with the diagnostics of this buffer, as a Flymake backend."
  (let* ((text (asm-blox--text-in-buffer))
         (fit (asm-blox--fit-draft asm-blox--home-text text 0))
         (found (mapcar (lambda (diagnostic)
                          (let ((span (asm-blox--diagnostic-span diagnostic text)))
                            (flymake-make-diagnostic
                             (current-buffer) (1+ (car span)) (1+ (cdr span))
                             (if (asm-blox--error-p diagnostic) :error :warning)
                             (plist-get diagnostic :message))))
                        (plist-get (asm-blox--buffer-analysis) :diagnostics))))
    (when-let* ((offset (plist-get fit :offset)))
      (push (flymake-make-diagnostic (current-buffer) (1+ offset)
                                     (asm-blox--newline-after (1+ offset))
                                     :error (plist-get fit :message))
            found))
    (funcall report found)))

(defun asm-blox--cell-completion ()
  "Complete the name at point, for `completion-at-point-functions'."
  (asm-blox--completion-data (asm-blox--completions (asm-blox--home-puzzle))))

(defun asm-blox--cell-eldoc (&rest _)
  "Describe the code at point, for `eldoc-documentation-functions'."
  (asm-blox--usage-at-point))

(defun asm-blox--cell-branch-target ()
  "Highlight the target of the branch at point."
  (asm-blox--show-branch-target (asm-blox--buffer-analysis) (1- (point)) #'1+))

(defun asm-blox--delete-cell-auto-save ()
  "Delete the auto-save file of this buffer, whose edits are kept or discarded."
  (delete-auto-save-file-if-necessary 'force))

(defun asm-blox--cell-may-be-killed-p ()
  "Return non-nil unless the player wants to keep this buffer's edits."
  (or (not (buffer-modified-p))
      (yes-or-no-p "These edits are not in the board yet; discard them? ")))

(define-derived-mode asm-blox-cell-mode prog-mode "asm-blox cell"
  "Major mode for the code of one cell of an asm-blox board.
\\<asm-blox-mode-map>\\[asm-blox-edit-cell] in a board opens such a buffer.

\\{asm-blox-cell-mode-map}"
  :syntax-table asm-blox--code-syntax-table
  (asm-blox--set-up-code)
  (setq-local fill-column (asm-blox--limit "typed-columns")
              font-lock-defaults
              '(("\\`\\'") t nil nil
                (font-lock-fontify-region-function . asm-blox--fontify-cell))
              flymake-diagnostic-functions (list #'asm-blox--flymake))
  (add-hook 'completion-at-point-functions #'asm-blox--cell-completion nil t)
  (add-hook 'eldoc-documentation-functions #'asm-blox--cell-eldoc 50 t)
  (add-hook 'post-command-hook #'asm-blox--cell-branch-target nil t)
  (add-hook 'kill-buffer-query-functions #'asm-blox--cell-may-be-killed-p nil t)
  (when asm-blox--home-board
    (add-hook 'kill-buffer-hook #'asm-blox--delete-cell-auto-save nil t)
    (add-hook 'write-contents-functions (lambda () (asm-blox-cell-save) t) nil t)
    ;; Emacs asks about a buffer without a file only if it is told to.
    (setq buffer-offer-save 'always
          header-line-format
          (substitute-command-keys
           "\\[asm-blox-cell-finish] keeps this text, \\[asm-blox-cell-abort] discards it")))
  (flymake-mode))

(defun asm-blox--recover-cell ()
  "Offer the edits that an Emacs which died has auto-saved for this buffer."
  (when (and buffer-auto-save-file-name (file-exists-p buffer-auto-save-file-name))
    (if (not (y-or-n-p "This cell has auto-saved edits that are not in the board; recover them? "))
        (asm-blox--delete-cell-auto-save)
      (let ((coding-system-for-read 'auto-save-coding))
        (insert-file-contents buffer-auto-save-file-name nil nil nil 'replace))
      (set-buffer-modified-p t))))

(defun asm-blox--make-cell-buffer ()
  "Return a new buffer for the current cell of this board."
  (let ((board (current-buffer))
        (cell asm-blox--cell)
        (text (aref asm-blox--cells asm-blox--cell))
        (position (point))
        (auto-save-file (and buffer-auto-save-file-name
                             (format "%s%d#" buffer-auto-save-file-name asm-blox--cell))))
    (with-current-buffer (generate-new-buffer (format "*%s: cell %d*" (buffer-name) cell))
      (insert text)
      (goto-char position)
      (set-buffer-modified-p nil)
      (setq buffer-undo-list nil
            asm-blox--home-board board
            asm-blox--home-cell cell
            asm-blox--home-text text)
      (asm-blox-cell-mode)
      (setq buffer-auto-save-file-name auto-save-file)
      (asm-blox--recover-cell)
      (current-buffer))))

(defun asm-blox-edit-cell ()
  "Edit the current cell in a buffer of its own, in `asm-blox-cell-mode'."
  (interactive nil asm-blox-mode)
  (pop-to-buffer
   (asm-blox--with-open-cell
     (asm-blox--require-editable asm-blox--cell)
     (let ((board (current-buffer))
           (cell asm-blox--cell))
       (or (seq-find (lambda (buffer)
                       (and (eq (buffer-local-value 'asm-blox--home-board buffer) board)
                            (eql (buffer-local-value 'asm-blox--home-cell buffer) cell)))
                     (buffer-list))
           (asm-blox--make-cell-buffer))))))

(defun asm-blox--put-cell-back ()
  "Make the text of this buffer that of its cell, or signal why it cannot be."
  (unless (and (buffer-live-p asm-blox--home-board)
               (buffer-local-value 'asm-blox--cells asm-blox--home-board))
    (user-error "The board of this cell is closed; copy the text to keep it"))
  (save-restriction
    (widen)
    (untabify (point-min) (point-max)))
  (let ((text (asm-blox--text-in-buffer))
        (cell asm-blox--home-cell)
        (known asm-blox--home-text)
        (offset (1- (point))))
    (with-current-buffer asm-blox--home-board
      (asm-blox--with-open-cell
        (let ((old (aref asm-blox--cells cell)))
          (when-let* ((reason (plist-get (asm-blox--fit-draft old text offset) :message)))
            (user-error "%s" reason))
          (unless (or (member old (list known text))
                      (y-or-n-p (format "Cell %d has changed meanwhile; replace it? " cell)))
            (user-error "The cell is left as it is")))
        (unless (= cell asm-blox--cell)
          (asm-blox--show-cell cell 0))
        (undo-boundary)
        (asm-blox--replace-text text)
        (goto-char (1+ offset))
        (asm-blox--commit)
        (asm-blox--give-back-window-places cell)
        (undo-boundary)
        (setq known (aref asm-blox--cells cell))))
    (setq asm-blox--home-text known)
    (asm-blox--delete-cell-auto-save)
    (set-buffer-modified-p nil)))

(defun asm-blox-cell-fill ()
  "Lay out the code of this buffer for its cell, with `asm-blox-format-cell'."
  (interactive nil asm-blox-cell-mode)
  (save-restriction
    (widen)
    (asm-blox--replace-text (asm-blox--formatted (asm-blox--text-in-buffer)))))

(defun asm-blox-cell-abort ()
  "Return to the board, and discard the edits of this buffer."
  (interactive nil asm-blox-cell-mode)
  (let ((board asm-blox--home-board))
    (set-buffer-modified-p nil)
    (quit-window 'kill)
    (when (buffer-live-p board)
      (pop-to-buffer board '((display-buffer-reuse-window display-buffer-same-window))))))

(defun asm-blox-cell-finish ()
  "Put the text of this buffer into its cell, and return to the board."
  (interactive nil asm-blox-cell-mode)
  (asm-blox--put-cell-back)
  (asm-blox-cell-abort))

(defun asm-blox-cell-save ()
  "Put the text of this buffer into its cell, and save the board."
  (interactive nil asm-blox-cell-mode)
  (asm-blox--put-cell-back)
  (with-current-buffer asm-blox--home-board
    (save-buffer)))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-cell)
(provide 'asm-blox-board-cell-buffer)
;;; asm-blox-board-cell-buffer.el ends here
