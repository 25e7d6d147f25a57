;;; asm-blox-board-keys.el --- The keys, menu, header line and help of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; One table names the commands of a board, by task.  The keymap, the menu and
;; the help are all made from it.

;;; Code:

(require 'easymenu)
(require 'eldoc)
(require 'help-mode)
(require 'asm-blox-board-arrange)
(require 'asm-blox-board-cell-buffer)
(require 'asm-blox-board-command-loop)
(require 'asm-blox-board-commands)
(require 'asm-blox-board-live)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-draw-faces)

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
  "The commands of a board, as groups of the form (TITLE ITEM...).
An ITEM is (COMMAND LABEL KEYS . MENU-KEYWORDS), or else a group with a
command for each arrow key.  The first of KEYS is the one to show.")

(defun asm-blox--command-items (items)
  "Return ITEMS of `asm-blox--board-commands', with each group's in its place."
  (mapcan (lambda (item) (if (stringp (car item)) (asm-blox--command-items (cdr item)) (list item)))
          items))

(defvar asm-blox-mode-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,command ,_ ,keys) (asm-blox--command-items asm-blox--board-commands))
      (when (cdr keys)
        (put command :advertised-binding (kbd (car keys))))
      (dolist (key keys)
        (define-key map (kbd key) command)))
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

(defun asm-blox--key-text (command)
  "Return the key of COMMAND in a board, in words, or nil."
  (when-let* ((key (where-is-internal command (list asm-blox-mode-map global-map) t)))
    (key-description key)))

;;;; The menu

(defun asm-blox--menu-item (item)
  "Return ITEM of `asm-blox--board-commands' as `easy-menu-define' wants it."
  (pcase item
    (`(,(and (pred stringp) title) . ,items) (cons title (mapcar #'asm-blox--menu-item items)))
    (`(,command ,label ,_ . ,keywords) `[,label ,command ,@keywords])))

(easy-menu-define asm-blox--board-menu asm-blox-mode-map
  "Menu of `asm-blox-mode'."
  (pcase-let ((`((,_ . ,main) . ,submenus)
               (mapcar #'asm-blox--menu-item asm-blox--board-commands)))
    `("asm-blox" ,@main "--" ,@submenus)))

;;;; The header line

(defconst asm-blox--header-width 79
  "The columns that the header line of a board may take.")

(defun asm-blox--header-button (command label)
  "Return the key of COMMAND and LABEL, as a button for the header line."
  (let ((map (make-sparse-keymap)))
    (define-key map [header-line mouse-1]
                (lambda (click)
                  (interactive "e")
                  (select-window (posn-window (event-start click)))
                  (asm-blox--follow-window)
                  (call-interactively command)))
    (propertize (concat (propertize (or (asm-blox--key-text command) "") 'face 'bold) " " label)
                'keymap map 'mouse-face 'mode-line-highlight 'help-echo "mouse-1: do this")))

(defun asm-blox--board-header ()
  "Return the header line of this board: as many of its main keys as fit."
  (let ((help (asm-blox--header-button 'asm-blox-board-help "help"))
        (header ""))
    (pcase-dolist (`(,command ,label ,wanted)
                   `((asm-blox-start-execution "run" t)
                     (asm-blox-play "play" ,(plist-get asm-blox--shown-puzzle :game))
                     (asm-blox-verify-board "verify" ,(plist-get asm-blox--shown-puzzle :goal))
                     (asm-blox-next-cell "next cell" t)
                     (asm-blox-show-hint "hint" ,(asm-blox--hints))
                     (asm-blox "puzzles" t)))
      (let ((longer (concat header (asm-blox--header-button command label) "  ")))
        (when (and wanted (<= (+ (length longer) (length help)) asm-blox--header-width))
          (setq header longer))))
    (concat header help)))

;;;; Help

(defun asm-blox--help-line (item)
  "Return the line of help on ITEM of `asm-blox--board-commands'."
  (let* ((arrows (stringp (car item)))
         (command (if arrows (caadr item) (car item)))
         (key (or (asm-blox--key-text command) "M-x")))
    (format-message "  %s %-25s `%s'\n"
                    (propertize (string-pad (if arrows (string-replace "up" "arrow" key) key) 12)
                                'face 'bold)
                    (string-remove-suffix "..." (if arrows (car item) (cadr item)))
                    command)))

(defun asm-blox-board-help ()
  "Show the keys of a board, grouped by task."
  (interactive nil asm-blox-mode)
  (let ((text (mapconcat (pcase-lambda (`(,title . ,items))
                           (concat (propertize title 'face 'asm-blox-heading) "\n"
                                   (mapconcat #'asm-blox--help-line items "")))
                         asm-blox--board-commands "\n")))
    (help-setup-xref (list #'asm-blox-board-help) (called-interactively-p 'interactive))
    (with-help-window (help-buffer)
      (with-current-buffer standard-output
        (insert text
                (format-message "\nAll other keys edit the cell, as they would a small buffer.
See also `asm-blox-mode', and Info node `(asm-blox)Editing'.\n"))))))

(provide 'asm-blox-board-keys)
;;; asm-blox-board-keys.el ends here
