;;; asm-blox-run-commands.el --- The commands of the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Moving in time, animating, looking and leaving.  The commands that choose a
;; case, and those that look for a value, have files of their own.

;;; Code:

(require 'asm-blox-board-assist)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-run-data)
(require 'asm-blox-run-grid)
(require 'asm-blox-run-layout)
(require 'asm-blox-run-view)
(require 'asm-blox-score-verdict)
(require 'asm-blox-score-view)
(require 'asm-blox-score-win)

(defcustom asm-blox-multi-step-ct 10
  "How many ticks `asm-blox-execution-multi-step' runs."
  :type 'integer
  :group 'asm-blox)

(defconst asm-blox--paces '(1 2 5 10 20 40 100 200 500 1000 5000)
  "The ticks a second at which a run can be animated.")

(defun asm-blox--repeat-count (count)
  "Return COUNT, the optional argument of a command, as an integer."
  (asm-blox--check (or count 1) #'integerp "a count"))

;;;; Moving in time

(defun asm-blox-execution-step (&optional count)
  "Run COUNT ticks, by default one; or go back, if COUNT is negative."
  (interactive "p" asm-blox-execution-mode)
  (asm-blox--go-to (max 0 (+ (asm-blox--current-tick) (asm-blox--repeat-count count)))))

(define-obsolete-function-alias 'asm-blox-execution-next-command #'asm-blox-execution-step "1.0")

(defun asm-blox-execution-step-back (&optional count)
  "Go back COUNT ticks, by default one."
  (interactive "p" asm-blox-execution-mode)
  (asm-blox-execution-step (- (asm-blox--repeat-count count))))

(defun asm-blox-execution-multi-step (&optional count)
  "Run `asm-blox-multi-step-ct' ticks, COUNT times."
  (interactive "p" asm-blox-execution-mode)
  (asm-blox-execution-step
   (* (asm-blox--repeat-count count)
      (asm-blox--check asm-blox-multi-step-ct #'integerp "a number in asm-blox-multi-step-ct"))))

(defun asm-blox-execution-run ()
  "Run until the case ends, a cell reaches a breakpoint, or time is up."
  (interactive nil asm-blox-execution-mode)
  (when (eq 'running (asm-blox--run-on))
    (asm-blox--announce-breakpoints)))

(defun asm-blox-execution-next-output ()
  "Run until the next output, be it a value, a pixel or an edit of the text."
  (interactive nil asm-blox-execution-mode)
  (when (eq 'running (asm-blox--run-on :until 'output))
    (asm-blox--announce-breakpoints)))

(defun asm-blox-execution-goto-tick (tick)
  "Go to TICK, forward or back.  Interactively, that is the prefix, or asked for."
  (interactive (list (asm-blox--read-count "Go to tick: ")) asm-blox-execution-mode)
  (asm-blox--go-to (asm-blox--check tick #'natnump "a tick, from 0 up")))

(defun asm-blox-execution-restart ()
  "Go back to tick 0."
  (interactive nil asm-blox-execution-mode)
  (asm-blox-execution-goto-tick 0))

;;;; Animating

(defun asm-blox-execution-toggle-play ()
  "Step on a timer, until the case ends or a breakpoint is reached; or pause."
  (interactive nil asm-blox-execution-mode)
  (cond (asm-blox--step-timer (asm-blox--pause))
        ((eq (plist-get (asm-blox--run-state (asm-blox--current-run)) :status) 'running)
         (asm-blox--require-time-left)
         (asm-blox--schedule-step))
        (t (message "%s" (substitute-command-keys
                          "This run is over; \\[asm-blox-execution-restart] restarts it")))))

(defun asm-blox--change-pace (notches)
  "Move the pace of the current run view by NOTCHES along `asm-blox--paces'."
  (asm-blox--current-run)
  (let ((index (+ (seq-position asm-blox--paces asm-blox--pace) notches)))
    (setq asm-blox--pace (or (and (>= index 0) (nth index asm-blox--paces)) asm-blox--pace)))
  (when asm-blox--step-timer
    (asm-blox--schedule-step))
  (message "Pace: %s a second" (asm-blox--count asm-blox--pace "tick")))

(defun asm-blox-execution-faster ()
  "Animate faster."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--change-pace 1))

(defun asm-blox-execution-slower ()
  "Animate more slowly."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--change-pace -1))

;;;; Looking

(defun asm-blox-execution-toggle-profile ()
  "Show or hide the profile: timelines, busy shares, and heat on the code."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--current-run)
  (setq asm-blox--show-profile (not asm-blox--show-profile))
  (asm-blox--lay-out-run))

(defun asm-blox-execution-toggle-values ()
  "Show all values of each port, stack and heap, or only those at hand."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--current-run)
  (setq asm-blox--show-all-values (not asm-blox--show-all-values))
  (asm-blox--lay-out-run))

(defun asm-blox-execution-next-cell (&optional count)
  "Move to the current instruction of the next cell in use, COUNT times.
From outside the cells, move first to the instruction that failed."
  (interactive "p" asm-blox-execution-mode)
  (let* ((run (asm-blox--current-run))
         (count (asm-blox--repeat-count count))
         (cells (or (asm-blox--cells-in-use run) (user-error "This board is empty")))
         (index (seq-position cells (asm-blox--run-cell-at-point))))
    (asm-blox--reveal-cell
     (or (and (not index) (car (asm-blox--run-culprit run)))
         (nth (mod (+ (or index (if (< count 0) 0 -1)) count) (length cells)) cells))
     'go)))

(defun asm-blox-execution-prev-cell (&optional count)
  "Move to the current instruction of the previous cell in use, COUNT times."
  (interactive "p" asm-blox-execution-mode)
  (asm-blox-execution-next-cell (- (asm-blox--repeat-count count))))

(defun asm-blox--board-has-cell-p (run cell)
  "Return non-nil if the board of RUN is open, and has RUN's code in CELL."
  (when-let* (((buffer-live-p (asm-blox--run-board run)))
              (cells (buffer-local-value 'asm-blox--cells (asm-blox--run-board run))))
    (equal (aref (asm-blox--run-cells run) cell) (aref cells cell))))

(defun asm-blox--run-instruction-at-point (run)
  "Return the (CELL . INSTRUCTION) of RUN that point is on, or nil."
  (when-let* ((place (asm-blox--code-at-point))
              (instruction (asm-blox--instruction-at
                            (aref (asm-blox--run-analyses run) (car place)) (cdr place))))
    (cons (car place) instruction)))

(defun asm-blox-execution-toggle-breakpoint ()
  "Set or clear a breakpoint on the instruction at point.
The board gets it too, unless that cell has been edited since."
  (interactive nil asm-blox-execution-mode)
  (let* ((run (asm-blox--current-run))
         (breakpoint (or (asm-blox--run-instruction-at-point run)
                         (user-error "%s" (substitute-command-keys "\
No instruction is here; \\[asm-blox-execution-next-cell] moves to the code"))))
         (on (not (member breakpoint (asm-blox--run-breakpoints run)))))
    (if on
        (push breakpoint (asm-blox--run-breakpoints run))
      (cl-callf2 remove breakpoint (asm-blox--run-breakpoints run)))
    (asm-blox--arm-breakpoints run)
    (asm-blox--show-run-breakpoints run)
    (when (asm-blox--board-has-cell-p run (car breakpoint))
      (with-current-buffer (asm-blox--run-board run)
        (asm-blox--set-breakpoint (car breakpoint) (cdr breakpoint) on)))
    (message "Breakpoint %s %s in cell %d" (if on "set on" "cleared from")
             (asm-blox--instruction-name run (car breakpoint) (cdr breakpoint)) (car breakpoint))))

;;;; Leaving

(defun asm-blox--run-board-buffer (run)
  "Return the buffer of the board of RUN, visiting its file again if need be."
  (cond ((buffer-live-p (asm-blox--run-board run)) (asm-blox--run-board run))
        ((and (asm-blox--run-file run) (file-exists-p (asm-blox--run-file run)))
         (setf (asm-blox--run-board run) (find-file-noselect (asm-blox--run-file run))))
        (t (user-error "The board of this run is gone"))))

(defun asm-blox-execution-edit ()
  "Return to the board: to the instruction that failed, or else the code at point."
  (interactive nil asm-blox-execution-mode)
  (pcase-let* ((run (asm-blox--current-run))
               (board (asm-blox--run-board-buffer run))
               (`(,cell . ,offset)
                (pcase (asm-blox--run-culprit run)
                  (`(,cell . ,instruction)
                   (cons cell (asm-blox--instruction-offset run cell instruction)))
                  (_ (asm-blox--code-at-point)))))
    (asm-blox--pause)
    (asm-blox--close-score-view)
    (pop-to-buffer board '((display-buffer-reuse-window display-buffer-same-window)))
    (when (and cell asm-blox--cells)
      (asm-blox--goto-cell cell (min offset (length (aref asm-blox--cells cell)))))))

(defun asm-blox-execution-quit ()
  "End this run, and kill its buffer."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--current-run)
  (asm-blox--close-score-view)
  (quit-window t))

(defun asm-blox-execution-verify ()
  "Verify the code of this run on the standard cases, and show the outcome."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--require-goal (asm-blox--run-puzzle (asm-blox--current-run)))
  (asm-blox--pause)
  (asm-blox--verify-run))

(defun asm-blox-execution-next-puzzle ()
  "Go on to the next puzzle that is not solved yet."
  (interactive nil asm-blox-execution-mode)
  (let ((name (asm-blox--run-name (asm-blox--current-run))))
    (asm-blox--pause)
    (asm-blox--open-next-puzzle name)))

(provide 'asm-blox-run-commands)
;;; asm-blox-run-commands.el ends here
