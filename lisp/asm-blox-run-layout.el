;;; asm-blox-run-layout.el --- Fit a run view to its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The panels go above the grid if all of them fit there, and otherwise beside
;; it.  The buffer is drawn anew only when its layout changes.  A tick replaces
;; the lines of the panels that differ, and updates the canvas in place.

;;; Code:

(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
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

(defvar-local asm-blox--shown-text nil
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
  (or (get-text-property (point) 'asm-blox-cell) (asm-blox--run-focus asm-blox--run)))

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

(defun asm-blox--text-beside (lines layout)
  "Return LINES as the ends of the lines of a buffer, beside the grid of LAYOUT.
If the window is too low for them, its last line says how many are hidden."
  (let* ((last (1- (cdr asm-blox--window-size)))
         (hidden (- (length lines) last))
         (indent (asm-blox--blank (asm-blox--layout-side layout))))
    (when (and (> hidden 1) (> last 0))
      (setq lines `(,@(seq-take lines last)
                    ,(propertize (format "▼ %d more lines" hidden) 'face 'asm-blox-hidden)
                    ,@(nthcdr last lines))))
    (nconc (cl-loop repeat (asm-blox--layout-height layout) collect (or (pop lines) ""))
           (mapcar (lambda (line) (concat indent line)) lines))))

(defun asm-blox--replace-line-ends (old new)
  "Turn OLD, the ends of the lines that follow point, into NEW.
If one of these lists is longer, the rest of it is whole lines."
  (while (and old new)
    (end-of-line)
    (unless (equal-including-properties (car old) (car new))
      (delete-char (- (length (car old))))
      (insert (car new)))
    (pop old)
    (pop new)
    (forward-char))
  (delete-region (point) (line-beginning-position (1+ (length old))))
  (dolist (line new)
    ;; The canvas has a marker here, and so may a window.
    (insert-before-markers line "\n")))

(defun asm-blox--show-run (lines)
  "Show LINES as the panels of the current run, and its state on the canvas."
  (let ((text (if (asm-blox--layout-side asm-blox--layout)
                  (asm-blox--text-beside lines asm-blox--layout)
                lines))
        (line (copy-marker (line-beginning-position)))
        (column (- (point) (line-beginning-position)))
        (profile (and asm-blox--show-profile (asm-blox--current-profile asm-blox--run)))
        (inhibit-quit t))
    (with-silent-modifications
      (goto-char (point-min))
      (asm-blox--replace-line-ends asm-blox--shown-text text)
      (setq asm-blox--shown-text text)
      (asm-blox--update-canvas))
    (when profile
      (asm-blox--show-heat profile))
    (goto-char line)
    (goto-char (min (+ line column) (line-end-position)))
    (set-marker line nil)))

(defun asm-blox--insert-run-grid (run layout)
  "Replace the text of this buffer with the grid of RUN in LAYOUT."
  (let ((lines (asm-blox--draw-layout
                layout (asm-blox--run-boxes run (asm-blox--layout-widths layout))
                (asm-blox--run-puzzle run)))
        (side (asm-blox--layout-side layout))
        (inhibit-quit t))
    (setq asm-blox--layout layout
          asm-blox--shown-text (and side (make-list (length lines) "")))
    (with-silent-modifications
      (delete-all-overlays)
      (erase-buffer)
      (asm-blox--insert-canvas run
                               (if side (asm-blox--join-columns lines asm-blox--shown-text side) lines)
                               (asm-blox--layout-cells layout)))))

(defun asm-blox--lay-out-run (&optional layout)
  "Draw the current run anew, in LAYOUT or else in the best one."
  (let* ((run asm-blox--run)
         (place (asm-blox--code-at-point))
         (layout (or layout (asm-blox--choose-run-layout run (asm-blox--chosen-cell))))
         (panels (asm-blox--make-panels run (asm-blox--layout-text-width layout))))
    (asm-blox--keep-scrolling
     (lambda ()
       (asm-blox--insert-run-grid run layout)
       (setq asm-blox--run-panels (append (car panels) (cdr panels)))
       (asm-blox--show-run (asm-blox--panel-lines asm-blox--run-panels (asm-blox--run-state run)))
       (asm-blox--show-run-breakpoints run)
       (goto-char (if (and place (asm-blox--cell-shown-p (car place)))
                      (asm-blox--code-position (car place) (cdr place))
                    (point-min)))))))

(defun asm-blox--update-run-view ()
  "Show the state of the current run, in another layout if its panels need one."
  (let* ((lines (asm-blox--panel-lines asm-blox--run-panels (asm-blox--run-state asm-blox--run)))
         (layout (if (= (length lines) (length (asm-blox--layout-text asm-blox--layout)))
                     asm-blox--layout
                   (asm-blox--choose-run-layout asm-blox--run (asm-blox--chosen-cell)))))
    (if (not (asm-blox--same-grid-p layout asm-blox--layout))
        (asm-blox--lay-out-run layout)
      (setq asm-blox--layout layout)
      (asm-blox--show-run lines))))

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
         (go (or go (not (memq (get-text-property (point) 'asm-blox-cell) (list nil cell)))))
         (culprit (asm-blox--run-culprit run)))
    (setf (asm-blox--run-focus run) cell)
    (unless (asm-blox--cell-shown-p cell)
      (asm-blox--lay-out-run (asm-blox--choose-run-layout run cell)))
    (when go
      (goto-char (asm-blox--code-position
                  cell (asm-blox--instruction-offset
                        run cell (if (eql cell (car culprit))
                                     (cdr culprit)
                                   (plist-get (asm-blox--cell-state (asm-blox--run-state run) cell)
                                              :instruction))))))))

(provide 'asm-blox-run-layout)
;;; asm-blox-run-layout.el ends here
