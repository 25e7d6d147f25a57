;;; asm-blox-api-puzzle.el --- Puzzles and their cases  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What scripts may ask about a puzzle.

;;; Code:

(require 'seq)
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
:author            a string, if the file names one
:hints             a vector of strings
:banned            a vector of the names of instructions and kinds of module
:damaged :fixed    vectors of the numbers of such cells
:inputs :outputs   vectors of (:name \"A\" :row -1 :col 0)
:starter           the 12 cells of a new board, the fixed ones filled in
:goal              t, unless it is a sandbox
:par :best         (:ticks N :cells N :instructions N), if it has them
:fingerprint       a string that changes with whatever decides verdicts
                   and scores, but not with prose, par or best
:editor            t in an editor puzzle
:screen            (:name :row :col :width :height), if it has one
:game              in a game, (:input INDEX :frame-ticks N :width N
                   :height N :idle VALUE :keys KEYS); each of KEYS is
                   (:key \"SPC\" :value 1 :label \"jump\").  It also has
                   :real-time t, unless each frame waits for a key, and
                   :scoring, a string, if play has an end"
  (let ((puzzle (asm-blox--puzzle name)))
    (append (asm-blox--native puzzle-info (plist-get puzzle :handle))
            (list :file (plist-get puzzle :file)))))

(defun asm-blox-puzzle-case (name seed &rest options)
  "Return the case that the puzzle NAME has for the natural number SEED.
It is the same on every machine and in every release, and has these keys.

:inputs   [(:name \"A\" :row -1 :col 0 :values [3 1]) ...]
:outputs  likewise; one without :values accepts anything
:editor   (:text \"\" :target \"Hello World\"), in place of :outputs
:screen   (:name :row :col :width :height :target COLOURS), row by row
:frames   (:input INDEX :ticks N), in a game

OPTIONS may be :inputs and a vector like [(:name \"A\" :values [1 2 3])].
Those inputs then have these values, and the rules work out the answers.
An output whose answers they cannot work out accepts anything, and the
case then has a :note, a sentence that says why."
  (asm-blox--native puzzle-case (asm-blox--puzzle-handle name) seed options))

(defun asm-blox-shrink (name cells seed &rest options)
  "Return a plain case of the puzzle NAME on which the board CELLS fails.
Return nil if it passes the case of SEED.  The result is as from
`asm-blox-puzzle-case', and is a case that the puzzle could have dealt.
The board fails it as early as can be found, and never later than it
fails that of SEED.  OPTIONS may be :max-ticks and the tick limit.
If CELLS have errors, signal `asm-blox-compile-error'."
  (asm-blox--native shrink (asm-blox--puzzle-handle name) cells seed options))

(defun asm-blox-check-puzzle (file &rest options)
  "Check the puzzle FILE over many seeds, and return a vector of its problems.
Each is (:file FILE :key KEY :line N :column N :message TEXT), less the
parts that do not apply.  OPTIONS are these keywords, each followed by
its value.

:cases     how many cases to deal (1,000)
:seed      the seed of the first (1); the others count upward
:warnings  non-nil adds what may be meant, marked with :severity `warning'"
  (asm-blox--check file #'stringp "a file name")
  (asm-blox--require-native-module)
  (let* ((contents (asm-blox--read-puzzle file))
         (puzzle (plist-get contents :puzzle)))
    (vconcat
     (plist-get contents :problems)
     (when puzzle
       (asm-blox--problems-in
        file (asm-blox--native check-puzzle (plist-get puzzle :handle) options)))
     (when-let* ((namesake (and puzzle (asm-blox--find-puzzle (plist-get puzzle :name))))
                 ((not (asm-blox--yields-p namesake puzzle)))
                 (clash (asm-blox--name-clash puzzle namesake)))
       (list clash))
     (when-let* ((warning (and puzzle (plist-get options :warnings)
                               (asm-blox--encoding-warning file))))
       (list warning)))))

(defun asm-blox--puzzle-failure-text (name failure)
  "Return FAILURE, the error of a rule of the puzzle NAME, as one line.
If a seed is to blame, it is the line of `asm-blox--problem-text'."
  (let* ((text (asm-blox--error-text failure))
         (problems (and (string-match "(seed \\([0-9]+\\))\\'" text)
                        (let ((seed (string-to-number (match-string 1 text))))
                          (asm-blox-check-puzzle (plist-get (asm-blox--puzzle name) :file)
                                                 :seed seed :cases 1))))
         (problem (seq-find (lambda (problem) (string-suffix-p (plist-get problem :message) text))
                            problems)))
    (if problem (asm-blox--problem-text problem) text)))

(defun asm-blox--puzzle-example (puzzle)
  "Return a short worked example of PUZZLE, as lines of text.
PUZZLE is from `asm-blox--puzzle'.  If its rules fail, the text says so."
  (asm-blox--native puzzle-example (plist-get puzzle :handle)))

(provide 'asm-blox-api-puzzle)
;;; asm-blox-api-puzzle.el ends here
