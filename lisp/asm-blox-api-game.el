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

(defun asm-blox-scene (name machine &optional frame)
  "Return the picture of the game NAME as MACHINE answered it.
FRAME counts from 0, and defaults to the latest.  The result is
\(:width W :height H :pixels COLOURS :outputs VALUES), with the colours,
0 to 7, row by row; or nil if the frame has not been answered."
  (asm-blox--native scene (asm-blox--puzzle-handle name) machine frame))

(provide 'asm-blox-api-game)
;;; asm-blox-api-game.el ends here
