;;; asm-blox.el --- Programming game on a grid of tiny stack machines  -*- lexical-binding: t; -*-

;; Version: 1.1.0
;; Package-Requires: ((emacs "28.1"))
;; Keywords: games
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Write a WebAssembly-like stack language into a 3x4 grid of tiny cells
;; that pass numbers to their neighbours, to solve puzzles.  Start with
;; M-x asm-blox.  The Info manual, (asm-blox), has the rest.
;;
;; The game comes from Zachary Romero's asm-blox, whose save files it
;; reads and writes, and from Zachtronics' TIS-100.

;;; Code:

(require 'asm-blox-api-check)
(require 'asm-blox-api-edit)
(require 'asm-blox-api-game)
(require 'asm-blox-api-improve)
(require 'asm-blox-api-judge)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-arcade-launch)
(require 'asm-blox-author)
(require 'asm-blox-batch)
(require 'asm-blox-mode)
(require 'asm-blox-run-launch)
(require 'asm-blox-save-file)
(require 'asm-blox-score-coach)
(require 'asm-blox-score-compare)
(require 'asm-blox-score-frontier)

(autoload 'asm-blox-manual "asm-blox-manual" "Show the manual of asm-blox in Info." t)

(provide 'asm-blox)
;;; asm-blox.el ends here
