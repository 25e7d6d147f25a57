;;; asm-blox-api-game.el --- Run the games of the arcade from Lisp  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A game is a puzzle whose board answers one key a frame.

;;; Code:

(require 'asm-blox-api-puzzle)
(require 'asm-blox-native-load)

(defun asm-blox-live-case (name seed)
  "Return a case for playing the game NAME with `asm-blox-feed'.
It is that of SEED, with no keys yet and outputs that accept anything."
  (asm-blox--native live-case (asm-blox--puzzle-handle name) seed))

(defun asm-blox-scene (name machine &optional frame earlier)
  "Return the scene of the game NAME in a FRAME that MACHINE has answered.
FRAME counts from 0, and defaults to the latest.  The result is nil if
it has not been answered, and otherwise a plist with these keys.

:width, :height  the size of the picture
:pixels     its colours, 0 to 7, row by row
:outputs    what each output answered
:frame      the number of the frame
:variables  the values of the game's variables, in the order of their names
:blocked    the keys that may not come next, each (:value N :reason TEXT)
:text       the words under the picture, if the game has any
:result     if play is over, how it ended, in words
:score      if play is over, a vector of numbers; the greater is the better

The variables are followed from the first frame.  To save that time,
give as EARLIER the scene of an earlier frame of the same run."
  (asm-blox--native scene (asm-blox--puzzle-handle name) machine frame earlier))

(provide 'asm-blox-api-game)
;;; asm-blox-api-game.el ends here
