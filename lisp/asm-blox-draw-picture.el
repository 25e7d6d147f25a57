;;; asm-blox-draw-picture.el --- Draw pixels and bars with characters  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Every picture is a list of lines of block characters, so a terminal shows
;; what a graphical frame does.  The functions here are pure.

;;; Code:

(require 'cl-lib)

;;;; Pixels

(defconst asm-blox--palette
  ["#000000" "#ff0000" "#00cd00" "#ffff00" "#0050ff" "#ff00ff" "#00cdcd" "#ffffff"]
  "The eight colours of a screen, each nearest to its ANSI namesake.")

(defun asm-blox--pixel-pair (top bottom)
  "Return one character with the colour TOP above the colour BOTTOM.
Colour 0 is never ink, so that shapes show on a display without colours."
  (pcase-let ((`(,glyph ,ink ,paper)
               (cond ((= top bottom 0) '(" " 0 0))
                     ((= top bottom) (list "█" top top))
                     ((= top 0) (list "▄" bottom 0))
                     (t (list "▀" top bottom)))))
    (propertize glyph 'face (list :foreground (aref asm-blox--palette ink)
                                  :background (aref asm-blox--palette paper)))))

(defconst asm-blox--pixel-pairs
  (vconcat (cl-loop for top below 8
                    collect (vconcat (cl-loop for bottom below 8
                                              collect (asm-blox--pixel-pair top bottom)))))
  "Every result of `asm-blox--pixel-pair', by its top and then its bottom colour.")

(defun asm-blox--pixel-line (width pixels top-row bottom-row zoom)
  "Draw TOP-ROW over BOTTOM-ROW of PIXELS, a picture that is WIDTH wide.
Each pixel takes ZOOM columns.  A row past the last is black."
  (apply #'concat
         (cl-loop for column below (* width zoom)
                  for x = (/ column zoom)
                  for top = (aref pixels (+ (* top-row width) x))
                  for below = (+ (* bottom-row width) x)
                  for bottom = (if (< below (length pixels)) (aref pixels below) 0)
                  collect (aref (aref asm-blox--pixel-pairs top) bottom))))

(defun asm-blox--picture-lines (width height pixels)
  "Return the lines that show PIXELS, HEIGHT rows of WIDTH colours from 0 to 7.
Pixels are square: two characters each in a small picture, and half a
character in a large one.  So 40 by 24 takes 40 columns and 12 lines."
  (if (and (<= width 19) (<= height 12))
      (cl-loop for row below height
               collect (asm-blox--pixel-line width pixels row row 2))
    (cl-loop for row below height by 2
             collect (asm-blox--pixel-line width pixels row (1+ row) 1))))

;;;; Charts

(defun asm-blox--scale (value most top)
  "Return VALUE, which is at most MOST, on a scale from 0 to TOP.
It is rounded up, so that anything more than nothing shows."
  (if (zerop value) 0 (ceiling (* value top) most)))

(defun asm-blox--bar (value most width)
  "Return a bar for VALUE, on a scale where MOST fills WIDTH columns."
  (let ((eighths (asm-blox--scale value most (* 8 width))))
    (concat (make-string (/ eighths 8) ?█)
            (aref ["" "▏" "▎" "▍" "▌" "▋" "▊" "▉"] (% eighths 8)))))

(defun asm-blox--histogram-lines (counts height)
  "Return HEIGHT lines that show each of COUNTS as a column."
  (let ((most (cl-reduce #'max counts)))
    (cl-loop for floor from (* 8 (1- height)) downto 0 by 8
             collect (concat
                      (mapcar (lambda (count)
                                (let ((eighths (asm-blox--scale count most (* 8 height))))
                                  (aref " ▁▂▃▄▅▆▇█" (max 0 (min 8 (- eighths floor))))))
                              counts)))))

;;;; Layout

(defun asm-blox--fit (text width)
  "Return TEXT, cut or padded with spaces to exactly WIDTH characters."
  (let ((spare (- width (length text))))
    (cond ((= spare 0) text)
          ((> spare 0) (concat text (make-string spare ?\s)))
          (t (concat (substring text 0 (1- width)) "…")))))

(defun asm-blox--side-by-side (left right width)
  "Return the lines LEFT, in a column of WIDTH, beside the lines RIGHT."
  (cl-loop while (or left right)
           collect (concat (asm-blox--fit (or (pop left) "") width) (pop right))))

(provide 'asm-blox-draw-picture)
;;; asm-blox-draw-picture.el ends here
