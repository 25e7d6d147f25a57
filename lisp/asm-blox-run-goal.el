;;; asm-blox-run-goal.el --- Editors, screens and scenes in the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The panels for what a board makes besides its outputs: an editor's text and
;; a screen, each with its target, and a game's scene.

;;; Code:

(require 'asm-blox-api-game)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-layout)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)

(defun asm-blox--with-target (lines target start width)
  "Return LINES with the lines TARGET beside them from the column START.
If both do not fit in WIDTH, TARGET goes below."
  (if (<= (1- (* 2 start)) width)
      (asm-blox--join-columns lines target start)
    (append lines target)))

;;;; Editors

(defconst asm-blox--editor-width 37
  "The columns of an editor's text, and of its target.")

(defun asm-blox--text-lines (text &rest marks)
  "Return the lines of TEXT, folded to `asm-blox--editor-width'.
Each of MARKS is (PLACE . FACE).  PLACE counts from 1, and may be nil."
  (let ((marked (concat (asm-blox--printable text) "\n")))
    (pcase-dolist (`(,place . ,face) marks)
      (when (and place (<= place (length marked)))
        (add-face-text-property (1- place) place face nil marked)))
    (cl-loop with start = 0
             while (< start (length marked))
             for end = (min (1+ (string-search "\n" marked start))
                            (+ start asm-blox--editor-width))
             ;; The newline stays, as a space, since it may be marked.
             collect (concat (propertize "▏" 'face 'shadow)
                             (subst-char-in-string ?\n ?\s (substring marked start end)))
             do (setq start end))))

(defun asm-blox--text-place (text place)
  "Return where in TEXT the character numbered PLACE is, in words."
  (pcase-let ((`(,line . ,column) (asm-blox--line-and-column text (1- place))))
    (format "line %d, column %d" (1+ line) (1+ column))))

(defun asm-blox--editor-lines (editor target width)
  "Return lines of WIDTH with the text of EDITOR, a part of a snapshot, and TARGET."
  (let ((text (plist-get editor :text))
        (point (plist-get editor :point))
        (difference (plist-get editor :difference)))
    (asm-blox--with-target
     (cons (format "%s point %d" (propertize "Text" 'face 'asm-blox-heading) point)
           (asm-blox--text-lines text (cons difference 'asm-blox-mismatch)
                                 (cons point 'asm-blox-focus)))
     (cons (concat (propertize "Target" 'face 'asm-blox-heading)
                   (if difference
                       (concat " differs at " (asm-blox--text-place text difference))
                     " matches"))
           (asm-blox--text-lines target (cons difference 'asm-blox-mismatch)))
     (+ asm-blox--editor-width 2) width)))

;;;; Screens and scenes

(defun asm-blox--screen-panel (port width)
  "Return the panel of WIDTH with the screen PORT and its target."
  (let* ((wanted (plist-get port :target))
         (draw (apply-partially #'asm-blox--picture-lines
                                (plist-get port :width) (plist-get port :height)))
         (picture (asm-blox--panel (lambda (screen) (plist-get screen :pixels)) draw))
         (target (and wanted (funcall draw wanted))))
    (asm-blox--panel
     (lambda (state) (plist-get state :screen))
     (lambda (screen)
       (asm-blox--with-target
        (cons (format "%s x %d, y %d, awaits %s"
                      (propertize (plist-get port :name) 'face 'asm-blox-heading)
                      (plist-get screen :x) (plist-get screen :y) (plist-get screen :awaits))
              (funcall picture screen))
        (when wanted
          (cons (format "%s %s to go" (propertize "Target" 'face 'asm-blox-heading)
                        (asm-blox--count (cl-loop for pixel across (plist-get screen :pixels)
                                                  and colour across wanted
                                                  count (/= pixel colour))
                                         "pixel"))
                target))
        (max (length "NAME x 99, y 99, awaits colour ") (1+ (length (car target))))
        width)))))

(defun asm-blox--scene-lines (run frame)
  "Return the latest scene of RUN, a game whose board has answered FRAME frames."
  (let ((game (plist-get (asm-blox--run-puzzle run) :game)))
    (condition-case failure
        (let ((scene (asm-blox-scene (asm-blox--run-name run) (asm-blox--run-machine run)))
              (width (plist-get game :width))
              (height (plist-get game :height)))
          (cons (format "%s %d  %s" (propertize "Frame" 'face 'asm-blox-heading) frame
                        (asm-blox--offers '(("P" "play" asm-blox-play)
                                            ("A" "watch" asm-blox-watch))))
                (asm-blox--picture-lines width height (or (plist-get scene :pixels)
                                                          (make-vector (* width height) 0)))))
      (asm-blox-error (asm-blox--paragraph (asm-blox--error-text failure) 'asm-blox-failure)))))

(defun asm-blox--goal-panels (run width)
  "Return the panels of WIDTH for the editor, the screen and the scene of RUN."
  (let ((editor (plist-get (asm-blox--run-case run) :editor))
        (screen (plist-get (asm-blox--run-case run) :screen)))
    (delq nil (list (and editor
                         (asm-blox--panel (lambda (state) (plist-get state :editor))
                                          (lambda (shown)
                                            (asm-blox--editor-lines shown (plist-get editor :target)
                                                                    width))))
                    (and screen (asm-blox--screen-panel screen width))
                    (and (plist-get (asm-blox--run-puzzle run) :game)
                         (asm-blox--panel (lambda (state) (plist-get state :frame))
                                          (apply-partially #'asm-blox--scene-lines run)))))))

(provide 'asm-blox-run-goal)
;;; asm-blox-run-goal.el ends here
