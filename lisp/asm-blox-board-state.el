;;; asm-blox-board-state.el --- The state of a board buffer  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What a board buffer knows.  Its text is only a drawing of this state, and
;; so is the file that it saves.  An offset counts the characters of one
;; cell's text from 0.

;;; Code:

(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-check)
(require 'asm-blox-api-edit)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-view)

(defface asm-blox-note '((t :inherit shadow :underline t))
  "Face for code that is worth a remark, but may well be right."
  :group 'asm-blox-faces)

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

(defvar-local asm-blox--survey nil
  "The latest result of `asm-blox--survey-board', as a finding.
A finding is a plist that begins with the :puzzle and :cells that it is about.")

(defvar-local asm-blox--verdict nil
  "The latest finding of the live judge: its :text, and the :failure to mark.")

(defvar-local asm-blox--counts nil
  "The latest finding of how often lines ran: its :text, and the cells' :boxes.")

(defvar-local asm-blox--counts-wanted nil
  "Non-nil if the board shows how often each line ran.")

(defconst asm-blox--cell-numbers (number-sequence 0 (1- asm-blox--cell-count))
  "The numbers of all cells.")

(defun asm-blox--finding (properties)
  "Return a finding with PROPERTIES, about the board as it is now."
  (cl-list* :puzzle asm-blox--shown-puzzle :cells asm-blox--cells properties))

(defun asm-blox--if-current (finding)
  "Return FINDING if it is about the board as it is now, and otherwise nil."
  (and (eq (plist-get finding :puzzle) asm-blox--shown-puzzle)
       (equal (plist-get finding :cells) asm-blox--cells)
       finding))

(defun asm-blox--vector-with (vector index element)
  "Return a copy of VECTOR that has ELEMENT at INDEX."
  (let ((copy (copy-sequence vector)))
    (aset copy index element)
    copy))

(defun asm-blox--blank-cells-p (cells)
  "Return non-nil if CELLS hold nothing but what this board's puzzle gives."
  (cl-loop for text across cells
           for cell from 0
           always (or (string-blank-p text)
                      (eq (asm-blox--cell-role asm-blox--shown-puzzle cell) 'fixed))))

(defun asm-blox--line-count (text)
  "Return how many lines TEXT has.  The empty text has one."
  (1+ (cl-count ?\n text)))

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
      ;; With the puzzle, a blank fixed cell would read as the code that it is given.
      (asm-blox--analyze-cell text cell (and (not (string-blank-p text)) puzzle))
    (asm-blox-error
     `(:kind invalid
             :diagnostics [(:severity error :line 0 :column 0 :length ,(length text)
                                      :message ,(asm-blox--error-text failure))]))))

(defun asm-blox--diagnostic-span (diagnostic text)
  "Return the offsets (START . END) of DIAGNOSTIC in TEXT."
  (let ((start (asm-blox--offset text (plist-get diagnostic :line)
                                 (plist-get diagnostic :column))))
    (cons start (min (+ start (plist-get diagnostic :length)) (length text)))))

(defun asm-blox--broken-p (cell)
  "Return non-nil if CELL does not compile."
  (seq-some #'asm-blox--error-p (plist-get (asm-blox--analysis cell) :diagnostics)))

(defun asm-blox--survey ()
  "Return `asm-blox--survey-board' of this board.
While the current cell is broken, as it is in the middle of most words,
the survey from before stands, so that the other cells do not flicker."
  (let ((cells (plist-get asm-blox--survey :cells)))
    (if (or (asm-blox--if-current asm-blox--survey)
            (and cells (asm-blox--broken-p asm-blox--cell)
                 (cl-loop for cell in asm-blox--cell-numbers
                          always (or (= cell asm-blox--cell)
                                     (eq (aref cells cell) (aref asm-blox--cells cell))))))
        asm-blox--survey
      (setq asm-blox--survey
            (asm-blox--finding
             ;; A text that the module will not read has its own diagnostic.
             (ignore-error asm-blox-error
               (asm-blox--survey-board asm-blox--shown-puzzle asm-blox--cells)))))))

(defun asm-blox--diagnostics (cell)
  "Return a list of all that is wrong with CELL, alone or among its neighbours."
  (if (asm-blox--broken-p cell)
      (append (plist-get (asm-blox--analysis cell) :diagnostics) nil)
    (seq-filter (lambda (diagnostic) (eql (plist-get diagnostic :cell) cell))
                (append (plist-get (asm-blox--survey) :diagnostics)
                        (list (plist-get (asm-blox--if-current asm-blox--verdict) :failure))))))

(defun asm-blox--diagnostic-face (diagnostic)
  "Return the face for the code that DIAGNOSTIC is about."
  (pcase (plist-get diagnostic :severity)
    ('error 'asm-blox-error)
    ('warning 'asm-blox-warning)
    ('failure 'asm-blox-mismatch)
    (_ 'asm-blox-note)))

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
    (dolist (diagnostic (asm-blox--diagnostics cell))
      (let ((span (asm-blox--diagnostic-span diagnostic text)))
        (add-text-properties
         (+ origin (car span)) (+ origin (cdr span))
         (list 'face (asm-blox--diagnostic-face diagnostic)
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

;;;; What may be edited

(defun asm-blox--lock (cell)
  "Return the reason why CELL cannot be edited, or nil if it can."
  (pcase (asm-blox--cell-role asm-blox--shown-puzzle cell)
    ('damaged (format "Cell %d is damaged, and holds no code" cell))
    ('fixed (format "Cell %d is fixed: the puzzle gives its code" cell))))

(defun asm-blox--require-editable (&rest cells)
  "Signal a `user-error' unless all of CELLS can be edited."
  (when-let* ((reason (seq-some #'asm-blox--lock cells)))
    (user-error "%s" reason)))

(defun asm-blox--fit-draft (old new offset)
  "Return what a cell can hold of NEW, which is to replace its text OLD.
That is (:text TEXT :point OFFSET), where TEXT may have other line
breaks than NEW, and OFFSET has moved with them.  If NEW cannot be made
to fit, it is (:offset N :message REASON)."
  (if-let* ((misfit (condition-case failure
                        (asm-blox--misfit-of old new)
                      (asm-blox-error (list :offset 0 :message (asm-blox--error-text failure))))))
      (let ((fitted (and (plist-get misfit :size) (asm-blox--fit-text new offset))))
        ;; To give the old text back in silence would look like a lost key.
        (if (and fitted (not (equal (plist-get fitted :text) old))) fitted misfit))
    (list :text new :point offset)))

(provide 'asm-blox-board-state)
;;; asm-blox-board-state.el ends here
