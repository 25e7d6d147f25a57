;;; asm-blox-arcade-launch.el --- Play a game on a board, or watch a run  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The way from a board or a run to `asm-blox-play-mode'.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-arcade-mode)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)
(require 'asm-blox-run-launch)
(require 'asm-blox-run-mode)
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
  "Return an animation of the current run, animation or board; nil if the code has an error.
Anywhere else, ask with PROMPT for a puzzle.  Unless the puzzle is
SUITABLE, signal COMPLAINT, a format for its title."
  (unless (or asm-blox--run asm-blox--animation asm-blox--cells)
    (asm-blox--visit-chosen-board prompt suitable))
  (let* ((run asm-blox--run)
         (animation asm-blox--animation)
         (puzzle (cond (run (asm-blox--run-puzzle run))
                       (animation (asm-blox--animation-puzzle animation))
                       (t (asm-blox--board-puzzle)))))
    (unless (funcall suitable puzzle)
      (user-error complaint (asm-blox--puzzle-title puzzle)))
    (cond (run
           (asm-blox--pause)
           (asm-blox--make-animation :puzzle puzzle :cells (asm-blox--run-cells run)
                                     :board (asm-blox--run-board run) :seed (asm-blox--run-seed run)
                                     :case (asm-blox--run-case run)))
          (animation
           (asm-blox--make-animation :puzzle puzzle :cells (asm-blox--animation-cells animation)
                                     :board (asm-blox--animation-board animation)
                                     :seed (and (not (asm-blox--animation-live-p animation))
                                                (asm-blox--animation-seed animation))
                                     :case (asm-blox-machine-case (asm-blox--animation-machine animation))))
          ((asm-blox--ready-puzzle)
           (asm-blox--make-animation :puzzle puzzle :cells (asm-blox--copy-cells asm-blox--cells)
                                     :board (current-buffer) :seed 1)))))

;;;###autoload
(defun asm-blox-play (&optional seed)
  "Play the game that this board or run implements, at 20 frames a second.
In any other buffer, ask for a game and play your latest board of it.
SEED, the prefix argument, picks the inputs other than the keys.

If the board crashes, or takes too long over a frame, the run view opens
at that tick, with the keys so far."
  (interactive (list (and current-prefix-arg (asm-blox--read-count "Seed: "))))
  (when-let* ((animation (asm-blox--animation-at-hand "Play: " (lambda (puzzle) (plist-get puzzle :game))
                                                      "%s is not a game; the Arcade chapter has some")))
    (setf (asm-blox--animation-seed animation) (or seed (asm-blox--animation-seed animation) 1)
          (asm-blox--animation-case animation) nil)
    (asm-blox--open-animation animation)))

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
            (asm-blox--animation-case animation) (asm-blox-puzzle-case (asm-blox--animation-name animation)
                                                                       (or seed 1))))
    (asm-blox--open-animation animation)))

(provide 'asm-blox-arcade-launch)
;;; asm-blox-arcade-launch.el ends here
