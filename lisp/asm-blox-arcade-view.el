;;; asm-blox-arcade-view.el --- Draw an animation in its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; From the top: a caption, the picture, the game's own words, and two lines
;; for a notice.  Those two are there even when they are empty, so that the
;; picture keeps its size and its place when play pauses or ends.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'asm-blox-api-machine)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-status)

(defconst asm-blox--largest-zoom 8
  "The most columns that a pixel of an animation takes.")

(defconst asm-blox--countdown-digits
  [("  #  " " ##  " "  #  " "  #  " " ### ")
   (" ### " "   # " " ### " " #   " " ### ")
   (" ### " "   # " "  ## " "   # " " ### ")]
  "The rows of the digits 1, 2 and 3.")

;;;; Words

(defun asm-blox--animation-caption (animation paused)
  "Return the line above the picture of ANIMATION, which may be PAUSED."
  (let ((watched (not (asm-blox--animation-live-p animation)))
        (best (asm-blox--animation-best animation)))
    (string-join
     `(,(propertize (asm-blox--puzzle-title (asm-blox--animation-puzzle animation))
                    'face 'asm-blox-heading)
       ,@(and (or watched paused) (list (format "frame %d" (asm-blox--animation-frame animation))))
       ,@(and paused (list (propertize "paused" 'face 'asm-blox-waiting)))
       ,@(and watched (asm-blox--animation-over animation)
              (list (pcase (asm-blox-step (asm-blox--animation-machine animation) 0)
                      ((or 'running 'suspended) "the end")
                      (status (asm-blox--status-text status)))))
       ,@(and (asm-blox--animation-practice animation) (list "practice"))
       ,@(and best (list (concat "your best: " (asm-blox--one-line best)))))
     " · ")))

(defun asm-blox--animation-words (animation)
  "Return the lines of text that the game of ANIMATION puts under its picture.
If its file gives none, they are the answers, by the names of the ports."
  (let ((picture (asm-blox--animation-picture animation)))
    (split-string (or (plist-get picture :text)
                      (string-join
                       (seq-mapn (lambda (port value)
                                   (format "%s %-3d" (plist-get port :name) value))
                                 (plist-get (asm-blox--animation-puzzle animation) :outputs)
                                 (plist-get picture :outputs))
                       " · "))
                  "\n")))

(defun asm-blox--animation-notice (animation)
  "Return the two lines that tell the player of ANIMATION what comes next."
  (let ((result (asm-blox--animation-result animation))
        (countdown (asm-blox--animation-countdown animation)))
    (cond (result
           (list (concat (propertize (format "Game over: %s." (asm-blox--one-line result))
                                     'face 'asm-blox-heading)
                         "  " (asm-blox--animation-remark animation))
                 (asm-blox--offers '(("g" "play again" asm-blox-play-restart)
                                     ("q" "quit" asm-blox-play-quit)))))
          ((> countdown 0)
           (list (propertize (format "Get ready: %d" countdown) 'face 'asm-blox-heading) ""))
          (t (list "" "")))))

;;;; The picture

(defun asm-blox--with-countdown (width height pixels countdown)
  "Return PIXELS, WIDTH by HEIGHT, with the digit COUNTDOWN in their middle.
If that is 0, or the picture has no room for it, they stay as they are."
  (let ((scale (min 2 (/ width 5) (/ height 7))))
    (when (and (> countdown 0) (> scale 0))
      (setq pixels (copy-sequence pixels))
      (let ((rows `("     " ,@(aref asm-blox--countdown-digits (1- countdown)) "     "))
            (left (/ (- width (* 5 scale)) 2))
            (top (/ (- height (* 7 scale)) 2)))
        (dotimes (y (* 7 scale))
          (dotimes (x (* 5 scale))
            (aset pixels (+ (* (+ top y) width) left x)
                  (if (eq (aref (nth (/ y scale) rows) (/ x scale)) ?#) 7 0))))))
    pixels))

(defun asm-blox--zoom-to-fit (width height columns lines)
  "Return the greatest zoom at which WIDTH by HEIGHT pixels fit COLUMNS and LINES."
  (max 1 (min asm-blox--largest-zoom (/ columns width) (/ (* 2 lines) height))))

(defun asm-blox--fitted-picture (animation window lines)
  "Draw the picture of ANIMATION as large as fits in LINES lines of WINDOW.
Return (TEXT WIDTH HEIGHT), with the size in columns and lines."
  (let* ((picture (asm-blox--animation-picture animation))
         (width (plist-get picture :width))
         (height (plist-get picture :height))
         (pixels (asm-blox--with-countdown width height (plist-get picture :pixels)
                                           (asm-blox--animation-countdown animation)))
         (columns (window-max-chars-per-line window)))
    (if (display-graphic-p (window-frame window))
        (let* ((column-dots (frame-char-width (window-frame window)))
               (line-dots (window-font-height window))
               (size (max 1 (min (* asm-blox--largest-zoom column-dots)
                                 (/ (* columns column-dots) width)
                                 (/ (* lines line-dots) height)))))
          ;; With this property a newline does not make its line as high as the font.
          (list (mapconcat (lambda (row) (concat row (propertize "\n" 'line-height t)))
                           (asm-blox--seamless-lines width height pixels size) "")
                (/ (* width size) (float column-dots))
                (ceiling (* height size) line-dots)))
      (let* ((zoom (asm-blox--zoom-to-fit width height columns lines))
             (rows (asm-blox--zoomed-lines width height pixels zoom)))
        (list (mapconcat (lambda (row) (concat row "\n")) rows "") (* width zoom) (length rows))))))

;;;; The whole

(defun asm-blox--insert-centred (text width)
  "Insert TEXT, whose lines are WIDTH columns wide, in the middle of the window."
  (let ((start (point)))
    (insert text)
    (put-text-property start (point) 'line-prefix
                       `(space :align-to (- center ,(/ width 2.0)) :height (1) :ascent 100))))

(defun asm-blox--insert-centred-lines (lines)
  "Insert LINES as a block in the middle of the window."
  (asm-blox--insert-centred (concat (string-join lines "\n") "\n")
                            (apply #'max (mapcar #'string-width lines))))

(defun asm-blox--insert-animation (animation window paused)
  "Insert ANIMATION, which may be PAUSED, in the middle of WINDOW."
  (pcase-let* ((words (asm-blox--animation-words animation))
               (notice (asm-blox--animation-notice animation))
               (room (- (/ (window-body-height window t) (window-font-height window))
                        1 (length words) (length notice)))
               (`(,picture ,width ,height) (if (asm-blox--animation-picture animation)
                                               (asm-blox--fitted-picture animation window room)
                                             '("" 0 0))))
    (insert (make-string (max 0 (/ (- room height) 2)) ?\n))
    (asm-blox--insert-centred-lines (list (asm-blox--animation-caption animation paused)))
    (asm-blox--insert-centred picture width)
    (asm-blox--insert-centred-lines words)
    (dolist (line notice)
      (asm-blox--insert-centred-lines (list line)))))

(provide 'asm-blox-arcade-view)
;;; asm-blox-arcade-view.el ends here
