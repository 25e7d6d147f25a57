;;; asm-blox-save-progress.el --- The player's records, and their file  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A record is the best board of a puzzle by one measure:
;;
;;   (:puzzle "Identity" :measure "ticks" :score 90 :cells CELLS)
;;
;; The file is the only place where records live.  It is read whenever they
;; are needed, so that any number of Emacs processes agree.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-draw-grid)
(require 'asm-blox-save-file)

(defconst asm-blox--progress-version 1
  "The version of the progress file that this release reads and writes.")

(defconst asm-blox--measures '(:ticks :cells :instructions)
  "The keys of a score.")

(defconst asm-blox--progress-patience 3
  "Seconds after which a lock on the progress file counts as abandoned.")

;;;; Records

(defun asm-blox--measure-name (measure)
  "Return the name of MEASURE, one of `asm-blox--measures'."
  (substring (symbol-name measure) 1))

(defun asm-blox--score-records (name score cells)
  "Return a record for each measure of SCORE, reached by CELLS on puzzle NAME."
  (mapcar (lambda (measure)
            (list :puzzle name :measure (asm-blox--measure-name measure)
                  :score (plist-get score measure) :cells cells))
          asm-blox--measures))

(defun asm-blox--puzzle-records (name records)
  "Return those of RECORDS that are for the puzzle NAME."
  (cl-loop for record in records
           for other = (plist-get record :puzzle)
           when (and (= (length name) (length other)) (asm-blox--same-name-p name other))
           collect record))

(defun asm-blox--record-for (measure records)
  "Return the one of RECORDS, all of one puzzle, that is for MEASURE."
  (let ((name (asm-blox--measure-name measure)))
    (seq-find (lambda (record) (equal (plist-get record :measure) name)) records)))

(defun asm-blox--merge-records (records challengers)
  "Return RECORDS with those of CHALLENGERS that are new or strictly better."
  (dolist (challenger challengers records)
    (let ((holder (seq-find (lambda (record)
                              (equal (plist-get record :measure)
                                     (plist-get challenger :measure)))
                            (asm-blox--puzzle-records (plist-get challenger :puzzle) records))))
      (when (or (not holder) (< (plist-get challenger :score) (plist-get holder :score)))
        (setq records (append (remq holder records) (list challenger)))))))

;;;; Reading

(defun asm-blox--progress-file ()
  "Return the name of the progress file."
  (expand-file-name "progress.json" asm-blox-save-directory-name))

(defun asm-blox--record-p (value)
  "Return non-nil if VALUE, parsed from JSON, has the shape of a record."
  (and (consp value)
       (stringp (plist-get value :puzzle))
       (stringp (plist-get value :measure))
       (natnump (plist-get value :score))
       (let ((cells (plist-get value :cells)))
         (and (vectorp cells) (= (length cells) asm-blox--cell-count)
              (cl-every #'stringp cells)))))

(defun asm-blox--parse-progress (text)
  "Return the list of records in TEXT, or signal why it has none."
  (let* ((progress (json-parse-string text :object-type 'plist))
         (version (and (consp progress) (plist-get progress :version))))
    (cond ((not (and (integerp version) (> version 0)))
           (error "It has no version"))
          ((> version asm-blox--progress-version)
           (error "It has version %d, from a newer asm-blox" version))
          ((not (vectorp (plist-get progress :records)))
           (error "It has no list of records")))
    (cl-loop for record across (plist-get progress :records)
             for number from 1
             unless (asm-blox--record-p record)
             do (error "Record %d is damaged" number)
             collect record)))

(defvar asm-blox--last-progress nil
  "The text of the progress file when it was last parsed, and its records.")

(defun asm-blox--progress-in (file)
  "Return the records in FILE, which are shared and must not be changed."
  (let ((text (with-temp-buffer
                (let ((coding-system-for-read 'utf-8-with-signature))
                  (insert-file-contents file))
                (buffer-string))))
    (unless (equal text (car asm-blox--last-progress))
      (setq asm-blox--last-progress (cons text (asm-blox--parse-progress text))))
    (cdr asm-blox--last-progress)))

(defun asm-blox--read-progress ()
  "Return the player's records.
Signal `asm-blox-file-error' if the file is damaged or from a newer release."
  (let ((file (asm-blox--progress-file)))
    (when (file-exists-p file)
      (condition-case failure
          (asm-blox--progress-in file)
        (error
         (asm-blox--signal 'asm-blox-file-error
                           "The progress file %s cannot be used, and is kept as it is.  %s."
                           (abbreviate-file-name file)
                           (asm-blox--progress-damage failure)))))))

(defun asm-blox--progress-damage (failure)
  "Return in words what is wrong with the progress file, given the error FAILURE."
  (if (memq 'json-error (get (car failure) 'error-conditions))
      (format "It is damaged%s"
              (if-let* ((line (seq-find #'integerp (cdr failure))))
                  (format " at line %d" line)
                ""))
    (error-message-string failure)))

;;;; Writing

(defun asm-blox--progress-text (records)
  "Return the text of a progress file with RECORDS, one to a line."
  (with-temp-buffer
    (insert (format "{\"version\":%d,\"records\":[" asm-blox--progress-version))
    (dolist (record records)
      (insert (if (eq record (car records)) "\n" ",\n"))
      (json-insert record))
    (insert "\n]}\n")
    (buffer-string)))

(defun asm-blox--take-lock (lock)
  "Create the folder LOCK, after waiting for any other process to remove it."
  (condition-case failure
      (let ((deadline (+ (float-time) asm-blox--progress-patience)))
        (make-directory (file-name-directory lock) t)
        (while (condition-case nil
                   (progn (make-directory lock) nil)
                 (file-already-exists (< (float-time) deadline)))
          (sleep-for 0.01)))
    (file-error (asm-blox--signal 'asm-blox-file-error "%s" (error-message-string failure)))))

(defun asm-blox--save-records (challengers)
  "Merge the records CHALLENGERS into the progress file."
  (let* ((file (asm-blox--progress-file))
         (lock (concat file ".lock")))
    (asm-blox--take-lock lock)
    (unwind-protect
        (let ((text (asm-blox--progress-text
                     (asm-blox--merge-records (asm-blox--read-progress) challengers))))
          ;; Emacs 28 writes some strings that it refuses to read.
          (asm-blox--parse-progress text)
          (asm-blox--write-file-atomically file text))
      (delete-directory lock t))))

(provide 'asm-blox-save-progress)
;;; asm-blox-save-progress.el ends here
