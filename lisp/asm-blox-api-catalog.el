;;; asm-blox-api-catalog.el --- Find and load puzzle files  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Puzzles are the JSON files of the package's own folders, of puzzles/ in the
;; save folder, and of `asm-blox-puzzle-directories'.  A file is parsed again
;; only when it has changed, so a saved puzzle is playable at once.

;;; Code:

(require 'seq)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defvar asm-blox--puzzle-files (make-hash-table :test #'equal)
  "What each puzzle file held when it was last read: (STAMP . CONTENTS).")

(defvar asm-blox--last-catalog nil
  "The settings and the puzzles of the last scan: (SETTINGS . PUZZLES).")

(defun asm-blox--read-puzzle-text (file)
  "Return the text of the puzzle FILE."
  (let ((limit (asm-blox--limit "file-bytes")))
    (cond ((file-directory-p file)
           (asm-blox--signal 'asm-blox-file-error "this is a folder; name the puzzle files in it"))
          ((not (file-regular-p file))
           (asm-blox--signal 'asm-blox-file-error "there is no such file"))
          ((> (file-attribute-size (file-attributes (file-truename file))) limit)
           (asm-blox--signal 'asm-blox-file-error "the file is over %d bytes" limit))))
  (with-temp-buffer
    (set-buffer-multibyte nil)
    (insert-file-contents-literally file)
    (decode-coding-string (buffer-string) 'prefer-utf-8)))

(defun asm-blox--read-puzzle (file)
  "Read the puzzle FILE, and return (:puzzle PUZZLE) or (:problems PROBLEMS).
Each problem is (:file FILE :key KEY :message TEXT).  It has no key if
it concerns the whole file, and may have a :line and a :column."
  (let ((contents
         (condition-case failure
             (asm-blox--native load-puzzle (asm-blox--read-puzzle-text file))
           (error `(:problems [(:message ,(asm-blox--error-text failure))])))))
    (if-let* ((puzzle (plist-get contents :puzzle)))
        (list :puzzle (append puzzle (list :file file)))
      (list :problems (asm-blox--problems-in file (plist-get contents :problems))))))

(defun asm-blox--problems-in (file problems)
  "Return the sequence PROBLEMS as a list, each marked as being in FILE."
  (mapcar (lambda (problem) (append (list :file file) problem)) problems))

(defun asm-blox--problem-text (problem)
  "Return PROBLEM as a line that `compilation-mode' can follow."
  (let ((key (plist-get problem :key)))
    (asm-blox--printable
     (format "%s:%d:%d: %s: %s%s" (plist-get problem :file)
             (1+ (or (plist-get problem :line) 0))
             (1+ (or (plist-get problem :column) 0))
             (or (plist-get problem :severity) 'error)
             (if key (concat key ": ") "")
             (plist-get problem :message)))))

(defun asm-blox--puzzle-file-contents (file)
  "Return what `asm-blox--read-puzzle' gives for FILE, reading it if it changed."
  (let* ((attributes (file-attributes (file-chase-links file 8)))
         (stamp (list (file-attribute-modification-time attributes)
                      (file-attribute-size attributes)
                      (file-attribute-inode-number attributes)))
         (known (gethash file asm-blox--puzzle-files)))
    (cdr (if (equal stamp (car known))
             known
           (puthash file (cons stamp (asm-blox--read-puzzle file)) asm-blox--puzzle-files)))))

(defun asm-blox--same-name-p (a b)
  "Return non-nil if the puzzle names A and B differ at most in letter case."
  (eq t (compare-strings a nil nil b nil nil t)))

(defun asm-blox--puzzle-named (name puzzles)
  "Return the one of PUZZLES that is called NAME, or nil."
  (while (and puzzles (not (asm-blox--same-name-p name (plist-get (car puzzles) :name))))
    (pop puzzles))
  (car puzzles))

(defun asm-blox--puzzle-files-in (folder)
  "Return the puzzle files of FOLDER, sorted."
  (directory-files folder t "\\`[^.].*\\.[jJ][sS][oO][nN]\\'"))

(defun asm-blox--own-puzzle-folder ()
  "Return the folder of the player's puzzles that needs no setting up."
  (expand-file-name "puzzles" asm-blox-save-directory-name))

(defun asm-blox--folder-settings ()
  "Return the options that `asm-blox--puzzle-folders' depends on."
  (cons asm-blox-save-directory-name (copy-tree asm-blox-puzzle-directories)))

(defun asm-blox--puzzle-folders ()
  "Return the folders that puzzles come from, the built-in chapters first."
  (asm-blox--check asm-blox-puzzle-directories
                   (lambda (folders) (and (proper-list-p folders) (seq-every-p #'stringp folders)))
                   "a list of folders in `asm-blox-puzzle-directories'")
  (delete-dups
   (append (directory-files (asm-blox--package-file "puzzles") t "\\`[0-9]")
           (seq-filter #'file-directory-p (list (asm-blox--own-puzzle-folder)))
           (mapcar (lambda (folder) (directory-file-name (expand-file-name folder)))
                   asm-blox-puzzle-directories))))

(defun asm-blox--catalog ()
  "Return (:puzzles PUZZLES :problems PROBLEMS) for all puzzle folders.
PUZZLES is a list, in playing order, of what `asm-blox--puzzle' returns.
PROBLEMS is a list of those of `asm-blox--read-puzzle', for every file
that is left out."
  (asm-blox--require-module)
  (let (puzzles problems)
    (dolist (folder (asm-blox--puzzle-folders))
      (if (not (file-accessible-directory-p folder))
          (push (list :file folder :message "there is no such folder") problems)
        (dolist (file (asm-blox--puzzle-files-in folder))
          (let* ((contents (asm-blox--puzzle-file-contents file))
                 (puzzle (plist-get contents :puzzle))
                 (namesake (and puzzle (asm-blox--puzzle-named (plist-get puzzle :name) puzzles))))
            (cond (namesake (when-let* ((clash (asm-blox--name-clash puzzle (list namesake))))
                              (push clash problems)))
                  (puzzle (push puzzle puzzles))
                  (t (setq problems (append (reverse (plist-get contents :problems))
                                            problems))))))))
    (setq puzzles (nreverse puzzles)
          asm-blox--last-catalog (cons (asm-blox--folder-settings) puzzles))
    (list :puzzles puzzles :problems (nreverse problems))))

(defun asm-blox--name-clash (puzzle others)
  "Return a problem if PUZZLE has the name of one of OTHERS from another file."
  (let ((file (plist-get puzzle :file))
        (other (asm-blox--puzzle-named (plist-get puzzle :name) others)))
    (when (and other (not (file-equal-p file (plist-get other :file))))
      (list :file file :key "name"
            :message (format "%s is already the name of %s"
                             (plist-get puzzle :name) (plist-get other :file))))))

(defun asm-blox--find-puzzle (name)
  "Return the puzzle called NAME, in any letter case, or nil."
  (asm-blox--check name #'stringp "the name of a puzzle")
  (let ((known (and (equal (car asm-blox--last-catalog) (asm-blox--folder-settings))
                    (asm-blox--puzzle-named name (cdr asm-blox--last-catalog)))))
    ;; Scripts ask for one puzzle again and again: look at its file alone.
    (if (and known
             (eq known (plist-get (asm-blox--puzzle-file-contents (plist-get known :file))
                                  :puzzle)))
        known
      (asm-blox--puzzle-named name (plist-get (asm-blox--catalog) :puzzles)))))

(defun asm-blox--puzzle (name)
  "Return the puzzle called NAME, or signal `asm-blox-puzzle-error'.
It is the plist of `asm-blox-puzzle-info', with the module's :handle.
It is shared, and must not be changed."
  (or (asm-blox--find-puzzle name)
      (asm-blox--signal 'asm-blox-puzzle-error "There is no puzzle called \"%s\"%s" name
                        (asm-blox--native suggest name
                                          (vconcat (mapcar (lambda (puzzle)
                                                             (plist-get puzzle :name))
                                                           (cdr asm-blox--last-catalog)))))))

(provide 'asm-blox-api-catalog)
;;; asm-blox-api-catalog.el ends here
