;;; asm-blox-run-status.el --- Say how a run stands, and why it failed  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The top of the run view.  The module decides what happened; this file lays
;; out the evidence.

;;; Code:

(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)
(require 'asm-blox-score-win)

(defun asm-blox--status-text (status)
  "Return the symbol STATUS in words and in its face."
  (pcase status
    ('running "running")
    ('suspended "waiting for a key")
    ('passed (propertize "passed" 'face 'asm-blox-success))
    (_ (propertize (string-replace "-" " " (symbol-name status)) 'face 'asm-blox-failure))))

(defun asm-blox--status-panel (run)
  "Return the panel that names the puzzle, case, tick and status of RUN."
  (let ((title (propertize (asm-blox--puzzle-title (asm-blox--run-puzzle run))
                           'face 'asm-blox-heading))
        (case (if (asm-blox--run-seed run)
                  (format "seed %d" (asm-blox--run-seed run))
                "live play")))
    (asm-blox--text-panel (lambda (state) (cons (plist-get state :tick) (plist-get state :status)))
                          (pcase-lambda (`(,tick . ,status))
                            (list (format "%s · %s · tick %d · %s" title case tick
                                          (asm-blox--status-text status)))))))

;;;; Who waits for whom

(defun asm-blox--awaited-cell (state cell)
  "Return the cell that CELL waits for in STATE, or nil if it waits for none."
  (when-let* ((direction (plist-get (asm-blox--cell-state state cell) :direction)))
    (pcase-let ((`(,row . ,column) (asm-blox--place-toward cell direction)))
      (and (asm-blox--inside-p row column) (asm-blox--cell-number row column)))))

(defun asm-blox--awaited-text (run state cell)
  "Return in words what CELL of RUN waits for in STATE."
  (pcase-let* ((own (asm-blox--cell-state state cell))
               (`(,row . ,column) (asm-blox--place-toward cell (plist-get own :direction)))
               (other (asm-blox--awaited-cell state cell))
               (input (asm-blox--port-at (plist-get (asm-blox--run-case run) :inputs) row column)))
    (cond (other (format "cell %d%s" other
                         (pcase (plist-get (asm-blox--cell-state state other) :kind)
                           ('code "")
                           ('idle " (idle)")
                           (kind (format " (a %s)" kind)))))
          ((and input (eq (plist-get own :activity) 'reading))
           (format "input %s (used up)" (plist-get input :name)))
          (t "the edge (no port)"))))

(defun asm-blox--wait-chains (state waits)
  "Return the cells WAITS of STATE as chains, in which each waits for the next.
A chain starts, if it can, at a cell that none waits for."
  (let* ((awaited (mapcar (lambda (cell) (asm-blox--awaited-cell state cell)) waits))
         (left (append (seq-difference waits awaited) (seq-intersection waits awaited))))
    (cl-loop while left
             collect (cl-loop for cell = (car left) then (asm-blox--awaited-cell state cell)
                              while (memq cell left)
                              collect cell
                              do (setq left (delq cell left))))))

(defun asm-blox--deadlock-lines (run state)
  "Return a line for each cell of RUN that waits in STATE, chain by chain."
  (cl-loop for chain in (asm-blox--wait-chains
                         state (append (plist-get (plist-get state :error) :waits) nil))
           append (cl-loop for cell in chain
                           for own = (asm-blox--cell-state state cell)
                           collect (format (if (eq (plist-get own :activity) 'reading)
                                               "%s cell %-2d waits to read  %-5s from %s"
                                             "%s cell %-2d waits to send  %-5s to   %s")
                                           (if (eq cell (car chain)) "  " " ↳")
                                           cell (plist-get own :direction)
                                           (asm-blox--awaited-text run state cell)))))

;;;; Explanations

(defun asm-blox--culprit-lines (run label)
  "Return a line, after LABEL, with the instruction to blame in RUN, if any."
  (pcase-let ((`(,cell . ,instruction) (asm-blox--run-culprit run)))
    (when instruction
      (let ((start (plist-get (asm-blox--run-instruction run cell instruction) :start)))
        (list (format "   %s cell %d, line %d: %s" label cell
                      (1+ (cl-count ?\n (aref (asm-blox--run-cells run) cell) :end start))
                      (truncate-string-to-width (asm-blox--instruction-text run cell instruction)
                                                48 nil nil "…")))))))

(defun asm-blox--evidence-lines (run state)
  "Return the facts behind the failure of RUN in STATE."
  (pcase (plist-get state :status)
    ('runtime-error (asm-blox--culprit-lines run "in"))
    ('wrong-output (asm-blox--culprit-lines run "sent by"))
    ('deadlock (asm-blox--deadlock-lines run state))))

(defun asm-blox--failure-lines (run state)
  "Return the explanation of the failure of RUN in STATE."
  `(,@(asm-blox--paragraph (asm-blox--failure-headline (plist-get state :error))
                           'asm-blox-failure)
    ,@(asm-blox--evidence-lines run state)
    ,(asm-blox--offers '(("e" "go to the code" asm-blox-execution-edit)
                         ("p" "step back" asm-blox-execution-step-back)
                         ("g" "restart" asm-blox-execution-restart)))))

(defun asm-blox--verdict-lines (report)
  "Return what to say of a case that passed, given the REPORT on all cases."
  (cond ((not report)
         (list (asm-blox--offers '(("v" "verify all cases" asm-blox-execution-verify)))))
        ((plist-get report :score)
         `(,@(asm-blox--paragraph (asm-blox--report-summary report) 'asm-blox-success)
           ,(asm-blox--offers '(("x" "next puzzle" asm-blox-execution-next-puzzle)
                                ("v" "scores" asm-blox-execution-verify)
                                ("e" "back to the code" asm-blox-execution-edit)))))
        (t
         `(,@(asm-blox--paragraph (asm-blox--report-summary report) 'asm-blox-failure)
           ,(asm-blox--offers '(("d" "debug that case" asm-blox-execution-debug-failure)))))))

(defun asm-blox--outcome-panel (run)
  "Return the panel that explains how RUN ended.  Until then it is empty."
  (asm-blox--text-panel (lambda (state)
                          (cond ((plist-get state :error) state)
                                ((eq (plist-get state :status) 'passed)
                                 (list :report (asm-blox--run-report run)))))
                        (lambda (ending)
                          (cond ((plist-get ending :error) (asm-blox--failure-lines run ending))
                                (ending (asm-blox--verdict-lines (plist-get ending :report)))))))

(provide 'asm-blox-run-status)
;;; asm-blox-run-status.el ends here
