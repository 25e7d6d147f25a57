;;; asm-blox-score-lesson.el --- What the coach knows, and how it tells it  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A lesson is told in steps: the score, which cells change, and the change.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-progress)
(require 'asm-blox-score-compare)
(require 'asm-blox-score-standing)

(cl-defstruct (asm-blox--lesson (:constructor asm-blox--make-lesson) (:copier nil))
  "What the coach knows about one board, by one measure."
  puzzle measure search timer
  (cells nil :documentation "The player's cells.")
  (before nil :documentation "Their score.")
  (found nil :documentation "The best cells so far.")
  (after nil :documentation "Their score.")
  (step 1 :documentation "How many of the steps have been told.")
  (rounds 0 :documentation "How many searches have been started.")
  (seconds 0 :documentation "The time that they have taken, or will have.")
  (left 0 :documentation "How much of that is still to come.")
  (trouble nil :documentation "The message of an error that ended the search."))

(defun asm-blox--lesson-gain (lesson)
  "Return the measure by which LESSON has a better board; its own, if possible."
  (cl-find-if (lambda (measure)
                (< (plist-get (asm-blox--lesson-after lesson) measure)
                   (plist-get (asm-blox--lesson-before lesson) measure)))
              (cons (asm-blox--lesson-measure lesson) asm-blox--measures)))

(defun asm-blox--lesson-headline (lesson)
  "Return the first step of LESSON: the score alone, or that there is none."
  (pcase-let* (((cl-struct asm-blox--lesson puzzle measure search before after seconds) lesson)
               (gain (asm-blox--lesson-gain lesson))
               (figure (plist-get before measure))
               (have (asm-blox--figure-text figure measure)))
    (concat
     (cond ((eq gain measure) nil)
           ((eql figure (plist-get (asm-blox--bounds puzzle) measure))
            (format "No board can do it with fewer than your %s.  " have))
           (search (format "Looking for a way to beat your %s...  " have))
           (t (format "In %s s the coach found no way to beat your %s.  There may still be one.  "
                      (if (< seconds 1) (format "%.1f" seconds) (round seconds)) have)))
     (when gain
       (format "This board can do it %s %s; you have %d." (if (eq gain :ticks) "in" "with")
               (asm-blox--figure-text (plist-get after gain) gain) (plist-get before gain))))))

(defun asm-blox--lesson-scores (lesson)
  "Return a table of the scores of LESSON, and of its puzzle's targets."
  (pcase-let (((cl-struct asm-blox--lesson puzzle before after) lesson))
    (cl-flet ((row (label cell) (concat (string-pad label 6) (mapconcat cell asm-blox--measures ""))))
      (cons (row "" (lambda (measure) (format "%14s" (asm-blox--measure-name measure))))
            (cl-loop for (label score face) in `(("you" ,before)
                                                 ("coach" ,(and (not (equal before after)) after))
                                                 ("par" ,(plist-get puzzle :par) shadow)
                                                 ("best" ,(plist-get puzzle :best) shadow))
                     when score
                     collect (row label
                                  (lambda (measure)
                                    (format "%14s"
                                            (propertize
                                             (number-to-string (plist-get score measure)) 'face
                                             (or face (asm-blox--level-face
                                                       (asm-blox--level puzzle measure
                                                                        (list :score score)))))))))))))

(defun asm-blox--changed-cells-lines (old new)
  "Return a map of the grid, and in words, where the cells OLD and NEW differ."
  (let ((changes (cl-mapcar (lambda (old new)
                              (cond ((equal old new) nil)
                                    ((string-blank-p old) "Put to use")
                                    ((string-blank-p new) "Emptied")
                                    (t "Changed")))
                            old new)))
    (asm-blox--side-by-side
     (mapcar #'string-join
             (seq-partition (seq-map-indexed (lambda (change cell)
                                               (propertize (format (if change "[%2d]" " %2d ") cell)
                                                           'face (if change 'asm-blox-success 'shadow)))
                                             changes)
                            4))
     (cl-loop for kind in '("Changed" "Put to use" "Emptied")
              for cells = (cl-loop for change in changes
                                   for cell from 0
                                   when (equal change kind) collect (number-to-string cell))
              when cells
              collect (format "%s: cell%s %s" kind (if (cdr cells) "s" "") (string-join cells ", ")))
     20)))

(defun asm-blox--lesson-offers (lesson)
  "Return the choices for `asm-blox--offer-lines' that LESSON has now."
  `(,@(when (asm-blox--lesson-gain lesson)
        `(("n" ,(nth (asm-blox--lesson-step lesson)
                     '(nil "which cells?" "show the change" "open as a new board"))
           asm-blox-coach-next)))
    ,(if (asm-blox--lesson-search lesson)
         '("s" "stop" asm-blox-coach-stop)
       '("m" "look more" asm-blox-coach-more))
    ,@(cl-loop for measure in (remq (asm-blox--lesson-measure lesson) asm-blox--measures)
               for name = (asm-blox--measure-name measure)
               collect (list (substring name 0 1) name (intern (concat "asm-blox-coach-" name))))
    ("q" "close" quit-window)))

(defun asm-blox--lesson-lines (lesson)
  "Return the text of the coach's buffer for LESSON."
  (pcase-let (((cl-struct asm-blox--lesson puzzle cells before found after step trouble) lesson))
    `(,@(asm-blox--paragraph (asm-blox--lesson-headline lesson)
                             (and (asm-blox--lesson-gain lesson) 'asm-blox-success))
      ,@(and trouble (asm-blox--paragraph trouble 'asm-blox-failure))
      ,@(and (< step 3) (asm-blox--lesson-scores lesson))
      ,@(asm-blox--offer-lines (asm-blox--lesson-offers lesson) asm-blox--view-width)
      ,@(pcase step
          (2 (asm-blox--changed-cells-lines cells found))
          (3 (asm-blox--comparison-lines puzzle cells found
                                         (concat "You: " (asm-blox--short-score before))
                                         (concat "Coach: " (asm-blox--short-score after))))))))

(provide 'asm-blox-score-lesson)
;;; asm-blox-score-lesson.el ends here
