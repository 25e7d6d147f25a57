;;; asm-blox-save-folder.el --- The boards in the save folder  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The save folder has boards, NAME-N.asbx, and hidden copies of them from
;; their last run and their last win.  A win copy is all that asm-blox 0.4.1
;; keeps of a win, so it marks a puzzle as solved and can be scored later.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-core)
(require 'asm-blox-save-file)
(require 'asm-blox-save-progress)

(cl-defstruct (asm-blox--save (:constructor asm-blox--make-save (file kind number))
                              (:copier nil))
  "A file of the save folder.  Its kind is `board', `win' or `backup'."
  file kind number)

(defconst asm-blox--save-name-regexp
  "\\`\\.?\\([^.#].*\\)-\\([0-9]+\\)\\.asbx\\(?:\\.\\(win\\|backup\\)\\.txt\\)?\\'"
  "Matches the name of a save; the groups are its puzzle, number and kind.")

(defvar asm-blox--saves-change-hook nil
  "Hook run after a board is created or a win is recorded.")

(defun asm-blox--scan-saves ()
  "Return a table of the save folder, for `asm-blox--puzzle-saves'."
  (let ((folder (file-name-as-directory (expand-file-name asm-blox-save-directory-name)))
        (table (make-hash-table :test #'equal)))
    (when (file-accessible-directory-p folder)
      (dolist (name (directory-files folder nil nil t))
        (when (string-match asm-blox--save-name-regexp name)
          (push (asm-blox--make-save (concat folder name)
                                     (intern (or (match-string 3 name) "board"))
                                     (string-to-number (match-string 2 name)))
                (gethash (downcase (match-string 1 name)) table)))))
    table))

(defun asm-blox--puzzle-saves (name kind &optional table)
  "Return each save of the puzzle NAME that is of KIND, by rising number.
KIND nil means all.  TABLE is from `asm-blox--scan-saves'."
  (sort (cl-loop for save in (gethash (downcase name) (or table (asm-blox--scan-saves)))
                 when (or (not kind) (eq kind (asm-blox--save-kind save)))
                 collect save)
        (lambda (a b) (< (asm-blox--save-number a) (asm-blox--save-number b)))))

(defun asm-blox--latest-board (name)
  "Return the file of the board of the puzzle NAME that was saved last, or nil."
  (let (latest)
    (dolist (save (asm-blox--puzzle-saves name 'board) latest)
      (unless (and latest (file-newer-than-file-p latest (asm-blox--save-file save)))
        (setq latest (asm-blox--save-file save))))))

(defun asm-blox--create-board (name cells)
  "Save CELLS as a new board of the puzzle NAME, and return its file.
Its number is above those of hidden copies too, which stay their board's."
  (let* ((last (car (last (asm-blox--puzzle-saves name nil))))
         (number (if last (1+ (asm-blox--save-number last)) 1))
         (file (expand-file-name (format "%s-%d.asbx" name number)
                                 asm-blox-save-directory-name)))
    ;; This refuses any name that could lead out of the folder.
    (asm-blox-write-board file name cells)
    (run-hooks 'asm-blox--saves-change-hook)
    file))

(defun asm-blox--visit-new-board (puzzle)
  "Visit a new board with the starter code of PUZZLE."
  (find-file (asm-blox--create-board (plist-get puzzle :name) (plist-get puzzle :starter))))

(defun asm-blox--continue-puzzle (puzzle)
  "Visit the latest board of PUZZLE, or a new one if it has none."
  (if-let* ((file (asm-blox--latest-board (plist-get puzzle :name))))
      (find-file file)
    (asm-blox--visit-new-board puzzle)))

(defun asm-blox--cells-in-save (save)
  "Return the cells of SAVE, or nil if its file is broken."
  (condition-case nil
      (plist-get (asm-blox-read-board (asm-blox--save-file save)) :cells)
    (asm-blox-error nil)))

(defun asm-blox--visit-record (record)
  "Visit a board with the code of RECORD, making one if none has it any more."
  (let* ((name (plist-get record :puzzle))
         (trimmed (lambda (cells) (mapcar #'string-trim-right cells)))
         (wanted (funcall trimmed (plist-get record :cells)))
         (save (cl-find wanted (asm-blox--puzzle-saves name 'board) :test #'equal
                        :key (lambda (save) (funcall trimmed (asm-blox--cells-in-save save))))))
    (find-file (if save
                   (asm-blox--save-file save)
                 (asm-blox--create-board name (plist-get record :cells))))))

;;;; Wins

(defun asm-blox--solved-p (name records table)
  "Return non-nil if the puzzle NAME has one of RECORDS, or a win copy in TABLE."
  (or (asm-blox--puzzle-records name records)
      (asm-blox--puzzle-saves name 'win table)))

(defun asm-blox--unscored-wins (name records &optional table)
  "Return the win copies of the puzzle NAME that RECORDS may not know of.
TABLE is from `asm-blox--scan-saves'."
  (let ((wins (asm-blox--puzzle-saves name 'win table)))
    (if (and wins (asm-blox--puzzle-records name records))
        (let ((progress (asm-blox--progress-file)))
          (seq-filter (lambda (win) (file-newer-than-file-p (asm-blox--save-file win) progress))
                      wins))
      wins)))

(defun asm-blox--score-wins (name wins)
  "Verify WINS, win copies of the puzzle NAME; return records of those that pass."
  (cl-loop for win in wins
           for cells = (asm-blox--cells-in-save win)
           for score = (and cells (ignore-error asm-blox-puzzle-error
                                    (plist-get (asm-blox-verify name cells) :score)))
           when score append (asm-blox--score-records name score cells)))

(defun asm-blox--next-puzzle (name)
  "Return the first unsolved puzzle after the one called NAME, or nil.
After the last puzzle the search goes on from the first."
  (let* ((puzzles (plist-get (asm-blox--catalog) :puzzles))
         (current (asm-blox--puzzle-named name puzzles))
         (records (ignore-error asm-blox-file-error (asm-blox--read-progress)))
         (table (asm-blox--scan-saves)))
    (seq-find (lambda (puzzle)
                (and (not (eq puzzle current))
                     (plist-get puzzle :goal)
                     (not (asm-blox--solved-p (plist-get puzzle :name) records table))))
              (append (memq current puzzles) puzzles))))

(provide 'asm-blox-save-folder)
;;; asm-blox-save-folder.el ends here
