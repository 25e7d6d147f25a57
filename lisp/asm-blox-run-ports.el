;;; asm-blox-run-ports.el --- Inputs, outputs and goals in the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The panels for what goes into a board and what comes out: lanes of values
;; for ports and for the contents of modules, an editor's text and a screen
;; beside their targets, and a game's scene.

;;; Code:

(require 'asm-blox-api-game)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)

;;;; Lanes

(defconst asm-blox--lane-margin 23
  "The columns before the values of a lane.")

(defconst asm-blox--lane-lines 100
  "The most lines of a lane.  They hold a full heap, and redraw quickly.")

(defun asm-blox--value-width (sequences)
  "Return the columns that the widest number in SEQUENCES takes."
  (cl-loop for values in sequences
           maximize (cl-loop for value across values
                             maximize (length (number-to-string value)) into most
                             finally return (or most 1))
           into most
           finally return (or most 1)))

(defun asm-blox--lane-length (width)
  "Return how many values of WIDTH fit in a lane."
  (/ (- asm-blox--view-width asm-blox--lane-margin 2) (1+ width)))

(defun asm-blox--lane-starts (count focus width whole)
  "Return the first index of each line of a lane with COUNT values of WIDTH.
That is the line with the index FOCUS, and those around it if WHOLE."
  (let* ((length (asm-blox--lane-length width))
         (page (if whole (* length asm-blox--lane-lines) length))
         (last (max 0 (1- count)))
         (start (* page (/ (max 0 (min focus last)) page))))
    (if whole
        (number-sequence start (min last (+ start page -1)) length)
      (list (max 0 (min start (- count length)))))))

(defun asm-blox--lane (label values start width &rest faces)
  "Return LABEL and a line of VALUES from the index START, each WIDTH wide.
Each of FACES is (FROM TO FACE), for the indices from FROM and below TO."
  (let* ((end (max start (min (length values) (+ start (asm-blox--lane-length width)))))
         (pattern (format " %%%dd" width))
         (line (concat (asm-blox--fit label (1- asm-blox--lane-margin))
                       (if (> start 0) "…" " ")
                       (apply #'format (apply #'concat (make-list (- end start) pattern))
                              (cl-loop for index from start below end
                                       collect (aref values index)))
                       (and (< end (length values)) " …"))))
    (cl-flet ((column (index)
                      ;; A wrong value may be too wide, but it is the last of its lane.
                      (if (and (>= index end) (= end (length values)))
                          (length line)
                        (+ asm-blox--lane-margin (* (1+ width) (- (min index end) start))))))
      (pcase-dolist (`(,from ,to ,face) faces)
        (when (< (max from start) (min to end))
          (put-text-property (1+ (column (max from start))) (column to) 'face face line))))
    line))

(defun asm-blox--port-label (port role &optional done total)
  "Return the label of a lane of PORT in ROLE, with DONE of TOTAL values."
  (concat (propertize (format "%-5s" (if port (plist-get port :name) ""))
                      'face 'asm-blox-heading)
          (format "%-9s" role)
          (cond ((and total (< total 1000)) (format "%d/%d" done total))
                (done (number-to-string done)))))

(defun asm-blox--input-lines (port taken width whole)
  "Return the lanes of the input PORT after TAKEN values.
WIDTH and WHOLE are as for `asm-blox--lane-starts'."
  (let ((values (plist-get port :values)))
    (mapcar (lambda (start)
              (asm-blox--lane (asm-blox--port-label port "input" taken (length values))
                              values start width
                              `(0 ,taken shadow) `(,taken ,(1+ taken) asm-blox-focus)))
            (asm-blox--lane-starts (length values) taken width whole))))

(defun asm-blox--output-lines (port received wrong width whole)
  "Return the lanes of the output PORT, with what it has RECEIVED.
WRONG non-nil means that the last of those is a wrong answer.
WIDTH and WHOLE are as for `asm-blox--lane-starts'."
  (let* ((expected (plist-get port :values))
         (count (length received))
         (mismatch (if wrong `(,(1- count) ,count asm-blox-mismatch) '(0 0 nil))))
    (mapcan
     (lambda (start)
       (if expected
           (list (asm-blox--lane (asm-blox--port-label port "expected") expected start width
                                 (if wrong mismatch `(,count ,(1+ count) asm-blox-focus)))
                 (asm-blox--lane (asm-blox--port-label nil "received" count (length expected))
                                 received start width `(0 ,count asm-blox-success) mismatch))
         (list (asm-blox--lane (asm-blox--port-label port "received" count)
                               received start width))))
     (asm-blox--lane-starts (max count (length expected)) (1- count) width whole))))

(defun asm-blox--input-panel (port index width whole)
  "Return the panel of PORT, the input numbered INDEX.
WIDTH and WHOLE are as for `asm-blox--lane-starts'."
  (asm-blox--text-panel (lambda (state) (aref (plist-get state :taken) index))
                        (lambda (taken) (asm-blox--input-lines port taken width whole))))

(defun asm-blox--output-panel (port index width whole)
  "Return the panel of PORT, the output numbered INDEX.
WIDTH and WHOLE are as for `asm-blox--lane-starts'."
  (asm-blox--text-panel (lambda (state)
                          (cons (aref (plist-get state :received) index)
                                (eql (plist-get (plist-get state :error) :output) index)))
                        (pcase-lambda (`(,received . ,wrong))
                          (asm-blox--output-lines port received wrong
                                                  (if (plist-get port :values) width 4) whole))))

;;;; Modules

(defun asm-blox--module-lines (cell module whole)
  "Return the lanes of MODULE, the state of the stack or heap in CELL.
WHOLE is as for `asm-blox--lane-starts'."
  (let* ((contents (plist-get module :contents))
         (focus (or (plist-get module :address) (1- (length contents)))))
    (mapcar (lambda (start)
              (asm-blox--lane (format "%s %-6s@%d"
                                      (propertize (format "cell %-2d" cell)
                                                  'face 'asm-blox-heading)
                                      (plist-get module :kind) start)
                              contents start 4 `(,focus ,(1+ focus) asm-blox-focus)))
            (asm-blox--lane-starts (length contents) focus 4 whole))))

(defun asm-blox--module-panel (cell whole)
  "Return the panel of the stack or heap in CELL.
WHOLE is as for `asm-blox--lane-starts'."
  (asm-blox--text-panel (lambda (state) (asm-blox--cell-state state cell))
                        (lambda (module) (asm-blox--module-lines cell module whole))))

;;;; Editors

(defconst asm-blox--editor-width 37
  "The columns of an editor's text, and of its target.")

(defun asm-blox--text-lines (text &rest marks)
  "Return the lines of TEXT, folded to fit half of the view.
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
  (let ((lines (split-string (substring text 0 (min (1- place) (length text))) "\n")))
    (format "line %d, column %d" (length lines) (1+ (length (car (last lines)))))))

(defun asm-blox--editor-lines (editor target)
  "Return the text of EDITOR, a part of a snapshot, beside TARGET."
  (let ((text (plist-get editor :text))
        (point (plist-get editor :point))
        (difference (plist-get editor :difference)))
    (asm-blox--side-by-side
     (cons (format "%s point %d" (propertize "Text" 'face 'asm-blox-heading) point)
           (asm-blox--text-lines text (cons difference 'asm-blox-mismatch)
                                 (cons point 'asm-blox-focus)))
     (cons (concat (propertize "Target" 'face 'asm-blox-heading)
                   (if difference
                       (concat " differs at " (asm-blox--text-place text difference))
                     " matches"))
           (asm-blox--text-lines target (cons difference 'asm-blox-mismatch)))
     (+ asm-blox--editor-width 2))))

;;;; Screens and scenes

(defun asm-blox--screen-heading (screen port)
  "Return the names of SCREEN, a part of a snapshot, and of the target of PORT."
  (let ((target (plist-get port :target)))
    (asm-blox--beside-screen
     port
     (list (format "%s x %d, y %d, awaits %s"
                   (propertize (plist-get port :name) 'face 'asm-blox-heading)
                   (plist-get screen :x) (plist-get screen :y) (plist-get screen :awaits)))
     (when target
       (list (format "%s %s to go" (propertize "Target" 'face 'asm-blox-heading)
                     (asm-blox--count (cl-loop for pixel across (plist-get screen :pixels)
                                               and wanted across target
                                               count (/= pixel wanted))
                                      "pixel")))))))

(defun asm-blox--beside-screen (port left right)
  "Return the lines LEFT, in a column that fits the screen PORT, beside RIGHT."
  (asm-blox--side-by-side left right (max 39 (1+ (plist-get port :width)))))

(defun asm-blox--screen-panels (port)
  "Return the panels that show the screen PORT beside its target."
  (cl-flet ((picture (pixels)
                     (asm-blox--picture-lines (plist-get port :width) (plist-get port :height)
                                              pixels)))
    (let ((target (and (plist-get port :target) (picture (plist-get port :target)))))
      (list (asm-blox--text-panel (lambda (state) (plist-get state :screen))
                                  (lambda (screen) (asm-blox--screen-heading screen port)))
            (asm-blox--text-panel (lambda (state) (plist-get (plist-get state :screen) :pixels))
                                  (lambda (pixels)
                                    (asm-blox--beside-screen port (picture pixels) target)))))))

(defun asm-blox--scene-lines (run frame)
  "Return the latest scene of RUN, a game whose board has answered FRAME frames."
  (let ((game (plist-get (asm-blox--run-puzzle run) :game)))
    (condition-case failure
        (let ((scene (asm-blox-scene (plist-get (asm-blox--run-puzzle run) :name)
                                     (asm-blox--run-machine run)))
              (width (plist-get game :width))
              (height (plist-get game :height)))
          (cons (format "%s %d  %s" (propertize "Frame" 'face 'asm-blox-heading) frame
                        (asm-blox--offers '(("P" "play" asm-blox-play)
                                            ("A" "watch" asm-blox-watch))))
                (asm-blox--picture-lines width height (or (plist-get scene :pixels)
                                                          (make-vector (* width height) 0)))))
      (asm-blox-error (asm-blox--paragraph (asm-blox--error-text failure) 'asm-blox-failure)))))

;;;; All of them

(defun asm-blox--goal-panels (run)
  "Return the panels for the editor, the screen and the scene of RUN, if any."
  (let ((editor (plist-get (asm-blox--run-case run) :editor))
        (screen (plist-get (asm-blox--run-case run) :screen)))
    (append (when editor
              (list (asm-blox--text-panel
                     (lambda (state) (plist-get state :editor))
                     (lambda (shown) (asm-blox--editor-lines shown (plist-get editor :target))))))
            (when screen
              (asm-blox--screen-panels screen))
            (when (plist-get (asm-blox--run-puzzle run) :game)
              (list (asm-blox--text-panel (lambda (state) (plist-get state :frame))
                                          (lambda (frame) (asm-blox--scene-lines run frame))))))))

(defun asm-blox--port-panels (run whole)
  "Return the panels for the ports, the modules and the goal of RUN.
WHOLE non-nil shows all values, and not only those that are at hand."
  (let* ((inputs (plist-get (asm-blox--run-case run) :inputs))
         (outputs (plist-get (asm-blox--run-case run) :outputs))
         (width (asm-blox--value-width (mapcar (lambda (port) (or (plist-get port :values) []))
                                               (vconcat inputs outputs)))))
    (append (seq-map-indexed (lambda (port index) (asm-blox--input-panel port index width whole))
                             inputs)
            (seq-map-indexed (lambda (port index) (asm-blox--output-panel port index width whole))
                             outputs)
            (cl-loop for analysis across (asm-blox--run-analyses run)
                     for cell from 0
                     when (memq (plist-get analysis :kind) '(stack heap))
                     collect (asm-blox--module-panel cell whole))
            (asm-blox--goal-panels run))))

(provide 'asm-blox-run-ports)
;;; asm-blox-run-ports.el ends here
