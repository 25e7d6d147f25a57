;;; asm-blox-mode.el --- The major mode of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Keys, menu and set-up.  To learn how a board works, read asm-blox-board-state.el
;; for its state, then asm-blox-board-backdrop.el, asm-blox-board-edit.el and asm-blox-board-command-loop.el.

;;; Code:

(require 'easymenu)
(require 'eldoc)
(require 'asm-blox-api-language)
(require 'asm-blox-board-assist)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-cell-buffer)
(require 'asm-blox-board-command-loop)
(require 'asm-blox-board-commands)
(require 'asm-blox-board-packages)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-board-visit)
(require 'asm-blox-core)
(require 'asm-blox-draw-glyphs)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)

(defvar asm-blox-mode-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,command . ,keys)
                   '((asm-blox-next-cell "TAB" "<remap> <evil-jump-forward>")
                     (asm-blox-prev-cell "S-TAB" "<S-tab>" "<backtab>")
                     (asm-blox-next-row-cell "C-c C-j" "S-RET" "<S-return>")
                     (asm-blox-shift-box-up "ESC <up>" "<M-up>")
                     (asm-blox-shift-box-down "ESC <down>" "<M-down>")
                     (asm-blox-shift-box-left "ESC <left>" "<M-left>")
                     (asm-blox-shift-box-right "ESC <right>" "<M-right>")
                     (newline-and-indent "RET")
                     (asm-blox-undo "<remap> <undo>")
                     (asm-blox-redo "<remap> <undo-redo>")
                     (asm-blox--yank-at-click "<remap> <mouse-yank-primary>"
                                              "<remap> <mouse-yank-at-click>"
                                              "<remap> <mouse-yank-secondary>")
                     (asm-blox-edit-cell "C-c '")
                     (asm-blox-toggle-breakpoint "C-c C-b")
                     (asm-blox-show-hint "C-c C-n")
                     (asm-blox-restore-code "C-c C-r")
                     (asm-blox-start-execution "C-c C-c")
                     (asm-blox-verify-board "C-c C-v")
                     (asm-blox-play "C-c C-p")
                     (asm-blox "C-c C-l")))
      (dolist (key keys)
        (define-key map (kbd key) command)))
    map)
  "Keymap of `asm-blox-mode'.")

(easy-menu-define asm-blox--board-menu asm-blox-mode-map
  "Menu of `asm-blox-mode'."
  '("asm-blox"
    ["Run" asm-blox-start-execution]
    ["Verify" asm-blox-verify-board]
    ["Play the Game" asm-blox-play :visible (plist-get asm-blox--shown-puzzle :game)]
    ["Toggle Breakpoint" asm-blox-toggle-breakpoint]
    ["Next Error" next-error]
    "--"
    ["Next Cell" asm-blox-next-cell]
    ["Previous Cell" asm-blox-prev-cell]
    ["Cell Below" asm-blox-next-row-cell]
    ("Swap Cell"
     ["Up" asm-blox-shift-box-up]
     ["Down" asm-blox-shift-box-down]
     ["Left" asm-blox-shift-box-left]
     ["Right" asm-blox-shift-box-right])
    ["Edit Cell in a Buffer" asm-blox-edit-cell]
    ["Complete Name" completion-at-point]
    ["Undo" asm-blox-undo]
    ["Redo" asm-blox-redo]
    ["Restore Hidden Copy" asm-blox-restore-code :visible (asm-blox--offered-code)]
    "--"
    ["Next Hint" asm-blox-show-hint :active (asm-blox--hints)]
    ["Puzzle List" asm-blox]
    ["Manual" asm-blox-manual]))

(eldoc-add-command 'asm-blox-next-cell 'asm-blox-prev-cell 'asm-blox-next-row-cell
                   'newline-and-indent)

(defun asm-blox--key-hints ()
  "Return the main keys of this board, for its header line."
  (cl-loop for (command label wanted)
           in `((asm-blox-start-execution "run" t)
                (asm-blox-play "play" ,(plist-get asm-blox--shown-puzzle :game))
                (asm-blox-next-cell "next cell" t)
                (asm-blox-show-hint "hint" ,(asm-blox--hints))
                (asm-blox-verify-board "verify" t)
                (asm-blox "puzzles" t)
                (asm-blox-toggle-breakpoint "breakpoint" t)
                (asm-blox-edit-cell "edit cell" t))
           for key = (and wanted (where-is-internal command (list asm-blox-mode-map) t))
           when key
           concat (concat (propertize (key-description key) 'face 'bold) " " label "  ")))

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

(defun asm-blox--read-buffer ()
  "Turn the text of this buffer into a board, or else show what is wrong with it."
  (when (and (derived-mode-p 'asm-blox-mode) (not asm-blox--cells))
    (let ((board (asm-blox--parse-visited-board)))
      (if (plist-get board :problem)
          (asm-blox--show-problem board)
        (set-syntax-table asm-blox--code-syntax-table)
        (asm-blox--load-board board)
        (setq fill-column (asm-blox--limit "typed-columns")
              ;; Lines of the picture are not those of a cell, nor of the file.
              display-line-numbers nil
              header-line-format (asm-blox--key-hints))))))

(defun asm-blox--read-when-ready ()
  "Show the board as soon as the module is there.  Until then allow no edits."
  (let ((read-only buffer-read-only))
    (setq buffer-read-only t)
    (asm-blox--with-module (lambda ()
                             (setq buffer-read-only read-only)
                             (asm-blox--read-buffer)))))

;;;###autoload (autoload 'asm-blox-mode "asm-blox" "Major mode for an asm-blox board." t)
(define-derived-mode asm-blox-mode nil "asm-blox"
  "Major mode for an asm-blox board.
While point is in a cell, any command acts on the text of that cell as
on a small buffer.  Its result is kept if it fits 11 lines of 19 columns.

\\[asm-blox-next-cell] moves to the next cell, and \\[asm-blox-start-execution] runs the board.

\\{asm-blox-mode-map}"
  :abbrev-table nil
  :after-hook (asm-blox--read-when-ready)
  (asm-blox--use-displayable-glyphs)
  (asm-blox--set-up-code)
  (asm-blox--set-up-loop)
  (asm-blox--set-up-file)
  (setq-local truncate-lines t
              parse-sexp-lookup-properties t
              line-number-mode nil
              column-number-mode nil
              show-trailing-whitespace nil
              bidi-paragraph-direction 'left-to-right
              ;; The faces come from the compiler, as the board is drawn.
              font-lock-function #'ignore
              mode-line-process '(:eval (format " cell %d" asm-blox--cell))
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
