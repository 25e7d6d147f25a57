;;; asm-blox-board-assist.el --- Indentation, completion and help for code  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; These functions work in a buffer that holds the text of one cell.  What
;; they know of the language comes from the module's tables.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-api-edit)
(require 'asm-blox-api-language)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)

(defconst asm-blox--name-characters "a-zA-Z_:-"
  "The characters of instructions, directions and keys, for `skip-chars-forward'.")

(defun asm-blox--yaml-p ()
  "Return non-nil if the buffer has a module in the YAML spelling."
  (save-excursion
    (goto-char (point-min))
    (looking-at-p "[ \n]*[^ \n();]")))

(defun asm-blox--parse-state (position)
  "Return the state of `parse-partial-sexp' at POSITION."
  (save-excursion (parse-partial-sexp (point-min) position)))

(defun asm-blox--indent-line ()
  "Indent by a space for each open form, or by as many as the line has room for."
  (if (asm-blox--yaml-p)
      'noindent
    (let* ((start (save-excursion (back-to-indentation) (point)))
           (room (- (asm-blox--limit "typed-columns") (- (line-end-position) start)))
           (column (max 0 (min (car (asm-blox--parse-state start)) room))))
      (if (<= (point) start)
          (indent-line-to column)
        (save-excursion (indent-line-to column))))))

(defun asm-blox--set-up-code ()
  "Set the variables that tell Emacs's commands about the code of a cell."
  (setq-local comment-start ";"
              comment-start-skip ";+ *"
              comment-use-syntax t
              comment-column 0
              parse-sexp-ignore-comments t
              indent-line-function #'asm-blox--indent-line
              indent-tabs-mode nil
              tab-width 8
              electric-indent-inhibit t
              ;; Paredit indents as Lisp does, which would waste the width.
              lisp-indent-offset 1
              eldoc-echo-area-use-multiline-p t))

(defun asm-blox--formatted (text)
  "Return `asm-blox-format-cell' of TEXT, or signal that it is no different."
  (let ((formatted (asm-blox-format-cell text)))
    (when (equal formatted text)
      (user-error (if (seq-some #'asm-blox--error-p
                                (plist-get (asm-blox--analyze-text text 0 nil) :diagnostics))
                      "Code that has errors cannot be laid out"
                    "There is no better layout for this cell")))
    formatted))

;;;; Where point is

(defun asm-blox--table-row (rows name &optional key)
  "Return the one of ROWS whose KEY, by default :name, is NAME in any case."
  (and name (seq-find (lambda (row) (asm-blox--same-name-p name (plist-get row (or key :name))))
                      rows)))

(defun asm-blox--name-after (position)
  "Return the name that follows POSITION, in lower case."
  (save-excursion
    (goto-char position)
    (forward-comment (buffer-size))
    (downcase (buffer-substring-no-properties
               (point) (progn (skip-chars-forward asm-blox--name-characters) (point))))))

(defun asm-blox--name-start ()
  "Return the start of the name at point."
  (save-excursion (skip-chars-backward asm-blox--name-characters) (point)))

(defun asm-blox--name-before (position)
  "Return the name that ends before POSITION, in lower case."
  (save-excursion
    (goto-char position)
    (forward-comment (- (buffer-size)))
    (downcase (buffer-substring-no-properties (asm-blox--name-start) (point)))))

(defun asm-blox--module-in-buffer ()
  "Return the row of the module in the buffer, in either spelling."
  (save-excursion
    (goto-char (point-min))
    (let ((case-fold-search t))
      (when (re-search-forward "^[^;\n]*\\(?:([ \n]*module\\|kind:\\)" nil t)
        (asm-blox--table-row (asm-blox--reference :modules) (asm-blox--name-after (point)))))))

;;;; Completion

(defun asm-blox--candidates (rows key note)
  "Return what ROWS have under KEY, each annotated with what it has under NOTE."
  (mapcar (lambda (row) (propertize (plist-get row key) 'asm-blox-note (plist-get row note)))
          rows))

(defun asm-blox--allowed-rows (table puzzle)
  "Return the rows of the reference's TABLE that PUZZLE does not ban."
  (seq-remove (lambda (row)
                (seq-contains-p (plist-get puzzle :banned) (plist-get row :name)
                                #'asm-blox--same-name-p))
              (asm-blox--reference table)))

(defun asm-blox--module-candidates (puzzle previous spelling)
  "Return the names that, in PUZZLE, can follow the name PREVIOUS in a module.
SPELLING is :name or :yaml-name."
  (let* ((keys (plist-get (asm-blox--module-in-buffer) :keys))
         (key (asm-blox--table-row keys previous spelling)))
    (cond ((member previous '("module" "kind"))
           (asm-blox--candidates (asm-blox--allowed-rows :modules puzzle) spelling :summary))
          ((not key) (asm-blox--candidates keys spelling :summary))
          ((memq (plist-get key :value) '(direction directions))
           (append (asm-blox--reference :directions) nil)))))

(defun asm-blox--instruction-candidates (puzzle)
  "Return the names of the instructions that are allowed in PUZZLE."
  (asm-blox--candidates (asm-blox--allowed-rows :instructions puzzle) :name :effect))

(defun asm-blox--completions (puzzle)
  "Return the names that can stand at point, in a cell of PUZZLE."
  (let* ((start (asm-blox--name-start))
         (state (asm-blox--parse-state start))
         (forms (nth 9 state))
         (first (and forms (not (nth 2 state))))
         (previous (asm-blox--name-before start))
         (directions (append (asm-blox--reference :directions) nil)))
    (cond ((nth 4 state) nil)
          ((asm-blox--yaml-p)
           (asm-blox--module-candidates
            puzzle
            (and (< (+ (line-beginning-position) (current-indentation)) start)
                 (string-remove-suffix ":" previous))
            :yaml-name))
          ((not forms) nil)
          ((and first (not (cdr forms)))
           (append (asm-blox--instruction-candidates puzzle)
                   (unless (nth 2 (asm-blox--parse-state (car forms))) (list "module"))))
          ((equal (asm-blox--name-after (1+ (car forms))) "module")
           (if (cdr forms) directions (asm-blox--module-candidates puzzle previous :name)))
          (first (asm-blox--instruction-candidates puzzle))
          ((memq (plist-get (asm-blox--table-row (asm-blox--reference :instructions) previous)
                            :operand)
                 '(direction slot-or-direction))
           directions))))

(defun asm-blox--completion-data (names)
  "Return what `completion-at-point-functions' gives, to offer NAMES at point."
  (when names
    (list (asm-blox--name-start)
          (save-excursion (skip-chars-forward "a-zA-Z_-") (point))
          (completion-table-case-fold names)
          :annotation-function
          (lambda (name)
            (when-let* ((note (get-text-property 0 'asm-blox-note (car (member name names)))))
              (concat "  " note))))))

;;;; Help

(defun asm-blox--diagnostic-text (diagnostic)
  "Return the message of DIAGNOSTIC, with its severity."
  (let ((severity (plist-get diagnostic :severity)))
    (concat (propertize (format "%s:" (capitalize (symbol-name severity)))
                        'face (pcase severity ('note 'shadow) ('warning 'warning) (_ 'error)))
            " " (asm-blox--printable (plist-get diagnostic :message)))))

(defun asm-blox--diagnostics-at-point (diagnostics)
  "Return the messages of those of DIAGNOSTICS that are at point, or nil."
  (let ((text (buffer-string)))
    (when-let* ((found (seq-filter (lambda (diagnostic)
                                     (let ((span (asm-blox--diagnostic-span diagnostic text)))
                                       (<= (car span) (1- (point)) (cdr span))))
                                   diagnostics)))
      (mapconcat #'asm-blox--diagnostic-text found "\n"))))

(defun asm-blox--row-at-point ()
  "Return the row of the key, module or instruction that point is at, or nil."
  (let* ((start (asm-blox--name-start))
         (state (asm-blox--parse-state (point)))
         (module (asm-blox--module-in-buffer))
         (form (if (eql (char-after) ?\() (point) (nth 1 state))))
    (cond ((nth 4 state) nil)
          (module
           (or (cl-loop with spelling = (if (asm-blox--yaml-p) :yaml-name :name)
                        for name in (list (asm-blox--name-after start)
                                          (asm-blox--name-before start))
                        thereis (asm-blox--table-row (plist-get module :keys)
                                                     (string-remove-suffix ":" name) spelling))
               module))
          (form (asm-blox--table-row (asm-blox--reference :instructions)
                                     (asm-blox--name-after (1+ form)))))))

(defun asm-blox--usage-at-point ()
  "Return a line of help on the instruction, module or key at point, or nil."
  (when-let* ((row (asm-blox--row-at-point)))
    (string-join (delete "" (list (propertize (or (plist-get row :usage) (plist-get row :name))
                                              'face 'asm-blox-instruction)
                                  (or (plist-get row :effect) "")
                                  (plist-get row :summary)))
                 "  ")))

(defun asm-blox--help-at-point (diagnostics)
  "Return what Eldoc should say at point, in a cell with DIAGNOSTICS."
  (when-let* ((parts (delq nil (list (asm-blox--diagnostics-at-point diagnostics)
                                     (asm-blox--usage-at-point)))))
    (string-join parts "\n")))

(defun asm-blox--instruction-at (analysis offset)
  "Return the index of the innermost instruction of ANALYSIS at OFFSET, or nil.
Failing that, it is the one that ends there."
  ;; An instruction runs after those nested in it, so the first is the innermost.
  (cl-loop for probe in (list offset (1- offset))
           thereis (cl-loop for instruction being the elements of (plist-get analysis :instructions)
                            using (index index)
                            when (<= (plist-get instruction :start) probe
                                     (1- (plist-get instruction :end)))
                            return index)))

(defvar-local asm-blox--target-overlay nil
  "The overlay on the block that the branch at point targets.")

(defun asm-blox--show-branch-target (analysis offset position)
  "Highlight the target of the branch, if any, at OFFSET of a cell with ANALYSIS.
POSITION is a function that gives the position of an offset."
  (let* ((index (asm-blox--instruction-at analysis offset))
         (branch (and index (elt (plist-get analysis :instructions) index))))
    (when asm-blox--target-overlay
      (delete-overlay asm-blox--target-overlay))
    (when (plist-get branch :target-start)
      (setq asm-blox--target-overlay
            (make-overlay (funcall position (plist-get branch :target-start))
                          (funcall position (plist-get branch :target-end))))
      (overlay-put asm-blox--target-overlay 'face 'asm-blox-branch-target)
      (overlay-put asm-blox--target-overlay 'priority -10))))

(provide 'asm-blox-board-assist)
;;; asm-blox-board-assist.el ends here
