;;; asm-blox-draw-keys.el --- Keys, menus and help from one table  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A mode names its commands once, by task, in a table of groups of the form
;; (TITLE ITEM...).  An ITEM is (COMMAND LABEL KEYS . MENU-KEYWORDS), or else a
;; group with a command for each arrow key.  The first of KEYS is the one to
;; show.  The keymap, the menu and the help are all made from that table.

;;; Code:

(require 'help-mode)
(require 'subr-x)
(require 'asm-blox-draw-faces)

(defun asm-blox--command-items (items)
  "Return the ITEMS of a table of commands, with each group's in its place."
  (mapcan (lambda (item) (if (stringp (car item)) (asm-blox--command-items (cdr item)) (list item)))
          items))

(defun asm-blox--bind-commands (table map)
  "Bind the commands of TABLE in MAP, and return MAP."
  (pcase-dolist (`(,command ,_ ,keys) (asm-blox--command-items table))
    (when (cdr keys)
      (put command :advertised-binding (kbd (car keys))))
    (dolist (key keys)
      (define-key map (kbd key) command)))
  map)

(defun asm-blox--key-text (command map)
  "Return the key of COMMAND in a buffer that has MAP, in words, or nil."
  ;; The global map takes a hundred times as long to search.
  (when-let* ((key (or (where-is-internal command (list map) t) (where-is-internal command map t))))
    (key-description key)))

;;;; The menu

(defun asm-blox--menu-item (item)
  "Return ITEM of a table of commands as `easy-menu-define' wants it."
  (pcase item
    (`(,(and (pred stringp) title) . ,items) (cons title (mapcar #'asm-blox--menu-item items)))
    (`(,command ,label ,_ . ,keywords) `[,label ,command ,@keywords])))

(defun asm-blox--command-menu (name table)
  "Return the menu called NAME for TABLE.  Each group but the first is a submenu."
  (pcase-let ((`((,_ . ,main) . ,submenus) (mapcar #'asm-blox--menu-item table)))
    `(,name ,@main "--" ,@submenus)))

;;;; The header line

(defconst asm-blox--header-width 79
  "The columns that a header line may take.")

(defvar-local asm-blox--header-click-function #'ignore
  "The function to call when a click on the header line has selected its window.")

(defun asm-blox--header-button (command label)
  "Return the local key of COMMAND and LABEL, as a button for the header line."
  (let ((key (or (asm-blox--key-text command (current-local-map)) ""))
        (map (make-sparse-keymap)))
    (define-key map [header-line mouse-1]
                (lambda (click)
                  (interactive "e")
                  (select-window (posn-window (event-start click)))
                  (funcall asm-blox--header-click-function)
                  (call-interactively command)))
    (propertize (concat (propertize key 'face 'bold) " " label)
                'keymap map 'mouse-face 'mode-line-highlight 'help-echo "mouse-1: do this")))

(defun asm-blox--header-line (choices help)
  "Return a header line with buttons for the CHOICES that fit, and then for HELP.
Each of CHOICES is (COMMAND LABEL) or nil.  HELP is a command."
  (let ((last (asm-blox--header-button help "help"))
        (header ""))
    (dolist (choice (remq nil choices) (concat header last))
      (let ((longer (concat header (apply #'asm-blox--header-button choice) "  ")))
        (when (<= (+ (length longer) (length last)) asm-blox--header-width)
          (setq header longer))))))

;;;; Help

(defun asm-blox--help-line (item map)
  "Return the line of help on ITEM of a table of commands that MAP binds."
  (let* ((arrows (stringp (car item)))
         (command (if arrows (caadr item) (car item)))
         (key (or (asm-blox--key-text command map) "M-x")))
    (format-message "  %s %-26s `%s'\n"
                    (propertize (string-pad (if arrows (string-replace "up" "arrow" key) key) 11)
                                'face 'bold)
                    (string-remove-suffix "..." (if arrows (car item) (cadr item)))
                    command)))

(defun asm-blox--show-keys (table map closing)
  "Show the commands of TABLE with their keys in MAP, and then the text CLOSING."
  (help-setup-xref (list #'asm-blox--show-keys table map closing) t)
  (with-help-window (help-buffer)
    (with-current-buffer standard-output
      (pcase-dolist (`(,title . ,items) table)
        (insert (propertize title 'face 'asm-blox-heading) "\n"
                (mapconcat (lambda (item) (asm-blox--help-line item map)) items "") "\n"))
      (insert (substitute-command-keys closing) "\n"))))

(provide 'asm-blox-draw-keys)
;;; asm-blox-draw-keys.el ends here
