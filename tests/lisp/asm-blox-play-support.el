;;; asm-blox-play-support.el --- What the tests of the arcade share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A clock that only the test moves, and ways to read a game that is on show.

;;; Code:

(require 'asm-blox-arcade-launch)
(require 'asm-blox-run-support)

(defvar asm-blox-play-test-now nil
  "The time on the stubbed clock.")

(defun asm-blox-play-test-solution (name &optional cell old new)
  "Return the reference solution of NAME; in CELL, with NEW in place of OLD."
  (let ((cells (plist-get (asm-blox-read-board
                           (expand-file-name (format "solutions/%s-1.asbx" name)
                                             asm-blox-test-directory))
                          :cells)))
    (when cell
      (should (string-search old (aref cells cell)))
      (aset cells cell (string-replace old new (aref cells cell))))
    cells))

(defun asm-blox-play-test-timers ()
  "Return the timers of all games and animations."
  (seq-filter (lambda (timer) (eq (timer--function timer) #'asm-blox--next-frame)) timer-list))

(defmacro asm-blox-play-test-with (name cells &rest body)
  "Run BODY on a board of NAME with CELLS, by default its solution.
The clock is stubbed, and no timer may outlive the buffers.  Games start
without a countdown, unless BODY asks for one."
  (declare (indent 2) (debug t))
  ;; The clock is so far ahead that Emacs never runs a timer by itself.
  `(let ((asm-blox-play-test-now (time-add (current-time) 100000))
         (asm-blox-play-countdown nil))
     (cl-letf (((symbol-function 'current-time) (lambda () asm-blox-play-test-now)))
       (asm-blox-test-with-board ,name (or ,cells (asm-blox-play-test-solution ,name))
         ,@body))
     (should-not (asm-blox-play-test-timers))))

(defun asm-blox-play-test-wait (frames)
  "Let the time of FRAMES frames pass, and run the timers that fall due."
  (dotimes (_ (round (* frames 5)))
    (setq asm-blox-play-test-now (time-add asm-blox-play-test-now 0.0100001))
    (dolist (timer (asm-blox-play-test-timers))
      (unless (time-less-p asm-blox-play-test-now (timer--time timer))
        (asm-blox-test-fire timer))))
  (set-buffer (window-buffer)))

(defun asm-blox-play-test-frame ()
  "Return the frame on show."
  (asm-blox--animation-frame asm-blox--shown-animation))

(defun asm-blox-play-test-value (name)
  "Return the number on show for NAME, an output or \"frame\"."
  (if (equal name "frame")
      (asm-blox-play-test-frame)
    (aref (plist-get (asm-blox--animation-picture asm-blox--shown-animation) :outputs)
          (cl-position name
                       (plist-get (asm-blox--animation-puzzle asm-blox--shown-animation) :outputs)
                       :key (lambda (port) (plist-get port :name)) :test #'equal))))

(defun asm-blox-play-test-picture ()
  "Return the lines of the picture on show, with their colours."
  (seq-filter (lambda (line)
                (and (not (equal line ""))
                     (eq (car-safe (get-text-property 0 'face line)) :foreground)))
              (split-string (buffer-string) "\n")))

(defun asm-blox-play-test-look-alike-p (one other)
  "Return non-nil if ONE and OTHER have the same text and equal properties."
  ;; In Emacs 28, `equal-including-properties' wants the very same values.
  (equal (prin1-to-string one) (prin1-to-string other)))

(defun asm-blox-play-test-keys-of (case)
  "Return the list of the keys of CASE, that of a game."
  (append (plist-get (aref (plist-get case :inputs) (plist-get (plist-get case :frames) :input))
                     :values)
          nil))

(defun asm-blox-play-test-run-keys ()
  "Return the list of the keys in the case of the current run view."
  (should (derived-mode-p 'asm-blox-execution-mode))
  (asm-blox-play-test-keys-of (asm-blox--run-case asm-blox--run)))

(defun asm-blox-play-test-own-game (key &rest members)
  "Visit a board of a new game, in which KEY is 1 and X is the key's echo.
MEMBERS is a plist of more keys for its \"game\"."
  (asm-blox-test-write
   "repeater.json"
   (json-serialize
    `(:name "Repeater" :chapter "Own" :difficulty "easy" :description "Send each key to X."
            :inputs [(:name "K" :row -1 :col 0 :values [0 1])]
            :outputs [(:name "X" :row 0 :col -1 :values "K")]
            :game (,@members :input "K" :frame-ticks 9 :width 3 :height 3 :idle 0
                             :keys [(:key ,key :value 1 :label "100%")]
                             ,@(unless (plist-member members :scene) '(:scene "(list)"))))))
  (find-file (asm-blox-test-make-board "Repeater" (asm-blox-test-cells 0 "(send left (up))"))))

(provide 'asm-blox-play-support)
;;; asm-blox-play-support.el ends here
