;;; asm-blox-run-mode.el --- The keys of the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; `asm-blox-execution-mode' is the debugger: it steps a board through one
;; case, forward and back.

;;; Code:

(require 'easymenu)
(require 'asm-blox-board-assist)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-case)
(require 'asm-blox-run-data)
(require 'asm-blox-run-grid)
(require 'asm-blox-run-layout)
(require 'asm-blox-run-search)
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
    (setq asm-blox--pace (or (and (>= index 0) (nth index asm-blox--paces))
                                  asm-blox--pace)))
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
         (index (seq-position cells (get-text-property (point) 'asm-blox-cell))))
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

;;;; The mode

(defvar asm-blox-execution-mode-map
  (asm-blox--view-keymap special-mode-map
                         '(("n" . asm-blox-execution-step)
                           ("p" . asm-blox-execution-step-back)
                           ("N" . asm-blox-execution-multi-step)
                           ("r" . asm-blox-execution-run)
                           ("o" . asm-blox-execution-next-output)
                           ("t" . asm-blox-execution-goto-tick)
                           ("g" . asm-blox-execution-restart)
                           ("s" . asm-blox-execution-set-seed)
                           ("S" . asm-blox-execution-shrink)
                           ("I" . asm-blox-execution-edit-input)
                           ("w" . asm-blox-execution-origin)
                           ("W" . asm-blox-execution-last-send)
                           ("O" . asm-blox-execution-goto-output)
                           ("RET" . asm-blox-execution-goto-value)
                           ("/" . asm-blox-execution-search-forward)
                           ("\\" . asm-blox-execution-search-backward)
                           ("R" . asm-blox-execution-run-back)
                           ("u" . asm-blox-execution-jump-back)
                           ("SPC" . asm-blox-execution-toggle-play)
                           ("=" . asm-blox-execution-faster)
                           ("+" . asm-blox-execution-faster)
                           ("-" . asm-blox-execution-slower)
                           ("TAB" . asm-blox-execution-next-cell)
                           ("<backtab>" . asm-blox-execution-prev-cell)
                           ("C-c C-b" . asm-blox-execution-toggle-breakpoint)
                           ("b" . asm-blox-execution-toggle-breakpoint)
                           ("f" . asm-blox-execution-toggle-profile)
                           ("i" . asm-blox-execution-toggle-values)
                           ("v" . asm-blox-execution-verify)
                           ("d" . asm-blox-execution-debug-failure)
                           ("x" . asm-blox-execution-next-puzzle)
                           ("L" . asm-blox-score-list-puzzles)
                           ("P" . asm-blox-play)
                           ("A" . asm-blox-watch)
                           ("e" . asm-blox-execution-edit)
                           ("q" . asm-blox-execution-quit)))
  "Keymap of `asm-blox-execution-mode'.")

(easy-menu-define asm-blox--execution-menu asm-blox-execution-mode-map
  "Menu of the run view."
  '("Run"
    ["Step" asm-blox-execution-step]
    ["Step Back" asm-blox-execution-step-back]
    ["Several Steps" asm-blox-execution-multi-step]
    ["Run" asm-blox-execution-run]
    ["Run to Next Output" asm-blox-execution-next-output]
    ["Go to Tick..." asm-blox-execution-goto-tick]
    ["Restart" asm-blox-execution-restart]
    "--"
    ["Where Is This Value From?" asm-blox-execution-origin]
    ["Who Sent This Value?" asm-blox-execution-last-send]
    ["Run to a Value of an Output..." asm-blox-execution-goto-output]
    ["Run to a Value on a Link..." asm-blox-execution-search-forward]
    ["Run Back to a Value on a Link..." asm-blox-execution-search-backward]
    ["Run Back to a Breakpoint" asm-blox-execution-run-back]
    ["Undo the Jump" asm-blox-execution-jump-back]
    "--"
    ["Pick a Seed..." asm-blox-execution-set-seed]
    ["Simplest Failing Case" asm-blox-execution-shrink]
    ["Edit an Input..." asm-blox-execution-edit-input]
    "--"
    ["Animate" asm-blox-execution-toggle-play :style toggle :selected asm-blox--step-timer]
    ["Faster" asm-blox-execution-faster]
    ["Slower" asm-blox-execution-slower]
    "--"
    ["Toggle Breakpoint" asm-blox-execution-toggle-breakpoint]
    ["Profile" asm-blox-execution-toggle-profile :style toggle :selected asm-blox--show-profile]
    ["All Values" asm-blox-execution-toggle-values
     :style toggle :selected asm-blox--show-all-values]
    "--"
    ["Verify" asm-blox-execution-verify]
    ["Next Puzzle" asm-blox-execution-next-puzzle]
    ["Go to the Code" asm-blox-execution-edit]
    ["Quit" asm-blox-execution-quit]))

(defun asm-blox--execution-hints ()
  "Return the main keys of the run view as buttons, for its header line."
  (mapconcat (pcase-lambda (`(,label . ,command))
               (asm-blox--button (substitute-command-keys (format "\\[%s] %s" command label))
                                 #'call-interactively command
                                 'face nil 'keymap button-map 'help-echo "mouse-1: do this"))
             '(("step" . asm-blox-execution-step)
               ("back" . asm-blox-execution-step-back)
               ("run" . asm-blox-execution-run)
               ("animate" . asm-blox-execution-toggle-play)
               ("break" . asm-blox-execution-toggle-breakpoint)
               ("profile" . asm-blox-execution-toggle-profile)
               ("edit" . asm-blox-execution-edit)
               ("quit" . asm-blox-execution-quit)
               ("help" . describe-mode))
             "  "))

(define-derived-mode asm-blox-execution-mode special-mode "Run"
  "Major mode for stepping an asm-blox board through a case, forward and back.
Under its code, each cell shows its stack, with the top at the right,
and what it is doing.  The values beside the arrows are on their way.

\\{asm-blox-execution-mode-map}"
  :interactive nil
  (asm-blox--set-up-machine-view #'asm-blox-execution-restart #'asm-blox--release-run)
  (add-hook 'pre-redisplay-functions #'asm-blox--fit-run-view nil t)
  (setq header-line-format (asm-blox--execution-hints)
        mode-line-process '(:eval (asm-blox--run-mode-line))))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-execution)
(provide 'asm-blox-run-mode)
;;; asm-blox-run-mode.el ends here
