;;; asm-blox-score-verdict.el --- Judge a board, and record its win  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The standard cases decide a win.  Further ones then tell whether the board
;; is reliable, which decides what it may displace among the records.

;;; Code:

(require 'subr-x)
(require 'asm-blox-api-judge)
(require 'asm-blox-api-language)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-records)
(require 'asm-blox-score-rivals)

;;;; Judging

(defun asm-blox--require-goal (puzzle)
  "Tell the player if PUZZLE has no goal, by signalling a `user-error'."
  (unless (plist-get puzzle :goal)
    (user-error "%s has no goal, so there is nothing to verify" (asm-blox--puzzle-title puzzle))))

(defun asm-blox--verify-with-progress (puzzle cells cases)
  "Return the report on CELLS for PUZZLE, with a sample of at least CASES.
Show progress if that is slow."
  (let* ((reporter nil)
         (report (asm-blox-verify
                  (plist-get puzzle :name) cells :spread t :reliability cases
                  :progress (lambda (done)
                              (when (< done cases)
                                (unless reporter
                                  (setq reporter (make-progress-reporter
                                                  (format "Verifying %d cases..." cases) 0 cases)))
                                (progress-reporter-update reporter done))))))
    (when reporter
      (progress-reporter-done reporter))
    report))

(defun asm-blox--judge (puzzle cells &optional cases)
  "Return the report of the standard verification of CELLS on PUZZLE.
A pass has its :reliability, for which at least CASES are run in all."
  (let* ((standard (asm-blox--limit "default-cases"))
         (report (asm-blox--verify-with-progress puzzle cells (max (or cases 0) standard)))
         (known (asm-blox--record-with-code cells (asm-blox--records puzzle))))
    (cond ((not (and (plist-get report :score) (asm-blox--reliable-p report))) report)
          ;; A longer search has found a failure before, and it is still there.
          ((and (not (asm-blox--reliable-p known)) (asm-blox--judged-p known puzzle))
           (let* ((sample (plist-get known :reliability))
                  (again (asm-blox-verify (plist-get puzzle :name) cells
                                          :cases 1 :seed (plist-get sample :seed))))
             `(:reliability ,sample :rare-failure ,(plist-get again :failure) ,@report)))
          (t (plist-put report :cases (max (or cases 0) standard))))))

;;;; Words

(defun asm-blox--failure-headline (failure)
  "Return a sentence about FAILURE.
It leaves out the waits of a deadlock, which the run view lays out."
  (let ((waits (length (plist-get failure :waits))))
    (if (> waits 1)
        (format "Deadlock: %d cells wait, and none can go on." waits)
      (asm-blox--sentence (plist-get failure :message)))))

(defun asm-blox--unreliability-text (report)
  "Return a sentence on the further cases that the board of REPORT fails, or nil."
  (unless (asm-blox--reliable-p report)
    (let* ((sample (plist-get report :reliability))
           (failed (plist-get sample :failed))
           (cases (plist-get sample :cases)))
      (format "Unreliable: it fails %d of %d further cases (1 in %d), first seed %d."
              failed cases (round cases failed) (plist-get sample :seed)))))

(defun asm-blox--solved-summary (report)
  "Return the standard cases and the scores of REPORT, a pass, in words."
  (format "Solved!  All %d cases passed: %s." (plist-get report :cases)
          (asm-blox--score-text (plist-get report :score))))

(defun asm-blox--report-summary (report)
  "Return REPORT in a few sentences."
  (if (plist-get report :score)
      (string-join (delq nil (list (asm-blox--solved-summary report)
                                   (asm-blox--unreliability-text report)))
                   "  ")
    (let ((failure (plist-get report :failure)))
      (concat (if (plist-get failure :seed)
                  (format "Not solved: seed %d fails at tick %d.  "
                          (plist-get failure :seed) (plist-get failure :tick))
                "Not solved.  ")
              (asm-blox--failure-headline failure)))))

;;;; Recording

(defun asm-blox--record-win (puzzle cells report file)
  "Record that CELLS, the board in FILE, solve PUZZLE with REPORT.
FILE may be nil.  Return (:before FRONTIER :troubles TEXTS): the puzzle's
earlier frontier, and why any file could not be written."
  (when file
    ;; An old win is scored first, since the new copy replaces it.
    (asm-blox--score-win-copy (asm-blox--win-file file) (asm-blox--record-table)))
  (let* ((before (asm-blox--frontier puzzle (asm-blox--update-records puzzle)))
         (name (asm-blox--board-name file))
         (records (asm-blox--update-records
                   puzzle (append (and name (list :name name))
                                  (list :cells (asm-blox--saved-cells cells)
                                        :rules (plist-get puzzle :fingerprint)
                                        :score (plist-get report :score)
                                        :reliability (plist-get report :reliability)))))
         (troubles
          (append (asm-blox--save-records)
                  (when file
                    (asm-blox--troubles "Copy of the win"
                      (asm-blox--write-file-atomically
                       (asm-blox--win-file file)
                       (asm-blox--board-text (plist-get puzzle :name) cells))))
                  (when asm-blox-share-directory
                    (asm-blox--troubles "Shared boards"
                      (asm-blox--share-frontier puzzle records asm-blox-share-directory))))))
    (run-hooks 'asm-blox--saves-change-hook)
    (list :before before :troubles troubles)))

(provide 'asm-blox-score-verdict)
;;; asm-blox-score-verdict.el ends here
