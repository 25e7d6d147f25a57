;;; asm-blox-board-backdrop.el --- The drawn board round the current cell  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The backdrop is all of the drawn board but the text of the current cell.
;; Between commands it is read-only text in the buffer.  For a command it is
;; peeled off, which leaves the cell's characters, markers and overlays as a
;; small buffer of their own.  Should Emacs redisplay meanwhile, as it does
;; for a prompt, overlay strings stand in for the backdrop.

;;; Code:

(require 'asm-blox-board-layout)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-grid)

(defvar-local asm-blox--spans nil
  "The markers (START . END) of each line of the current cell in the backdrop.
It is nil while the backdrop is off.")

(defvar-local asm-blox--backdrops nil
  "The backdrops drawn for the current cell, each (KEY LAYOUT . PIECES).
Typing seldom needs a new one.  Any other change must empty this list.")

(defvar-local asm-blox--scrolled-windows nil
  "Each (WINDOW . LINES) that was scrolled down when the backdrop came off.")

(defvar-local asm-blox--display-overlays nil
  "The overlays that were made for the last redisplay.")

(defvar-local asm-blox--muted-overlays nil
  "Each (OVERLAY . FACE) that has lent its face to `asm-blox--display-overlays'.")

(defconst asm-blox--newline-properties '(read-only "TAB moves into a cell")
  "The text properties of the newlines between the lines of the current cell.")

(defvar asm-blox--categories nil
  "Each (FACE . SYMBOL) that `asm-blox--category' has made.")

(defun asm-blox--category (face)
  "Return the category of text for a part of the backdrop in FACE.
It is read-only, and white space to whatever parses the buffer between
commands.  Every key copies the backdrop's properties, so they are but one."
  (or (cdr (assoc face asm-blox--categories))
      (let ((category (make-symbol "asm-blox-backdrop")))
        (setplist category `(face ,face syntax-table ,(string-to-syntax " ")
                                  ,@asm-blox--newline-properties))
        (push (cons face category) asm-blox--categories)
        category)))

(defun asm-blox--backdrop-face (text start end)
  "Return the face in the backdrop of the run from START to END of the string TEXT."
  (let ((face (get-text-property start 'face text)))
    (if (or (not face)
            ;; Dim parentheses set off the current cell, and leave fewer runs to copy.
            (and (eq face 'asm-blox-code) (<= end (or (string-match-p "[^() ]" text start) end))))
        'asm-blox-frame
      face)))

(defun asm-blox--seal (text)
  "Make the string TEXT a part of the backdrop, keeping its faces, and return it."
  (let ((from 0) (start 0) (face 'asm-blox-frame) (help nil))
    (cl-flet ((seal-run ()
                (set-text-properties from start
                                     `(category ,(asm-blox--category face)
                                                ,@(and help (list 'help-echo help)))
                                     text)))
      (while (< start (length text))
        (let* ((end (or (next-property-change start text) (length text)))
               (next (asm-blox--backdrop-face text start end)))
          (unless (eq next face)
            (seal-run)
            (setq from start face next help (get-text-property start 'help-echo text)))
          (setq start end)))
      (seal-run))
    text))

(defconst asm-blox--paddings
  (vconcat (mapcar (lambda (blank) (asm-blox--seal (copy-sequence blank))) asm-blox--blanks))
  "The spaces that fill a line of the current cell, by length.")

(defvar asm-blox--code-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?\; "<" table)
    (modify-syntax-entry ?\n ">" table)
    ;; In ?( and ?; the second character is just a number.
    (modify-syntax-entry ?? "\\" table)
    (modify-syntax-entry ?\\ "_" table)
    (modify-syntax-entry ?: "_" table)
    table)
  "The syntax table for the text of a cell.")

(defmacro asm-blox--redrawing (&rest body)
  "Run BODY, to change how the board is shown but not the board."
  (declare (indent 0) (debug t))
  `(let ((inhibit-quit t)
         (deactivate-mark nil))
     (save-match-data
       (with-silent-modifications
         (widen)
         ,@body))
     (syntax-ppss-flush-cache (point-min))
     ;; Auto-saving stops in a buffer that seems to have shrunk a lot.
     (setq buffer-saved-size 0)))

;;;; The pieces of a backdrop

(defun asm-blox--left-piece (above left)
  "Return the strings ABOVE and then LEFT, as the backdrop before a line of a cell."
  (let ((piece (asm-blox--seal (apply #'concat (append above (list left))))))
    ;; Text can go in after its last bar, but not before the top of the buffer.
    (put-text-property (1- (length piece)) (length piece) 'rear-nonsticky t piece)
    (when above
      (put-text-property 0 1 'front-sticky '(read-only) piece))
    piece))

(defun asm-blox--cut-backdrop (lines layout)
  "Return (LEFT . RIGHT) for each line of the current cell, cut out of LINES.
LINES are drawn in LAYOUT.  The first LEFT has all that is above the
cell, and the last RIGHT all that is below its text."
  (let* ((first (asm-blox--first-line layout (/ asm-blox--cell asm-blox--columns)))
         (bars (1+ (* 2 (cl-position (% asm-blox--cell asm-blox--columns)
                                     (asm-blox--layout-columns layout)))))
         (above (cl-loop repeat first nconc (list (pop lines) "\n"))))
    (cl-loop for left from (asm-blox--line-count (aref asm-blox--cells asm-blox--cell)) above 0
             for line = (pop lines)
             for start = 0
             do (cl-loop repeat bars do (setq start (1+ (string-search "│" line start))))
             collect (cons (asm-blox--left-piece (prog1 above (setq above nil))
                                                 (substring line 0 start))
                           (asm-blox--seal
                            (apply #'concat (substring line (+ start asm-blox--field-width))
                                   (and (= left 1)
                                        (cons "\n" (mapcan (lambda (line) (list line "\n"))
                                                           lines)))))))))

(defun asm-blox--backdrop-pieces ()
  "Return the pieces of `asm-blox--cut-backdrop' for the board as it is now."
  (let* ((key (list (asm-blox--line-count (aref asm-blox--cells asm-blox--cell))
                    (asm-blox--border-face asm-blox--cell)
                    (car (asm-blox--offered-code))))
         (backdrop (or (assoc key asm-blox--backdrops)
                    (let ((layout (asm-blox--choose-layout)))
                      (car (push (cl-list* key layout
                                           (asm-blox--cut-backdrop (asm-blox--draw-board layout)
                                                                layout))
                                 asm-blox--backdrops))))))
    (setq asm-blox--layout (cadr backdrop))
    (cddr backdrop)))

(defun asm-blox--padding ()
  "Move from the start of a line to its end, and return its padding."
  (let ((start (point)))
    (end-of-line)
    (aref asm-blox--paddings
          (max 0 (- asm-blox--field-width
                    (string-width (buffer-substring-no-properties start (point))))))))

;;;; On and off

(defun asm-blox--put-backdrop-on ()
  "Draw the backdrop around the text of the buffer, which is the current cell's."
  (asm-blox--remove-display-overlays)
  (asm-blox--redrawing
    (asm-blox--decorate asm-blox--cell)
    (save-excursion
      (goto-char (point-min))
      (setq asm-blox--spans (mapcar #'asm-blox--backdrop-line (asm-blox--backdrop-pieces)))))
  (dolist (window (get-buffer-window-list nil nil t))
    (set-window-start window
                      (save-excursion
                        (goto-char (point-min))
                        (forward-line (alist-get window asm-blox--scrolled-windows 0))
                        (point))
                      'noforce)))

(defun asm-blox--backdrop-line (pieces)
  "Put PIECES around the line at point, move past it, and return its span."
  (let ((padding (save-excursion (asm-blox--padding))))
    (insert-before-markers (car pieces))
    (let ((start (point-marker))
          (end (progn (end-of-line) (point))))
      (insert padding (cdr pieces))
      (unless (eobp)
        (add-text-properties (point) (1+ (point)) asm-blox--newline-properties)
        (forward-char))
      (cons start (copy-marker end t)))))

(defun asm-blox--take-backdrop-off ()
  "Delete all but the text of the current cell."
  (asm-blox--remove-display-overlays)
  (setq asm-blox--scrolled-windows
        (mapcar (lambda (window) (cons window (count-lines (point-min) (window-start window))))
                (get-buffer-window-list nil nil t)))
  (asm-blox--redrawing
    (if (not (asm-blox--backdrop-intact-p))
        (progn (erase-buffer) (insert (aref asm-blox--cells asm-blox--cell)))
      (delete-region (point-min) (caar asm-blox--spans))
      (cl-loop for ((_ . end) next) on asm-blox--spans
               for newline = (and next (asm-blox--newline-after end))
               do (when next (delete-region (1+ newline) (car next)))
               (delete-region end (or newline (point-max)))))
    (set-text-properties (point-min) (point-max) nil))
  (asm-blox--forget-backdrop))

(defun asm-blox--forget-backdrop ()
  "Drop `asm-blox--spans', whose markers would slow every later change."
  (pcase-dolist (`(,start . ,end) asm-blox--spans)
    (set-marker start nil)
    (set-marker end nil))
  (setq asm-blox--spans nil))

(defun asm-blox--newline-after (position)
  "Return where the line of POSITION ends."
  (save-excursion (goto-char position) (line-end-position)))

(defun asm-blox--backdrop-intact-p ()
  "Return nil if Lisp, ignoring that it is read-only, has cut into the backdrop."
  (cl-loop for ((start . end) next) on asm-blox--spans
           always (and (eql (char-before start) ?│)
                       (memq (char-after end) '(?\s ?│))
                       (or (not next) (< (asm-blox--newline-after end) (car next))))))

(defun asm-blox--text-in-buffer (&optional from to)
  "Return the text of the current cell as the buffer has it now.
Within the backdrop, FROM and TO can limit it to the part between them."
  (save-restriction
    (widen)
    (cond ((not asm-blox--spans)
           (buffer-substring-no-properties (point-min) (point-max)))
          ((asm-blox--backdrop-intact-p)
           (mapconcat (lambda (span) (buffer-substring-no-properties (car span) (cdr span)))
                      (asm-blox--spans-between (or from (point-min)) (or to (point-max)))
                      "\n"))
          (t (aref asm-blox--cells asm-blox--cell)))))

;;;; Positions within the backdrop

(defun asm-blox--spans-between (from to)
  "Return the parts of `asm-blox--spans' that are between FROM and TO."
  (cl-loop for (start . end) in asm-blox--spans
           when (and (<= start to) (<= from end))
           collect (cons (max start from) (min end to))))

(defun asm-blox--in-current-cell-p (position)
  "Return non-nil if POSITION is in the current cell's text, within the backdrop."
  (cl-loop for (start . end) in asm-blox--spans thereis (<= start position end)))

(defun asm-blox--place (position)
  "Return (CELL . OFFSET) for POSITION, or nil if it is in no cell."
  (cond ((not asm-blox--spans) (cons asm-blox--cell (1- position)))
        ((asm-blox--in-current-cell-p position)
         (cons asm-blox--cell (1- (cl-loop for (start . end) in asm-blox--spans
                                           while (<= start position)
                                           sum (- (min end position) start -1)))))
        (t (pcase (asm-blox--drawn-place position)
             (`(,cell ,line ,column)
              (cons cell (asm-blox--offset (aref asm-blox--cells cell) line column)))))))

(defun asm-blox--position (offset)
  "Return the position in the buffer of OFFSET in the current cell."
  (if asm-blox--spans
      (cl-loop for (start . end) in asm-blox--spans
               when (<= offset (- end start)) return (+ start offset)
               do (cl-decf offset (- end start -1))
               finally return (marker-position end))
    (1+ offset)))

(defun asm-blox--filter-substring (filter from to delete)
  "Leave the backdrop out of what FILTER, with DELETE, copies between FROM and TO.
This is for the selection, which Emacs takes after the command."
  (if (and (not delete) (asm-blox--in-current-cell-p from) (asm-blox--in-current-cell-p to))
      (asm-blox--text-in-buffer (min from to) (max from to))
    (funcall filter from to delete)))

;;;; Redisplay

(defun asm-blox--display-overlay (start end &rest properties)
  "Make an overlay from START to END with PROPERTIES, until the next redisplay."
  (let ((overlay (make-overlay start end)))
    (while properties
      (overlay-put overlay (pop properties) (pop properties)))
    (push overlay asm-blox--display-overlays)))

(defun asm-blox--remove-display-overlays ()
  "Undo `asm-blox--imitate-backdrop' and `asm-blox--confine-overlays'."
  (mapc #'delete-overlay asm-blox--display-overlays)
  (pcase-dolist (`(,overlay . ,face) asm-blox--muted-overlays)
    (overlay-put overlay 'face face))
  (setq asm-blox--display-overlays nil
        asm-blox--muted-overlays nil))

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
          (let* ((start (point))
                 (right (concat (asm-blox--padding) right)))
            (put-text-property 0 1 'cursor t right)
            (asm-blox--display-overlay start (point) 'before-string left 'after-string right)
            (forward-line)))))))

(defun asm-blox--confine-overlays ()
  "Keep the faces of overlays, such as the region's, inside the current cell.
Between two of its lines lies a stretch of backdrop, which they would cover."
  (dolist (overlay (overlays-in (caar asm-blox--spans) (cdar (last asm-blox--spans))))
    (when-let* ((face (overlay-get overlay 'face))
                ((asm-blox--in-current-cell-p (overlay-start overlay)))
                ((asm-blox--in-current-cell-p (overlay-end overlay)))
                (parts (asm-blox--spans-between (overlay-start overlay) (overlay-end overlay)))
                ((cdr parts)))
      (push (cons overlay face) asm-blox--muted-overlays)
      (overlay-put overlay 'face nil)
      (pcase-dolist (`(,start . ,end) parts)
        (asm-blox--display-overlay start end 'face face
                                   'priority (overlay-get overlay 'priority)
                                   'window (overlay-get overlay 'window))))))

(provide 'asm-blox-board-backdrop)
;;; asm-blox-board-backdrop.el ends here
