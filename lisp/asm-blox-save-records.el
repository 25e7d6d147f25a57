;;; asm-blox-save-records.el --- The player's records, and their frontiers  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A record is a winning board that no earlier one had beaten:
;;
;;   (:puzzle "Identity" :rules FINGERPRINT :score SCORE :reliability SAMPLE
;;    :beaten t :name "pipes" :cells CELLS)
;;
;; Those that are not :beaten make up the puzzle's frontier.  None is ever
;; dropped, since a beaten record counts again if the better one proves
;; unreliable, or if the puzzle's rules change.  A record whose :rules are not
;; the puzzle's is waiting to be judged; one without a :score no longer passes.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-core)
(require 'asm-blox-save-file)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-store)

(defvar asm-blox--unsaved-records (make-hash-table :test #'equal)
  "Records that are newer than their file, or that it could not take.
A key is (FILE . PUZZLE-KEY), and its value is (PUZZLE . RECORDS).")

(defun asm-blox--group-by (key items)
  "Return a table of ITEMS, in lists by their value under the function KEY."
  (let ((table (make-hash-table :test #'equal)))
    (dolist (item items)
      (push item (gethash (funcall key item) table)))
    (maphash (lambda (key group) (puthash key (nreverse group) table)) table)
    table))

(defun asm-blox--of-puzzle (puzzle table)
  "Return what TABLE, whose keys are names in lower case, has for PUZZLE."
  (gethash (downcase (plist-get puzzle :name)) table))

(defun asm-blox--record-with-code (cells records)
  "Return the first of RECORDS that has the code of CELLS, or nil."
  (seq-find (lambda (record) (asm-blox--same-code-p cells (plist-get record :cells))) records))

;;;; Reading

(defun asm-blox--records-file ()
  "Return the name of the file of records."
  (expand-file-name "records.json" asm-blox-save-directory-name))

(defun asm-blox--record-p (value)
  "Return non-nil if VALUE, parsed from JSON, has the shape of a record."
  (cl-flet ((counts-p (plist keys)
                      (or (not plist)
                          (cl-every (lambda (key) (natnump (plist-get plist key))) keys))))
    (let ((sample (plist-get value :reliability)))
      (and (asm-blox--stored-board-p value)
           (stringp (plist-get value :rules))
           (string-or-null-p (plist-get value :name))
           (counts-p (plist-get value :score) asm-blox--measures)
           (counts-p sample '(:cases :failed))
           (or (asm-blox--reliable-p value) (counts-p sample '(:seed)))))))

(defun asm-blox--read-records ()
  "Return the records in their file, as `asm-blox--read-store' does."
  (asm-blox--read-store (asm-blox--records-file) #'asm-blox--record-p))

(defun asm-blox--store-problems ()
  "Return (FILE . TEXT) for each file of scores that cannot be used."
  (cl-loop for (file . read) in `((,(asm-blox--records-file) . asm-blox--read-records)
                                  (,(asm-blox--progress-file) . asm-blox--read-progress))
           append (condition-case failure
                      (ignore (funcall read))
                    (asm-blox-file-error (list (cons file (asm-blox--error-text failure)))))))

(defun asm-blox--unsaved-keys ()
  "Return the keys of `asm-blox--unsaved-records' for this save folder."
  (let ((file (asm-blox--records-file)))
    (seq-filter (lambda (key) (equal (car key) file)) (hash-table-keys asm-blox--unsaved-records))))

(defun asm-blox--record-table ()
  "Return all of the player's records, in a table for `asm-blox--of-puzzle'.
A board that only the progress file has comes without :rules, and with
just the one score that the file gives.  A damaged file counts as empty."
  (let ((table (asm-blox--group-by #'asm-blox--puzzle-key
                                   (ignore-error asm-blox-file-error (asm-blox--read-records)))))
    (dolist (key (asm-blox--unsaved-keys))
      (puthash (cdr key) (cdr (gethash key asm-blox--unsaved-records)) table))
    (dolist (old (ignore-error asm-blox-file-error (asm-blox--read-progress)) table)
      (let* ((key (asm-blox--puzzle-key old))
             (cells (plist-get old :cells))
             (records (gethash key table)))
        (unless (plist-get (asm-blox--record-with-code cells records) :rules)
          (puthash key `(,@records
                         (:puzzle ,(plist-get old :puzzle) :cells ,cells
                                  :score (,(intern (concat ":" (plist-get old :measure)))
                                          ,(plist-get old :score))))
                   table))))))

(defun asm-blox--records (puzzle)
  "Return the player's records for PUZZLE."
  (asm-blox--of-puzzle puzzle (asm-blox--record-table)))

;;;; Frontiers

(defun asm-blox--judged-p (record puzzle)
  "Return non-nil if RECORD was judged by the present rules of PUZZLE."
  (equal (plist-get record :rules) (plist-get puzzle :fingerprint)))

(defun asm-blox--lapsed-p (record puzzle)
  "Return non-nil if RECORD is known not to pass PUZZLE any more."
  (and (asm-blox--judged-p record puzzle) (not (plist-get record :score))))

(defun asm-blox--frontier (puzzle records)
  "Return those of RECORDS that are on the frontier of PUZZLE, by rising ticks."
  (sort (seq-filter (lambda (record)
                      (and (asm-blox--judged-p record puzzle) (plist-get record :score)
                           (not (plist-get record :beaten))))
                    records)
        #'asm-blox--faster-p))

(defun asm-blox--figure (record measure)
  "Return the score of RECORD, which may be nil, by MEASURE."
  (plist-get (plist-get record :score) measure))

(defun asm-blox--faster-p (a b)
  "Return non-nil if the record A has fewer ticks than B; other scores break ties."
  (when-let* ((measure (seq-find (lambda (measure)
                                   (/= (asm-blox--figure a measure) (asm-blox--figure b measure)))
                                 asm-blox--measures)))
    (< (asm-blox--figure a measure) (asm-blox--figure b measure))))

(defun asm-blox--leader (measure frontier)
  "Return the best record of FRONTIER by MEASURE; a reliable one if there is any."
  (let (leader)
    (dolist (record (or (seq-filter #'asm-blox--reliable-p frontier) frontier) leader)
      (unless (and leader (<= (asm-blox--figure leader measure) (asm-blox--figure record measure)))
        (setq leader record)))))

(defun asm-blox--leading-score (frontier)
  "Return the best figure of FRONTIER by each measure, as a score, or nil."
  (when frontier
    (cl-loop for measure in asm-blox--measures
             append (list measure (asm-blox--figure (asm-blox--leader measure frontier) measure)))))

(defun asm-blox--best-score (name)
  "Return the player's best figure by each measure for the puzzle NAME, or nil."
  (let ((puzzle (asm-blox--puzzle name)))
    (asm-blox--leading-score (asm-blox--frontier puzzle (asm-blox--records puzzle)))))

(defun asm-blox--rank-records (puzzle records)
  "Return RECORDS as the present rules of PUZZLE judge and rank them."
  (let* ((ranking (asm-blox--rank-puzzle
                   puzzle (mapcar (lambda (record)
                                    (if (asm-blox--judged-p record puzzle)
                                        record
                                      (list :cells (plist-get record :cells))))
                                  records)))
         (frontier (plist-get ranking :frontier)))
    (cl-loop for record in records
             for result across (plist-get ranking :results)
             for index from 0
             for name = (plist-get record :name)
             collect `(:puzzle ,(plist-get puzzle :name) :rules ,(plist-get puzzle :fingerprint)
                               ,@(and name (list :name name))
                               ,@(when (plist-get result :score)
                                   `(,@result
                                     ,@(unless (seq-contains-p frontier index) '(:beaten t))))
                               :cells ,(plist-get record :cells)))))

;;;; Changing

(defun asm-blox--distinct-records (records)
  "Return RECORDS, without those whose code an earlier one has."
  (cl-remove-duplicates records :from-end t :test #'asm-blox--same-code-p
                        :key (lambda (record) (plist-get record :cells))))

(defun asm-blox--update-records (puzzle &optional news)
  "Judge what is left to judge of the records of PUZZLE, and return them all.
NEWS is a board, with as much of a record as is known.  It adds to what
is known of the record with its code, or else becomes a record if it
reaches the frontier.  `asm-blox--save-records' writes the outcome."
  (let* ((old (asm-blox--records puzzle))
         (known (and news (asm-blox--record-with-code (plist-get news :cells) old)))
         (new (asm-blox--rank-records
               puzzle (asm-blox--distinct-records
                       ;; Of a key that a plist has twice, the first counts.
                       (cond (known (cl-substitute (append news known) known old))
                             (news (append old (list news)))
                             (t old))))))
    (when (and news (not known) (not (asm-blox--frontier puzzle (last new))))
      (setq new (butlast new)))
    (unless (equal old new)
      (puthash (cons (asm-blox--records-file) (asm-blox--puzzle-key (car new))) (cons puzzle new)
               asm-blox--unsaved-records))
    new))

(defun asm-blox--merge-records (stored changes)
  "Return the records STORED, merged with the newer ones of some puzzles.
CHANGES is a list of (PUZZLE . RECORDS).  Another Emacs may have stored
records since they were made."
  (let ((table (asm-blox--group-by #'asm-blox--puzzle-key stored)))
    (pcase-dolist (`(,puzzle . ,records) changes)
      (puthash (asm-blox--puzzle-key (car records))
               (asm-blox--rank-records
                puzzle (asm-blox--distinct-records
                        (append records (asm-blox--of-puzzle puzzle table))))
               table))
    (apply #'append (asm-blox--table-values table))))

(defun asm-blox--progress-records (puzzle records)
  "Return the leaders among the RECORDS of PUZZLE, as the progress file has them."
  (when-let* ((frontier (asm-blox--frontier puzzle records)))
    (mapcar (lambda (measure)
              (let ((leader (asm-blox--leader measure frontier)))
                (list :puzzle (plist-get puzzle :name) :measure (asm-blox--measure-name measure)
                      :score (asm-blox--figure leader measure) :cells (plist-get leader :cells))))
            asm-blox--measures)))

(defmacro asm-blox--troubles (what &rest body)
  "Run BODY to save WHAT.  Return nil, or a list of the reason why it failed."
  (declare (indent 1) (debug t))
  `(condition-case failure
       (progn ,@body nil)
     (error (list (format "%s not saved: %s" ,what (asm-blox--error-text failure))))))

(defun asm-blox--save-records ()
  "Write the records that have changed, and return a list of what went wrong."
  (when-let* ((keys (asm-blox--unsaved-keys))
              (changes (mapcar (lambda (key) (gethash key asm-blox--unsaved-records)) keys)))
    (or (asm-blox--troubles "Scores"
          (asm-blox--update-store (asm-blox--records-file) #'asm-blox--record-p
                                  (lambda (stored) (asm-blox--merge-records stored changes)))
          (dolist (key keys)
            (remhash key asm-blox--unsaved-records)))
        ;; Only now is it safe to replace boards there.
        (asm-blox--troubles "Scores for older releases"
          (asm-blox--save-progress
           (cl-loop for (puzzle . records) in changes
                    append (asm-blox--progress-records puzzle records)))))))

(provide 'asm-blox-save-records)
;;; asm-blox-save-records.el ends here
