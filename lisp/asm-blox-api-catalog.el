;;; asm-blox-api-catalog.el --- Find and load puzzle files  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Puzzles are the JSON files of the package's own folders, of puzzles/ in the
;; save folder, and of `asm-blox-puzzle-directories'.  A file is parsed again
;; only when it has changed, so a saved puzzle is playable at once.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defconst asm-blox--later-puzzles '("Masters" "Fairground")
  "The built-in chapters and puzzles that came after the first release.
A player may have used one of their names already, and then keeps it.")

(defvar asm-blox--puzzle-files (make-hash-table :test #'equal)
  "What each puzzle file held when it was last read: (STAMP . CONTENTS).")

(defvar asm-blox--last-catalog nil
  "The result of the last scan: (SETTINGS . PUZZLES).
PUZZLES is a hash table from each name, in upper case, to its puzzle.")

(defun asm-blox--attributes-of-target (file)
  "Return the attributes of FILE or, if it is a link, of the file that it leads to."
  (file-attributes (if (file-symlink-p file) (file-chase-links file 40) file)))

(defun asm-blox--read-puzzle-text (file)
  "Return the text of the puzzle FILE, and set `last-coding-system-used'."
  (let ((limit (asm-blox--limit "file-bytes")))
    (cond ((file-directory-p file)
           (asm-blox--signal 'asm-blox-file-error "this is a folder; name the puzzle files in it"))
          ((not (file-regular-p file))
           (asm-blox--signal 'asm-blox-file-error "there is no such file"))
          ((> (file-attribute-size (asm-blox--attributes-of-target file)) limit)
           (asm-blox--signal 'asm-blox-file-error "the file is over %d bytes" limit))))
  (with-temp-buffer
    (set-buffer-multibyte nil)
    (insert-file-contents-literally file)
    ;; Windows-1252 is Latin-1 with curly quotes and dashes, which Windows saves.
    (with-coding-priority (cl-substitute 'windows-1252 'iso-latin-1 (coding-system-priority-list))
      (decode-coding-string (buffer-string) 'prefer-utf-8))))

(defun asm-blox--problem-at-match (regexp text message)
  "Return a problem at the first match of REGEXP in TEXT, if there is one.
It says MESSAGE."
  (when-let* ((position (string-match-p regexp text))
              (lines (split-string (substring text 0 position) "\n")))
    (list :line (1- (length lines)) :column (length (car (last lines))) :message message)))

(defun asm-blox--load-puzzle-text (text)
  "Load TEXT, from a puzzle file.  Return (:puzzle PUZZLE) or (:problems VECTOR)."
  (if-let* ((problem (asm-blox--problem-at-match
                      "[\x3fff80-\x3fffff]" text "this byte is not UTF-8; save the file as UTF-8")))
      (list :problems (vector problem))
    (asm-blox--native load-puzzle text)))

(defun asm-blox--encoding-warning (file)
  "Return a warning if the puzzle FILE is not in Unicode.
Emacs has to guess any other encoding, and may guess otherwise elsewhere."
  (let* ((text (asm-blox--read-puzzle-text file))
         (coding (coding-system-base last-coding-system-used)))
    (when-let* (((not (memq (coding-system-type coding) '(utf-8 utf-16 undecided))))
                (problem (asm-blox--problem-at-match
                          "[[:nonascii:]]" text
                          (format "the file is not UTF-8, and is read as %s; save it as UTF-8"
                                  coding))))
      `(:file ,file :severity warning ,@problem))))

(defun asm-blox--read-puzzle (file)
  "Read the puzzle FILE, and return (:puzzle PUZZLE) or (:problems PROBLEMS).
Each problem is (:file FILE :key KEY :line N :column N :message TEXT),
less the parts that do not apply."
  (let ((contents
         (condition-case failure
             (asm-blox--load-puzzle-text (asm-blox--read-puzzle-text file))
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
  (let* ((attributes (asm-blox--attributes-of-target file))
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
  (asm-blox--require-native-module)
  ;; With thousands of files, collecting garbage would take longer than reading them.
  (let ((gc-cons-threshold (max gc-cons-threshold (* 64 1024 1024)))
        (by-name (make-hash-table :test #'equal))
        puzzles problems)
    (dolist (folder (asm-blox--puzzle-folders))
      (if (not (file-accessible-directory-p folder))
          (push (list :file folder :message "there is no such folder") problems)
        (dolist (file (asm-blox--puzzle-files-in folder))
          (let* ((contents (asm-blox--puzzle-file-contents file))
                 (puzzle (plist-get contents :puzzle))
                 (name (and puzzle (upcase (plist-get puzzle :name))))
                 (namesake (gethash name by-name)))
            (cond ((and namesake (not (asm-blox--yields-p namesake puzzle)))
                   (when-let* ((clash (asm-blox--name-clash puzzle namesake)))
                     (push clash problems)))
                  (puzzle (when namesake
                            (setq puzzles (delq namesake puzzles)))
                          (push (puthash name puzzle by-name) puzzles))
                  (t (setq problems (append (reverse (plist-get contents :problems))
                                            problems))))))))
    (setq asm-blox--last-catalog (cons (asm-blox--folder-settings) by-name))
    (list :puzzles (nreverse puzzles) :problems (nreverse problems))))

(defun asm-blox--yields-p (namesake puzzle)
  "Return non-nil if NAMESAKE is built in, and gives its name up to PUZZLE."
  (and (seq-intersection (list (plist-get namesake :name) (plist-get namesake :chapter))
                         asm-blox--later-puzzles)
       (file-in-directory-p (plist-get namesake :file) (asm-blox--package-file "puzzles"))
       (not (file-equal-p (plist-get puzzle :file) (plist-get namesake :file)))))

(defun asm-blox--name-clash (puzzle namesake)
  "Return a problem if NAMESAKE, which has PUZZLE's name, is from another file."
  (unless (file-equal-p (plist-get puzzle :file) (plist-get namesake :file))
    `(:file ,(plist-get puzzle :file) :key "name"
            ,@(asm-blox--native place-of-name (plist-get puzzle :handle))
            :message ,(format "%s is already the name of %s"
                              (plist-get puzzle :name) (plist-get namesake :file)))))

(defun asm-blox--find-puzzle (name)
  "Return the puzzle called NAME, in any letter case, or nil."
  (asm-blox--check name #'stringp "the name of a puzzle")
  (let ((known (and (equal (car asm-blox--last-catalog) (asm-blox--folder-settings))
                    (gethash (upcase name) (cdr asm-blox--last-catalog)))))
    ;; Scripts ask for one puzzle again and again: look at its file alone.
    (if (and known
             (eq known (plist-get (asm-blox--puzzle-file-contents (plist-get known :file))
                                  :puzzle)))
        known
      (asm-blox--catalog)
      (gethash (upcase name) (cdr asm-blox--last-catalog)))))

(defun asm-blox--problem-of-puzzle (name problems)
  "Return the first of PROBLEMS whose file seems meant to be the puzzle NAME.
Such a file may not be JSON, so its text is only searched."
  (let ((regexp (concat "name[^[:alnum:]]+" (regexp-quote name) "[^[:alnum:] -]"))
        (case-fold-search t))
    (seq-find (lambda (problem)
                (string-match-p regexp (or (ignore-error (asm-blox-error file-error)
                                             (asm-blox--read-puzzle-text (plist-get problem :file)))
                                           "")))
              problems)))

(defun asm-blox--signal-no-puzzle (name)
  "Signal that there is no puzzle called NAME, with the likeliest cause."
  (let ((catalog (asm-blox--catalog)))
    (if-let* ((problem (asm-blox--problem-of-puzzle name (plist-get catalog :problems))))
        (asm-blox--signal 'asm-blox-puzzle-error "The puzzle \"%s\" cannot be read: %s"
                          name (asm-blox--problem-text problem))
      (let ((names (mapcar (lambda (each) (plist-get each :name)) (plist-get catalog :puzzles))))
        (asm-blox--signal 'asm-blox-puzzle-error "There is no puzzle called \"%s\"%s"
                          name (asm-blox--native suggest name (vconcat names)))))))

(defun asm-blox--puzzle (name)
  "Return the puzzle called NAME, or signal `asm-blox-puzzle-error'.
It is the plist of `asm-blox-puzzle-info', with the module's :handle.
It is shared, and must not be changed."
  (or (asm-blox--find-puzzle name)
      (asm-blox--signal-no-puzzle name)))

(provide 'asm-blox-api-catalog)
;;; asm-blox-api-catalog.el ends here
