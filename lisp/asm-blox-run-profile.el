;;; asm-blox-run-profile.el --- Where a run spends its ticks  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Draws what `asm-blox-profile' returns: a timeline and a busy share for each
;; cell, and how often each instruction ran.

;;; Code:

(require 'asm-blox-api-machine)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)
(require 'asm-blox-run-grid)

(defface asm-blox-heat-low
  '((((min-colors 88) (background light)) :background "#ffffaf")
    (((min-colors 88) (background dark)) :background "#444444")
    (t :underline t))
  "Face for an instruction that ran up to a third as often as the busiest."
  :group 'asm-blox-faces)

(defface asm-blox-heat-medium
  '((((min-colors 88) (background light)) :background "#ffd787")
    (((min-colors 88) (background dark)) :background "#875f00")
    (t :underline t :weight bold))
  "Face for an instruction that ran up to two thirds as often as the busiest."
  :group 'asm-blox-faces)

(defface asm-blox-heat-high
  '((((min-colors 88) (background light)) :background "#ffaf87")
    (((min-colors 88) (background dark)) :background "#870000")
    (t :inverse-video t))
  "Face for the instructions that ran most often."
  :group 'asm-blox-faces)

(defconst asm-blox--heat-faces [shadow asm-blox-heat-low asm-blox-heat-medium asm-blox-heat-high]
  "The faces of instructions, from one that never ran to the busiest.")

(defconst asm-blox--timeline-width 60
  "The most columns that a timeline takes.")

(defconst asm-blox--timeline-margin (length "cell 10 100%  ")
  "The columns before a timeline.")

(defconst asm-blox--timeline-blocks
  (mapcar (lambda (face)
            (cons face (vconcat (mapcar (lambda (block) (propertize (string block) 'face face))
                                        " ▁▂▃▄▅▆▇█"))))
          '(asm-blox-success shadow asm-blox-waiting))
  "For each face of a timeline, its blocks by their height in eighths.")

(defun asm-blox--current-profile (run &optional width)
  "Return the profile of RUN at the tick on show.
If WIDTH is given, its timelines fit a panel that is so wide."
  (let ((columns (and width (min asm-blox--timeline-width (- width asm-blox--timeline-margin))))
        (known (asm-blox--run-profile run)))
    (cdr (if (and known (memql columns (list nil (car known))))
             known
           (setf (asm-blox--run-profile run)
                 (cons columns (asm-blox-profile (asm-blox--run-machine run) columns)))))))

;;;; Timelines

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

(defun asm-blox--timeline-lines (run profile width)
  "Return the busy share and the timeline of each cell of RUN that is in use.
They are from PROFILE.  The legend is filled to WIDTH."
  (let ((ticks (plist-get profile :ticks)))
    (nconc (asm-blox--fill-words
            (list (format "%s of %s: %% busy," (propertize "Profile" 'face 'asm-blox-heading)
                          (asm-blox--count ticks "tick"))
                  (concat (asm-blox--timeline-mark [1 0 0]) " runs,")
                  (concat (asm-blox--timeline-mark [1 3 0]) (asm-blox--timeline-mark [0 1 0])
                          " waits to read,")
                  (concat (asm-blox--timeline-mark [1 0 3]) (asm-blox--timeline-mark [0 0 1])
                          " waits to send"))
            width)
           (cl-loop for cell in (asm-blox--cells-in-use run)
                    for usage = (aref (plist-get profile :cells) cell)
                    collect (format "cell %-2d %3d%%  %s" cell
                                    (round (* 100 (plist-get usage :running)) (max 1 ticks))
                                    (mapconcat #'asm-blox--timeline-mark
                                               (plist-get usage :timeline) ""))))))

;;;; How often each instruction ran

(defun asm-blox--most-runs (profile)
  "Return how often the busiest instruction of PROFILE ran."
  (cl-loop for usage across (plist-get profile :cells)
           maximize (cl-reduce #'max (plist-get usage :counts) :initial-value 0)))

(defun asm-blox--heat-legend (profile width)
  "Return lines of WIDTH that say what the colours of the code mean in PROFILE."
  (let ((most (asm-blox--most-runs profile)))
    (asm-blox--fill-words
     (cons "Code ran:"
           (cl-loop for face across asm-blox--heat-faces
                    for third from 0
                    for from = 0 then (1+ to)
                    for to = (/ (* third most) 3)
                    when (<= from to)
                    collect (propertize (if (= from to) (format "%d×" to) (format "%d-%d×" from to))
                                        'face face)))
     width)))

(defun asm-blox--show-heat (profile)
  "Colour each instruction on the canvas by how often it ran in PROFILE."
  (remove-overlays nil nil 'asm-blox-heat t)
  (let ((most (asm-blox--most-runs profile)))
    (dotimes (cell asm-blox--cell-count)
      (seq-do-indexed
       (lambda (count instruction)
         (asm-blox--mark-name cell instruction 'asm-blox-heat t 'priority 1
                              'help-echo (concat "Ran " (asm-blox--count count "time"))
                              'face (aref asm-blox--heat-faces (asm-blox--scale count most 3))))
       (plist-get (aref (plist-get profile :cells) cell) :counts)))))

(defun asm-blox--count-lines (run profile width)
  "Return lines of WIDTH with how often each instruction of RUN ran in PROFILE."
  (cons (propertize "Times run, in running order" 'face 'asm-blox-heading)
        (cl-loop for usage across (plist-get profile :cells)
                 for cell from 0
                 for counts = (seq-map-indexed
                               (lambda (count index)
                                 (format "%s×%d" (asm-blox--instruction-name run cell index) count))
                               (plist-get usage :counts))
                 when counts
                 append (asm-blox--fill-words (cons (format "cell %d:" cell) counts) width))))

;;;; Panels

(defun asm-blox--timeline-panel (run width)
  "Return the panel of WIDTH with the timelines of RUN, and the legends."
  (asm-blox--panel (lambda (_state) (asm-blox--current-profile run width))
                   (lambda (profile)
                     (nconc (asm-blox--timeline-lines run profile width)
                            (asm-blox--heat-legend profile width)))))

(defun asm-blox--counts-panel (run width)
  "Return the panel of WIDTH with how often each instruction of RUN ran."
  (asm-blox--panel (lambda (_state) (asm-blox--current-profile run))
                   (lambda (profile) (asm-blox--count-lines run profile width))))

(provide 'asm-blox-run-profile)
;;; asm-blox-run-profile.el ends here
