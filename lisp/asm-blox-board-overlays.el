;;; asm-blox-board-overlays.el --- What a board shows by overlays  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Emacs may redisplay while a cell is open, as it does for a prompt.  Overlay
;; strings then stand in for the backdrop.  Other people's overlays know
;; nothing of the backdrop, and are kept from spilling over it.  All that is
;; done here lasts until the next command or redisplay.

;;; Code:

(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-state)
(require 'asm-blox-draw-geometry)

(defvar-local asm-blox--display-overlays nil
  "The overlays that were made for the last redisplay.")

(defvar-local asm-blox--borrowed-properties nil
  "Each (OVERLAY PROPERTY VALUE) that is to be put back after redisplay.")

(defun asm-blox--display-overlay (start end &rest properties)
  "Make an overlay from START to END with PROPERTIES, until the next redisplay."
  (let ((overlay (make-overlay start end)))
    (while properties
      (overlay-put overlay (pop properties) (pop properties)))
    (push overlay asm-blox--display-overlays)))

(defun asm-blox--borrow-property (overlay property value)
  "Give PROPERTY of OVERLAY, which is not ours, VALUE until the next redisplay."
  (push (list overlay property (overlay-get overlay property)) asm-blox--borrowed-properties)
  (overlay-put overlay property value))

(defun asm-blox--remove-display-overlays ()
  "Take back all that `asm-blox--add-display-overlays' has done."
  (mapc #'delete-overlay asm-blox--display-overlays)
  (dolist (borrowed asm-blox--borrowed-properties)
    (apply #'overlay-put borrowed))
  (setq asm-blox--display-overlays nil
        asm-blox--borrowed-properties nil))

(defun asm-blox--room-after-previews (start end)
  "Return the columns that are free in the cell's line from START to END.
A preview of a completion is an overlay's string, and takes up columns
as text does.  One that would pass the border is cut short."
  (let ((room (- asm-blox--field-width
                 (string-width (buffer-substring-no-properties start end)))))
    (dolist (overlay (overlays-in (1- start) (1+ end)) (max 0 room))
      (when (<= start (overlay-start overlay) (overlay-end overlay) end)
        (dolist (property '(after-string display))
          (let ((string (overlay-get overlay property)))
            (when (and (stringp string) (not (string-search "\n" string)))
              (when (eq property 'display)
                (cl-incf room (- (overlay-end overlay) (overlay-start overlay))))
              (when (> (string-width string) room)
                (setq string (truncate-string-to-width string (max 0 room)))
                (asm-blox--borrow-property overlay property string))
              (cl-decf room (string-width string)))))))))

(defun asm-blox--lift-face (position)
  "Move the face of the character at POSITION from the text to an overlay.
A string that is shown before the character would take on that face."
  (when-let* ((face (get-text-property position 'face)))
    (asm-blox--display-overlay position (1+ position) 'face face 'priority -100)
    (with-silent-modifications
      (put-text-property position (1+ position) 'face nil))))

(defun asm-blox--imitate-backdrop ()
  "Show the backdrop, which is off, as overlay strings around the buffer's text."
  (let ((asm-blox--cells (asm-blox--vector-with asm-blox--cells asm-blox--cell
                                                (asm-blox--text-in-buffer))))
    (save-restriction
      (widen)
      (with-silent-modifications
        (asm-blox--decorate asm-blox--cell))
      (save-excursion
        (goto-char (point-min))
        (pcase-dolist (`(,left . ,right) (asm-blox--backdrop-pieces))
          (let* ((end (line-end-position))
                 (right (concat (aref asm-blox--paddings
                                      (asm-blox--room-after-previews (point) end))
                                right)))
            (put-text-property 0 1 'cursor t right)
            (asm-blox--lift-face (point))
            ;; With the lowest priority, these strings go outside any others.
            (asm-blox--display-overlay (point) end 'before-string left 'after-string right
                                       'priority -100)
            (forward-line)))))))

(defun asm-blox--confine-faces ()
  "Keep the faces of overlays, such as the region's, inside the current cell.
Between two of its lines lies a stretch of backdrop, which they would cover."
  (dolist (overlay (overlays-in (caar asm-blox--spans) (cdar (last asm-blox--spans))))
    (when-let* ((face (overlay-get overlay 'face))
                ((asm-blox--in-current-cell-p (overlay-start overlay)))
                ((asm-blox--in-current-cell-p (overlay-end overlay)))
                (parts (asm-blox--spans-between (overlay-start overlay) (overlay-end overlay)))
                ((cdr parts)))
      (asm-blox--borrow-property overlay 'face nil)
      (pcase-dolist (`(,start . ,end) parts)
        (asm-blox--display-overlay start end 'face face
                                   'priority (overlay-get overlay 'priority)
                                   'window (overlay-get overlay 'window))))))

(defun asm-blox--confine-previews ()
  "Hide as much of the current cell's padding as previews take up."
  (pcase-dolist (`(,start . ,end) asm-blox--spans)
    (let ((shown (+ end (asm-blox--room-after-previews (marker-position start)
                                                       (marker-position end))))
          (border (next-single-property-change end 'asm-blox-cell)))
      (when (and (get-text-property end 'asm-blox-cell) (< shown border))
        (asm-blox--display-overlay shown border 'display "")))))

(defun asm-blox--add-display-overlays ()
  "Make the board look whole, whether its backdrop is on or off."
  (asm-blox--remove-display-overlays)
  (if (not asm-blox--spans)
      (asm-blox--imitate-backdrop)
    (asm-blox--confine-faces)
    (asm-blox--confine-previews)))

(provide 'asm-blox-board-overlays)
;;; asm-blox-board-overlays.el ends here
