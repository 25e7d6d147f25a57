;;; asm-blox-api-machine.el --- Compile and run boards from Lisp  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The public face of the compiler and the stepping machine.  Data are
;; plists and vectors, as `json-parse-string' gives them.  CELLS is a vector
;; of 12 strings; cells, lines, columns and instructions count from 0.

;;; Code:

(require 'asm-blox-native-load)

(defun asm-blox-compile (cells &optional banned)
  "Return the diagnostics of CELLS, a vector of 12 strings.
BANNED is a vector of names of instructions that may not be used.
The result is a vector of plists such as

  (:severity error :cell 5 :line 0 :column 3 :length 4 :message \"...\")

in which the severity may also be `warning'."
  (asm-blox--native compile cells banned))

(defun asm-blox-machine (cells case)
  "Return a new machine to run CELLS on CASE.
CASE is as from `asm-blox-puzzle-case'.  If CELLS have errors, signal
`asm-blox-compile-error' with a message and the diagnostics."
  (asm-blox--native machine cells case))

(defun asm-blox-step (machine &optional ticks)
  "Run MACHINE for up to TICKS ticks, by default 1, and return its status.
Breakpoints do not stop it; see `asm-blox-run'."
  (asm-blox--native step machine (or ticks 1)))

(defun asm-blox-step-back (machine &optional ticks)
  "Take MACHINE back TICKS ticks, by default 1, and return its status.
It goes no further back than tick 0."
  (asm-blox--native step-back machine (or ticks 1)))

(defun asm-blox-goto-tick (machine tick)
  "Put MACHINE where a fresh one is after TICK ticks, and return its status."
  (asm-blox--native goto-tick machine tick))

(defun asm-blox-run (machine &rest options)
  "Run MACHINE until it ends or meets a breakpoint, and return its status.
OPTIONS may be :max-ticks, the tick at which the run ends as `timeout'
\(100,000); :ticks, to pause after that many more; and :until `output',
to stop as soon as an output or the screen receives a value, or the
editor's text changes."
  (asm-blox--native run machine options))

(defun asm-blox-set-breakpoints (machine breakpoints)
  "Make BREAKPOINTS the only ones of MACHINE.
BREAKPOINTS is a vector of plists such as (:cell 5 :instruction 2).
`asm-blox-run' stops when that cell arrives at that instruction."
  (asm-blox--native set-breakpoints machine breakpoints))

(defun asm-blox-state (machine)
  "Return a snapshot of MACHINE, a plist with these keys.

:tick      how many ticks have run
:status    `running', `passed', `wrong-output', `runtime-error',
           `deadlock' or `timeout'; in a live game also `suspended'
:cells     12 plists, see below
:taken     for each input, how many values were taken
:received  for each output, the vector of its values
:editor    (:text TEXT :point POINT :difference PLACE), in editor
           puzzles; PLACE counts like POINT, and is absent on a match
:screen    (:pixels COLOURS :x X :y Y :awaits x, y or colour), if any
:frame     how many frames the board has answered, in games
:error     after a failure: :message, and :cell if one is to blame.  A
           cell of code adds its :instruction.  A wrong output adds
           :output, :position, :received and, if one was, :expected.
           A deadlock adds :waits, the vector of the cells that wait.
:chains    in a deadlock, vectors of the cells that wait, each for the next:
           (:cell 5 :activity reading :direction left :partner TEXT)

A cell has :stack, bottom first; :offers, such as (:right 7); :kind; and
:activity, one of `idle', `running', `reading' and `sending'.  The last
two mean that it waits, toward its :direction.  A code cell has the
:instruction that it runs next.  A stack or a heap has :contents, and a
heap its :address."
  (asm-blox--native state machine))

(defun asm-blox-profile (machine &optional columns)
  "Return how MACHINE spent its ticks so far, as (:ticks N :cells CELLS).
Each of the 12 CELLS has the numbers of ticks that it was :running,
:reading and :sending; :counts, how often each instruction ran; and a
:timeline.  That splits the ticks evenly into at most COLUMNS (60)
stretches, each a vector [RUNNING READING SENDING] of tick counts."
  (asm-blox--native profile machine (or columns 60)))

(defun asm-blox--holding-links (machine cell)
  "Return the directions in which a value from CELL of MACHINE may have to wait.
Those are where it sends or shows values, unless an output takes them."
  (asm-blox--native holding-links machine cell))

(defun asm-blox--origin (machine place)
  "Return where the value that MACHINE has at PLACE came from.
PLACE is one of these plists.

  (:output INDEX :position N)  a value that an output has received
  (:cell N :direction right)   the value on a link
  (:cell N :position N)        one on a cell\='s stack, or in a module
  (:cell N)                    the next operand, or a heap\='s address

The result has the :value; the :cell and the :instruction that made it,
and the :tick at which that is about to run; the :input that it read,
if any; and the :route, a vector of the cells that passed it on.  A
module has the key of a :port in place of an instruction.  :last-send
has the :tick, :cell and :instruction of the value\='s latest `send'."
  (asm-blox--native origin machine place))

(defun asm-blox--find-event (machine &rest query)
  "Return (:tick N :cell N) for an event in the run of MACHINE, or nil.
MACHINE does not move.  QUERY has :to, the last tick to look at; it may
have :from, the first; and :last, to find the last event and not the
first.  The event is the arrival at a breakpoint, unless QUERY has:

  :input INDEX :position N    that value of an input is taken
  :output INDEX :position N   that value of an output is received
  :value N                    a link starts to hold N; with :cell and
                              :direction, only that link"
  (asm-blox--native find-event machine query))

(defun asm-blox-feed (machine key)
  "Give the value KEY to MACHINE, run one frame, and return the status.
The case of MACHINE must be live; see `asm-blox-live-case'.  The status
is `suspended' when the board has answered and waits for the next key."
  (asm-blox--native feed machine key))

(defun asm-blox-machine-case (machine)
  "Return the case that MACHINE works on, with all the keys that it was fed."
  (asm-blox--native machine-case machine))

(defun asm-blox-release (machine)
  "Free the memory of MACHINE now; it cannot be used afterward.
Garbage collection does the same, in its own time."
  (asm-blox--native release machine))

(provide 'asm-blox-api-machine)
;;; asm-blox-api-machine.el ends here
