;;; asm-blox-save-progress.el --- The progress file, which older releases read  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Release 1.0 keeps the best board of a puzzle by each measure, in
;; progress.json:
;;
;;   (:puzzle "Identity" :measure "ticks" :score 90 :cells CELLS)
;;
;; That file stays as that release expects it, and is kept up to date, so that
;; a player can go back and forth.  asm-blox-save-records.el has the rest.

;;; Code:

(require 'cl-lib)
(require 'asm-blox-core)
(require 'asm-blox-save-file)
(require 'asm-blox-save-store)

(defconst asm-blox--measures '(:ticks :cells :instructions)
  "The keys of a score.")

(defun asm-blox--measure-name (measure)
  "Return the name of MEASURE, one of `asm-blox--measures'."
  (substring (symbol-name measure) 1))

(defun asm-blox--table-values (table)
  "Return the values of TABLE in the order of their entry, in any Emacs."
  (cl-loop for value being the hash-values of table collect value))

(defun asm-blox--puzzle-key (thing)
  "Return the :puzzle of the plist THING in the form that tables have as a key."
  (downcase (plist-get thing :puzzle)))

(defun asm-blox--progress-file ()
  "Return the name of the progress file."
  (expand-file-name "progress.json" asm-blox-save-directory-name))

(defun asm-blox--stored-board-p (value)
  "Return non-nil if VALUE, parsed from JSON, has a puzzle and cells."
  (and (stringp (plist-get value :puzzle)) (asm-blox--cells-p (plist-get value :cells))))

(defun asm-blox--progress-record-p (value)
  "Return non-nil if VALUE, parsed from JSON, may stand in the progress file."
  (and (asm-blox--stored-board-p value)
       (stringp (plist-get value :measure))
       (natnump (plist-get value :score))))

(defun asm-blox--read-progress ()
  "Return the records of the progress file, as `asm-blox--read-store' does."
  (asm-blox--read-store (asm-blox--progress-file) #'asm-blox--progress-record-p))

(defun asm-blox--merge-progress (records challengers)
  "Return RECORDS, with each of CHALLENGERS that is new or at least as good."
  (let ((best (make-hash-table :test #'equal)))
    (dolist (record (append records challengers))
      (let* ((key (cons (asm-blox--puzzle-key record) (plist-get record :measure)))
             (holder (gethash key best)))
        (unless (and holder
                     (if (= (plist-get holder :score) (plist-get record :score))
                         (equal (plist-get holder :cells) (plist-get record :cells))
                       (< (plist-get holder :score) (plist-get record :score))))
          (puthash key record best))))
    (asm-blox--table-values best)))

(defun asm-blox--save-progress (challengers)
  "Merge the records CHALLENGERS into the progress file."
  (asm-blox--update-store (asm-blox--progress-file) #'asm-blox--progress-record-p
                          (lambda (records) (asm-blox--merge-progress records challengers))))

(provide 'asm-blox-save-progress)
;;; asm-blox-save-progress.el ends here
