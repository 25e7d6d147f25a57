;;; asm-blox-arcade-animation.el --- A board at work, as a row of pictures  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; An animation takes a machine from one picture to the next, and knows neither
;; clock nor buffer.  It is a game that is played live, the replay of a game,
;; or a screen being painted.

;;; Code:

(require 'cl-lib)
(require 'asm-blox-api-game)
(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)

(defconst asm-blox--painting-frames 100
  "How many frames the painting of a screen lasts, at most.")

(cl-defstruct (asm-blox--animation (:constructor asm-blox--make-animation) (:copier nil))
  "One board that is played or watched."
  puzzle cells machine
  (board nil :documentation "The buffer that the cells came from, or nil.")
  (seed nil :documentation "The seed of the case, or nil in the replay of live play.")
  (case nil :documentation "The case that is watched, or nil in live play.")
  (frame 0 :documentation "How many pictures there have been.")
  (picture nil :documentation "The latest, as from `asm-blox-scene', or nil.")
  (key nil :documentation "The value of the key for the next frame, or nil.")
  (stride nil :documentation "In the painting of a screen, the ticks of a frame.")
  (over nil :documentation "Non-nil if no picture is to come.")
  (countdown 0 :documentation "The seconds that are left before play goes on.")
  (practice nil :documentation "Non-nil if the player has taken frames back.")
  (best nil :documentation "The words of the player's best result, or nil.")
  (remark nil :documentation "After live play, how its result compares with the best."))

(defun asm-blox--animation-live-p (animation)
  "Return non-nil if ANIMATION takes its keys from the player."
  (not (asm-blox--animation-case animation)))

(defun asm-blox--animation-name (animation)
  "Return the name of the puzzle of ANIMATION."
  (plist-get (asm-blox--animation-puzzle animation) :name))

(defun asm-blox--animation-game (animation)
  "Return the :game of the puzzle of ANIMATION, or nil."
  (plist-get (asm-blox--animation-puzzle animation) :game))

(defun asm-blox--animation-turn-based-p (animation)
  "Return non-nil if ANIMATION is of a game that does not run in real time."
  (when-let* ((game (asm-blox--animation-game animation)))
    (not (plist-get game :real-time))))

(defun asm-blox--animation-waits-p (animation)
  "Return non-nil if ANIMATION has no clock, and only a key can advance it."
  (and (asm-blox--animation-live-p animation) (asm-blox--animation-turn-based-p animation)))

(defun asm-blox--animation-seed-matters-p (animation)
  "Return nil if ANIMATION is live play whose only input is the player's keys."
  (or (not (asm-blox--animation-live-p animation))
      (> (length (plist-get (asm-blox--animation-puzzle animation) :inputs)) 1)))

(defun asm-blox--animation-result (animation)
  "If ANIMATION is live play that has come to its end, return the result in words."
  (and (asm-blox--animation-live-p animation)
       (plist-get (asm-blox--animation-picture animation) :result)))

(defun asm-blox--run-animation (animation &rest options)
  "Call `asm-blox-run' with OPTIONS on the machine of ANIMATION; return the status."
  (apply #'asm-blox-run (asm-blox--animation-machine animation)
         :max-ticks (asm-blox--tick-limit-of (asm-blox--animation-seed animation))
         options))

(defun asm-blox--release-animation (animation)
  "Free the machine of ANIMATION."
  (when-let* ((machine (asm-blox--animation-machine animation)))
    (setf (asm-blox--animation-machine animation) nil)
    (asm-blox-release machine)))

(defun asm-blox--rewind-animation (animation &optional played)
  "Put ANIMATION before its first picture, with a new machine.
With PLAYED, a live case that has some keys, put it after those keys."
  (let ((machine (asm-blox-machine
                  (asm-blox--animation-cells animation)
                  (or played
                      (asm-blox--animation-case animation)
                      (asm-blox-live-case (asm-blox--animation-name animation)
                                          (asm-blox--animation-seed animation))))))
    (asm-blox--release-animation animation)
    (setf (asm-blox--animation-machine animation) machine
          (asm-blox--animation-frame animation) 0
          (asm-blox--animation-picture animation) nil
          (asm-blox--animation-key animation) nil
          (asm-blox--animation-over animation) nil
          (asm-blox--animation-remark animation) nil)
    (cond (played
           (asm-blox-step machine most-positive-fixnum)
           (setf (asm-blox--animation-frame animation)
                 (1- (plist-get (asm-blox-state machine) :frame)))
           (asm-blox--show-picture animation (asm-blox--next-scene animation)))
          ((not (asm-blox--animation-game animation))
           ;; A first run tells the pace at which a fast and a slow board last as long.
           (asm-blox--run-animation animation)
           (setf (asm-blox--animation-stride animation)
                 (ceiling (plist-get (asm-blox-state machine) :tick) asm-blox--painting-frames))
           (asm-blox-goto-tick machine 0)))))

;;;; The next picture, or nil if there is none

(defun asm-blox--next-scene (animation)
  "Return the scene after the latest of ANIMATION, if its board has answered."
  (asm-blox-scene (asm-blox--animation-name animation) (asm-blox--animation-machine animation)
                  (asm-blox--animation-frame animation) (asm-blox--animation-picture animation)))

(defun asm-blox--answer-key (animation)
  "Give the board of ANIMATION the player's key; return the scene of its answer."
  (let ((key (or (asm-blox--animation-key animation)
                 (plist-get (asm-blox--animation-game animation) :idle))))
    (setf (asm-blox--animation-key animation) nil)
    (when (eq (asm-blox-feed (asm-blox--animation-machine animation) key) 'suspended)
      (asm-blox--next-scene animation))))

(defun asm-blox--replay-frame (animation)
  "Let the board of ANIMATION answer one more frame, and return that scene."
  (cl-loop for status = 'running then (asm-blox--run-animation animation :until 'output)
           thereis (asm-blox--next-scene animation)
           while (eq status 'running)))

(defun asm-blox--paint-on (animation)
  "Run the board of ANIMATION for one stride, and return its screen."
  (let ((machine (asm-blox--animation-machine animation))
        (screen (plist-get (asm-blox--animation-puzzle animation) :screen)))
    (when (eq (asm-blox-step machine 0) 'running)
      (asm-blox--run-animation animation :ticks (asm-blox--animation-stride animation))
      (list :width (plist-get screen :width) :height (plist-get screen :height)
            :pixels (plist-get (plist-get (asm-blox-state machine) :screen) :pixels)))))

(defun asm-blox--show-picture (animation picture)
  "Make PICTURE the next of ANIMATION.  If it is nil or ends play, none follows."
  (when picture
    (setf (asm-blox--animation-picture animation) picture)
    (cl-incf (asm-blox--animation-frame animation)))
  (setf (asm-blox--animation-over animation)
        (or (not picture) (asm-blox--animation-result animation))))

(defun asm-blox--advance-animation (animation)
  "Take ANIMATION to its next picture, or mark it as over."
  (asm-blox--show-picture
   animation (cond ((asm-blox--animation-live-p animation) (asm-blox--answer-key animation))
                   ((asm-blox--animation-game animation) (asm-blox--replay-frame animation))
                   (t (asm-blox--paint-on animation)))))

(provide 'asm-blox-arcade-animation)
;;; asm-blox-arcade-animation.el ends here
