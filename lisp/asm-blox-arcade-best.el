;;; asm-blox-arcade-best.el --- The player's best result in each game  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The bests are a store of their own in the save folder.  One looks like
;;
;;   (:puzzle "Hill Rider" :scoring "123" :seed 1 :score [-170] :result "a lap in 8.50 s")
;;
;; Only like is compared with like.  So a game whose seed picks some input
;; has a best for each seed, and a new way of scoring starts afresh.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'asm-blox-api-judge)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-store)

(defun asm-blox--bests-file ()
  "Return the name of the file of the player's best results."
  (expand-file-name "arcade.json" asm-blox-save-directory-name))

(defun asm-blox--game-best-p (record)
  "Return non-nil if RECORD, parsed from JSON, has the shape of a best result."
  (and (stringp (plist-get record :puzzle))
       (stringp (plist-get record :result))
       (vectorp (plist-get record :score))
       (seq-every-p #'integerp (plist-get record :score))))

(defun asm-blox--contest-of (animation)
  "Return the plist that a best must share with ANIMATION to compare with it."
  `(:puzzle ,(asm-blox--animation-name animation)
            :scoring ,(plist-get (asm-blox--animation-game animation) :scoring)
            ,@(and (asm-blox--animation-seed-matters-p animation)
                   (list :seed (asm-blox--animation-seed animation)))))

(defun asm-blox--best-in (contest bests)
  "Return the one of BESTS that is for CONTEST, or nil."
  (seq-find (lambda (best)
              (cl-loop for (key value) on contest by #'cddr
                       always (equal (plist-get best key) value)))
            bests))

(defun asm-blox--best-result (animation)
  "Return the words of the player's best result in the game of ANIMATION, or nil.
A file that cannot be read stops no game; the end of play reports it."
  (plist-get (asm-blox--best-in (asm-blox--contest-of animation)
                                (ignore-error asm-blox-file-error
                                  (asm-blox--read-store (asm-blox--bests-file)
                                                        #'asm-blox--game-best-p)))
             :result))

(defun asm-blox--beats-p (score other)
  "Return non-nil if SCORE is greater than OTHER at the first number that differs."
  (cl-loop for mine across score
           for theirs across other
           unless (= mine theirs) return (> mine theirs)))

(defun asm-blox--keep-if-best (animation)
  "Store the result of ANIMATION if it is the player's best; return non-nil if so."
  (let* ((contest (asm-blox--contest-of animation))
         (score (plist-get (asm-blox--animation-picture animation) :score))
         (record `(,@contest :score ,score :result ,(asm-blox--animation-result animation)))
         (kept nil))
    (asm-blox--update-store
     (asm-blox--bests-file) #'asm-blox--game-best-p
     (lambda (bests)
       (let ((best (asm-blox--best-in contest bests)))
         (setq kept (or (not best) (asm-blox--beats-p score (plist-get best :score))))
         (if kept (append (remq best bests) (list record)) bests))))
    kept))

(defun asm-blox--plays-fair-p (animation)
  "Return non-nil if the board of ANIMATION is faithful to the rules of its game."
  (or (not (plist-get (asm-blox--animation-puzzle animation) :goal))
      (plist-get (asm-blox-verify (asm-blox--animation-name animation)
                                  (asm-blox--animation-cells animation))
                 :score)))

(defun asm-blox--judge-result (animation)
  "Compare the result of ANIMATION with the player's best, and remark on it."
  (setf (asm-blox--animation-remark animation)
        (cond ((asm-blox--animation-practice animation) "Practice does not count.")
              ((not (asm-blox--plays-fair-p animation)) "An unsolved board does not count.")
              ((asm-blox--keep-if-best animation)
               (propertize "A new best!" 'face 'asm-blox-success)))
        (asm-blox--animation-best animation) (asm-blox--best-result animation)))

(provide 'asm-blox-arcade-best)
;;; asm-blox-arcade-best.el ends here
