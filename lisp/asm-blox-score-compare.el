;;; asm-blox-score-compare.el --- Two boards, cell by cell  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The cells in which two boards differ, side by side.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-judge)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-records)
(require 'asm-blox-score-rivals)
(require 'asm-blox-score-standing)
(require 'asm-blox-score-view)

(defface asm-blox-old-line '((t :inherit error :weight normal))
  "Face for the mark of a line that only the first of two boards has."
  :group 'asm-blox-faces)

(defface asm-blox-new-line '((t :inherit success))
  "Face for the mark of a line that only the second of two boards has."
  :group 'asm-blox-faces)

(defconst asm-blox--comparison-width 24
  "The columns of the left side of a comparison.")

(defun asm-blox--compared-side (puzzle cell text rows key mark)
  "Return one side of the comparison ROWS: the lines of TEXT, from CELL of PUZZLE.
KEY is :left or :right, and MARK goes before each line that differs."
  (let* ((text (asm-blox--printable text))
         (lines (split-string (asm-blox--highlight text (asm-blox--analyze-cell text cell puzzle))
                              "\n")))
    (if (string-blank-p text)
        (list (propertize "  (empty)" 'face 'shadow))
      (mapcar (lambda (row)
                (if-let* ((index (plist-get row key)))
                    (concat (if (plist-get row :same) " " mark) " " (nth index lines))
                  ""))
              rows))))

(defun asm-blox--comparison-lines (puzzle left right left-label right-label)
  "Return lines that show how the cells LEFT and RIGHT, of PUZZLE, differ.
LEFT-LABEL and RIGHT-LABEL head the two sides."
  (let ((cells
         (cl-loop for old across left
                  for new across right
                  for cell from 0
                  for rows = (asm-blox--native compare old new)
                  unless (seq-empty-p rows)
                  append (cons (propertize (format "Cell %d" cell) 'face 'asm-blox-heading)
                               (asm-blox--side-by-side
                                (asm-blox--compared-side puzzle cell old rows :left
                                                         (propertize "-" 'face 'asm-blox-old-line))
                                (asm-blox--compared-side puzzle cell new rows :right
                                                         (propertize "+" 'face 'asm-blox-new-line))
                                asm-blox--comparison-width)))))
    (if cells
        (cons (propertize (concat (asm-blox--fit left-label (1- asm-blox--comparison-width))
                                  " " right-label)
                          'face 'asm-blox-heading)
              cells)
      (list "The two boards have the same code."))))

(defun asm-blox--board-label (board)
  "Return what to call BOARD, which is like `asm-blox--board-at-hand'."
  (let ((file (plist-get board :file))
        (name (plist-get board :name)))
    (asm-blox--one-line (cond ((and file name) (format "%s %s" (file-name-base file) name))
                              (file (file-name-base file))
                              (t (or name "this board"))))))

(defun asm-blox--comparable-boards (board)
  "Return (LABEL . CELLS) for each other board and record of BOARD's puzzle."
  (let* ((puzzle (plist-get board :puzzle))
         (files (remove (plist-get board :file) (asm-blox--board-files (plist-get puzzle :name)))))
    (append
     (cl-loop for file in files
              for other = (ignore-error asm-blox-file-error (asm-blox--board-in-file file))
              when other collect (cons (asm-blox--board-label other) (plist-get other :cells)))
     (cl-loop for (owner . frontier)
              in `(("record" . ,(asm-blox--frontier puzzle (asm-blox--records puzzle)))
                   ,@(asm-blox--rival-frontiers puzzle))
              append (mapcar (lambda (record)
                               (cons (concat owner " " (asm-blox--short-score (plist-get record :score)))
                                     (plist-get record :cells)))
                             frontier)))))

(defun asm-blox--verdict-in-short (puzzle cells)
  "Return the scores of CELLS on PUZZLE in a few characters, or that it has none."
  (if-let* ((score (plist-get (asm-blox-verify (plist-get puzzle :name) cells) :score)))
      (asm-blox--short-score score)
    "does not pass"))

(define-derived-mode asm-blox-comparison-mode special-mode "Comparison"
  "Major mode for the differences between two boards of asm-blox."
  :interactive nil
  (setq-local revert-buffer-function #'ignore)
  (asm-blox--set-up-score-view))

(defun asm-blox-compare-boards ()
  "Show how the board at hand differs from another of its puzzle, cell by cell.
The other is one of your boards, one of your records, or a rival's."
  (interactive nil asm-blox-mode asm-blox-puzzle-selection-mode asm-blox-score-mode
               asm-blox-frontier-mode)
  (let* ((board (asm-blox--board-at-hand))
         (puzzle (plist-get board :puzzle))
         (cells (plist-get board :cells))
         (others (or (seq-remove (lambda (other) (asm-blox--same-code-p cells (cdr other)))
                                 (asm-blox--comparable-boards board))
                     (user-error "This puzzle has no other board to compare with")))
         (other (assoc (completing-read (format-prompt "Compare with" (caar others))
                                        others nil t nil nil (caar others))
                       others))
         (lines (asm-blox--comparison-lines puzzle cells (cdr other)
                                            (asm-blox--board-label board) (car other))))
    (when (plist-get puzzle :goal)
      (setcdr lines (append (asm-blox--side-by-side
                             (list (asm-blox--verdict-in-short puzzle cells))
                             (list (asm-blox--verdict-in-short puzzle (cdr other)))
                             asm-blox--comparison-width)
                            (cdr lines))))
    (pop-to-buffer "*asm-blox comparison*")
    (asm-blox-comparison-mode)
    (asm-blox--show-lines lines)
    (goto-char (point-min))))

(provide 'asm-blox-score-compare)
;;; asm-blox-score-compare.el ends here
