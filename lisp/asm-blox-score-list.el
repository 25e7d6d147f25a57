;;; asm-blox-score-list.el --- The list of puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The front door of the game.  Drawing the list takes one look at the save
;; folder and one at the progress file, and runs no puzzle.  Wins from
;; asm-blox 0.4.1 need verifying for their scores, so that is done afterward.

;;; Code:

(require 'easymenu)
(require 'tabulated-list)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)

(defconst asm-blox--list-buffer-name "*asm-blox*"
  "The name of the buffer that lists the puzzles.")

(defvar-local asm-blox--list-unsaved nil
  "Records of old wins that the progress file could not take.")

(defvar-local asm-blox--list-timer nil
  "The timer that will score old wins.")

;;;; Rows

(define-button-type 'asm-blox--file-button
  'action #'find-file 'follow-link t 'help-echo "mouse-1, RET: open this file")

(define-button-type 'asm-blox--par-button
  'action #'asm-blox--visit-record 'follow-link t 'face 'asm-blox-success
  'help-echo "mouse-1, RET: open the board of this record")

(define-button-type 'asm-blox--over-par-button
  :supertype 'asm-blox--par-button 'face 'asm-blox-waiting)

(defun asm-blox--list-link (label type data)
  "Return LABEL as a button of TYPE, whose action gets DATA."
  (propertize label 'button '(t) 'category (button-category-symbol type) 'button-data data))

(defun asm-blox--list-score (puzzle measure records)
  "Return the best of RECORDS by MEASURE, beside the par of PUZZLE."
  (let* ((record (asm-blox--record-for measure records))
         (best (plist-get record :score))
         (par (plist-get (plist-get puzzle :par) measure)))
    (cond (best (asm-blox--list-link (if par (format "%d/%d" best par) (number-to-string best))
                                     (if (and par (> best par))
                                         'asm-blox--over-par-button
                                       'asm-blox--par-button)
                                     record))
          (par (propertize (format "-/%d" par) 'face 'shadow))
          (t ""))))

(defun asm-blox--list-boards (name table)
  "Return a button for each board of the puzzle NAME in the save TABLE."
  (mapconcat (lambda (save)
               (asm-blox--list-link (format "[%d]" (asm-blox--save-number save))
                                    'asm-blox--file-button (asm-blox--save-file save)))
             (asm-blox--puzzle-saves name 'board table) " "))

(defun asm-blox--list-row (puzzle records table)
  "Return the entry of PUZZLE, given all RECORDS and the save TABLE."
  (let* ((name (plist-get puzzle :name))
         (own (asm-blox--puzzle-records name records)))
    (list name
          (vconcat
           (list (if (asm-blox--solved-p name own table)
                     #("✓" 0 1 (face asm-blox-success help-echo "Solved"))
                   "")
                 (propertize (asm-blox--one-line (plist-get puzzle :chapter)) 'face 'shadow)
                 (asm-blox--puzzle-title puzzle)
                 (asm-blox--one-line (plist-get puzzle :difficulty)))
           (mapcar (lambda (measure) (asm-blox--list-score puzzle measure own))
                   asm-blox--measures)
           (list (asm-blox--list-boards name table))))))

(defun asm-blox--list-notice (text file)
  "Return an entry with TEXT across the whole row, as a button to FILE."
  (list (cons text file) (make-vector (length tabulated-list-format) "")))

(defun asm-blox--list-print-row (name columns)
  "Insert the COLUMNS of the puzzle NAME, as `tabulated-list-print-entry' would.
That function's garbage would double the time that the list takes to open."
  (let ((start (point))
        (last (1- (length columns))))
    (dotimes (index last)
      (let* ((column (aref tabulated-list-format index))
             (label (aref columns index))
             (spare (- (cadr column) (string-width label)))
             (before (if (memq :right-align column) (max spare 0) 0))
             (from (point)))
        (insert-char ?\s before)
        (insert (if (< spare 0) (truncate-string-to-width label (cadr column) nil ?\s t) label))
        (insert-char ?\s (1+ (max 0 (- spare before))))
        (put-text-property from (point) 'tabulated-list-column-name (car column))))
    (insert (aref columns last) "\n")
    (add-text-properties start (point) `(tabulated-list-id ,name tabulated-list-entry ,columns))))

(defun asm-blox--list-print-entry (id columns)
  "Insert the entry ID: a puzzle with its COLUMNS, or a notice."
  (let ((inhibit-read-only t))
    (if (stringp id)
        (asm-blox--list-print-row id columns)
      (dolist (line (asm-blox--paragraph (car id) 'asm-blox-failure))
        (insert (asm-blox--list-link line 'asm-blox--file-button (cdr id)) "\n")))))

(defun asm-blox--list-entries ()
  "Return the entries of the list, and count the solved in the mode line."
  (let* ((catalog (asm-blox--catalog))
         (saves (asm-blox--scan-saves))
         (damage nil)
         (records (asm-blox--merge-records
                   (condition-case failure
                       (asm-blox--read-progress)
                     (asm-blox-file-error (setq damage (asm-blox--error-text failure)) nil))
                   asm-blox--list-unsaved))
         (rows (mapcar (lambda (puzzle) (asm-blox--list-row puzzle records saves))
                       (plist-get catalog :puzzles))))
    (setq mode-line-process (asm-blox--list-summary catalog rows))
    (append (and damage (list (asm-blox--list-notice damage (asm-blox--progress-file))))
            rows
            (mapcar (lambda (problem)
                      (asm-blox--list-notice (asm-blox--problem-text problem)
                                             (plist-get problem :file)))
                    (plist-get catalog :problems)))))

(defun asm-blox--list-summary (catalog rows)
  "Return the mode line's account of CATALOG, whose puzzles have ROWS."
  (concat (format " %d/%d solved"
                  (cl-count "✓" rows :key (lambda (row) (aref (cadr row) 0)) :test #'equal)
                  (cl-count-if (lambda (puzzle) (plist-get puzzle :goal))
                               (plist-get catalog :puzzles)))
          (when-let* ((problems (plist-get catalog :problems)))
            (format ", %s at the end" (asm-blox--count (length problems) "problem")))))

(defun asm-blox--list-redraw ()
  "Draw the puzzle list again, if there is one, and keep the place in it."
  (when-let* ((buffer (get-buffer asm-blox--list-buffer-name)))
    (with-current-buffer buffer
      (when (derived-mode-p 'asm-blox-puzzle-selection-mode)
        ;; One collection of garbage takes longer than all the drawing.
        (let ((gc-cons-threshold (max gc-cons-threshold (* 4 1024 1024))))
          (asm-blox--keep-scrolling (lambda () (tabulated-list-print t))))))))

;;;; Old wins

(defun asm-blox--list-score-old-wins ()
  "Give scores to the wins that have none, and return non-nil if any got one."
  (let* ((records (asm-blox--merge-records
                   (ignore-error asm-blox-file-error (asm-blox--read-progress))
                   asm-blox--list-unsaved))
         (saves (asm-blox--scan-saves))
         (found (cl-loop for name in (asm-blox-puzzle-names)
                         append (asm-blox--score-wins
                                 name (asm-blox--unscored-wins name records saves)))))
    (when found
      (condition-case failure
          (asm-blox--save-records found)
        (error (setq asm-blox--list-unsaved
                     (asm-blox--merge-records asm-blox--list-unsaved found))
               (message "%s" (asm-blox--error-text failure)))))
    found))

(defun asm-blox--list-catch-up (buffer)
  "Score the old wins of the list in BUFFER, and show them."
  (with-current-buffer buffer
    (when (with-local-quit (asm-blox--list-score-old-wins))
      (asm-blox--list-redraw))))

(defun asm-blox--list-cancel-timer ()
  "Cancel the scoring of old wins."
  (when asm-blox--list-timer
    (cancel-timer asm-blox--list-timer)))

;;;; Commands

(defun asm-blox--list-puzzle ()
  "Return the puzzle on the current line."
  (let ((name (tabulated-list-get-id)))
    (unless (stringp name)
      (user-error "There is no puzzle on this line"))
    (asm-blox--puzzle name)))

(defun asm-blox--list-board ()
  "Return the file of the board at point, or else of the puzzle's latest."
  (let ((puzzle (asm-blox--list-puzzle))
        (target (get-text-property (point) 'button-data)))
    (cond ((stringp target) target)
          ((asm-blox--latest-board (plist-get puzzle :name)))
          (t (user-error "This puzzle has no board yet")))))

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
  (let* ((file (asm-blox--list-board))
         (buffer (find-buffer-visiting file)))
    (find-file (asm-blox--create-board
                (plist-get (asm-blox--list-puzzle) :name)
                (or (and buffer (buffer-local-value 'asm-blox--cells buffer))
                    (plist-get (asm-blox-read-board file) :cells))))))

(defun asm-blox-list-delete-board ()
  "Delete the board at point, or this puzzle's latest, after asking.
The puzzle stays solved, and keeps its records."
  (interactive nil asm-blox-puzzle-selection-mode)
  (let* ((file (asm-blox--list-board))
         (buffer (find-buffer-visiting file)))
    (when (and (y-or-n-p (format "Delete %s? " (file-name-nondirectory file)))
               (or (not buffer) (kill-buffer buffer)))
      (delete-file file t)
      (delete-file (asm-blox--backup-file file))
      (asm-blox--list-redraw))))

(defvar asm-blox-puzzle-selection-mode-map
  (asm-blox--view-keymap tabulated-list-mode-map
                         '(("RET" . asm-blox-list-continue)
                           ("N" . asm-blox-list-start-board)
                           ("C" . asm-blox-list-copy-board)
                           ("D" . asm-blox-list-delete-board)
                           ("i" . asm-blox-manual)))
  "Keymap of `asm-blox-puzzle-selection-mode'.")

(easy-menu-define asm-blox--list-menu asm-blox-puzzle-selection-mode-map
  "Menu of the puzzle list."
  '("Puzzles"
    ["Continue" asm-blox-list-continue]
    ["New Board" asm-blox-list-start-board]
    ["Copy Board" asm-blox-list-copy-board]
    ["Delete Board" asm-blox-list-delete-board]
    "--"
    ["Refresh" revert-buffer]
    ["Manual" asm-blox-manual]
    ["Quit" quit-window]))

(define-derived-mode asm-blox-puzzle-selection-mode tabulated-list-mode "Puzzles"
  "Major mode for choosing a puzzle of asm-blox.
Each score reads BEST/PAR.  A best score is a button that opens the
board that reached it, and so is the number of each saved board.

\\{asm-blox-puzzle-selection-mode-map}"
  :interactive nil
  (setq tabulated-list-format [("" 1 t) ("Chapter" 9 t) ("Puzzle" 23 t) ("Level" 8 t)
                               ("Ticks" 9 nil :right-align t)
                               ("Cells" 5 nil :right-align t)
                               ("Instrs" 7 nil :right-align t)
                               ("Boards" 0 nil)]
        tabulated-list-entries #'asm-blox--list-entries
        tabulated-list-printer #'asm-blox--list-print-entry)
  (add-hook 'tabulated-list-revert-hook #'asm-blox--list-score-old-wins nil t)
  (add-hook 'kill-buffer-hook #'asm-blox--list-cancel-timer nil t)
  (add-hook 'asm-blox--saves-change-hook #'asm-blox--list-redraw)
  (tabulated-list-init-header))

(defun asm-blox--show-list ()
  "Draw the list of puzzles and select it."
  (pop-to-buffer-same-window asm-blox--list-buffer-name)
  (unless (derived-mode-p 'asm-blox-puzzle-selection-mode)
    (asm-blox-puzzle-selection-mode))
  (asm-blox--list-redraw)
  (while (not (or (tabulated-list-get-id) (eobp)))
    (forward-line))
  (asm-blox--list-cancel-timer)
  (setq asm-blox--list-timer (run-with-timer 0.05 nil #'asm-blox--list-catch-up (current-buffer)))
  (message "%s" (substitute-command-keys "\
\\[asm-blox-list-continue] play, \\[asm-blox-list-start-board] new board, \
\\[asm-blox-list-copy-board] copy, \\[asm-blox-list-delete-board] delete, \
\\[asm-blox-manual] manual, \\[describe-mode] help")))

;;;###autoload
(defun asm-blox ()
  "Play asm-blox: show the list of its puzzles."
  (interactive)
  (asm-blox--with-module #'asm-blox--show-list))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-list)
(provide 'asm-blox-score-list)
;;; asm-blox-score-list.el ends here
