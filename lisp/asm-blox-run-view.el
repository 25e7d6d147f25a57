;;; asm-blox-run-view.el --- Keep a buffer in step with a machine  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Every command of the run view moves its machine through `asm-blox--drive',
;; which takes one snapshot, redraws, and starts the verification when the
;; case has passed.  The timer that animates a run does the same.

;;; Code:

(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-run-data)
(require 'asm-blox-run-layout)
(require 'asm-blox-run-memory)
(require 'asm-blox-run-status)
(require 'asm-blox-score-verdict)
(require 'asm-blox-score-win)

(defvar-local asm-blox--step-timer nil
  "The timer of the next step, while this run view animates.")

(defvar-local asm-blox--pace 5
  "The ticks a second at which this run view animates.")

(defconst asm-blox--redraw-rate 20
  "The most redraws a second while a run view animates.")

(defun asm-blox--read-count (prompt)
  "Return the numeric prefix argument, or else read a number with PROMPT."
  (if (integerp current-prefix-arg) current-prefix-arg (read-number prompt)))

;;;; Drawing

(defun asm-blox--take-snapshot (run)
  "Bring the state of RUN up to date with its machine."
  (let* ((state (asm-blox-state (asm-blox--run-machine run)))
         (failure (plist-get state :error)))
    (setf (asm-blox--run-state run) state
          (asm-blox--run-profile run) nil
          (asm-blox--run-culprit run) (when-let* ((cell (plist-get failure :cell)))
                                        (cons cell (plist-get failure :instruction))))))

(defun asm-blox--redraw-run ()
  "Show the machine of the current run as it is now, and the cell of a failure."
  (asm-blox--take-snapshot asm-blox--run)
  (asm-blox--update-run-view)
  (when-let* ((culprit (asm-blox--run-culprit asm-blox--run)))
    (asm-blox--reveal-cell (car culprit)))
  (force-mode-line-update))

(defun asm-blox--run-mode-line ()
  "Return the tick and the status of the current run, for the mode line."
  (when-let* ((state (and asm-blox--run (asm-blox--run-state asm-blox--run))))
    (format " tick %d %s" (plist-get state :tick)
            (cond (asm-blox--step-timer (format "animating %d/s" asm-blox--pace))
                  ((eq (plist-get state :status) 'running) "paused")
                  (t (asm-blox--status-text (plist-get state :status)))))))

;;;; Moving

(defun asm-blox--verify-run ()
  "Verify the code of the current run, and show the outcome."
  (let* ((run asm-blox--run)
         (puzzle (asm-blox--run-puzzle run))
         (cells (asm-blox--run-cells run))
         (buffer (current-buffer))
         (report (asm-blox--judge puzzle cells)))
    (setf (asm-blox--run-report run) report)
    (asm-blox--remember-verdict (asm-blox--run-board run) puzzle cells report)
    (asm-blox--redraw-run)
    (if (plist-get report :score)
        (asm-blox--win puzzle cells report (asm-blox--run-file run)
                       (lambda ()
                         (pop-to-buffer (if (buffer-live-p buffer)
                                            buffer
                                          (user-error "That run is gone")))
                         (asm-blox--load-failure)))
      (message "%s" (asm-blox--report-summary report)))))

(defun asm-blox--announce-ending ()
  "If the current run has ended, say how.  After its first pass, verify it."
  (let* ((run asm-blox--run)
         (state (asm-blox--run-state run)))
    (when-let* ((failure (plist-get state :error)))
      (message "%s" (asm-blox--failure-headline failure)))
    (when (eq (plist-get state :status) 'passed)
      (asm-blox--forget-case run)
      (cond ((eq (asm-blox--run-variant run) 'own) (message "Your own input passes"))
            ((asm-blox--run-report run)
             (message "%s" (asm-blox--report-summary (asm-blox--run-report run))))
            ((plist-get (asm-blox--run-puzzle run) :goal) (asm-blox--verify-run))))))

(defun asm-blox--drive (function &rest arguments)
  "Pause, call FUNCTION with the current machine and ARGUMENTS, and redraw.
Return what FUNCTION does."
  (let ((machine (asm-blox--run-machine (asm-blox--current-run))))
    (asm-blox--pause)
    (prog1 (unwind-protect
               (apply function machine arguments)
             ;; A quit leaves the machine part of the way there.
             (asm-blox--redraw-run))
      (asm-blox--announce-ending))))

(defun asm-blox--tick-limit ()
  "Return the tick at which the current run times out."
  (asm-blox--tick-limit-of (asm-blox--run-seed (asm-blox--current-run))))

(defun asm-blox--go-to (tick)
  "Take the current run to TICK.
The tick limit looks the same however it is reached, and steps go past it."
  (let ((limit (asm-blox--tick-limit)))
    (asm-blox--drive (lambda (machine)
                       (asm-blox-goto-tick machine tick)
                       (when (= tick limit)
                         (asm-blox-run machine :max-ticks limit))))))

(defun asm-blox--require-time-left ()
  "Signal a `user-error' if the current run has stepped past its tick limit."
  (when (> (asm-blox--current-tick) (asm-blox--tick-limit))
    (user-error "This run is past the limit of %d ticks; only steps go further"
                (asm-blox--tick-limit))))

(defun asm-blox--run-on (&rest options)
  "Call `asm-blox-run' with OPTIONS in the current run, and return its status."
  (asm-blox--require-time-left)
  (apply #'asm-blox--drive #'asm-blox-run :max-ticks (asm-blox--tick-limit) options))

(cl-defun asm-blox--load-case (case &key seed variant tick machine)
  "Put the current run on CASE, and go to TICK unless that is nil.
SEED and VARIANT are as for `asm-blox--make-run'.  MACHINE is one that is
ready for CASE, or nil."
  (let* ((run (asm-blox--current-run))
         (machine (or machine (asm-blox-machine (asm-blox--run-cells run) case))))
    (asm-blox--release-run)
    (setf (asm-blox--run-machine run) machine
          (asm-blox--run-case run) case
          (asm-blox--run-seed run) seed
          (asm-blox--run-variant run) variant
          (asm-blox--run-jumps run) nil)
    (asm-blox--remember-case run)
    (asm-blox--arm-breakpoints run)
    (asm-blox--take-snapshot run)
    (asm-blox--lay-out-run)
    (when tick
      (asm-blox--go-to tick))))

(defun asm-blox--load-seed (seed &optional tick)
  "Put the current run on the case of SEED, and go to TICK."
  (asm-blox--load-case (asm-blox-puzzle-case (asm-blox--run-name (asm-blox--current-run)) seed)
                       :seed seed :tick tick))

(defun asm-blox--load-failure ()
  "Put the current run on the case that failed its verification, at that tick."
  (let ((failure (or (asm-blox--report-failure (asm-blox--run-report (asm-blox--current-run)))
                     (user-error "No case has failed a verification"))))
    (asm-blox--load-seed (plist-get failure :seed) (plist-get failure :tick))))

(defun asm-blox--release-run ()
  "Free the timer and the machine of the current run."
  (asm-blox--pause)
  (when-let* ((machine (and asm-blox--run (asm-blox--run-machine asm-blox--run))))
    (setf (asm-blox--run-machine asm-blox--run) nil)
    (asm-blox-release machine)))

;;;; Breakpoints

(defun asm-blox--arm-breakpoints (run)
  "Hand the breakpoints of RUN to its machine."
  (asm-blox-set-breakpoints (asm-blox--run-machine run)
                            (vconcat (mapcar (pcase-lambda (`(,cell . ,instruction))
                                               (list :cell cell :instruction instruction))
                                             (asm-blox--run-breakpoints run)))))

(defun asm-blox--reached-breakpoints (run)
  "Return the breakpoints of RUN at which a cell stands."
  (seq-filter (pcase-lambda (`(,cell . ,instruction))
                (eql instruction (plist-get (asm-blox--cell-state (asm-blox--run-state run) cell)
                                            :instruction)))
              (asm-blox--run-breakpoints run)))

(defun asm-blox--announce-breakpoints ()
  "Name the breakpoints at which the cells of the current run stand, if any.
Show the cell that has just arrived at one."
  (when-let* ((reached (asm-blox--reached-breakpoints asm-blox--run)))
    (when-let* ((arrival (asm-blox--find-event (asm-blox--run-machine asm-blox--run)
                                               :from (asm-blox--current-tick)
                                               :to (asm-blox--current-tick))))
      (asm-blox--reveal-cell (plist-get arrival :cell)))
    (message "Breakpoint: %s"
             (mapconcat (pcase-lambda (`(,cell . ,instruction))
                          (format "%s in cell %d"
                                  (asm-blox--instruction-name asm-blox--run cell instruction) cell))
                        reached ", "))))

;;;; Animating

(defun asm-blox--pause ()
  "Stop the timer of the current run view."
  (when asm-blox--step-timer
    (cancel-timer asm-blox--step-timer)
    (setq asm-blox--step-timer nil)
    (force-mode-line-update)))

(defun asm-blox--schedule-step ()
  "Set the timer for the next step of the current run view.
Each step sets the next, so that a slow redraw cannot pile them up."
  (asm-blox--pause)
  (setq asm-blox--step-timer
        (run-with-timer (/ 1.0 (min asm-blox--pace asm-blox--redraw-rate)) nil
                        #'asm-blox--timed-step (current-buffer)))
  (force-mode-line-update))

(defun asm-blox--timed-step (buffer)
  "Take the run in BUFFER one step on, and go on unless something stops it."
  (with-current-buffer buffer
    (let* ((ticks (ceiling asm-blox--pace asm-blox--redraw-rate))
           (goal (+ (asm-blox--current-tick) ticks))
           (waiting (asm-blox--reached-breakpoints asm-blox--run)))
      (when (eq 'running (with-local-quit (asm-blox--run-on :ticks ticks)))
        (if (or (< (asm-blox--current-tick) goal)
                (seq-difference (asm-blox--reached-breakpoints asm-blox--run) waiting))
            (asm-blox--announce-breakpoints)
          (asm-blox--schedule-step))))))

(provide 'asm-blox-run-view)
;;; asm-blox-run-view.el ends here
