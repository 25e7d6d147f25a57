;;; asm-blox-mode.el --- The major mode of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; This file sets a board up.  To learn how one works, read the files
;; asm-blox-board-state, -backdrop, -edit and -command-loop, in that order.

;;; Code:

(require 'asm-blox-api-check)
(require 'asm-blox-api-language)
(require 'asm-blox-board-assist)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-command-loop)
(require 'asm-blox-board-commands)
(require 'asm-blox-board-keys)
(require 'asm-blox-board-live)
(require 'asm-blox-board-packages)
(require 'asm-blox-board-state)
(require 'asm-blox-board-visit)
(require 'asm-blox-board-windows)
(require 'asm-blox-core)
(require 'asm-blox-draw-glyphs)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)

;;;; A file that is no board

(defvar-local asm-blox--problem nil
  "Why this buffer cannot be shown as a board.")

(defvar asm-blox-text-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "C-c C-c") 'asm-blox-mode)
    map)
  "Keymap of `asm-blox-text-mode'.")

(define-derived-mode asm-blox-text-mode nil "asm-blox text"
  "Major mode for a board file that cannot be read; it shows the plain text.
To mend it, allow edits with \\[read-only-mode].  Then \\[asm-blox-mode] reads it again."
  (asm-blox--use-displayable-glyphs)
  (setq truncate-lines t
        buffer-read-only t
        ;; The value of a variable is shown as it is, percent signs and all.
        header-line-format '("" asm-blox--problem))
  (add-hook 'change-major-mode-hook
            (lambda ()
              (setq buffer-read-only (and buffer-file-name
                                          (not (file-writable-p buffer-file-name)))))
            nil t))

(defun asm-blox--show-problem (board)
  "Show the text of this buffer, and the problem that is in BOARD."
  (asm-blox-text-mode)
  (goto-char (point-min))
  (forward-line (1- (plist-get board :line)))
  (setq asm-blox--problem (asm-blox--printable (format "Line %d: %s" (plist-get board :line)
                                                       (plist-get board :problem))))
  (message "%s" (asm-blox--board-problem-text (buffer-name) board)))

;;;; The mode

(defvar asm-blox-mode-syntax-table
  (let ((table (make-syntax-table)))
    (seq-doseq (character "()[]{}\"")
      (modify-syntax-entry character "." table))
    table)
  "The syntax table of a board until its file is read.
Paredit, in the mode's hook, would refuse a file that is not balanced.")

(defun asm-blox--mode-line-status ()
  "Return the mode line's text on this board and on its window's place."
  (when asm-blox--cells
    (pcase-let* ((`(,cell . ,offset) (or (alist-get (selected-window) asm-blox--window-places)
                                         (asm-blox--place (point))))
                 (text (and cell (aref asm-blox--cells cell)))
                 (`(,least . ,most)
                  (and text (ignore-error asm-blox-error
                              (asm-blox--stack-depth text (min offset (length text)))))))
      (concat (format " cell %d" (or cell asm-blox--cell))
              (and least (format ", stack %d" least))
              (and least (/= least most) (format "-%d" most))
              (and asm-blox--assisted ", assisted")))))

(defun asm-blox--read-buffer ()
  "Turn the text of this buffer into a board, or else show what is wrong with it."
  (when (and (derived-mode-p 'asm-blox-mode) (not asm-blox--cells))
    (let ((board (asm-blox--parse-buffer)))
      (if (plist-get board :problem)
          (asm-blox--show-problem board)
        (set-syntax-table asm-blox--code-syntax-table)
        (asm-blox--load-board board)
        (setq fill-column (asm-blox--limit "typed-columns")
              ;; Lines of the picture are not those of a cell, nor of the file.
              display-line-numbers nil)
        (asm-blox--set-up-board-header)))))

(defun asm-blox--read-when-ready ()
  "Show the board as soon as the module is there.  Until then allow no edits."
  (let ((read-only buffer-read-only))
    (setq buffer-read-only t)
    (asm-blox--with-native-module (lambda ()
                                    (setq buffer-read-only read-only)
                                    (asm-blox--read-buffer)))))

;;;###autoload (autoload 'asm-blox-mode "asm-blox" "Major mode for an asm-blox board." t)
(define-derived-mode asm-blox-mode nil "asm-blox"
  "Major mode for an asm-blox board.
While point is in a cell, any command acts on the text of that cell as
on a small buffer.  A cell has 11 lines of 19 columns, and a line that
grows longer is broken.

\\[asm-blox-next-cell] moves to the next cell, and \\[asm-blox-start-execution] runs the board.
\\[asm-blox-board-help] lists the keys by task.

\\{asm-blox-mode-map}"
  :abbrev-table nil
  :after-hook (asm-blox--read-when-ready)
  (asm-blox--use-displayable-glyphs)
  (asm-blox--show-errors-plainly)
  (asm-blox--set-up-code)
  (asm-blox--set-up-loop)
  (asm-blox--set-up-file)
  (asm-blox--set-up-live-score)
  (setq-local truncate-lines t
              parse-sexp-lookup-properties t
              line-number-mode nil
              column-number-mode nil
              show-trailing-whitespace nil
              bidi-paragraph-direction 'left-to-right
              ;; The faces come from the compiler, as the board is drawn.
              font-lock-function #'ignore
              mode-line-process '(:eval (asm-blox--mode-line-status))
              ;; Its message would replace the one that says what is wrong.
              next-error-verbose nil
              next-error-function #'asm-blox--next-error
              next-error-move-function #'asm-blox--go-to-reported-place)
  (add-hook 'completion-at-point-functions #'asm-blox--board-completion nil t)
  (add-hook 'eldoc-documentation-functions #'asm-blox--board-eldoc nil t)
  (add-hook 'post-command-hook #'asm-blox--board-branch-target 92 t)
  (add-hook 'after-revert-hook #'asm-blox--read-buffer nil t)
  (asm-blox--set-up-packages))

;; An indirect buffer would share the text but not the cells.
(put 'asm-blox-mode 'no-clone-indirect t)

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.asbx\\'" . asm-blox-mode))

;; Boards get shared, so nothing in one may choose a mode, a variable or a coding.
;;;###autoload
(let ((boards "\\.[aA][sS][bB][xX]\\(?:\\.\\(?:win\\|backup\\)\\.txt\\)?\\'"))
  (add-to-list 'inhibit-local-variables-regexps boards)
  (add-to-list 'auto-coding-alist (cons boards 'prefer-utf-8)))

(provide 'asm-blox-mode)
;;; asm-blox-mode.el ends here
