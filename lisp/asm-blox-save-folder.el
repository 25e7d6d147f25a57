;;; asm-blox-save-folder.el --- The boards in the save folder  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The save folder has boards, NAME-N.asbx, and hidden copies of them from
;; their last run and their last win.  A win copy is all that asm-blox 0.4.1
;; keeps of a win, so it marks a puzzle as solved and can be scored later.
;;
;; A file belongs to the puzzle that is named inside it.  Its own name only
;; stands in for that until it has been read, or if it cannot be.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-records)

(cl-defstruct (asm-blox--save (:constructor asm-blox--make-save (file kind stem number puzzle))
                              (:copier nil))
  "A file of the save folder."
  file
  (kind nil :documentation "One of `board', `win', `backup' and `name'.")
  (stem nil :documentation "The NAME of NAME-N.asbx, in lower case.")
  (number nil :documentation "The N of NAME-N.asbx, or 0 if there is none.")
  (puzzle nil :documentation "The name of its puzzle, in lower case.")
  (stamp nil :documentation "Its `asm-blox--file-stamp' when it was last read.")
  (rules nil :documentation "The fingerprint of the rules that have scored it since."))

(defconst asm-blox--save-name-regexp
  (rx bos (? ".") (group (not (any ".#")) (*? nonl)) (? "-" (group (+ digit)))
      ".asbx" (? "." (group (or "win" "backup" "name")) ".txt") eos)
  "Matches the name of a save; the groups are its stem, number and kind.")

(defconst asm-blox--saves-read-at-once 100
  "How many files a scan looks into.  Any more are left to the background.")

(defvar asm-blox--known-saves (make-hash-table :test #'equal)
  "The save that each file name stands for, so that a file is read only once.")

(defvar asm-blox--saves-change-hook nil
  "Hook run after a board is created or named, or a win is recorded.")

;;;; Which puzzle a file belongs to

(defun asm-blox--file-stamp (file)
  "Return a value that is different after any change to FILE."
  (let ((attributes (file-attributes (file-chase-links file 8))))
    (list (file-attribute-modification-time attributes) (file-attribute-size attributes)
          (file-attribute-inode-number attributes))))

(defun asm-blox--save-at (folder name)
  "Return the save that is called NAME in FOLDER, or nil if that is no save."
  (let ((file (concat folder name)))
    (or (gethash file asm-blox--known-saves)
        (when (string-match asm-blox--save-name-regexp name)
          (let ((stem (downcase (match-string 1 name))))
            (puthash file
                     (asm-blox--make-save file (intern (or (match-string 3 name) "board")) stem
                                          (string-to-number (or (match-string 2 name) "0")) stem)
                     asm-blox--known-saves))))))

(defun asm-blox--saves (&rest kinds)
  "Return the files of the save folder that are of KINDS; with no KINDS, all."
  (let ((folder (file-name-as-directory (expand-file-name asm-blox-save-directory-name))))
    (when (file-accessible-directory-p folder)
      (cl-loop for name in (directory-files folder nil nil t)
               for save = (asm-blox--save-at folder name)
               when (and save (or (not kinds) (memq (asm-blox--save-kind save) kinds)))
               collect save))))

(defun asm-blox--identify-save (save)
  "Read SAVE if it has changed, and return the name of its puzzle in lower case."
  (let ((stamp (asm-blox--file-stamp (asm-blox--save-file save))))
    (unless (equal stamp (asm-blox--save-stamp save))
      (let ((name (plist-get (asm-blox--parse-file (asm-blox--save-file save)) :puzzle)))
        (setf (asm-blox--save-puzzle save) (if name (downcase name) (asm-blox--save-stem save))
              (asm-blox--save-rules save) nil
              (asm-blox--save-stamp save) stamp)))
    (asm-blox--save-puzzle save)))

(defun asm-blox--save-table ()
  "Return the boards and win copies, in a table for `asm-blox--of-puzzle'."
  (let ((saves (asm-blox--saves 'board 'win)))
    (mapc #'asm-blox--identify-save (seq-take saves asm-blox--saves-read-at-once))
    (asm-blox--group-by #'asm-blox--save-puzzle saves)))

(defun asm-blox--boards-among (saves)
  "Return the boards among some files of the save folder, by rising number.
SAVES is a list of those."
  (sort (seq-filter (lambda (save) (eq (asm-blox--save-kind save) 'board)) saves)
        (lambda (a b) (< (asm-blox--save-number a) (asm-blox--save-number b)))))

(defun asm-blox--board-files (name)
  "Return the files of the boards of the puzzle NAME, by rising number."
  (cl-loop with key = (downcase name)
           for save in (asm-blox--boards-among (gethash key (asm-blox--save-table)))
           when (equal key (asm-blox--identify-save save))
           collect (asm-blox--save-file save)))

(defun asm-blox--latest-board (name)
  "Return the file of the board of the puzzle NAME that was saved last, or nil."
  (let ((key (downcase name))
        latest)
    ;; From the highest number down, few are newer and have to be read.
    (dolist (save (nreverse (asm-blox--boards-among (gethash key (asm-blox--save-table)))) latest)
      (when (and (or (not latest) (file-newer-than-file-p (asm-blox--save-file save) latest))
                 (equal key (asm-blox--identify-save save)))
        (setq latest (asm-blox--save-file save))))))

(defun asm-blox--board-with-code (name cells &optional assisted)
  "Return the file of a board of the puzzle NAME with the code of CELLS, or nil.
It is an assisted board if and only if ASSISTED is non-nil."
  (seq-find (lambda (file)
              (let ((board (asm-blox--parse-file file)))
                (and (plist-get board :cells)
                     (eq (not assisted) (not (plist-get board :assisted)))
                     (asm-blox--same-code-p cells (plist-get board :cells)))))
            (asm-blox--board-files name)))

;;;; New boards

(defun asm-blox--set-board-name (file name)
  "Give the board FILE the NAME, or none if that is nil."
  (if name
      (asm-blox--write-file-atomically (asm-blox--name-file file) (concat name "\n"))
    (delete-file (asm-blox--name-file file))))

(cl-defun asm-blox--create-board (puzzle-name cells &key name assisted)
  "Save CELLS as a new board of the puzzle PUZZLE-NAME, and return its file.
NAME is the player's for it, and ASSISTED marks it as that.  Its number is
above those of hidden copies too, which stay their board's."
  (let* ((last (cl-loop with stem = (downcase puzzle-name)
                        for save in (asm-blox--saves)
                        when (equal stem (asm-blox--save-stem save))
                        maximize (asm-blox--save-number save)))
         (file (expand-file-name (format "%s-%d.asbx" puzzle-name (1+ (or last 0)))
                                 asm-blox-save-directory-name)))
    ;; This refuses any name that could lead out of the folder.
    (asm-blox-write-board file puzzle-name cells assisted)
    (asm-blox--set-board-name file (and name (asm-blox--tidy-name name)))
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

(defun asm-blox--visit-record (record &optional assisted)
  "Visit a board with the code of RECORD, making one if none has it any more.
ASSISTED non-nil means that the code is not the player's own."
  (let ((name (plist-get (asm-blox--puzzle (plist-get record :puzzle)) :name))
        (cells (plist-get record :cells)))
    (find-file (or (asm-blox--board-with-code name cells assisted)
                   (asm-blox--create-board name cells :name (plist-get record :name)
                                           :assisted assisted)))))

(defun asm-blox--visit-assisted-board (name cells)
  "Visit a board of the puzzle NAME with CELLS, whose wins set no records."
  (asm-blox--visit-record (list :puzzle name :cells cells) t))

(defun asm-blox--import-board (text)
  "If TEXT is a short form or a whole picture, visit it as a new board.
Return nil if it is neither, and signal a `user-error' if it is a broken one."
  (when (and (not (asm-blox--size-problem (string-bytes text)))
             (asm-blox--native looks-like-board (asm-blox--plain-text text)))
    (let ((board (asm-blox--with-known-puzzle (asm-blox--parse-text text))))
      (when (plist-get board :problem)
        (user-error "%s" (asm-blox--printable
                          (format "Line %d of that board: %s"
                                  (plist-get board :line) (plist-get board :problem)))))
      (find-file (asm-blox--create-board (plist-get board :puzzle) (plist-get board :cells)
                                         :name (plist-get board :name)
                                         :assisted (plist-get board :assisted))))))

;;;; Win copies

(defun asm-blox--score-win-copy (file &optional records)
  "Let the board in FILE, a win copy, become a record if it deserves to.
RECORDS is a recent `asm-blox--record-table', which saves work."
  (let ((board (asm-blox--parse-board-file file)))
    (when-let* ((cells (plist-get board :cells)))
      (unless (or (plist-get board :assisted)
                  (and records (asm-blox--record-with-code
                                cells (gethash (asm-blox--puzzle-key board) records))))
        (asm-blox--update-records (asm-blox--puzzle (plist-get board :puzzle))
                                  (list :cells cells))))))

(provide 'asm-blox-save-folder)
;;; asm-blox-save-folder.el ends here
