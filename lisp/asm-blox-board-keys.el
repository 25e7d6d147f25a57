;;; asm-blox-board-keys.el --- The keys, menu, header line and help of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The commands of a board, by task, and all that is made from that table.

;;; Code:

(require 'easymenu)
(require 'eldoc)
(require 'asm-blox-board-arrange)
(require 'asm-blox-board-cell-buffer)
(require 'asm-blox-board-command-loop)
(require 'asm-blox-board-commands)
(require 'asm-blox-board-live)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-draw-keys)

(defconst asm-blox--board-commands
  '(("Try the Board"
     (asm-blox-start-execution "Run" ("C-c C-c"))
     (asm-blox-verify-board "Verify and Record" ("C-c C-v"))
     (asm-blox-play "Play the Game" ("C-c C-p") :visible (plist-get asm-blox--shown-puzzle :game))
     (next-error "Next Error or Warning" ("M-g n"))
     (asm-blox-toggle-breakpoint "Toggle Breakpoint" ("C-c C-b"))
     (asm-blox-toggle-counts "Show How Often Lines Run" ("C-c C-s")
                             :style toggle :selected asm-blox--counts-wanted))
    ("Go to a Cell"
     (asm-blox-next-cell "Next Cell" ("TAB" "<remap> <evil-jump-forward>"))
     (asm-blox-prev-cell "Previous Cell" ("<backtab>" "S-TAB" "<S-tab>"))
     (asm-blox-next-row-cell "Cell Below" ("C-c C-j" "S-RET" "<S-return>"))
     (asm-blox-prev-row-cell "Cell Above" ("C-c C-u"))
     (asm-blox-goto-cell "Cell by Number..." ("M-g c")))
    ("Edit a Cell"
     (complete-symbol "Complete Name" ())
     (asm-blox-fill-cell "Lay the Code Out" ("M-q" "<remap> <paredit-reindent-defun>"))
     (asm-blox-edit-cell "Edit in a Buffer" ("C-c '"))
     (asm-blox-clear-cell "Clear" ("C-c C-k"))
     (asm-blox-undo "Undo" ("<remap> <undo>"))
     (asm-blox-redo "Redo" ("<remap> <undo-redo>")))
    ("Move Code"
     ("Move, Keeping Links"
      (asm-blox-move-cell-up "Up" ("<M-S-up>" "ESC <S-up>"))
      (asm-blox-move-cell-down "Down" ("<M-S-down>" "ESC <S-down>"))
      (asm-blox-move-cell-left "Left" ("<M-S-left>" "ESC <S-left>"))
      (asm-blox-move-cell-right "Right" ("<M-S-right>" "ESC <S-right>")))
     ("Swap the Text Alone"
      (asm-blox-shift-box-up "Up" ("<M-up>" "ESC <up>"))
      (asm-blox-shift-box-down "Down" ("<M-down>" "ESC <down>"))
      (asm-blox-shift-box-left "Left" ("<M-left>" "ESC <left>"))
      (asm-blox-shift-box-right "Right" ("<M-right>" "ESC <right>")))
     (asm-blox-move-cell "Move to a Cell..." ("C-c RET"))
     (asm-blox-copy-cell "Duplicate in a Cell..." ("C-c C-d"))
     (asm-blox-turn-cell "Mirror or Rotate..." ("C-c C-t"))
     (asm-blox-lay-pipe "Lay a Pipe..." ("C-c >")))
    ("Scores"
     (asm-blox-show-frontier "Frontier" ("C-c C-f"))
     (asm-blox-copy-solution "Copy as Short Text" ("C-c C-w"))
     (asm-blox-coach "Ask the Coach" ("C-c C-o"))
     (asm-blox-name-board "Name the Board..." ())
     (asm-blox-compare-boards "Compare Boards..." ())
     (asm-blox-restore-code "Restore Hidden Copy" ("C-c C-r") :visible (asm-blox--offered-code)))
    ("Help"
     (asm-blox-show-hint "Next Hint" ("C-c C-n") :active (asm-blox--hints))
     (asm-blox-board-help "Keys" ("C-c ?" "<remap> <describe-mode>"))
     (asm-blox-manual "Manual" ())
     (asm-blox "Puzzle List" ("C-c C-l"))))
  "The commands of a board, as a table for `asm-blox--bind-commands'.")

(defvar asm-blox-mode-map
  (let ((map (asm-blox--bind-commands asm-blox--board-commands (make-sparse-keymap))))
    (define-key map (kbd "RET") #'newline-and-indent)
    (dolist (yank '(mouse-yank-primary mouse-yank-at-click mouse-yank-secondary))
      (define-key map (vector 'remap yank) #'asm-blox--yank-at-click))
    map)
  "Keymap of `asm-blox-mode'.")

;; The board can be loaded without the rest of the game, which its keys lead to.
(autoload 'asm-blox-manual "asm-blox-manual" "Show the manual of asm-blox in Info." t)
(pcase-dolist (`(,command ,label) (asm-blox--command-items asm-blox--board-commands))
  (unless (fboundp command)
    (autoload command "asm-blox" label t)))

(eldoc-add-command 'asm-blox-next-cell 'asm-blox-prev-cell 'asm-blox-next-row-cell
                   'asm-blox-prev-row-cell 'asm-blox-goto-cell 'newline-and-indent)

(easy-menu-define asm-blox--board-menu asm-blox-mode-map
  "Menu of `asm-blox-mode'."
  (asm-blox--command-menu "asm-blox" asm-blox--board-commands))

(defun asm-blox--set-up-board-header ()
  "Give this board a header line with as many of its main keys as fit."
  (let ((puzzle asm-blox--shown-puzzle))
    (setq asm-blox--header-click-function #'asm-blox--follow-window
          header-line-format
          (asm-blox--header-line
           `((asm-blox-start-execution "run")
             ,(and (plist-get puzzle :game) '(asm-blox-play "play"))
             ,(and (plist-get puzzle :goal) '(asm-blox-verify-board "verify"))
             (asm-blox-next-cell "next cell")
             ,(and (asm-blox--hints) '(asm-blox-show-hint "hint"))
             (asm-blox "puzzles"))
           'asm-blox-board-help))))

(defun asm-blox-board-help ()
  "Show the keys of a board, grouped by task."
  (interactive nil asm-blox-mode)
  (asm-blox--show-keys asm-blox--board-commands asm-blox-mode-map "\
All other keys edit the cell, as they would a small buffer.
See also `asm-blox-mode', and Info node `(asm-blox)Editing'."))

(provide 'asm-blox-board-keys)
;;; asm-blox-board-keys.el ends here
