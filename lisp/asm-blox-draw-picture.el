;;; asm-blox-draw-picture.el --- Draw pixels and bars with characters  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Every picture is a list of lines, and all but the seamless ones are of block
;; characters, so a terminal shows what a graphical frame does.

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

(defun asm-blox--draw-stretches (items draw)
  "Concatenate what DRAW gives for each stretch of like ITEMS, and its length.
A line of a few long stretches is much the faster to display."
  (let (stretches)
    (dolist (item items)
      (if (eq item (caar stretches))
          (cl-incf (cdar stretches))
        (push (cons item 1) stretches)))
    (mapconcat (lambda (stretch) (funcall draw (car stretch) (cdr stretch)))
               (nreverse stretches) "")))

(defun asm-blox--pixel-row (width pixels row)
  "Return the list of the colours in ROW of PIXELS, a picture that is WIDTH wide.
A row past the last is black."
  (cl-loop for index from (* row width) repeat width
           collect (if (< index (length pixels)) (aref pixels index) 0)))

(defun asm-blox--pixel-line (width pixels top-row bottom-row zoom)
  "Draw TOP-ROW over BOTTOM-ROW of PIXELS, a picture that is WIDTH wide.
Each pixel takes ZOOM columns."
  (asm-blox--draw-stretches
   (cl-mapcar (lambda (top bottom) (aref (aref asm-blox--pixel-pairs top) bottom))
              (asm-blox--pixel-row width pixels top-row)
              (asm-blox--pixel-row width pixels bottom-row))
   (lambda (pair length)
     (propertize (make-string (* length zoom) (aref pair 0))
                 'face (get-text-property 0 'face pair)))))

(defun asm-blox--zoomed-lines (width height pixels zoom)
  "Return the lines that show PIXELS, HEIGHT rows of WIDTH colours from 0 to 7.
A pixel is ZOOM columns wide, and ZOOM half-lines high."
  ;; Most lines of a large picture repeat the one above.
  (cl-loop for half below (* height zoom) by 2
           for above = nil then rows
           for rows = (cons (/ half zoom) (/ (1+ half) zoom))
           for line = (if (equal rows above)
                          line
                        (asm-blox--pixel-line width pixels (car rows) (cdr rows) zoom))
           collect line))

(defun asm-blox--picture-lines (width height pixels)
  "Return the lines that show PIXELS, HEIGHT rows of WIDTH colours from 0 to 7.
Pixels are square: two characters each in a small picture, and half a
character in a large one.  So 40 by 24 takes 40 columns and 12 lines."
  (asm-blox--zoomed-lines width height pixels (if (and (<= width 19) (<= height 12)) 2 1)))

(defun asm-blox--seamless-lines (width height pixels size)
  "Return the rows of PIXELS, WIDTH by HEIGHT, for a graphical frame.
Each pixel is a square of coloured space, SIZE dots on a side.  Block
characters would leave seams, as few fonts make them as high as a line."
  (cl-loop for row below height
           collect (asm-blox--draw-stretches
                    (asm-blox--pixel-row width pixels row)
                    (lambda (colour length)
                      (propertize " " 'face (list :background (aref asm-blox--palette colour))
                                  'display `(space :width (,(* length size)) :height (,size)
                                                   :ascent 100))))))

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
