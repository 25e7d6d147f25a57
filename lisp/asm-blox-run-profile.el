;;; asm-blox-run-profile.el --- Where a run spends its ticks  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Draws what `asm-blox-profile' returns: a timeline and a busy share for each
;; cell, and how often each instruction ran.

;;; Code:

(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)

(defconst asm-blox--timeline-width 60
  "The most columns that a timeline takes.")

(defconst asm-blox--timeline-blocks
  (mapcar (lambda (face)
            (cons face (vconcat (mapcar (lambda (block) (propertize (string block) 'face face))
                                        " ▁▂▃▄▅▆▇█"))))
          '(asm-blox-success shadow asm-blox-waiting))
  "For each face of a timeline, its blocks by their height in eighths.")

(defun asm-blox--timeline-mark (stretch)
  "Return a character for STRETCH, the ticks [RUNNING READING SENDING] of a cell.
Its height is the share spent running.  Where there is none, a sign
says what the cell waited for."
  (let ((running (aref stretch 0))
        (reading (aref stretch 1))
        (sending (aref stretch 2)))
    (cond ((> running 0)
           (aref (alist-get (cond ((>= running (max reading sending)) 'asm-blox-success)
                                  ((>= reading sending) 'shadow)
                                  (t 'asm-blox-waiting))
                            asm-blox--timeline-blocks)
                 (asm-blox--scale running (+ running reading sending) 8)))
          ((> sending reading) #("×" 0 1 (face asm-blox-waiting)))
          ((> reading 0) #("·" 0 1 (face shadow)))
          (t " "))))

(defun asm-blox--timeline-line (cell usage ticks idle)
  "Return the line of CELL, given its USAGE of TICKS.  IDLE non-nil if it is."
  (if idle
      (propertize (format "cell %-2d idle" cell) 'face 'shadow)
    (format "cell %-2d %3d%%  %s" cell
            (round (* 100 (plist-get usage :running)) (max 1 ticks))
            (mapconcat #'asm-blox--timeline-mark (plist-get usage :timeline) ""))))

(defun asm-blox--timeline-lines (run profile)
  "Return the busy share and the timeline of each cell of RUN, from PROFILE."
  (let ((ticks (plist-get profile :ticks)))
    (cons (format "%s of %s: %% busy, %s runs, %s waits to read, %s waits to send"
                  (propertize "Profile" 'face 'asm-blox-heading) (asm-blox--count ticks "tick")
                  (asm-blox--timeline-mark [1 0 0]) (asm-blox--timeline-mark [0 1 0])
                  (asm-blox--timeline-mark [0 0 1]))
          (cl-loop for usage across (plist-get profile :cells)
                   for analysis across (asm-blox--run-analyses run)
                   for cell from 0
                   collect (asm-blox--timeline-line cell usage ticks
                                                    (eq (plist-get analysis :kind) 'idle))))))

(defun asm-blox--count-lines (run profile)
  "Return how often each instruction of RUN ran, from PROFILE."
  (cons (propertize "Times run, in running order" 'face 'asm-blox-heading)
        (cl-loop for usage across (plist-get profile :cells)
                 for cell from 0
                 for counts = (seq-map-indexed
                               (lambda (count index)
                                 (format "%s×%d" (asm-blox--instruction-name run cell index) count))
                               (plist-get usage :counts))
                 when counts
                 append (asm-blox--paragraph (format "cell %d: %s" cell
                                                     (string-join counts " "))))))

(defun asm-blox--profile-panel (run draw)
  "Return a panel with the lines that DRAW gives for RUN and its profile."
  (asm-blox--text-panel (lambda (_state) (asm-blox--run-profile run))
                        (lambda (profile) (funcall draw run profile))))

(provide 'asm-blox-run-profile)
;;; asm-blox-run-profile.el ends here
