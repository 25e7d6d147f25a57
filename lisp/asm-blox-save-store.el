;;; asm-blox-save-store.el --- Files of records that nothing can spoil  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A store is a JSON file, {"version":1,"records":[...]}, with a record to a
;; line.  It is read whenever its records are needed, and replaced whole under
;; a lock, so that any number of Emacs processes agree.  A store that cannot
;; be read is never written.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-core)
(require 'asm-blox-save-file)

(defconst asm-blox--store-version 1
  "The version of the stores that this release reads and writes.")

(defconst asm-blox--lock-patience 3
  "Seconds after which the lock on a store counts as abandoned.")

(defvar asm-blox--parsed-stores (make-hash-table :test #'equal)
  "For each store's file, its text when it was last parsed, and its records.")

;;;; Reading

(defun asm-blox--parse-store (text valid-p)
  "Return the records in TEXT, which must all satisfy VALID-P, or signal why not."
  (let* ((store (json-parse-string text :object-type 'plist))
         (version (and (consp store) (plist-get store :version))))
    (cond ((not (and (integerp version) (> version 0)))
           (error "It has no version"))
          ((> version asm-blox--store-version)
           (error "It has version %d, from a newer asm-blox" version))
          ((not (vectorp (plist-get store :records)))
           (error "It has no list of records")))
    (cl-loop for record across (plist-get store :records)
             for number from 1
             unless (and (consp record) (funcall valid-p record))
             do (error "Record %d is damaged" number)
             collect record)))

(defun asm-blox--store-damage (failure)
  "Return in words what is wrong with a store, given the error FAILURE."
  (if (memq 'json-error (get (car failure) 'error-conditions))
      (format "It is damaged%s"
              (if-let* ((line (seq-find #'integerp (cdr failure))))
                  (format " at line %d" line)
                ""))
    (error-message-string failure)))

(defun asm-blox--read-store (file valid-p)
  "Return the records in the store FILE, which are shared and must not be changed.
Signal `asm-blox-file-error' if FILE is damaged or from a newer release,
or if a record does not satisfy VALID-P."
  (when (file-exists-p file)
    (condition-case failure
        (let ((text (with-temp-buffer
                      (let ((coding-system-for-read 'utf-8-with-signature))
                        (insert-file-contents file))
                      (buffer-string)))
              (known (gethash file asm-blox--parsed-stores)))
          (cdr (if (equal text (car known))
                   known
                 (puthash file (cons text (asm-blox--parse-store text valid-p))
                          asm-blox--parsed-stores))))
      (error
       (asm-blox--signal 'asm-blox-file-error
                         "The file %s cannot be used, and is kept as it is.  %s."
                         (abbreviate-file-name file) (asm-blox--store-damage failure))))))

;;;; Writing

(defun asm-blox--store-text (records)
  "Return the text of a store with RECORDS."
  (with-temp-buffer
    (insert (format "{\"version\":%d,\"records\":[" asm-blox--store-version))
    (dolist (record records)
      (insert (if (eq record (car records)) "\n" ",\n"))
      (json-insert record))
    (insert "\n]}\n")
    (buffer-string)))

(defun asm-blox--take-lock (lock)
  "Create the folder LOCK, after waiting for any other process to remove it."
  (condition-case failure
      (let ((deadline (+ (float-time) asm-blox--lock-patience)))
        (make-directory (file-name-directory lock) t)
        (while (condition-case nil
                   (progn (make-directory lock) nil)
                 (file-already-exists (< (float-time) deadline)))
          (sleep-for 0.01)))
    (file-error (asm-blox--signal 'asm-blox-file-error "%s" (error-message-string failure)))))

(defun asm-blox--update-store (file valid-p function)
  "Replace the records of the store FILE with the result of FUNCTION on them.
VALID-P is as for `asm-blox--read-store'.  If anything fails, signal an
error, and leave FILE as it was."
  (let ((lock (concat file ".lock")))
    (asm-blox--take-lock lock)
    (unwind-protect
        (let* ((old (asm-blox--read-store file valid-p))
               (new (funcall function old)))
          (unless (equal old new)
            (let* ((text (asm-blox--store-text new))
                   ;; Emacs 28 writes some strings that it refuses to read.
                   (records (asm-blox--parse-store text valid-p)))
              (asm-blox--write-file-atomically file text)
              (puthash file (cons text records) asm-blox--parsed-stores))))
      (delete-directory lock t))))

(provide 'asm-blox-save-store)
;;; asm-blox-save-store.el ends here
