;;; asm-blox-board-backdrop.el --- The drawn board round the current cell  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The backdrop is all of the drawn board but the text of the current cell.
;; Between commands it is read-only text in the buffer.  For a command it is
;; taken off, which leaves the cell's characters, markers and overlays as a
;; small buffer of their own.  The cell is then "open".

;;; Code:

(require 'asm-blox-board-layout)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-board-windows)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-grid)
(require 'asm-blox-draw-layout)

(defvar-local asm-blox--spans nil
  "The markers (START . END) of each line of the current cell in the backdrop.
It is nil while the backdrop is off.")

(defvar-local asm-blox--backdrops nil
  "The backdrops drawn for the current cell, each (KEY LAYOUT . PIECES).
Typing seldom needs a new one.  Any other change must empty this list.")

(defvar-local asm-blox--scrolled-windows nil
  "Each (WINDOW . LINES) that was scrolled down when the backdrop came off.")

(defconst asm-blox--newline-properties '(read-only "TAB moves into a cell")
  "The text properties of the newlines between the lines of the current cell.")

(defvar asm-blox--categories (make-hash-table :test #'equal)
  "The symbols that `asm-blox--category' has made, by its arguments.")

(defun asm-blox--category (face &optional cell line)
  "Return the category of text for a part of the backdrop in FACE.
CELL and LINE say where it is, if it is inside a cell.  Such text is
read-only, and white space to whatever parses the buffer between
commands.  Every key copies the backdrop, and one property is the
cheapest to copy."
  (let ((key (list face cell line)))
    (or (gethash key asm-blox--categories)
        (let ((category (make-symbol "asm-blox-backdrop")))
          (setplist category `(face ,face asm-blox-cell ,cell asm-blox-line ,line
                                    syntax-table ,(string-to-syntax " ")
                                    ,@asm-blox--newline-properties))
          (puthash key category asm-blox--categories)))))

(defun asm-blox--backdrop-face (text start end)
  "Return the face that the run from START to END of TEXT has in the backdrop."
  (let ((face (get-text-property start 'face text)))
    (if (or (not face)
            ;; Dim parentheses set off the current cell, and leave fewer runs to copy.
            (and (eq face 'asm-blox-code) (<= end (or (string-match-p "[^() ]" text start) end))))
        'asm-blox-border
      face)))

(defun asm-blox--seal (text)
  "Make the string TEXT a part of the backdrop, and return it.
It keeps its faces, its help, and the cells and lines that it belongs to."
  (let ((from 0) (start 0) (properties nil))
    (while (< start (length text))
      (let* ((end (or (next-property-change start text) (length text)))
             (help (get-text-property start 'help-echo text))
             (next `(category ,(asm-blox--category (asm-blox--backdrop-face text start end)
                                                   (get-text-property start 'asm-blox-cell text)
                                                   (get-text-property start 'asm-blox-line text))
                              ,@(and help (list 'help-echo help)))))
        ;; Runs that have become alike are set as one.
        (unless (equal next properties)
          (set-text-properties from start properties text)
          (setq from start properties next))
        (setq start end)))
    (set-text-properties from start properties text)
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

(defun asm-blox--field-start (line)
  "Return the start of the current cell in the drawn LINE, or nil."
  (text-property-any 0 (length line) 'asm-blox-cell asm-blox--cell line))

(defun asm-blox--cut-backdrop (lines)
  "Return (LEFT . RIGHT) for each line of the current cell, cut out of LINES.
LINES are the drawn board.  The first LEFT has all that is above the
cell, and the last RIGHT all that is below its text."
  (let ((above (cl-loop until (asm-blox--field-start (car lines)) nconc (list (pop lines) "\n"))))
    (cl-loop for left from (asm-blox--line-count (aref asm-blox--cells asm-blox--cell)) above 0
             for line = (pop lines)
             for start = (asm-blox--field-start line)
             collect (cons (asm-blox--left-piece (prog1 above (setq above nil))
                                                 (substring line 0 start))
                           (asm-blox--seal
                            (apply #'concat (substring line (+ start asm-blox--field-width))
                                   (and (= left 1)
                                        (cons "\n" (mapcan (lambda (line) (list line "\n"))
                                                           lines)))))))))

(defun asm-blox--backdrop-key ()
  "Return all that an edit of the current cell can change in the backdrop."
  (let ((survey (asm-blox--survey)))
    (list (asm-blox--line-count (aref asm-blox--cells asm-blox--cell))
          (asm-blox--border-face asm-blox--cell)
          (car (asm-blox--offered-code))
          (asm-blox--status-texts)
          (plist-get survey :sends)
          (plist-get survey :reads)
          (seq-remove (lambda (diagnostic) (eql (plist-get diagnostic :cell) asm-blox--cell))
                      (plist-get survey :diagnostics)))))

(defun asm-blox--backdrop-pieces ()
  "Return the pieces of `asm-blox--cut-backdrop' for the board as it is now."
  (let ((key (asm-blox--backdrop-key)))
    (unless (assoc key asm-blox--backdrops)
      (let ((layout (asm-blox--choose-layout)))
        (push (cl-list* key layout (asm-blox--cut-backdrop (asm-blox--draw-board layout)))
              asm-blox--backdrops)))
    (let ((backdrop (assoc key asm-blox--backdrops)))
      (setq asm-blox--layout (cadr backdrop))
      (cddr backdrop))))

;;;; On and off

(defun asm-blox--put-backdrop-on ()
  "Draw the backdrop around the text of the buffer, which is the current cell's."
  (asm-blox--redrawing
    (asm-blox--decorate asm-blox--cell)
    ;; For each run that it inserts, Emacs would copy what sticks there, only to drop it.
    (let ((text-property-default-nonsticky
           '((category . t) (face . t) (help-echo . t) (asm-blox-cell . t) (asm-blox-line . t))))
      (save-excursion
        (goto-char (point-min))
        (setq asm-blox--spans (seq-map-indexed #'asm-blox--surround-line
                                               (asm-blox--backdrop-pieces))))))
  (dolist (window (get-buffer-window-list nil nil t))
    (set-window-start window
                      (save-excursion
                        (goto-char (point-min))
                        (forward-line (alist-get window asm-blox--scrolled-windows 0))
                        (point))
                      'noforce)
    (when-let* ((place (alist-get window asm-blox--window-places)))
      (set-window-point window (or (asm-blox--drawn-position (car place) (cdr place))
                                   (window-start window))))))

(defun asm-blox--surround-line (pieces line)
  "Put PIECES around the LINE at point, move past it, and return its span."
  (insert-before-markers (car pieces))
  (let* ((start (point-marker))
         (end (progn (end-of-line) (point)))
         (width (string-width (buffer-substring-no-properties start end))))
    (insert (aref asm-blox--paddings (max 0 (- asm-blox--field-width width))))
    (add-text-properties start (point) (list 'asm-blox-cell asm-blox--cell 'asm-blox-line line))
    (insert (cdr pieces))
    (unless (eobp)
      (add-text-properties (point) (1+ (point)) asm-blox--newline-properties)
      (forward-char))
    (cons start (copy-marker end t))))

(defun asm-blox--take-backdrop-off ()
  "Delete all but the text of the current cell."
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
           always (and (> start (point-min))
                       (get-text-property (1- start) 'read-only)
                       (get-text-property end 'read-only)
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
        ((asm-blox--code-at position asm-blox--cells))
        ;; Just before the right border, it is the character before that tells.
        ((and (eql (char-after position) ?│) (asm-blox--code-at (1- position) asm-blox--cells)))))

(defun asm-blox--field-in-line (cell)
  "Return the start of CELL in the line at point, or nil."
  (text-property-any (line-beginning-position) (line-end-position) 'asm-blox-cell cell))

(defun asm-blox--drawn-position (cell offset)
  "Return the position of OFFSET in CELL, or nil if that cell is not drawn."
  (when-let* ((top (text-property-any (point-min) (point-max) 'asm-blox-cell cell))
              (place (asm-blox--line-and-column (aref asm-blox--cells cell) offset)))
    (save-excursion
      (goto-char top)
      (forward-line (car place))
      (+ (asm-blox--field-in-line cell) (cdr place)))))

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

(provide 'asm-blox-board-backdrop)
;;; asm-blox-board-backdrop.el ends here
