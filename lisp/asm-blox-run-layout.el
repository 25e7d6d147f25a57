;;; asm-blox-run-layout.el --- Fit a run view to its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The panels go above the grid if all of them fit there, and otherwise beside
;; it.  Either way, a line of a panel is the end of a line of the buffer.  A
;; tick replaces the ends that differ, and updates the canvas in place.  The
;; buffer is drawn anew only if the panels grow or shrink, or the layout changes.

;;; Code:

(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-layout)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-boxes)
(require 'asm-blox-run-data)
(require 'asm-blox-run-goal)
(require 'asm-blox-run-grid)
(require 'asm-blox-run-ports)
(require 'asm-blox-run-profile)
(require 'asm-blox-run-status)

(defvar-local asm-blox--show-profile nil
  "Non-nil if this run view shows the profile.")

(defvar-local asm-blox--show-all-values nil
  "Non-nil if this run view shows all values of its ports and modules.")

(defvar-local asm-blox--run-panels nil
  "The panels of this run view, from the top.")

(defvar-local asm-blox--shown-ends nil
  "What the panels take of each line of this buffer, from the top.")

;;;; Choosing a layout

(defun asm-blox--make-panels (run width)
  "Return (MAIN . OTHERS), the panels of RUN for WIDTH and this buffer's settings.
The MAIN ones must stay in view."
  (cons `(,(asm-blox--status-panel run width)
          ,(asm-blox--outcome-panel run width)
          ,@(asm-blox--port-panels run width asm-blox--show-all-values))
        `(,@(and asm-blox--show-profile (list (asm-blox--timeline-panel run width)))
          ,@(asm-blox--module-panels run width asm-blox--show-all-values)
          ,@(asm-blox--goal-panels run width)
          ,@(and asm-blox--show-profile (list (asm-blox--counts-panel run width))))))

(defun asm-blox--run-text (run width beside)
  "Return the panels of RUN as the text for `asm-blox--fit-grid'.
WIDTH and BESIDE are as that passes them."
  (pcase-let* ((`(,main . ,others) (asm-blox--make-panels run width))
               (first (asm-blox--panel-lines main (asm-blox--run-state run)))
               (lines (append first (asm-blox--panel-lines others (asm-blox--run-state run)))))
    (cons (length (if beside first lines)) lines)))

(defun asm-blox--chosen-cell ()
  "Return the cell of the current run that must be on show."
  (or (asm-blox--run-cell-at-point) (asm-blox--run-focus asm-blox--run)))

(defun asm-blox--choose-run-layout (run cell)
  "Return the layout with the most of RUN, and with CELL, in this buffer's window."
  (let* ((size asm-blox--window-size)
         (widths (asm-blox--run-widths run (or (car size) asm-blox--view-width)))
         (boxes (asm-blox--run-boxes run widths)))
    (if size
        (asm-blox--fit-grid boxes :ports (asm-blox--run-case run) :widths widths :size size
                            :cell cell :previous asm-blox--layout
                            :text (apply-partially #'asm-blox--run-text run)
                            :narrowest 40 :roomy 52)
      (asm-blox--whole-layout boxes widths asm-blox--view-width
                              (cdr (asm-blox--run-text run asm-blox--view-width nil))))))

;;;; Drawing

(defun asm-blox--text-room (layout)
  "Return how many lines of the text of LAYOUT are in view."
  (let ((count (length (asm-blox--layout-text layout)))
        (height (cdr asm-blox--window-size)))
    (cond ((not height) count)
          ((asm-blox--layout-side layout) (min count (max 2 height)))
          (t (min count (max 2 (- height (asm-blox--layout-height layout))))))))

(defun asm-blox--grid-top (layout)
  "Return how many lines of a run view are above the grid of LAYOUT."
  (if (asm-blox--layout-side layout) 0 (asm-blox--text-room layout)))

(defun asm-blox--line-ends (lines layout)
  "Return the end of each line of a run view in LAYOUT, whose panels have LINES.
If they are not all in view, a mark says how many more follow below."
  (let* ((room (asm-blox--text-room layout))
         (hidden (and (< room (length lines)) (nthcdr (1- room) lines)))
         (shown (if hidden
                    (nconc (seq-take lines (1- room))
                           (list (propertize (format "▼ %d more lines" (length hidden))
                                             'face 'asm-blox-hidden)))
                  lines))
         (grid-only (- (+ (asm-blox--grid-top layout) (asm-blox--layout-height layout)) room)))
    (append shown (make-list (max 0 grid-only) "") hidden)))

(defun asm-blox--replace-line-ends (old new)
  "Turn OLD, the ends of the lines that follow point, into as many NEW ones."
  (dolist (end new)
    (end-of-line)
    (unless (equal-including-properties (car old) end)
      (delete-char (- (length (car old))))
      (insert end))
    (pop old)
    (forward-char)))

(defun asm-blox--show-run (lines)
  "Show LINES as the panels of the current run, and its state on the canvas."
  (let ((ends (asm-blox--line-ends lines asm-blox--layout))
        (line (count-lines (point-min) (line-beginning-position)))
        (column (- (point) (line-beginning-position)))
        (profile (and asm-blox--show-profile (asm-blox--current-profile asm-blox--run)))
        (inhibit-quit t))
    (with-silent-modifications
      (goto-char (point-min))
      (asm-blox--replace-line-ends asm-blox--shown-ends ends)
      (setq asm-blox--shown-ends ends)
      (asm-blox--update-canvas))
    (when profile
      (asm-blox--show-heat profile))
    (goto-char (point-min))
    (forward-line line)
    (goto-char (min (+ (point) column) (line-end-position)))))

(defun asm-blox--insert-run-grid (run layout)
  "Replace the text of this buffer with the grid of RUN in LAYOUT.
Add the lines that the panels will need, but leave their ends empty."
  (let ((grid (asm-blox--draw-layout layout
                                     (asm-blox--run-boxes run (asm-blox--layout-widths layout))
                                     (asm-blox--run-puzzle run)))
        (inhibit-quit t))
    (setq asm-blox--layout layout
          asm-blox--shown-ends (mapcar (lambda (_) "")
                                       (asm-blox--line-ends (asm-blox--layout-text layout) layout)))
    (with-silent-modifications
      (delete-all-overlays)
      (erase-buffer)
      (asm-blox--insert-canvas
       (asm-blox--join-columns (nconc (make-list (asm-blox--grid-top layout) "") grid)
                               asm-blox--shown-ends (or (asm-blox--layout-side layout) 0))
       (asm-blox--layout-cells layout)))))

(defun asm-blox--lay-out-run (&optional cell)
  "Draw the current run anew, with CELL or else the chosen one on show."
  (let* ((run asm-blox--run)
         (place (asm-blox--code-at-point))
         (old-top (if asm-blox--layout (asm-blox--grid-top asm-blox--layout) 0))
         (focus (setf (asm-blox--run-focus run) (or cell (asm-blox--chosen-cell))))
         (layout (asm-blox--choose-run-layout run focus))
         (panels (asm-blox--make-panels run (asm-blox--layout-text-width layout))))
    (asm-blox--keep-scrolling
     (lambda ()
       (asm-blox--insert-run-grid run layout)
       (setq asm-blox--run-panels (append (car panels) (cdr panels)))
       (asm-blox--show-run (asm-blox--layout-text layout))
       (asm-blox--show-run-breakpoints run)
       (goto-char (if (and place (asm-blox--cell-shown-p (car place)))
                      (asm-blox--code-position (car place) (cdr place))
                    (point-min))))
     (lambda (line)
       (if (> line (1+ old-top)) (+ line (- (asm-blox--grid-top layout) old-top)) line)))))

(defun asm-blox--update-run-view ()
  "Show the state of the current run, in another layout if its panels need one."
  (let ((lines (asm-blox--panel-lines asm-blox--run-panels (asm-blox--run-state asm-blox--run))))
    (if (= (length lines) (length (asm-blox--layout-text asm-blox--layout)))
        (asm-blox--show-run lines)
      (asm-blox--lay-out-run))))

(defun asm-blox--fit-run-view (window)
  "Get the current run view ready to be shown in WINDOW."
  (when (and asm-blox--canvas (asm-blox--run-machine asm-blox--run))
    (let ((size (asm-blox--measure-window (or (get-buffer-window) window))))
      (unless (equal size asm-blox--window-size)
        (setq asm-blox--window-size size)
        (asm-blox--lay-out-run))
      ;; A long message may have scrolled the status away.
      (when (and (> (window-start window) (point-min))
                 (<= (count-lines (point-min) (point-max)) (window-body-height window)))
        (set-window-start window (point-min) 'noforce)))))

;;;; The cell that matters

(defun asm-blox--reveal-cell (cell &optional go)
  "Make sure that CELL of the current run is on show.
If GO is non-nil, or point is in another cell, move to its next
instruction, or to the one that failed."
  (let* ((run asm-blox--run)
         (go (or go (not (memq (asm-blox--run-cell-at-point) (list nil cell)))))
         (culprit (asm-blox--run-culprit run)))
    (setf (asm-blox--run-focus run) cell)
    (unless (asm-blox--cell-shown-p cell)
      (asm-blox--lay-out-run cell))
    (when go
      (goto-char (asm-blox--code-position
                  cell (asm-blox--instruction-offset
                        run cell (if (eql cell (car culprit))
                                     (cdr culprit)
                                   (plist-get (asm-blox--cell-state (asm-blox--run-state run) cell)
                                              :instruction))))))))

(provide 'asm-blox-run-layout)
;;; asm-blox-run-layout.el ends here
