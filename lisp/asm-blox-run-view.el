;;; asm-blox-run-view.el --- Keep a buffer in step with a machine  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Every command of the run view moves its machine through `asm-blox--drive',
;; which takes one snapshot, redraws, and starts the verification when the
;; case has passed.  The timer that animates a run does the same.

;;; Code:

(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)
(require 'asm-blox-run-grid)
(require 'asm-blox-run-ports)
(require 'asm-blox-run-profile)
(require 'asm-blox-run-status)
(require 'asm-blox-score-win)

(defvar-local asm-blox--run nil
  "The run that this buffer shows.")

(defvar-local asm-blox--run-panels nil
  "The panels that fill this buffer, from the top.")

(defvar-local asm-blox--show-profile nil
  "Non-nil if this run view shows the profile.")

(defvar-local asm-blox--show-all-values nil
  "Non-nil if this run view shows all values of its ports and modules.")

(defvar-local asm-blox--step-timer nil
  "The timer of the next step, while this run view animates.")

(defvar-local asm-blox--pace 5
  "The ticks a second at which this run view animates.")

(defconst asm-blox--redraw-rate 20
  "The most redraws a second while a run view animates.")

(defun asm-blox--current-run ()
  "Return the run of the current buffer."
  (or asm-blox--run
      (asm-blox--signal 'asm-blox-error "This buffer is not a run of asm-blox")))

(defun asm-blox--current-tick ()
  "Return the tick on show in the current run."
  (plist-get (asm-blox--run-state (asm-blox--current-run)) :tick))

;;;; Drawing

(defun asm-blox--make-panels (run)
  "Return the panels of RUN, for the settings of the current buffer."
  (let ((ports (asm-blox--port-panels run asm-blox--show-all-values))
        (grid (asm-blox--grid-panel run)))
    `(,(asm-blox--status-panel run)
      ,(asm-blox--outcome-panel run)
      ;; The timeline takes the place of the ports, to be seen with the heat.
      ,@(if asm-blox--show-profile
            `(,(asm-blox--profile-panel run #'asm-blox--timeline-lines)
              ,grid
              ,(asm-blox--profile-panel run #'asm-blox--count-lines)
              ,@ports)
          `(,@ports ,grid)))))

(defun asm-blox--find-culprit (machine state)
  "Return the (CELL . INSTRUCTION) to blame for STATE of MACHINE, or nil.
INSTRUCTION is nil in a module."
  (let* ((failure (plist-get state :error))
         (cell (plist-get failure :cell)))
    (when cell
      (when (eq (plist-get state :status) 'wrong-output)
        ;; The sender has moved on.  A tick ago it stood at its `send'.
        (asm-blox-step-back machine)
        (setq state (asm-blox-state machine))
        (asm-blox-step machine))
      (cons cell (or (plist-get failure :instruction)
                     (plist-get (asm-blox--cell-state state cell) :instruction))))))

(defun asm-blox--redraw-run ()
  "Show the machine of the current run as it is now."
  (let* ((run asm-blox--run)
         (machine (asm-blox--run-machine run))
         (state (asm-blox-state machine)))
    (setf (asm-blox--run-state run) state
          (asm-blox--run-culprit run) (asm-blox--find-culprit machine state)
          (asm-blox--run-profile run) (and asm-blox--show-profile
                                           (asm-blox-profile machine asm-blox--timeline-width)))
    (asm-blox--update-panels asm-blox--run-panels state)
    (force-mode-line-update)))

(defun asm-blox--lay-out-run ()
  "Draw the current run anew, after a change of its case or of a setting."
  (let ((place (get-text-property (point) 'asm-blox-code)))
    (asm-blox--keep-scrolling
     (lambda ()
       (with-silent-modifications
         (delete-all-overlays)
         (erase-buffer))
       (setq asm-blox--run-panels (asm-blox--make-panels asm-blox--run))
       (asm-blox--redraw-run)
       (asm-blox--show-run-breakpoints asm-blox--run)
       (goto-char (or (and place (asm-blox--code-position (car place) (cdr place)))
                      (point-min)))))))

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
         (report (asm-blox--judge (asm-blox--run-puzzle run) (asm-blox--run-cells run))))
    (setf (asm-blox--run-report run) report)
    (asm-blox--redraw-run)
    (if (plist-get report :score)
        (asm-blox--win (asm-blox--run-puzzle run) (asm-blox--run-cells run) report
                       (asm-blox--run-file run))
      (message "%s" (asm-blox--report-summary report)))))

(defun asm-blox--announce-ending ()
  "If the current run has ended, say how.  After its first pass, verify it."
  (let* ((run asm-blox--run)
         (state (asm-blox--run-state run))
         (failure (plist-get state :error)))
    (cond (failure (message "%s" (asm-blox--failure-headline failure)))
          ((not (eq (plist-get state :status) 'passed)))
          ((asm-blox--run-report run)
           (message "%s" (asm-blox--report-summary (asm-blox--run-report run))))
          ((plist-get (asm-blox--run-puzzle run) :goal) (asm-blox--verify-run)))))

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

(defun asm-blox--load-machine (machine case seed tick)
  "Give the current run MACHINE, which is on CASE, that of SEED.
Go to TICK, unless that is nil."
  (let ((run asm-blox--run))
    (asm-blox--release-run)
    (setf (asm-blox--run-machine run) machine
          (asm-blox--run-case run) case
          (asm-blox--run-seed run) seed)
    (asm-blox--arm-breakpoints run)
    (asm-blox--lay-out-run)
    (when tick
      (asm-blox--go-to tick))))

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
  "Name the breakpoints at which the cells of the current run stand, if any."
  (when-let* ((reached (asm-blox--reached-breakpoints asm-blox--run)))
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
