;;; asm-blox-api-puzzle.el --- Puzzles, their cases and verification  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The public face of the judge.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defun asm-blox--puzzle-handle (name)
  "Return the module's handle of the puzzle called NAME."
  (plist-get (asm-blox--puzzle name) :handle))

(defun asm-blox-puzzle-names ()
  "Return the names of all puzzles, in playing order."
  (mapcar (lambda (puzzle) (copy-sequence (plist-get puzzle :name)))
          (plist-get (asm-blox--catalog) :puzzles)))

(defun asm-blox-puzzle-info (name)
  "Return what is known of the puzzle NAME without drawing a case.

:name :title :chapter :difficulty :description :file   strings
:hints :banned     vectors of strings
:inputs :outputs   vectors of (:name \"A\" :row -1 :col 0)
:starter           the 12 cells of a new board
:goal              t, unless it is a sandbox
:par               (:ticks N :cells N :instructions N), if it has one
:editor            t in an editor puzzle
:screen            (:name :row :col :width :height), if it has one
:game              in a game, (:input INDEX :frame-ticks N :width N
                   :height N :idle VALUE :keys KEYS); each of KEYS is
                   (:key \"SPC\" :value 1 :label \"jump\")"
  (let ((puzzle (asm-blox--puzzle name)))
    (append (asm-blox--native puzzle-info (plist-get puzzle :handle))
            (list :file (plist-get puzzle :file)))))

(defun asm-blox-puzzle-case (name seed)
  "Return the case that the puzzle NAME has for the natural number SEED.
It is the same on every machine and in every release, and has these keys.

:inputs   [(:name \"A\" :row -1 :col 0 :values [3 1]) ...]
:outputs  likewise; one without :values accepts anything
:editor   (:text \"\" :target \"Hello World\"), in place of :outputs
:screen   (:name :row :col :width :height :target COLOURS), row by row
:frames   (:input INDEX :ticks N), in a game"
  (asm-blox--native puzzle-case (asm-blox--puzzle-handle name) seed))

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

(defun asm-blox-check-puzzle (file)
  "Check the puzzle FILE over many seeds, and return a vector of its problems.
Each is (:file FILE :key KEY :line N :column N :message TEXT), less the
parts that do not apply."
  (asm-blox--check file #'stringp "a file name")
  (asm-blox--require-module)
  (let* ((contents (asm-blox--read-puzzle file))
         (puzzle (plist-get contents :puzzle)))
    (vconcat
     (plist-get contents :problems)
     (when puzzle
       (asm-blox--problems-in file (asm-blox--native check-puzzle (plist-get puzzle :handle))))
     (when-let* ((clash (and puzzle (asm-blox--name-clash
                                     puzzle (plist-get (asm-blox--catalog) :puzzles)))))
       (list clash)))))

(defun asm-blox--puzzle-example (puzzle)
  "Return a short worked example of PUZZLE, as lines of text.
PUZZLE is from `asm-blox--puzzle'.  If its rules fail, the text says so."
  (asm-blox--native puzzle-example (plist-get puzzle :handle)))

(provide 'asm-blox-api-puzzle)
;;; asm-blox-api-puzzle.el ends here
