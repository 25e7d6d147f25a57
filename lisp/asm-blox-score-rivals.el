;;; asm-blox-score-rivals.el --- Compete through folders  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A rival is a folder of boards.  They are judged here like any others, since
;; a score that came with a board could say anything.  The other way round,
;; the player's frontiers are written to a folder for others to read.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-records)
(require 'asm-blox-score-standing)

(defcustom asm-blox-rival-directories nil
  "Folders of other people's boards, whose scores are shown beside yours.
Each folder is one rival, and gives the rival its name.  Wildcards are
expanded, so that \"~/league/*\" is everybody in a shared folder.  Your
own save folder and `asm-blox-share-directory' are left out."
  :type '(repeat directory)
  :group 'asm-blox)

(defcustom asm-blox-share-directory nil
  "Folder to which each win writes the boards of your frontier, or nil.
Your rivals can then name it in their `asm-blox-rival-directories'."
  :type '(choice (const :tag "None" nil) directory)
  :group 'asm-blox)

(defface asm-blox-rival '((t :inherit font-lock-variable-name-face))
  "Face for the name and the scores of a rival."
  :group 'asm-blox-faces)

(defvar asm-blox--rival-boards (make-hash-table :test #'equal)
  "For each file of a rival, (STAMP . RECORD) from when it was last judged.")

(defvar asm-blox--rival-records (make-hash-table :test #'equal)
  "For each rival's folder, its frontiers in a table for `asm-blox--of-puzzle'.")

;;;; Rivals

(defun asm-blox--rival-folders (pattern)
  "Return the folders that PATTERN, of `asm-blox-rival-directories', stands for."
  (let ((name (directory-file-name (expand-file-name pattern))))
    (if (file-accessible-directory-p name)
        (list name)
      ;; A wildcard is not meant to find .git.
      (seq-filter (lambda (folder)
                    (and (file-accessible-directory-p folder)
                         (or (string-prefix-p "." (file-name-nondirectory name))
                             (not (string-prefix-p "." (file-name-nondirectory folder))))))
                  (sort (file-expand-wildcards name t) #'string<)))))

(defun asm-blox--rivals ()
  "Return (NAME . FOLDER) for each rival."
  (cl-loop with own = (delq nil (list asm-blox-save-directory-name asm-blox-share-directory))
           for folder in (delete-dups (seq-mapcat #'asm-blox--rival-folders
                                                  asm-blox-rival-directories))
           unless (cl-member folder own :test #'file-equal-p)
           collect (cons (asm-blox--one-line (file-name-nondirectory folder)) folder)))

(defun asm-blox--rival-frontier (puzzle folder)
  "Return the frontier of PUZZLE in FOLDER, as far as it has been judged."
  (when-let* ((table (gethash folder asm-blox--rival-records)))
    (asm-blox--frontier puzzle (asm-blox--of-puzzle puzzle table))))

(defun asm-blox--rival-frontiers (puzzle)
  "Return (NAME . FRONTIER) for each rival who has solved PUZZLE."
  (cl-loop for (name . folder) in (asm-blox--rivals)
           for frontier = (asm-blox--rival-frontier puzzle folder)
           when frontier collect (cons name frontier)))

(defun asm-blox--judge-rival-board (file table)
  "Let the board in FILE join its puzzle's frontier in TABLE, if it deserves to."
  (let* ((stamp (asm-blox--file-stamp file))
         (known (gethash file asm-blox--rival-boards))
         (board (if (equal stamp (car known)) (cdr known) (asm-blox--parse-file file))))
    (when-let* ((name (and (not (plist-get board :assisted)) (plist-get board :puzzle)))
                (puzzle (asm-blox--find-puzzle name))
                (records (asm-blox--rank-records
                          puzzle `(,@(asm-blox--of-puzzle puzzle table) ,board))))
      (puthash file (cons stamp (car (last records))) asm-blox--rival-boards)
      (puthash (asm-blox--puzzle-key board) (asm-blox--frontier puzzle records) table))))

(defun asm-blox--rival-tasks (folder)
  "Return functions that judge the boards below FOLDER, when called in turn.
If it is a save folder, its win copies count too."
  (let ((table (make-hash-table :test #'equal)))
    `(,@(mapcar (lambda (file) (lambda () (asm-blox--judge-rival-board file table)))
                (append (asm-blox--board-files-below folder)
                        (directory-files folder t "\\`\\..*\\.asbx\\.win\\.txt\\'")))
      ,(lambda () (puthash folder table asm-blox--rival-records)))))

;;;; Sharing

(defun asm-blox--share-frontier (puzzle records folder)
  "Write to FOLDER the frontier among the RECORDS of PUZZLE, and return it.
A file is named after its puzzle and its scores, so none is ever outdated."
  (let ((frontier (asm-blox--frontier puzzle records))
        (name (plist-get puzzle :name)))
    (dolist (record frontier frontier)
      (let ((file (expand-file-name
                   (format "%s %s.asbx" name
                           (string-replace "/" "-" (asm-blox--short-score (plist-get record :score))))
                   folder))
            (cells (asm-blox--saved-cells (plist-get record :cells))))
        (unless (equal cells (plist-get (asm-blox--parse-file file) :cells))
          (asm-blox-write-board file name cells))))))

(defun asm-blox-share-records (folder)
  "Write the boards of all your frontiers to FOLDER, for rivals to read.
Interactively that is `asm-blox-share-directory', if you have set it."
  (interactive (list (or asm-blox-share-directory (read-directory-name "Share your records in: "))))
  (let ((table (asm-blox--record-table)))
    (message "%s shared in %s"
             (asm-blox--count (cl-loop for puzzle in (plist-get (asm-blox--catalog) :puzzles)
                                       sum (length (asm-blox--share-frontier
                                                    puzzle (asm-blox--of-puzzle puzzle table) folder)))
                              "board")
             (abbreviate-file-name folder))))

(provide 'asm-blox-score-rivals)
;;; asm-blox-score-rivals.el ends here
