;;; asm-blox-run-grid.el --- The cells in the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The grid is drawn once, with blank fields for what changes: each cell's
;; stack, its activity and its links.  A tick overwrites the fields that
;; differ with text of the same length, so nothing in the grid ever moves.
;; Marks on the code are overlays.
;;
;; The text property `asm-blox-code' gives each character of code its
;; (CELL . OFFSET), and `asm-blox-field' gives each field its (CELL . PART).

;;; Code:

(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-grid)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)

(defface asm-blox-current-instruction '((t :inherit highlight))
  "Face for the instruction that a cell runs next."
  :group 'asm-blox-faces)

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

(defconst asm-blox--link-keys '(:up :right :down :left)
  "The keys of the :offers of a cell.")

(defconst asm-blox--number-width 4
  "The columns of the widest value.")

(defconst asm-blox--tight-width (length "reading right")
  "The least width of a cell in use.")

;;;; Drawing it once

(defun asm-blox--cell-kind (run cell)
  "Return the kind of CELL in RUN, such as `idle' or `code'."
  (plist-get (aref (asm-blox--run-analyses run) cell) :kind))

(defun asm-blox--cells-in-use (run)
  "Return the numbers of the cells of RUN that are not idle."
  (cl-loop for cell below asm-blox--cell-count
           unless (eq (asm-blox--cell-kind run cell) 'idle) collect cell))

(defun asm-blox--blank-field (cell part width)
  "Return WIDTH spaces that will show PART of CELL."
  (propertize (make-string width ?\s) 'asm-blox-field (cons cell part)))

(defun asm-blox--run-code-lines (run cell width)
  "Return the code of CELL in RUN, as lines of WIDTH that know their places."
  (let ((text (asm-blox--highlight (asm-blox--printable (aref (asm-blox--run-cells run) cell))
                                   (aref (asm-blox--run-analyses run) cell))))
    (dotimes (offset (length text))
      (put-text-property offset (1+ offset) 'asm-blox-code (cons cell offset) text))
    (cl-loop for line in (split-string text "\n")
             for end = (length line) then (+ end 1 (length line))
             collect (concat line (propertize (asm-blox--blank (- width (string-width line)))
                                              'asm-blox-code (cons cell end))))))

(defun asm-blox--names-direction-p (run cell direction)
  "Return non-nil if the code of CELL in RUN has DIRECTION, a string, in it."
  (cl-loop with text = (aref (asm-blox--run-cells run) cell)
           for (start end kind) on (append (plist-get (aref (asm-blox--run-analyses run) cell)
                                                      :tokens)
                                           nil)
           by #'cdddr
           thereis (and (eq kind 'direction)
                        (string-search direction (downcase (substring text start end))))))

(defun asm-blox--link-shown-p (run cell key)
  "Return non-nil if the link KEY of CELL in RUN needs room for a value.
An output takes its value at once, and most edges are never sent to."
  (pcase-let* ((direction (substring (symbol-name key) 1))
               (`(,row . ,column) (asm-blox--place-toward cell (intern direction))))
    (or (asm-blox--inside-p row column)
        (and (not (asm-blox--port-at (asm-blox--all-ports (asm-blox--run-case run)) row column))
             (asm-blox--names-direction-p run cell direction)))))

(defun asm-blox--run-box (run cell width)
  "Return the box of CELL in RUN, which is WIDTH wide."
  (let ((kind (asm-blox--cell-kind run cell)))
    `( :title ,(format (if (> width asm-blox--number-width) " cell %d " " %d ") cell)
       :lines ,(asm-blox--run-code-lines run cell width)
       ,@(unless (eq kind 'idle)
           (list :status (asm-blox--blank-field cell 'activity width)
                 :footer (mapcar (lambda (part) (asm-blox--blank-field cell part width))
                                 (cond ((eq kind 'controller) nil)
                                       ((< width asm-blox--field-width) '(stack more))
                                       (t '(stack))))
                 :offers (cl-loop for key in asm-blox--link-keys
                                  when (asm-blox--link-shown-p run cell key)
                                  append (list key (asm-blox--blank-field
                                                    cell key asm-blox--number-width))))))))

(defun asm-blox--column-widths (run least)
  "Return the width of each column of RUN; one in use has at LEAST that."
  (let ((widths (make-vector asm-blox--columns asm-blox--number-width)))
    (dotimes (cell asm-blox--cell-count)
      (cl-callf max (aref widths (% cell asm-blox--columns))
        (if (eq (asm-blox--cell-kind run cell) 'idle) 0 least)
        (seq-max (mapcar #'string-width
                         (split-string (asm-blox--printable (aref (asm-blox--run-cells run) cell))
                                       "\n")))))
    widths))

(defun asm-blox--run-grid-lines (run least)
  "Return the grid of RUN, with the columns in use at LEAST so wide."
  (let* ((widths (asm-blox--column-widths run least))
         (boxes (cl-loop for cell below asm-blox--cell-count
                         collect (asm-blox--run-box run cell
                                                    (aref widths (% cell asm-blox--columns)))))
         (lines (asm-blox--draw-grid (vconcat boxes) :ports (asm-blox--run-case run)
                                     :widths widths))
         (margin (cl-loop for line in lines
                          for text = (string-match "[^ ]" line)
                          for field = (text-property-not-all 0 (length line)
                                                             'asm-blox-field nil line)
                          when text minimize (min text (or field text)))))
    (mapcar (lambda (line) (substring line (min margin (length line)))) lines)))

(defun asm-blox--if-in-view (lines)
  "Return LINES if they fit the width of a view."
  (and (seq-every-p (lambda (line) (<= (length line) asm-blox--view-width)) lines) lines))

(defun asm-blox--insert-run-grid (run)
  "Insert the grid of RUN, with tight cells if only that fits 80 columns."
  (let ((start (point))
        (roomy (asm-blox--run-grid-lines run asm-blox--field-width)))
    (asm-blox--insert-lines
     (or (asm-blox--if-in-view roomy)
         (asm-blox--if-in-view (asm-blox--run-grid-lines run asm-blox--tight-width))
         roomy))
    (font-lock-fillin-text-property start (point) 'face 'asm-blox-frame)))

(defun asm-blox--index-grid (start end)
  "Return a table of the places and the fields between START and END.
Its values are (OFFSET . LENGTH), with OFFSET counted from START."
  (let ((table (make-hash-table :test #'equal)))
    (dolist (property '(asm-blox-code asm-blox-field) table)
      (cl-loop for from = start then to
               while (< from end)
               for to = (next-single-property-change from property nil end)
               for key = (get-text-property from property)
               when (and key (not (gethash key table)))
               do (puthash key (cons (- from start) (- to from)) table)))))

;;;; Places in the code

(defun asm-blox--code-position (cell offset)
  "Return the position in this run view of OFFSET in the code of CELL."
  (cl-loop with place = (cons cell offset)
           for position = (point-min) then (next-single-property-change position 'asm-blox-code)
           while position
           when (equal place (get-text-property position 'asm-blox-code)) return position))

(defun asm-blox--instruction-offset (run cell instruction)
  "Return the offset of the name of INSTRUCTION in CELL of RUN; 0 if that is nil."
  (or (plist-get (asm-blox--run-instruction run cell instruction) :name-start) 0))

(defun asm-blox--name-overlay (spans start &rest properties)
  "Put an overlay with PROPERTIES on the name that has SPANS and is at START."
  (let ((overlay (make-overlay start (+ start (- (plist-get spans :name-end)
                                                 (plist-get spans :name-start))))))
    (while properties
      (overlay-put overlay (pop properties) (pop properties)))))

(defun asm-blox--show-run-breakpoints (run)
  "Mark the breakpoints of RUN in the current buffer."
  (remove-overlays nil nil 'face 'asm-blox-breakpoint)
  (pcase-dolist (`(,cell . ,instruction) (asm-blox--run-breakpoints run))
    (let ((spans (asm-blox--run-instruction run cell instruction)))
      (asm-blox--name-overlay spans (asm-blox--code-position cell (plist-get spans :name-start))
                              'face 'asm-blox-breakpoint 'priority 3))))

;;;; Keeping it up to date

(cl-defstruct (asm-blox--canvas (:constructor asm-blox--make-canvas (run index size))
                                (:copier nil))
  "The grid of RUN as drawn: its INDEX of places and fields, and its SIZE."
  run index size
  (start nil :documentation "Where it begins now.")
  (shown (make-vector asm-blox--cell-count nil) :documentation "The state of each cell.")
  (cursors (make-vector asm-blox--cell-count nil) :documentation "An overlay for each cell.")
  (culprit nil :documentation "The failure that is marked."))

(defun asm-blox--canvas-position (canvas cell offset)
  "Return the position on CANVAS of OFFSET in the code of CELL."
  (+ (asm-blox--canvas-start canvas)
     (car (gethash (cons cell offset) (asm-blox--canvas-index canvas)))))

(defun asm-blox--field-room (canvas cell part)
  "Return the width of the field for PART of CELL on CANVAS, or nil if none."
  (cdr (gethash (cons cell part) (asm-blox--canvas-index canvas))))

(defun asm-blox--fill-field (canvas cell part text face)
  "Write TEXT in FACE over the field for PART of CELL on CANVAS, if there is one."
  (when-let* ((field (gethash (cons cell part) (asm-blox--canvas-index canvas))))
    (let* ((start (+ (asm-blox--canvas-start canvas) (car field)))
           (spare (- (cdr field) (length text))))
      (goto-char start)
      (delete-char (cdr field))
      ;; A value hugs its arrow, which follows it on these two links.
      (when (memq part '(:up :right))
        (insert-char ?\s spare))
      (insert text)
      (put-text-property start (point) 'face face)
      (let ((end (point)))
        (insert-char (if (eq part 'activity) ?─ ?\s) (- (+ start (cdr field)) end))
        (put-text-property end (point) 'face 'asm-blox-frame)))))

(defun asm-blox--activity-text (run cell own wide)
  "Return what CELL of RUN, in the state OWN, is doing; at length if WIDE."
  (let ((direction (plist-get own :direction))
        (instruction (plist-get own :instruction)))
    (pcase (plist-get own :activity)
      ('reading (format (if wide "waits to read %s" "reading %s") direction))
      ('sending (format (if wide "waits to send %s" "sending %s") direction))
      ((guard (and wide instruction))
       (format "running (%s)" (asm-blox--instruction-name run cell instruction)))
      (activity (symbol-name activity)))))

(defun asm-blox--holdings-text (own)
  "Return a short account of the values of the cell in the state OWN."
  (let ((contents (plist-get own :contents)))
    (pcase (plist-get own :kind)
      ('stack (asm-blox--count (length contents) "value"))
      ('heap (format "at %d" (plist-get own :address)))
      (_ (asm-blox--values-text (plist-get own :stack))))))

(defun asm-blox--fill-stack (canvas cell text)
  "Show TEXT under the code of CELL on CANVAS, on two lines if it needs them."
  (when-let* ((room (asm-blox--field-room canvas cell 'stack)))
    (let ((break (and (> (length text) room) (cl-position ?\s text :end (1+ room) :from-end t))))
      (asm-blox--fill-field canvas cell 'stack (if break (substring text 0 break) text)
                            'asm-blox-value)
      (asm-blox--fill-field canvas cell 'more (if break (substring text (1+ break)) "")
                            'asm-blox-value))))

(defun asm-blox--move-cursor (canvas cell instruction face)
  "Mark INSTRUCTION of CELL on CANVAS with FACE, up to its first nested form."
  (let* ((run (asm-blox--canvas-run canvas))
         (spans (asm-blox--run-instruction run cell instruction))
         (text (aref (asm-blox--run-cells run) cell))
         (name (plist-get spans :name-start))
         (from (if (eq (aref text (1- name)) ?\() (1- name) name))
         (to (min (plist-get spans :end) (or (string-match " *[(;\n]" text name) (length text))))
         (start (asm-blox--canvas-position canvas cell from))
         (cursor (or (aref (asm-blox--canvas-cursors canvas) cell)
                     (aset (asm-blox--canvas-cursors canvas) cell (make-overlay start start)))))
    (move-overlay cursor start (+ start (- to from)))
    (overlay-put cursor 'priority 2)
    (overlay-put cursor 'face face)))

(defun asm-blox--update-box (canvas cell own before blame)
  "Show the state OWN of CELL on CANVAS, which showed BEFORE.
BLAME is the (CELL . INSTRUCTION) of a failure of this cell, or nil."
  (let ((run (asm-blox--canvas-run canvas))
        (waits (memq (plist-get own :activity) '(reading sending))))
    (dolist (key asm-blox--link-keys)
      (let ((value (plist-get (plist-get own :offers) key)))
        (unless (and before (eql value (plist-get (plist-get before :offers) key)))
          (asm-blox--fill-field canvas cell key (if value (number-to-string value) "")
                                'asm-blox-value))))
    (asm-blox--fill-stack canvas cell (asm-blox--holdings-text own))
    (asm-blox--fill-field
     canvas cell 'activity
     (if (and blame (not waits))
         "failed"
       (asm-blox--activity-text run cell own
                                (>= (asm-blox--field-room canvas cell 'activity)
                                    asm-blox--field-width)))
     (cond (blame 'asm-blox-failure)
           (waits 'asm-blox-waiting)
           ((eq (plist-get own :activity) 'idle) 'shadow)
           (t 'asm-blox-success)))
    (when-let* ((instruction (or (cdr blame) (plist-get own :instruction))))
      (asm-blox--move-cursor canvas cell instruction
                             (if blame 'asm-blox-mismatch 'asm-blox-current-instruction)))))

(defun asm-blox--show-heat (canvas profile)
  "Colour each instruction on CANVAS by how often it ran in PROFILE."
  (remove-overlays nil nil 'asm-blox-heat t)
  (let* ((counts (mapcar (lambda (usage) (plist-get usage :counts)) (plist-get profile :cells)))
         (most (cl-reduce #'max (apply #'vconcat counts) :initial-value 0)))
    (dotimes (cell (length counts))
      (seq-do-indexed
       (lambda (count instruction)
         (let ((spans (asm-blox--run-instruction (asm-blox--canvas-run canvas) cell instruction)))
           (asm-blox--name-overlay
            spans (asm-blox--canvas-position canvas cell (plist-get spans :name-start))
            'asm-blox-heat t 'priority 1 'help-echo (concat "Ran " (asm-blox--count count "time"))
            'face (aref [shadow asm-blox-heat-low asm-blox-heat-medium asm-blox-heat-high]
                        (asm-blox--scale count most 3)))))
       (nth cell counts)))))

(defun asm-blox--update-canvas (canvas cells state)
  "Make CANVAS, which is just after point, show STATE for its CELLS in use."
  (let* ((run (asm-blox--canvas-run canvas))
         (culprit (asm-blox--run-culprit run))
         (shown (asm-blox--canvas-shown canvas)))
    (setf (asm-blox--canvas-start canvas) (point))
    (unless (equal culprit (asm-blox--canvas-culprit canvas))
      (setf (asm-blox--canvas-culprit canvas) culprit)
      (fillarray shown nil))
    (dolist (cell cells)
      (let ((own (asm-blox--cell-state state cell)))
        (unless (equal own (aref shown cell))
          (asm-blox--update-box canvas cell own (aref shown cell)
                                (and (eql cell (car culprit)) culprit))
          (aset shown cell own))))
    (when (asm-blox--run-profile run)
      (asm-blox--show-heat canvas (asm-blox--run-profile run)))
    (goto-char (+ (asm-blox--canvas-start canvas) (asm-blox--canvas-size canvas)))))

(defun asm-blox--grid-panel (run)
  "Return the panel with the cells of RUN."
  (let ((cells (asm-blox--cells-in-use run))
        (canvas nil))
    (lambda (state)
      (unless canvas
        (let ((start (point)))
          (asm-blox--insert-run-grid run)
          (setq canvas (asm-blox--make-canvas run (asm-blox--index-grid start (point))
                                              (- (point) start)))
          (goto-char start)))
      (asm-blox--update-canvas canvas cells state))))

(provide 'asm-blox-run-grid)
;;; asm-blox-run-grid.el ends here
