;;; asm-blox-board-state.el --- The state of a board buffer  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What a board buffer knows.  Its text is only a drawing of this state, and
;; so is the file that it saves.  An offset counts the characters of one
;; cell's text from 0.

;;; Code:

(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)

(defvar-local asm-blox--shown-puzzle nil
  "The puzzle of this board, as it was when it was last looked up.")

(defvar-local asm-blox--cells nil
  "The 12 texts of this board, or nil while the buffer holds plain text.
An edit makes a new vector, so an old one serves as a snapshot.")

(defvar-local asm-blox--cells-on-disk nil
  "The cells that the visited file has, if they are known.")

(defvar-local asm-blox--breakpoints nil
  "For each cell, the offsets of the names that have a breakpoint.
Like `asm-blox--cells', it is replaced and never changed.")

(defvar-local asm-blox--cell 0
  "The number of the current cell.")

(defvar-local asm-blox--analyses nil
  "For each cell, nil or the latest (TEXT . ANALYSIS).")

(defun asm-blox--vector-with (vector index element)
  "Return a copy of VECTOR that has ELEMENT at INDEX."
  (let ((copy (copy-sequence vector)))
    (aset copy index element)
    copy))

(defun asm-blox--blank-cells-p (cells)
  "Return non-nil if CELLS hold nothing but white space."
  (cl-every #'string-blank-p cells))

(defun asm-blox--line-count (text)
  "Return how many lines TEXT has.  The empty text has one."
  (1+ (cl-count ?\n text)))

(defun asm-blox--offset (text line column)
  "Return the offset in TEXT that is nearest to LINE and COLUMN."
  (let ((start 0))
    (while (and start (> line 0))
      (setq start (when-let* ((newline (string-search "\n" text start))) (1+ newline))
            line (1- line)))
    (if start
        (min (+ start column) (or (string-search "\n" text start) (length text)))
      (length text))))

;;;; What the compiler says

(defun asm-blox--analysis (cell)
  "Return the result of `asm-blox--analyze-cell' for CELL of this board."
  (let ((text (aref asm-blox--cells cell))
        (known (aref asm-blox--analyses cell)))
    (cdr (if (equal (car known) text)
             known
           (aset asm-blox--analyses cell
                 (cons text (asm-blox--analyze-text text cell asm-blox--shown-puzzle)))))))

(defun asm-blox--analyze-text (text cell puzzle)
  "Return `asm-blox--analyze-cell' of TEXT, CELL and PUZZLE.
If the module will not even read TEXT, its reason is the one diagnostic."
  (condition-case failure
      (asm-blox--analyze-cell text cell puzzle)
    (asm-blox-error
     `(:kind invalid
             :diagnostics [(:severity error :line 0 :column 0 :length ,(length text)
                                      :message ,(asm-blox--error-text failure))]))))

(defun asm-blox--diagnostic-span (diagnostic text)
  "Return the offsets (START . END) of DIAGNOSTIC in TEXT."
  (let ((start (asm-blox--offset text (plist-get diagnostic :line)
                                 (plist-get diagnostic :column))))
    (cons start (min (+ start (plist-get diagnostic :length)) (length text)))))

(defun asm-blox--border-face (cell)
  "Return the face for the border of CELL, or nil for the plain one."
  (let ((diagnostics (plist-get (asm-blox--analysis cell) :diagnostics)))
    (cond ((seq-some #'asm-blox--error-p diagnostics) 'asm-blox-error-border)
          ((> (length diagnostics) 0) 'asm-blox-warning-border)
          ((= cell asm-blox--cell) 'asm-blox-current-border))))

(defun asm-blox--box-extras (_cell)
  "Return the keys that the box of a cell has besides its code and its border."
  nil)

(defun asm-blox--name-end (cell offset)
  "Return the end of the instruction's name at OFFSET in CELL, or nil.
This asks the tokens, which survive errors elsewhere in the cell."
  (let ((tokens (plist-get (asm-blox--analysis cell) :tokens)))
    (cl-loop for index from 0 below (length tokens) by 3
             when (and (= (aref tokens index) offset)
                       (memq (aref tokens (+ index 2)) '(instruction control direction)))
             return (aref tokens (1+ index)))))

(defun asm-blox--decorate (cell &optional string)
  "Show the syntax, diagnostics and breakpoints of CELL on a copy of its text.
That is STRING, or else all of the current buffer."
  (let* ((text (aref asm-blox--cells cell))
         (analysis (asm-blox--analysis cell))
         (origin (if string 0 (point-min))))
    (set-text-properties origin (+ origin (length text)) '(face asm-blox-code) string)
    (asm-blox--highlight-tokens (plist-get analysis :tokens) origin string)
    (seq-doseq (diagnostic (plist-get analysis :diagnostics))
      (let ((span (asm-blox--diagnostic-span diagnostic text)))
        (add-text-properties
         (+ origin (car span)) (+ origin (cdr span))
         (list 'face (if (asm-blox--error-p diagnostic) 'asm-blox-error 'asm-blox-warning)
               'help-echo (propertize (plist-get diagnostic :message)
                                      'help-echo-inhibit-substitution t))
         string)))
    (dolist (start (aref asm-blox--breakpoints cell))
      (put-text-property (+ origin start) (+ origin (or (asm-blox--name-end cell start) start))
                         'face 'asm-blox-breakpoint string))
    string))

(defun asm-blox--board-breakpoints ()
  "Return the breakpoints of this board, for `asm-blox-set-breakpoints'."
  (vconcat
   (cl-loop for offsets across asm-blox--breakpoints
            for cell from 0
            when offsets
            nconc (cl-loop for instruction across (vconcat (plist-get (asm-blox--analysis cell)
                                                                      :instructions))
                           for index from 0
                           when (memq (plist-get instruction :name-start) offsets)
                           collect (list :cell cell :instruction index)))))

;;;; What may be typed

(defun asm-blox--untypable-p (character)
  "Return non-nil if CHARACTER may not be typed into a cell."
  (or (= character ?│)
      (/= (char-width character) 1)
      (not (asm-blox--unicode-p character))))

(defun asm-blox--new-untypable (old new)
  "Return an untypable character of which the text NEW has more than OLD."
  (when (string-match-p "[^\n -~]" new)
    (let ((surplus (make-hash-table)))
      (seq-doseq (character old)
        (cl-decf (gethash character surplus 0)))
      (seq-find (lambda (character)
                  (and (/= character ?\n)
                       (asm-blox--untypable-p character)
                       (> (cl-incf (gethash character surplus 0)) 0)))
                new))))

(defun asm-blox--excess (text columns)
  "Return (SUM . MOST) of the characters that lines of TEXT have past COLUMNS."
  (let ((start 0) (sum 0) (most 0))
    (while (<= start (length text))
      (let* ((end (or (string-search "\n" text start) (length text)))
             (excess (max 0 (- end start columns))))
        (setq sum (+ sum excess) most (max most excess) start (1+ end))))
    (cons sum most)))

(defun asm-blox--misfit (old new)
  "Return the reason why the text NEW may not replace OLD in a cell, or nil.
A file may hold more than a player can type.  Such a text can be
edited, as long as that takes it no further over."
  (let* ((lines (asm-blox--limit "typed-lines"))
         (columns (asm-blox--limit "typed-columns"))
         (character (asm-blox--new-untypable old new))
         (before (asm-blox--excess old columns))
         (after (asm-blox--excess new columns)))
    (cond ((eql character ?│)
           "A cell cannot hold │, which marks its border in the saved file")
          (character
           (format "A cell cannot hold U+%04X, which is not one column wide" character))
          ((> (asm-blox--line-count new) (max lines (asm-blox--line-count old)))
           (format "That does not fit: a cell has %d lines" lines))
          ((or (> (car after) (car before)) (> (cdr after) (cdr before)))
           (format "That does not fit: a line has %d columns" columns)))))

(provide 'asm-blox-board-state)
;;; asm-blox-board-state.el ends here
