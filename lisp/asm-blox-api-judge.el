;;; asm-blox-api-judge.el --- Verify and score boards  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The public face of the judge.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defun asm-blox-verify (name cells &rest options)
  "Judge CELLS as a solution of the puzzle NAME, and return a report.
OPTIONS are these keywords, each followed by its value.

:cases        how many cases to run (100)
:seed         the seed of the first (1); the others count upward
:max-ticks    the tick limit of each (100,000)
:jobs         how many cores to use (all)
:progress     a function, called now and then with the cases done
:spread       non-nil adds [(:ticks 90 :cases 100) ...] to a passed report
:keep-going   non-nil runs every case, and adds :failed, how many fail
:reliability  t: after a pass, try the 10,000 seeds after the standard
              ones, or as many as 0.15 s allows.  A number: also try
              every seed up to that, however long it takes

The report has :puzzle, :status and :cases, the number that passed.  A
pass adds :total-ticks and (:score (:ticks N :cells N :instructions N)).
Anything else adds a :failure.  That is the :error of `asm-blox-state'
with the :seed and :tick of the lowest seed that fails; or, for the
status `compile-error', the first error.  Any warnings and errors of
the compiler are in :diagnostics.

The further seeds do not change the :status.  They add (:reliability
\(:cases N :failed N :seed S)); if any fails, S is the lowest such seed,
and :rare-failure describes its failure as :failure would."
  (asm-blox--native verify (asm-blox--puzzle-handle name) cells options))

(defun asm-blox--reliable-p (board)
  "Return non-nil unless the :reliability of BOARD, or of a report, has a failure."
  (zerop (or (plist-get (plist-get board :reliability) :failed) 0)))

(defun asm-blox--rank-puzzle (puzzle boards &rest options)
  "Judge BOARDS, a sequence of plists with :cells, as solutions of PUZZLE.
The :score and :reliability that a board has already are believed.
OPTIONS are :jobs and :progress.  Return (:results RESULTS :frontier
INDICES).  Each board's result is (:message WHY) if it fails, and
otherwise has its :score, and its :reliability if that was needed."
  (asm-blox--native rank (plist-get puzzle :handle) (vconcat boards) options))

(defun asm-blox--frontier-entry (index boards results)
  "Return the entry of `asm-blox-rank' for INDEX in the vector BOARDS.
RESULTS is the vector of what the judge found of each."
  (let ((result (aref results index)))
    `(:file ,(plist-get (aref boards index) :file)
            :reliable ,(asm-blox--reliable-p result) ,@result
            :ties ,(vconcat
                    (cl-loop for board across boards
                             for other across results
                             when (and (not (eq other result)) (asm-blox--reliable-p other)
                                       (equal (plist-get other :score) (plist-get result :score)))
                             collect (plist-get board :file))))))

(cl-defun asm-blox-rank (boards &key jobs progress)
  "Judge BOARDS, and return the frontier of each puzzle that they solve.
BOARDS is a sequence of (:file FILE :puzzle NAME :cells CELLS); FILE only
tells them apart.  JOBS is how many cores to use.  PROGRESS is called now
and then with the number of boards done.  The result has two vectors.

:frontiers  (:puzzle NAME :frontier ENTRIES), in playing order
:failures   (:file FILE :puzzle NAME :message WHY)

ENTRIES has, by rising ticks, the boards that no other beats on all three
scores; an unreliable board never displaces a reliable one.  Each is
\(:file FILE :reliable BOOLEAN :score SCORE :reliability SAMPLE :ties FILES).
SAMPLE is as in `asm-blox-verify'.  Of boards with the same score, the
first reliable one is the entry.  The rest are its ties, and have not
been tried beyond the standard cases."
  (let ((groups (make-hash-table :test #'eq))
        (done 0)
        frontiers failures)
    (cl-flet ((fail (board why)
                    (push (list :file (plist-get board :file) :puzzle (plist-get board :puzzle)
                                :message why)
                          failures)))
      (seq-doseq (board boards)
        (condition-case failure
            (push board (gethash (asm-blox--puzzle (plist-get board :puzzle)) groups))
          (asm-blox-puzzle-error (fail board (asm-blox--error-text failure)))))
      (dolist (puzzle (plist-get (asm-blox--catalog) :puzzles))
        (when-let* ((group (gethash puzzle groups))
                    (group (vconcat (reverse group)))
                    (ranking (asm-blox--rank-puzzle
                              puzzle group :jobs jobs
                              :progress (and progress
                                             (lambda (count) (funcall progress (+ done count))))))
                    (results (plist-get ranking :results)))
          (cl-loop for board across group
                   for result across results
                   unless (plist-get result :score) do (fail board (plist-get result :message)))
          (when-let* ((entries (mapcar (lambda (index) (asm-blox--frontier-entry index group results))
                                       (plist-get ranking :frontier))))
            (push (list :puzzle (plist-get puzzle :name) :frontier (vconcat entries)) frontiers))
          (cl-incf done (length group))
          (when progress
            (funcall progress done)))))
    (list :frontiers (vconcat (nreverse frontiers)) :failures (vconcat (nreverse failures)))))

(defun asm-blox-puzzle-bounds (name)
  "Return a score that no solution of the puzzle NAME can beat by any measure.
The proofs are simple ones, so a bound may be far from what is possible."
  (asm-blox--native bounds (asm-blox--puzzle-handle name)))

(defun asm-blox--score-text (score)
  "Return SCORE, the :score of a report, in words."
  (format "%s, %s, %s"
          (asm-blox--count (plist-get score :ticks) "tick")
          (asm-blox--count (plist-get score :cells) "cell")
          (asm-blox--count (plist-get score :instructions) "instruction")))

(provide 'asm-blox-api-judge)
;;; asm-blox-api-judge.el ends here
