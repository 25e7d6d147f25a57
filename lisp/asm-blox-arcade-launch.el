;;; asm-blox-arcade-launch.el --- Play a game on a board, or watch a run  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The way from a board or a run to `asm-blox-play-mode'.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-arcade-clock)
(require 'asm-blox-arcade-mode)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)
(require 'asm-blox-run-launch)
(require 'asm-blox-run-view)
(require 'asm-blox-save-folder)

(defun asm-blox--visit-chosen-board (prompt suitable)
  "Ask with PROMPT for a puzzle that is SUITABLE, and visit its latest board."
  (let* ((names (cl-loop for puzzle in (plist-get (asm-blox--catalog) :puzzles)
                         when (funcall suitable puzzle)
                         collect (plist-get puzzle :name)))
         (name (plist-get (asm-blox--puzzle (completing-read prompt names nil t)) :name)))
    (find-file (or (asm-blox--latest-board name)
                   (user-error "You have no board for %s yet; M-x asm-blox starts one" name)))))

(defun asm-blox--animation-at-hand (prompt suitable complaint)
  "Return an animation of the current run, animation or board.
Return nil if the code has an error.  Anywhere else, ask with PROMPT for
a puzzle.  Unless the puzzle is SUITABLE, signal COMPLAINT, a format for
its title."
  (unless (or asm-blox--run asm-blox--shown-animation asm-blox--cells)
    (asm-blox--visit-chosen-board prompt suitable))
  (let* ((run asm-blox--run)
         (shown asm-blox--shown-animation)
         (puzzle (cond (run (asm-blox--run-puzzle run))
                       (shown (asm-blox--animation-puzzle shown))
                       (t (asm-blox--board-puzzle)))))
    (unless (funcall suitable puzzle)
      (user-error complaint (asm-blox--puzzle-title puzzle)))
    (cond (run
           (asm-blox--pause)
           (asm-blox--make-animation
            :puzzle puzzle :cells (asm-blox--run-cells run) :board (asm-blox--run-board run)
            :seed (asm-blox--run-seed run) :case (asm-blox--run-case run)))
          (shown
           (asm-blox--make-animation
            :puzzle puzzle :cells (asm-blox--animation-cells shown)
            :board (asm-blox--animation-board shown)
            :seed (and (not (asm-blox--animation-live-p shown)) (asm-blox--animation-seed shown))
            :case (asm-blox-machine-case (asm-blox--animation-machine shown))))
          ((asm-blox--ready-puzzle)
           (asm-blox--make-animation :puzzle puzzle :cells (asm-blox--copy-cells asm-blox--cells)
                                     :board (current-buffer) :seed 1)))))

(defun asm-blox--played-so-far (run)
  "If RUN is of live play, return its case with only the keys answered so far.
Return nil for any other run, and before the first answer."
  (let* ((case (copy-tree (asm-blox--run-case run) t))
         (frames (plist-get case :frames))
         (answered (plist-get (asm-blox-state (asm-blox--run-machine run)) :frame)))
    (when (and (plist-get frames :live) (> answered 0))
      (let ((keys (aref (plist-get case :inputs) (plist-get frames :input))))
        (cl-callf seq-take (plist-get keys :values) answered))
      case)))

(defun asm-blox--take-over (animation paused played)
  "Let ANIMATION stand in for PAUSED, the game that a run view came from, or nil.
PLAYED is the case to go on from.  Unless PAUSED has stopped at just
that point, the player has taken frames back, and the rest is practice."
  (let ((machine (and paused (asm-blox--animation-machine paused))))
    (setf (asm-blox--animation-seed animation) (and paused (asm-blox--animation-seed paused))
          (asm-blox--animation-practice animation)
          (not (and machine
                    (asm-blox--animation-live-p paused)
                    (not (asm-blox--animation-practice paused))
                    (equal played (asm-blox-machine-case machine)))))))

;;;###autoload
(defun asm-blox-play (&optional seed)
  "Play the game that this board or run implements.
In any other buffer, ask for a game and play your latest board of it.
SEED, the prefix argument, picks the inputs other than the keys.

If the board crashes, or takes too long over a frame, the run view opens
at that tick, with the keys so far.  In the run view of a game that was
played, resume it from the frame on show."
  (interactive (list (and current-prefix-arg (asm-blox--read-count "Seed: "))))
  (when-let* ((animation (asm-blox--animation-at-hand
                          "Play: " (lambda (puzzle) (plist-get puzzle :game))
                          "%s is not a game; the Arcade chapter has some")))
    (let ((played (and asm-blox--run (not seed) (asm-blox--played-so-far asm-blox--run))))
      (when played
        (asm-blox--take-over animation asm-blox--debugged-animation played))
      (setf (asm-blox--animation-seed animation) (or seed (asm-blox--animation-seed animation) 1)
            (asm-blox--animation-case animation) nil)
      (asm-blox--open-animation animation played))))

;;;###autoload
(defun asm-blox-watch (&optional seed)
  "Watch this run as an animation: the frames of its game, or its screen filling.
On a board, watch the case of seed 1.  In any other buffer, ask for a
puzzle and watch your latest board of it.  SEED, the prefix argument,
picks another case."
  (interactive (list (and current-prefix-arg (asm-blox--read-count "Seed: "))))
  (when-let* ((animation (asm-blox--animation-at-hand
                          "Watch: "
                          (lambda (puzzle) (or (plist-get puzzle :game) (plist-get puzzle :screen)))
                          "%s has no picture to watch")))
    (when (or seed (not (asm-blox--animation-case animation)))
      (setf (asm-blox--animation-seed animation) (or seed 1)
            (asm-blox--animation-case animation)
            (asm-blox-puzzle-case (asm-blox--animation-name animation) (or seed 1))))
    (asm-blox--open-animation animation)))

(provide 'asm-blox-arcade-launch)
;;; asm-blox-arcade-launch.el ends here
