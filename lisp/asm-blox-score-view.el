;;; asm-blox-score-view.el --- What the views of scores share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A board, the list, a win and a frontier each have a board at hand.  The
;; commands here act on that board, and so work in all four.

;;; Code:

(require 'cl-lib)
(require 'easymenu)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-draw-glyphs)
(require 'asm-blox-draw-keys)
(require 'asm-blox-draw-view)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-records)

(defconst asm-blox--score-buffer-name "*asm-blox score*"
  "The name of the buffer that shows the outcome of a verification.")

(defvar-local asm-blox--board-function nil
  "In a view of scores, a function that returns `asm-blox--board-at-hand'.")

(defvar-local asm-blox--puzzle-function nil
  "In a view of scores, a function that returns the puzzle at point.")

(defvar-local asm-blox--view-commands nil
  "In a view of scores, its table for `asm-blox--show-keys'.")

(defun asm-blox--board-in-file (file)
  "Return the board FILE as `asm-blox--board-at-hand' would, unsaved edits and all."
  (let ((buffer (find-buffer-visiting file)))
    (if (and buffer (buffer-local-value 'asm-blox--cells buffer))
        (with-current-buffer buffer
          (asm-blox--board-at-hand))
      (let ((board (asm-blox--read-board file)))
        (list :puzzle (asm-blox--puzzle (plist-get board :puzzle)) :cells (plist-get board :cells)
              :file file :name (asm-blox--board-name file)
              :assisted (plist-get board :assisted))))))

(defun asm-blox--board-of-record (record &optional assisted)
  "Return RECORD as `asm-blox--board-at-hand' would; ASSISTED if it is a rival's."
  (let ((name (plist-get record :puzzle))
        (cells (plist-get record :cells)))
    (list :puzzle (asm-blox--puzzle name) :cells cells :name (plist-get record :name)
          :file (asm-blox--board-with-code name cells assisted) :assisted assisted)))

(defun asm-blox--board-at-hand ()
  "Return the board of this buffer, or the one that point is on.
It is (:puzzle PUZZLE :cells CELLS :file FILE :name NAME :assisted FLAG),
of which the last three may be nil."
  (cond (asm-blox--board-function (funcall asm-blox--board-function))
        (asm-blox--cells
         (list :puzzle (asm-blox--puzzle (plist-get asm-blox--shown-puzzle :name))
               :cells (asm-blox--latest-cells) :file buffer-file-name
               :name (asm-blox--board-name buffer-file-name)
               :assisted (asm-blox--assisted-p buffer-file-name)))
        (t (user-error "There is no board here"))))

(defun asm-blox--puzzle-at-hand ()
  "Return the puzzle that this buffer is about, or that point is on."
  (if asm-blox--puzzle-function
      (funcall asm-blox--puzzle-function)
    (plist-get (asm-blox--board-at-hand) :puzzle)))

(defun asm-blox--set-up-score-view (&optional commands)
  "Set this buffer up to show lines about scores, and help on the table COMMANDS."
  (asm-blox--show-errors-plainly)
  (setq-local asm-blox--view-commands commands
              truncate-lines t
              show-trailing-whitespace nil
              bidi-paragraph-direction 'left-to-right)
  (buffer-disable-undo)
  (asm-blox--use-displayable-glyphs))

(defun asm-blox--show-lines (lines)
  "Make LINES the text of this buffer, and keep point at its line and column."
  (let ((inhibit-quit t)
        (line (line-number-at-pos))
        (column (current-column)))
    (asm-blox--keep-scrolling
     (lambda ()
       (with-silent-modifications
         (erase-buffer)
         (insert (string-join lines "\n")))
       (goto-char (point-min))
       (forward-line (1- line))
       (move-to-column column)))))

(defun asm-blox--close-score-view ()
  "Take the score view out of the windows of this frame."
  (when-let* ((buffer (get-buffer asm-blox--score-buffer-name)))
    (quit-windows-on buffer nil 0)))

;;;; Commands

(defconst asm-blox--board-at-hand-commands
  '("This Board"
    (asm-blox-coach "Ask the Coach" ("o"))
    (asm-blox-compare-boards "Compare With..." ("="))
    (asm-blox-name-board "Name..." ("r"))
    (asm-blox-copy-solution "Copy as Text" ("w")))
  "The group of commands that the list, a win and a frontier share.")

(defun asm-blox--score-keymap (commands &rest parents)
  "Return a keymap with a menu for the table COMMANDS, on top of PARENTS."
  (let ((map (asm-blox--view-keymap (make-composed-keymap parents)
                                    '(("?" . asm-blox-score-help)))))
    (easy-menu-define nil map nil (asm-blox--command-menu (caar commands) commands))
    (asm-blox--bind-commands commands map)))

(defun asm-blox-score-help ()
  "List the keys of this view, by task."
  (interactive nil asm-blox-puzzle-selection-mode asm-blox-score-mode asm-blox-frontier-mode
               asm-blox-coach-mode)
  (asm-blox--show-keys asm-blox--view-commands (current-local-map)
                       "The manual has the rest: see Info node `(asm-blox)Scores'."))

(defun asm-blox-copy-solution ()
  "Copy the board at hand in a short form that survives chat and mail.
Yanking that in a board or in the list of puzzles makes a new board."
  (interactive nil asm-blox-mode asm-blox-puzzle-selection-mode asm-blox-score-mode
               asm-blox-frontier-mode)
  (let* ((board (asm-blox--board-at-hand))
         (text (asm-blox-solution-text (plist-get (plist-get board :puzzle) :name)
                                       (plist-get board :cells) :name (plist-get board :name)
                                       :assisted (plist-get board :assisted))))
    ;; Most chats and forums show what is between such fences as it is.
    (kill-new (concat "```\n" text "```\n"))
    (message "Copied the board as %s" (asm-blox--count (cl-count ?\n text) "line"))))

;;;###autoload
(defun asm-blox-yank-solution (&optional text)
  "Make a new board of the latest kill, which is a short form or a whole picture.
From Lisp, TEXT takes the place of the kill."
  (interactive (list (and (eq (car-safe last-input-event) 'xterm-paste) (cadr last-input-event))))
  (let ((text (or text (current-kill 0))))
    (asm-blox--with-native-module
     (lambda ()
       (unless (asm-blox--import-board text)
         (user-error "That text is neither the short form of a board nor a whole picture"))))))

(defun asm-blox-name-board (name)
  "Give the board at hand, and its record, a NAME.  An empty one takes it away."
  (interactive (list (read-string "Name of this board: "
                                  (plist-get (asm-blox--board-at-hand) :name)))
               asm-blox-mode asm-blox-puzzle-selection-mode asm-blox-score-mode
               asm-blox-frontier-mode)
  (let* ((board (asm-blox--board-at-hand))
         (puzzle (plist-get board :puzzle))
         (file (plist-get board :file))
         (record (asm-blox--record-with-code (plist-get board :cells) (asm-blox--records puzzle))))
    (unless (or file record)
      (user-error "Only a board in a file, or a record of yours, can have a name"))
    (when file
      (asm-blox--set-board-name file (asm-blox--tidy-name name)))
    (when record
      (asm-blox--update-records puzzle (list :cells (plist-get record :cells)
                                             :name (asm-blox--tidy-name name))))
    (let ((troubles (asm-blox--save-records)))
      (run-hooks 'asm-blox--saves-change-hook)
      (when troubles
        (user-error "%s" (car troubles))))))

(provide 'asm-blox-score-view)
;;; asm-blox-score-view.el ends here
