;;; asm-blox-run-grid.el --- The cells in the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The grid is drawn once, with blank fields for what changes: each cell's
;; stack, its activity and its links.  A tick overwrites the fields that
;; differ with text of the same length, so nothing in the grid ever moves.
;; Marks on the code are overlays.  The grid as drawn is called a canvas.

;;; Code:

(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-grid)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-data)

(define-obsolete-face-alias 'asm-blox-highlight-face 'asm-blox-current-instruction "1.0")

(defface asm-blox-current-instruction '((t :inherit highlight))
  "Face for the instruction that a cell runs next."
  :group 'asm-blox-faces)

(defconst asm-blox--link-keys '(:up :right :down :left)
  "The keys of the :offers of a cell.")

(cl-defstruct (asm-blox--canvas (:constructor asm-blox--make-canvas (cells index)) (:copier nil))
  "The grid of a run as drawn, with the CELLS that are on show.
INDEX is a table from (CELL . PART) to (MARKER OFFSET . LENGTH).  PART
names a field, or is the number of a line of code.  It starts OFFSET
characters after MARKER, which is at the start of its line."
  cells index
  (shown (make-vector asm-blox--cell-count nil) :documentation "The state of each cell.")
  (cursors (make-vector asm-blox--cell-count nil) :documentation "An overlay for each cell.")
  (culprit nil :documentation "The failure that is marked."))

(defvar-local asm-blox--canvas nil
  "The canvas of this run view.")

(defun asm-blox--index-line (line index)
  "Enter the code and the fields of LINE, which point is at the start of, in INDEX."
  (cl-loop with marker = (point-marker)
           for property in '(asm-blox-field asm-blox-cell)
           do (cl-loop for from = (text-property-not-all (or to 0) (length line) property nil line)
                       while from
                       for to = (next-single-property-change from property line (length line))
                       do (puthash (or (get-text-property from 'asm-blox-field line)
                                       (cons (get-text-property from 'asm-blox-cell line)
                                             (get-text-property from 'asm-blox-line line)))
                                   (cl-list* marker from (- to from)) index))))

(defun asm-blox--insert-canvas (lines cells)
  "Insert LINES, a grid with CELLS, and make it the canvas of this buffer."
  (let ((index (make-hash-table :test #'equal))
        (start (point)))
    (dolist (line lines)
      (asm-blox--index-line line index)
      (insert line "\n"))
    (font-lock-fillin-text-property start (point) 'face 'asm-blox-border)
    (setq asm-blox--canvas (asm-blox--make-canvas cells index))))

;;;; Places on the canvas

(defun asm-blox--part-bounds (cell part)
  "Return the (START . END) of PART of CELL on the canvas, or nil if it has none."
  (when-let* ((entry (gethash (cons cell part) (asm-blox--canvas-index asm-blox--canvas))))
    (let ((start (+ (car entry) (cadr entry))))
      (cons start (+ start (cddr entry))))))

(defun asm-blox--cell-shown-p (cell)
  "Return non-nil if the canvas has the box of CELL."
  (memq cell (asm-blox--canvas-cells asm-blox--canvas)))

(defun asm-blox--code-position (cell offset)
  "Return the position of OFFSET in the code of CELL, which must be on show."
  (let ((place (asm-blox--line-and-column (aref (asm-blox--run-cells asm-blox--run) cell) offset)))
    (+ (car (asm-blox--part-bounds cell (car place))) (cdr place))))

(defun asm-blox--code-at-point ()
  "Return the (CELL . OFFSET) of the code that point is on, or nil."
  (asm-blox--code-at (point) (asm-blox--run-cells asm-blox--run)))

(defun asm-blox--run-cell-at-point ()
  "Return the number of the cell whose code point is on, or nil."
  (car (asm-blox--code-at-point)))

(defun asm-blox--field-at-point ()
  "Return the (CELL . PART) of the field that point is on, or nil.
The arrow of a link counts as a part of its field."
  (cl-loop for key being the hash-keys of (asm-blox--canvas-index asm-blox--canvas)
           for (start . end) = (asm-blox--part-bounds (car key) (cdr key))
           when (and (symbolp (cdr key))
                     (<= (if (memq (cdr key) '(:down :left)) (1- start) start)
                         (point)
                         (if (memq (cdr key) '(:up :right)) end (1- end))))
           return key))

(defun asm-blox--mark-name (cell instruction &rest properties)
  "Put an overlay with PROPERTIES on the name of INSTRUCTION, if CELL is on show."
  (when (asm-blox--cell-shown-p cell)
    (let* ((spans (asm-blox--run-instruction asm-blox--run cell instruction))
           (start (asm-blox--code-position cell (plist-get spans :name-start)))
           (overlay (make-overlay start (+ start (- (plist-get spans :name-end)
                                                    (plist-get spans :name-start))))))
      (while properties
        (overlay-put overlay (pop properties) (pop properties))))))

(defun asm-blox--show-run-breakpoints (run)
  "Mark the breakpoints of RUN in the current buffer."
  (remove-overlays nil nil 'face 'asm-blox-breakpoint)
  (pcase-dolist (`(,cell . ,instruction) (asm-blox--run-breakpoints run))
    (asm-blox--mark-name cell instruction 'face 'asm-blox-breakpoint 'priority 3)))

;;;; Keeping it up to date

(defun asm-blox--field-room (cell part)
  "Return the width of the field for PART of CELL, or nil if there is none."
  (when-let* ((bounds (asm-blox--part-bounds cell part)))
    (- (cdr bounds) (car bounds))))

(defun asm-blox--fill-field (cell part text face)
  "Write TEXT in FACE over the field for PART of CELL, if there is one."
  (when-let* ((bounds (asm-blox--part-bounds cell part)))
    (pcase-let ((`(,start . ,end) bounds))
      (goto-char start)
      (delete-region start end)
      ;; A value hugs its arrow, which follows it on these two links.
      (when (memq part '(:up :right))
        (insert-char ?\s (- end start (length text))))
      (insert text)
      (put-text-property start (point) 'face face)
      (let ((filled (point)))
        (insert-char (if (eq part 'activity) ?─ ?\s) (- end filled))
        (put-text-property filled end 'face 'asm-blox-border)))))

(defun asm-blox--activity-text (run cell own wide)
  "Return what CELL of RUN, in the state OWN, is doing; at length if WIDE."
  (let ((direction (plist-get own :direction))
        (instruction (plist-get own :instruction)))
    (pcase (plist-get own :activity)
      ('reading (format (if wide "waits to read %s" "reading %s") direction))
      ('sending (format (if wide "waits to send %s" "sending %s") direction))
      ;; A module that has nothing to do now still offers its values.
      ('idle "ready")
      ((guard (and wide instruction))
       (format "running (%s)" (asm-blox--instruction-name run cell instruction)))
      (_ "running"))))

(defun asm-blox--holdings-text (own)
  "Return a short account of the values of the cell in the state OWN."
  (let ((contents (plist-get own :contents)))
    (pcase (plist-get own :kind)
      ('stack (asm-blox--count (length contents) "value"))
      ('heap (format "at %d" (plist-get own :address)))
      (_ (asm-blox--values-text (plist-get own :stack))))))

(defun asm-blox--fill-stack (cell text)
  "Show TEXT under the code of CELL, on two lines if it needs them."
  (when-let* ((room (asm-blox--field-room cell 'stack)))
    (let ((break (and (> (length text) room) (cl-position ?\s text :end (1+ room) :from-end t))))
      (asm-blox--fill-field cell 'stack (if break (substring text 0 break) text) 'asm-blox-value)
      (asm-blox--fill-field cell 'more (if break (substring text (1+ break)) "") 'asm-blox-value))))

(defun asm-blox--move-cursor (run cell instruction face)
  "Mark INSTRUCTION of CELL in RUN with FACE, up to its first nested form."
  (let* ((spans (asm-blox--run-instruction run cell instruction))
         (text (aref (asm-blox--run-cells run) cell))
         (name (plist-get spans :name-start))
         (from (if (eq (aref text (1- name)) ?\() (1- name) name))
         (to (min (plist-get spans :end) (or (string-match " *[(;\n]" text name) (length text))))
         (start (asm-blox--code-position cell from))
         (cursors (asm-blox--canvas-cursors asm-blox--canvas))
         (cursor (or (aref cursors cell) (aset cursors cell (make-overlay start start)))))
    (move-overlay cursor start (+ start (- to from)))
    (overlay-put cursor 'priority 2)
    (overlay-put cursor 'face face)))

(defun asm-blox--update-links (cell own before)
  "Show the values on the links of CELL in the state OWN.  It was in BEFORE."
  (dolist (key asm-blox--link-keys)
    (let ((value (plist-get (plist-get own :offers) key)))
      (unless (and before (eql value (plist-get (plist-get before :offers) key)))
        (asm-blox--fill-field cell key (if value (number-to-string value) "") 'asm-blox-value)))))

(defun asm-blox--update-box (run cell own blame)
  "Show the state OWN of CELL in RUN.
BLAME is the (CELL . INSTRUCTION) of a failure of this cell, or nil."
  (let ((waits (memq (plist-get own :activity) '(reading sending))))
    (asm-blox--fill-stack cell (asm-blox--holdings-text own))
    (asm-blox--fill-field
     cell 'activity
     (if (and blame (not waits))
         "failed"
       (asm-blox--activity-text run cell own
                                (>= (asm-blox--field-room cell 'activity) asm-blox--field-width)))
     (cond (blame 'asm-blox-failure)
           (waits 'asm-blox-waiting)
           ((eq (plist-get own :activity) 'idle) 'shadow)
           (t 'asm-blox-success)))
    (when-let* ((instruction (or (cdr blame) (plist-get own :instruction))))
      (asm-blox--move-cursor run cell instruction
                             (if blame 'asm-blox-mismatch 'asm-blox-current-instruction)))))

(defun asm-blox--update-canvas ()
  "Make the canvas show the state of its run."
  (let* ((canvas asm-blox--canvas)
         (run asm-blox--run)
         (culprit (asm-blox--run-culprit run))
         (shown (asm-blox--canvas-shown canvas)))
    (unless (equal culprit (asm-blox--canvas-culprit canvas))
      (setf (asm-blox--canvas-culprit canvas) culprit)
      (fillarray shown nil))
    (dolist (cell (asm-blox--cells-in-use run))
      (let ((own (asm-blox--cell-state (asm-blox--run-state run) cell)))
        (unless (equal own (aref shown cell))
          ;; The links of a hidden cell may lead to one that is on show.
          (asm-blox--update-links cell own (aref shown cell))
          (when (asm-blox--cell-shown-p cell)
            (asm-blox--update-box run cell own (and (eql cell (car culprit)) culprit)))
          (aset shown cell own))))))

(provide 'asm-blox-run-grid)
;;; asm-blox-run-grid.el ends here
