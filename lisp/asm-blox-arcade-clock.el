;;; asm-blox-arcade-clock.el --- Show an animation at a steady pace  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The animation of a buffer, and the timer that takes it through its
;; countdown and its frames to its end.

;;; Code:

(require 'asm-blox-api-machine)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-arcade-best)
(require 'asm-blox-arcade-view)
(require 'asm-blox-core)
(require 'asm-blox-run-launch)

(defcustom asm-blox-play-countdown t
  "Non-nil means that a game in real time counts down from 3 before it starts."
  :type 'boolean
  :group 'asm-blox)

(defconst asm-blox--frame-time 0.05
  "The seconds from one frame of an animation to the next.")

(defconst asm-blox--turn-time 0.6
  "The seconds from one frame to the next in the replay of a turn-based game.")

(defconst asm-blox--frame-rest 0.005
  "The fewest seconds between two frames, in which Emacs reads keys and redisplays.")

(defconst asm-blox--longest-delay 0.15
  "The most seconds that an animation makes up for, as after a garbage collection.")

(defvar-local asm-blox--shown-animation nil
  "The animation in this buffer.")

(defvar-local asm-blox--animation-timer nil
  "The timer of the next frame, unless the animation is paused, waits or is over.")

(defvar-local asm-blox--debugged-animation nil
  "In a run view, the animation that it was opened from, or nil.")

(defun asm-blox--draw-animation ()
  "Fill the current buffer with the latest picture of its animation."
  (when-let* ((animation asm-blox--shown-animation)
              (window (get-buffer-window nil t)))
    (with-silent-modifications
      (erase-buffer)
      (asm-blox--insert-animation animation window
                                  (not (or asm-blox--animation-timer
                                           (asm-blox--animation-over animation)
                                           (asm-blox--animation-waits-p animation)))))
    (goto-char (point-min))))

(defun asm-blox--stop-clock ()
  "Cancel the next frame of the current buffer."
  (when asm-blox--animation-timer
    (cancel-timer asm-blox--animation-timer)
    (setq asm-blox--animation-timer nil)))

(defun asm-blox--set-clock (last)
  "Set the timer for the frame after the one that was due at the time LAST.
Counting from then keeps the pace steady.  A repeating timer would too,
but it makes up for a long delay with a burst of frames."
  (let* ((animation asm-blox--shown-animation)
         (due (time-add last (cond ((> (asm-blox--animation-countdown animation) 0) 1)
                                   ((asm-blox--animation-turn-based-p animation)
                                    asm-blox--turn-time)
                                   (t asm-blox--frame-time))))
         (soonest (time-add (current-time) asm-blox--frame-rest))
         (delay (float-time (time-subtract soonest due))))
    (unless (or (asm-blox--animation-over animation) (asm-blox--animation-waits-p animation))
      (setq asm-blox--animation-timer
            (run-at-time (if (> delay 0) soonest due) nil #'asm-blox--next-frame (current-buffer)
                         (if (> delay asm-blox--longest-delay) soonest due))))))

(defun asm-blox--debug-animation (animation)
  "Open the run view on ANIMATION, at the tick that it has reached."
  (let ((machine (asm-blox--animation-machine animation)))
    (with-current-buffer
        (asm-blox--open-run (asm-blox--animation-puzzle animation)
                            (asm-blox--animation-cells animation)
                            (asm-blox-machine-case machine)
                            :seed (and (not (asm-blox--animation-live-p animation))
                                       (asm-blox--animation-seed animation))
                            :tick (plist-get (asm-blox-state machine) :tick)
                            :board (asm-blox--animation-board animation))
      (setq asm-blox--debugged-animation animation))))

(defun asm-blox--show-frame (due change)
  "Call CHANGE on this buffer's animation, and show the frame that is DUE.
Then set the clock for the next.  An animation that nobody sees pauses
instead.  If a live board fails, the run view takes its place."
  (asm-blox--stop-clock)
  (when-let* ((animation asm-blox--shown-animation)
              (buffer (current-buffer))
              (window (get-buffer-window buffer t)))
    (condition-case failure
        (with-local-quit
          (funcall change animation)
          (when (asm-blox--animation-result animation)
            (asm-blox--judge-result animation))
          (asm-blox--set-clock due))
      (asm-blox-error (message "%s" (asm-blox--error-text failure))))
    (if (not (and (asm-blox--animation-live-p animation)
                  (asm-blox--animation-over animation)
                  (not (asm-blox--animation-result animation))))
        (asm-blox--draw-animation)
      (with-selected-window window
        (asm-blox--debug-animation animation))
      (kill-buffer buffer))))

(defun asm-blox--next-frame (buffer due)
  "Show the frame of BUFFER that is DUE: a step of its countdown, or a new picture."
  (with-current-buffer buffer
    (asm-blox--show-frame due (lambda (animation)
                                (if (> (asm-blox--animation-countdown animation) 0)
                                    (cl-decf (asm-blox--animation-countdown animation))
                                  (asm-blox--advance-animation animation))))))

(defun asm-blox--start-animation ()
  "Show a picture of this buffer's animation, just rewound, and start its clock."
  (asm-blox--show-frame
   (current-time)
   (lambda (animation)
     (unless (asm-blox--animation-picture animation)
       (asm-blox--advance-animation animation))
     (when (asm-blox--animation-live-p animation)
       (setf (asm-blox--animation-best animation) (asm-blox--best-result animation)
             (asm-blox--animation-countdown animation)
             (if (and asm-blox-play-countdown
                      (not (asm-blox--animation-over animation))
                      (not (asm-blox--animation-waits-p animation)))
                 (length asm-blox--countdown-digits)
               0))))))

(defun asm-blox--close-animation ()
  "Free the timer and the machine of the current buffer."
  (asm-blox--stop-clock)
  (when asm-blox--shown-animation
    (asm-blox--release-animation asm-blox--shown-animation)
    (setq asm-blox--shown-animation nil)))

(provide 'asm-blox-arcade-clock)
;;; asm-blox-arcade-clock.el ends here
