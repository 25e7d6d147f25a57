;;; asm-blox-score-list.el --- The list of puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The front door of the game.  Drawing the list takes one look at the save
;; folder and one at the records, and runs no puzzle.  Whatever needs judging is
;; left to asm-blox-score-background.el, and drawn when that is done.

;;; Code:

(require 'tabulated-list)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-records)
(require 'asm-blox-score-background)
(require 'asm-blox-score-frontier)
(require 'asm-blox-score-preview)
(require 'asm-blox-score-rivals)
(require 'asm-blox-score-rows)
(require 'asm-blox-score-standing)
(require 'asm-blox-score-view)

;;;; Drawing

(defun asm-blox--list-entries (rivals)
  "Return the entries of the list, with RIVALS, and sum it up in the mode line."
  (let* ((catalog (asm-blox--catalog))
         (problems (plist-get catalog :problems))
         (standings (asm-blox--standings (plist-get catalog :puzzles))))
    (setq mode-line-process
          (concat " " (asm-blox--solved-text standings)
                  (and problems
                       (format ", %s at the end" (asm-blox--count (length problems) "problem")))))
    (append (cl-loop for (file . text) in (asm-blox--store-problems)
                     append (asm-blox--list-notice file text))
            (list (asm-blox--list-heading "All puzzles" standings))
            (cl-loop for group being the hash-values
                     of (asm-blox--group-by #'asm-blox--standing-chapter standings)
                     using (hash-keys chapter)
                     nconc `(,(asm-blox--list-line "") ,(asm-blox--list-heading chapter group)
                             ,@(mapcar (lambda (each) (asm-blox--list-row each rivals)) group)))
            (cl-loop for problem in problems
                     nconc (asm-blox--list-notice (plist-get problem :file)
                                                  (asm-blox--problem-text problem))))))

(defun asm-blox--list-update (entries)
  "Print those of ENTRIES that differ from the ones on show, which have their IDs.
With thousands of puzzles, printing them all would hold up a key."
  (let ((inhibit-read-only t)
        (line (line-number-at-pos))
        (column (current-column)))
    (goto-char (point-min))
    (cl-loop for old in tabulated-list-entries
             for new in entries
             do (if (equal old new)
                    (forward-line)
                  (delete-region (point) (line-beginning-position 2))
                  (apply #'asm-blox--list-print-entry new)))
    (setq tabulated-list-entries entries)
    (set-buffer-modified-p nil)
    (goto-char (point-min))
    (forward-line (1- line))
    (move-to-column column)))

(defun asm-blox--list-redraw ()
  "Draw the list in this buffer again, and keep the place in it."
  (let* (;; One collection of garbage takes longer than all the drawing.
         (gc-cons-threshold (max gc-cons-threshold (* 64 1024 1024)))
         (rivals (asm-blox--rivals))
         (columns (asm-blox--list-format rivals)))
    (unless (equal (mapcar #'car columns) (mapcar #'car tabulated-list-format))
      (setq tabulated-list-format columns
            tabulated-list-entries nil))
    (let ((entries (asm-blox--list-entries rivals))
          (inhibit-quit t))
      (when (asm-blox--list-widen entries)
        (setq tabulated-list-entries nil))
      (tabulated-list-init-header)
      (asm-blox--keep-scrolling
       (lambda ()
         (if (and (not tabulated-list-sort-key)
                  (equal (mapcar #'car entries) (mapcar #'car tabulated-list-entries)))
             (asm-blox--list-update entries)
           (setq tabulated-list-entries entries)
           (tabulated-list-print t)))))
    (asm-blox--redraw-preview)))

(defun asm-blox--list-catch-up ()
  "Have the list, if there is one, brought up to date between keys."
  (when-let* ((buffer (get-buffer asm-blox--list-buffer-name)))
    (with-current-buffer buffer
      (when (derived-mode-p 'asm-blox-puzzle-selection-mode)
        (asm-blox--catch-up #'asm-blox--list-redraw)))))

(defun asm-blox--list-revert (&rest _)
  "Read the folders again, and show the list in playing order."
  (when tabulated-list-sort-key
    (setq tabulated-list-sort-key nil
          tabulated-list-format nil))
  (asm-blox--list-redraw)
  (asm-blox--list-catch-up)
  (asm-blox--work-a-while (current-buffer)))

;;;; Commands

(defun asm-blox--list-puzzle ()
  "Return the puzzle on the current line."
  (let ((name (tabulated-list-get-id)))
    (unless (stringp name)
      (user-error "There is no puzzle on this line"))
    (asm-blox--puzzle name)))

(defun asm-blox--list-board-file ()
  "Return the file of the board at point, or else of the puzzle's latest."
  (let ((puzzle (asm-blox--list-puzzle))
        (target (get-text-property (point) 'button-data)))
    (cond ((and (stringp target) (file-regular-p target)) target)
          ((asm-blox--latest-board (plist-get puzzle :name)))
          (t (user-error "This puzzle has no board yet")))))

(defun asm-blox--list-board ()
  "Return the record or the board at point, or else the puzzle's latest board."
  (pcase (get-text-property (point) 'button-data)
    (`(,name ,(and (pred keywordp) measure))
     (asm-blox--board-of-record (asm-blox--list-record name measure)))
    (_ (asm-blox--board-in-file (asm-blox--list-board-file)))))

(defun asm-blox-list-continue ()
  "Open the latest board of the puzzle on this line, or start its first."
  (interactive nil asm-blox-puzzle-selection-mode)
  (asm-blox--continue-puzzle (asm-blox--list-puzzle)))

(defun asm-blox-list-start-board ()
  "Start another board for the puzzle on this line."
  (interactive nil asm-blox-puzzle-selection-mode)
  (asm-blox--visit-new-board (asm-blox--list-puzzle)))

(defun asm-blox-list-copy-board ()
  "Open a copy of the board at point, or of this puzzle's latest."
  (interactive nil asm-blox-puzzle-selection-mode)
  (let ((board (asm-blox--list-board)))
    (find-file (asm-blox--create-board (plist-get (plist-get board :puzzle) :name)
                                       (plist-get board :cells)
                                       :assisted (plist-get board :assisted)))))

(defun asm-blox-list-delete-board ()
  "Delete the board at point, or this puzzle's latest, after asking.
The puzzle stays solved, and keeps its records."
  (interactive nil asm-blox-puzzle-selection-mode)
  (let* ((file (asm-blox--list-board-file))
         (buffer (find-buffer-visiting file)))
    (when (and (y-or-n-p (format "Delete %s? " (file-name-nondirectory file)))
               (or (not buffer) (kill-buffer buffer)))
      (delete-file file t)
      (delete-file (asm-blox--backup-file file))
      (asm-blox--set-board-name file nil)
      (asm-blox--list-redraw))))

(defconst asm-blox--list-commands
  `(("Puzzles"
     (asm-blox-list-continue "Continue" ("RET"))
     (asm-blox-list-start-board "New Board" ("N"))
     (asm-blox-list-copy-board "Copy Board" ("C"))
     (asm-blox-list-delete-board "Delete Board" ("D"))
     (asm-blox-show-frontier "Frontier" ("f"))
     (asm-blox-toggle-preview "Preview" ("v") :style toggle :selected asm-blox-list-preview)
     (revert-buffer "Refresh" ("g"))
     (asm-blox-manual "Manual" ("i"))
     (quit-window "Quit" ("q")))
    ,asm-blox--board-at-hand-commands
    ("Rivals"
     (asm-blox-yank-solution "Yank a Board" ("C-y" "<remap> <yank>"))
     (asm-blox-share-records "Share Records" ("E"))))
  "The commands of the list of puzzles.")

(defvar asm-blox-puzzle-selection-mode-map
  (let ((map (asm-blox--score-keymap asm-blox--list-commands tabulated-list-mode-map)))
    (define-key map [xterm-paste] #'asm-blox-yank-solution)
    map)
  "Keymap of `asm-blox-puzzle-selection-mode'.")

(define-derived-mode asm-blox-puzzle-selection-mode tabulated-list-mode "Puzzles"
  "Major mode for choosing a puzzle of asm-blox.
Each score reads RECORD/PAR, and the three marks before the scores say
what each has reached.  A record is a button that opens its board, and
so is the number of each saved board.

\\{asm-blox-puzzle-selection-mode-map}"
  :interactive nil
  (asm-blox--set-up-score-view asm-blox--list-commands)
  (setq-local revert-buffer-function #'asm-blox--list-revert)
  (setq tabulated-list-printer #'asm-blox--list-print-entry
        asm-blox--board-function #'asm-blox--list-board
        asm-blox--puzzle-function #'asm-blox--list-puzzle)
  (add-hook 'post-command-hook #'asm-blox--follow-with-preview nil t)
  (add-hook 'asm-blox--saves-change-hook #'asm-blox--list-catch-up))

(defun asm-blox--show-list ()
  "Draw the list of puzzles and select it, at the puzzle of this buffer if any."
  (let ((puzzle (ignore-error (user-error asm-blox-error) (asm-blox--puzzle-at-hand))))
    (pop-to-buffer-same-window asm-blox--list-buffer-name)
    (unless (derived-mode-p 'asm-blox-puzzle-selection-mode)
      (asm-blox-puzzle-selection-mode))
    (asm-blox--list-redraw)
    (when puzzle
      (asm-blox--list-go-to (plist-get puzzle :name))))
  (while (not (or (tabulated-list-get-id) (eobp)))
    (forward-line))
  (asm-blox--list-catch-up)
  (message "%s" (substitute-command-keys "\
\\[asm-blox-list-continue] play, \\[asm-blox-list-start-board] new board, \
\\[asm-blox-list-copy-board] copy, \\[asm-blox-list-delete-board] delete, \
\\[asm-blox-show-frontier] frontier, \
\\[asm-blox-manual] manual, \\[asm-blox-score-help] help")))

;;;###autoload
(defun asm-blox ()
  "Play asm-blox: show the list of its puzzles."
  (interactive)
  (asm-blox--with-native-module #'asm-blox--show-list))

(define-obsolete-function-alias 'asm-blox-select-puzzle #'asm-blox-list-continue "1.0.0")
(define-obsolete-function-alias 'asm-blox-puzzle-selection-refresh #'asm-blox "1.0.0")

;; Init files may wait for this file under its former name.
(provide 'asm-blox-list)
(provide 'asm-blox-score-list)
;;; asm-blox-score-list.el ends here
