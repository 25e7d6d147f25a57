;;; asm-blox-api-judge.el --- Verify and score boards  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The public face of the judge.

;;; Code:

(require 'asm-blox-api-puzzle)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defun asm-blox-verify (name cells &rest options)
  "Judge CELLS as a solution of the puzzle NAME, and return a report.
OPTIONS are these keywords, each followed by its value.

:cases      how many cases to run (100)
:seed       the seed of the first (1); the others count upward
:max-ticks  the tick limit of each (100,000)
:jobs       how many cores to use (all)
:progress   a function, called now and then with the number of cases done
:spread     non-nil adds [(:ticks 90 :cases 100) ...] to a passed report

The report has :puzzle, :status and :cases, the number that passed.  A
pass adds :total-ticks and (:score (:ticks N :cells N :instructions N)).
Anything else adds a :failure.  That is the :error of `asm-blox-state'
with the :seed and :tick of the lowest seed that fails; or, for the
status `compile-error', the first error.  Any warnings and errors of
the compiler are in :diagnostics."
  (asm-blox--native verify (asm-blox--puzzle-handle name) cells options))

(defun asm-blox--score-text (score)
  "Return SCORE, the :score of a report, in words."
  (format "%s, %s, %s"
          (asm-blox--count (plist-get score :ticks) "tick")
          (asm-blox--count (plist-get score :cells) "cell")
          (asm-blox--count (plist-get score :instructions) "instruction")))

(provide 'asm-blox-api-judge)
;;; asm-blox-api-judge.el ends here
