;;; asm-blox-run-status.el --- Say how a run stands, and why it failed  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The top of the run view.  The module decides what happened; this file lays
;; out the evidence.

;;; Code:

(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)
(require 'asm-blox-run-memory)
(require 'asm-blox-score-verdict)

(defun asm-blox--status-text (status)
  "Return the symbol STATUS in words and in its face."
  (pcase status
    ('running "running")
    ('suspended "waiting for a key")
    ('passed (propertize "passed" 'face 'asm-blox-success))
    (_ (propertize (string-replace "-" " " (symbol-name status)) 'face 'asm-blox-failure))))

(defun asm-blox--case-title (run)
  "Return a few words that name the case of RUN."
  (pcase (asm-blox--run-variant run)
    ('own "own input")
    ('shrunk (format "seed %d, shrunk" (asm-blox--run-seed run)))
    (_ (if (asm-blox--run-seed run) (format "seed %d" (asm-blox--run-seed run)) "live play"))))

(defun asm-blox--case-remarks (run width)
  "Return lines of WIDTH with what is special about the case of RUN, if anything."
  (cond ((eq (asm-blox--run-variant run) 'own)
         (asm-blox--paragraph (concat "A run on your own input never wins.  "
                                      (plist-get (asm-blox--run-case run) :note))
                              'asm-blox-waiting width))
        ((plist-get (plist-get (asm-blox--run-case run) :frames) :live)
         (asm-blox--offer-lines '(("P" "resume the game from here" asm-blox-play)) width))))

(defun asm-blox--status-panel (run width)
  "Return the panel of WIDTH that names the puzzle, case, tick and status of RUN."
  (let* ((title (format "%s · %s" (propertize (asm-blox--puzzle-title (asm-blox--run-puzzle run))
                                              'face 'asm-blox-heading)
                        (asm-blox--case-title run)))
         (one-line (<= (+ (string-width title) (length " · tick 100000 · runtime error")) width))
         (remarks (asm-blox--case-remarks run width)))
    (asm-blox--panel (lambda (state) (cons (plist-get state :tick) (plist-get state :status)))
                     (pcase-lambda (`(,tick . ,status))
                       (let ((progress (format "tick %d · %s" tick (asm-blox--status-text status))))
                         (if one-line
                             (cons (concat title " · " progress) remarks)
                           (cl-list* title progress remarks)))))))

;;;; Explanations

(defun asm-blox--wait-line (wait first wide)
  "Return a line for WAIT, which is the FIRST of its chain or not.
If WIDE is non-nil, it is a row of a table."
  (format (pcase (list (plist-get wait :activity) wide)
            ('(reading t) "%s cell %-2d waits to read  %-5s from %s")
            ('(sending t) "%s cell %-2d waits to send  %-5s to   %s")
            ('(reading nil) "%s %d reads %s from %s")
            (_ "%s %d sends %s to %s"))
          (if first "  " " ↳") (plist-get wait :cell) (plist-get wait :direction)
          (plist-get wait :partner)))

(defun asm-blox--culprit-lines (run label width)
  "Return the instruction to blame in RUN, if any, after LABEL and cut to WIDTH."
  (pcase-let ((`(,cell . ,instruction) (asm-blox--run-culprit run)))
    (when instruction
      (list (truncate-string-to-width
             (format "   %s cell %d, line %d: %s" label cell
                     (asm-blox--instruction-line run cell instruction)
                     (asm-blox--instruction-text run cell instruction))
             width nil nil "…")))))

(defun asm-blox--evidence-lines (run state width)
  "Return lines of WIDTH with the facts behind the failure of RUN in STATE."
  (pcase (plist-get state :status)
    ('runtime-error (asm-blox--culprit-lines run "in" width))
    ('wrong-output (asm-blox--culprit-lines run "sent by" width))
    ('deadlock (cl-loop for chain across (plist-get state :chains)
                        nconc (cl-loop for wait across chain
                                       for first = t then nil
                                       collect (asm-blox--wait-line wait first (> width 70)))))))

(defun asm-blox--failure-lines (run state width)
  "Return lines of WIDTH that explain the failure of RUN in STATE."
  `(,@(asm-blox--paragraph (asm-blox--failure-headline (plist-get state :error))
                           'asm-blox-failure width)
    ,@(asm-blox--evidence-lines run state width)
    ,@(asm-blox--offer-lines
       `(,@(and (asm-blox--run-seed run) (not (asm-blox--run-variant run))
                '(("S" "simplify" asm-blox-execution-shrink)))
         ,@(and (eq (plist-get state :status) 'wrong-output)
                '(("w" "where from?" asm-blox-execution-origin)))
         ("e" "go to the code" asm-blox-execution-edit)
         ("p" "step back" asm-blox-execution-step-back)
         ("g" "restart" asm-blox-execution-restart))
       width)))

(defun asm-blox--verdict-lines (report width)
  "Return lines of WIDTH for a case that passed, given the REPORT on all cases."
  (append (and report
               (asm-blox--paragraph (asm-blox--report-summary report)
                                    (if (plist-get report :score)
                                        'asm-blox-success
                                      'asm-blox-failure)
                                    width))
          (asm-blox--offer-lines
           `(,@(cond ((not report) '(("v" "verify all cases" asm-blox-execution-verify)))
                     ((plist-get report :score)
                      '(("x" "next puzzle" asm-blox-execution-next-puzzle)
                        ("v" "scores" asm-blox-execution-verify)
                        ("e" "back to the code" asm-blox-execution-edit))))
             ,@(and (asm-blox--report-failure report)
                    '(("d" "debug that case" asm-blox-execution-debug-failure))))
           width)))

(defun asm-blox--outcome-panel (run width)
  "Return the panel of WIDTH that explains how RUN ended.  Until then it is empty."
  (asm-blox--panel (lambda (state)
                     (cond ((plist-get state :error) state)
                           ((eq (plist-get state :status) 'passed)
                            (list :report (and (not (eq (asm-blox--run-variant run) 'own))
                                               (asm-blox--run-report run))))))
                   (lambda (ending)
                     (cond ((plist-get ending :error) (asm-blox--failure-lines run ending width))
                           (ending (asm-blox--verdict-lines (plist-get ending :report) width))))))

(provide 'asm-blox-run-status)
;;; asm-blox-run-status.el ends here
