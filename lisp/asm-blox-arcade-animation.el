;;; asm-blox-arcade-animation.el --- A board at work, as a row of pictures  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A reel takes a machine from one picture to the next, and knows neither
;; clock nor buffer.  It is a game that is played live, the replay of a game,
;; or a screen being painted.

;;; Code:

(require 'cl-lib)
(require 'asm-blox-api-game)
(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)

(defconst asm-blox--painting-frames 100
  "How many frames the painting of a screen lasts, at most.")

(cl-defstruct (asm-blox--reel (:constructor asm-blox--make-reel) (:copier nil))
  "One board that is played or watched."
  puzzle cells machine
  (board nil :documentation "The buffer that the cells came from, or nil.")
  (seed nil :documentation "The seed of the case, or nil in the replay of live play.")
  (case nil :documentation "The case that is watched, or nil in live play.")
  (frame 0 :documentation "How many pictures there have been.")
  (picture nil :documentation "The latest, as from `asm-blox-scene', or nil.")
  (key nil :documentation "The value of the key for the next frame, or nil.")
  (stride nil :documentation "In the painting of a screen, the ticks of a frame.")
  (over nil :documentation "Non-nil if no picture is to come."))

(defun asm-blox--reel-live-p (reel)
  "Return non-nil if REEL takes its keys from the player."
  (not (asm-blox--reel-case reel)))

(defun asm-blox--reel-name (reel)
  "Return the name of the puzzle of REEL."
  (plist-get (asm-blox--reel-puzzle reel) :name))

(defun asm-blox--reel-game (reel)
  "Return the :game of the puzzle of REEL, or nil."
  (plist-get (asm-blox--reel-puzzle reel) :game))

(defun asm-blox--run-reel (reel &rest options)
  "Call `asm-blox-run' with OPTIONS on the machine of REEL; return the status."
  (apply #'asm-blox-run (asm-blox--reel-machine reel)
         :max-ticks (asm-blox--tick-limit-of (asm-blox--reel-seed reel))
         options))

(defun asm-blox--release-reel (reel)
  "Free the machine of REEL."
  (when-let* ((machine (asm-blox--reel-machine reel)))
    (setf (asm-blox--reel-machine reel) nil)
    (asm-blox-release machine)))

(defun asm-blox--rewind-reel (reel)
  "Put REEL before its first picture, with a new machine."
  (let ((machine (asm-blox-machine (asm-blox--reel-cells reel)
                                   (or (asm-blox--reel-case reel)
                                       (asm-blox-live-case (asm-blox--reel-name reel)
                                                           (asm-blox--reel-seed reel))))))
    (asm-blox--release-reel reel)
    (setf (asm-blox--reel-machine reel) machine
          (asm-blox--reel-frame reel) 0
          (asm-blox--reel-picture reel) nil
          (asm-blox--reel-key reel) nil
          (asm-blox--reel-over reel) nil)
    (unless (asm-blox--reel-game reel)
      ;; A trial run tells the pace at which a fast and a slow board last as long.
      (asm-blox--run-reel reel)
      (setf (asm-blox--reel-stride reel)
            (ceiling (plist-get (asm-blox-state machine) :tick) asm-blox--painting-frames))
      (asm-blox-goto-tick machine 0))))

;;;; The next picture, or nil if there is none

(defun asm-blox--answer-key (reel)
  "Give the board of REEL the player's key, and return the scene of its answer."
  (let ((machine (asm-blox--reel-machine reel))
        (key (or (asm-blox--reel-key reel) (plist-get (asm-blox--reel-game reel) :idle))))
    (setf (asm-blox--reel-key reel) nil)
    (when (eq (asm-blox-feed machine key) 'suspended)
      (asm-blox-scene (asm-blox--reel-name reel) machine))))

(defun asm-blox--replay-frame (reel)
  "Run the board of REEL until it has answered one more frame; return that scene."
  (cl-loop for status = 'running then (asm-blox--run-reel reel :until 'output)
           thereis (asm-blox-scene (asm-blox--reel-name reel) (asm-blox--reel-machine reel)
                                   (asm-blox--reel-frame reel))
           while (eq status 'running)))

(defun asm-blox--paint-on (reel)
  "Run the board of REEL for one stride, and return its screen."
  (let ((machine (asm-blox--reel-machine reel))
        (screen (plist-get (asm-blox--reel-puzzle reel) :screen)))
    (when (eq (asm-blox-step machine 0) 'running)
      (asm-blox--run-reel reel :ticks (asm-blox--reel-stride reel))
      (list :width (plist-get screen :width) :height (plist-get screen :height)
            :pixels (plist-get (plist-get (asm-blox-state machine) :screen) :pixels)))))

(defun asm-blox--advance-reel (reel)
  "Take REEL to its next picture, or mark it as over."
  (if-let* ((picture (cond ((asm-blox--reel-live-p reel) (asm-blox--answer-key reel))
                           ((asm-blox--reel-game reel) (asm-blox--replay-frame reel))
                           (t (asm-blox--paint-on reel)))))
      (setf (asm-blox--reel-picture reel) picture
            (asm-blox--reel-frame reel) (1+ (asm-blox--reel-frame reel)))
    (setf (asm-blox--reel-over reel) t)))

(provide 'asm-blox-arcade-animation)
;;; asm-blox-arcade-animation.el ends here
