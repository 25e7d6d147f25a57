;;; asm-blox-board-commands.el --- The commands of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What concerns more than the text of one cell.  All other editing is done
;; by Emacs's own commands.

;;; Code:

(require 'asm-blox-board-assist)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-command-loop)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)

;;;; Going from cell to cell

(defun asm-blox-next-cell (&optional count)
  "Move to the end of the next cell, or of the one COUNT cells on.
Go on past a cell that is damaged and empty.  From outside the cells,
return to the current one."
  (interactive "p" asm-blox-mode)
  (asm-blox--require-board)
  (asm-blox--goto-cell
   (or (when-let* ((cell (asm-blox--cell-at-point)))
         (cl-loop repeat asm-blox--cell-count
                  do (setq cell (mod (+ cell (or count 1)) asm-blox--cell-count))
                  unless (and (asm-blox--lock cell) (string-blank-p (aref asm-blox--cells cell)))
                  return cell))
       asm-blox--cell)))

(defun asm-blox-prev-cell (&optional count)
  "Move to the end of the previous cell, or of the one COUNT cells back."
  (interactive "p" asm-blox-mode)
  (asm-blox-next-cell (- (or count 1))))

(defun asm-blox-next-row-cell (&optional count)
  "Move to the end of the cell below, or of the one COUNT rows down."
  (interactive "p" asm-blox-mode)
  (asm-blox-next-cell (* (or count 1) asm-blox--columns)))

(defun asm-blox-prev-row-cell (&optional count)
  "Move to the end of the cell above, or of the one COUNT rows up."
  (interactive "p" asm-blox-mode)
  (asm-blox-next-row-cell (- (or count 1))))

(defun asm-blox--read-cell (prompt)
  "Return the prefix argument, or else read the number of a cell with PROMPT."
  (if current-prefix-arg (prefix-numeric-value current-prefix-arg) (read-number prompt)))

(defun asm-blox--require-cell (cell)
  "Signal a `user-error' unless CELL is the number of a cell."
  (unless (memq cell asm-blox--cell-numbers)
    (user-error "There is no cell %s; the cells are 0 to %d" cell (1- asm-blox--cell-count))))

(defun asm-blox-goto-cell (cell)
  "Move to the end of the cell whose number is CELL."
  (interactive (list (asm-blox--read-cell "Go to cell: ")) asm-blox-mode)
  (asm-blox--require-board)
  (asm-blox--require-cell cell)
  (asm-blox--goto-cell cell))

;;;; Editing

(defun asm-blox-undo (&optional count)
  "Undo the last change to this board, or the last COUNT, in whatever cell.
This is `undo', except that a region does not limit it."
  (interactive "*p" asm-blox-mode)
  (deactivate-mark)
  (undo (or count 1)))

(defun asm-blox-redo (&optional count)
  "Redo the change that was undone last, or the last COUNT."
  (interactive "*p" asm-blox-mode)
  (undo-redo (or count 1)))

(define-obsolete-function-alias 'asm-blox-complete #'completion-at-point "1.0.0")

(defun asm-blox--yank-at-click (click)
  "Run the command that this one remaps, such as `mouse-yank-primary', for CLICK.
The mouse points into the picture, but the text must go into a cell."
  (interactive "e")
  (unless mouse-yank-at-point
    (deactivate-mark)
    (mouse-set-point click))
  (when (or (not asm-blox--spans) (asm-blox--follow-point))
    (asm-blox--open-for-command)
    (let ((mouse-yank-at-point t))
      (call-interactively this-original-command))))

(defun asm-blox-restore-code ()
  "Fill this empty board with the code of its hidden winning or backup copy."
  (interactive nil asm-blox-mode)
  (asm-blox--with-open-cell
    (let ((offer (or (asm-blox--offered-code)
                     (user-error "Only an empty board with a hidden copy can be restored"))))
      (asm-blox--change-board (cdr offer) asm-blox--breakpoints 0 0)
      (message "Restored the code of the %s copy" (car offer)))))

(defun asm-blox-toggle-breakpoint ()
  "Set or remove a breakpoint on the instruction at point."
  (interactive nil asm-blox-mode)
  (asm-blox--with-open-cell
    (let* ((index (or (asm-blox--instruction-at (asm-blox--analysis asm-blox--cell) (1- (point)))
                      (user-error "There is no instruction at point")))
           (on (not (seq-contains-p (asm-blox--board-breakpoints)
                                    (list :cell asm-blox--cell :instruction index)))))
      (asm-blox--set-breakpoint asm-blox--cell index on)
      (message (if on "Breakpoint set" "Breakpoint removed")))))

;;;; Help

(defun asm-blox-show-hint ()
  "Reveal the next hint of this puzzle.  After the last one, hide them all."
  (interactive nil asm-blox-mode)
  (asm-blox--require-board)
  (let ((hints (or (asm-blox--hints) (user-error "This puzzle has no hints"))))
    (setq asm-blox--hints-shown (% (1+ asm-blox--hints-shown) (1+ (length hints))))
    (asm-blox--redraw-board)
    (if (= asm-blox--hints-shown 0)
        (message "That was the last hint; they are hidden again")
      (message "Hint %d of %d: %s" asm-blox--hints-shown (length hints)
               (asm-blox--printable (nth (1- asm-blox--hints-shown) hints))))))

(defun asm-blox--board-diagnostics ()
  "Return (CELL OFFSET DIAGNOSTIC) for the diagnostics of this board, in order.
While some cells do not compile, those of the others are left out."
  (cl-loop for cell in (or (seq-filter #'asm-blox--broken-p asm-blox--cell-numbers)
                           asm-blox--cell-numbers)
           for text = (aref asm-blox--cells cell)
           nconc (seq-sort-by #'cadr #'<
                              (mapcar (lambda (diagnostic)
                                        (list cell (car (asm-blox--diagnostic-span diagnostic text))
                                              diagnostic))
                                      (asm-blox--diagnostics cell)))))

(defun asm-blox--next-error (&optional count reset)
  "Move COUNT diagnostics on, around the board; from its start if RESET.
This is the `next-error-function' of a board."
  (asm-blox--with-open-cell
    (let* ((count (or count 1))
           (all (or (asm-blox--board-diagnostics) (user-error "No errors or warnings here")))
           (passed (if reset
                       0
                     (cl-loop for (cell offset) in all
                              count (if (= cell asm-blox--cell)
                                        (< offset (if (> count 0) (point) (1- (point))))
                                      (< cell asm-blox--cell))))))
      (pcase-let ((`(,cell ,offset ,diagnostic)
                   (nth (mod (+ passed (if (> count 0) (1- count) count)) (length all)) all)))
        (asm-blox--show-cell cell offset)
        (message "%s" (asm-blox--diagnostic-text diagnostic))))))

(defun asm-blox--call-in-cell (function)
  "Call FUNCTION with the diagnostics of the cell at point, in a copy of it.
Timers need this, as they run while the backdrop is on.  Outside the cells,
return nil."
  (pcase (and asm-blox--cells (asm-blox--place (point)))
    (`(,cell . ,offset)
     (let ((text (if (= cell asm-blox--cell)
                     (asm-blox--text-in-buffer)
                   (aref asm-blox--cells cell)))
           (diagnostics (asm-blox--diagnostics cell)))
       (with-temp-buffer
         (set-syntax-table asm-blox--code-syntax-table)
         (setq-local parse-sexp-ignore-comments t)
         (insert text)
         (goto-char (1+ offset))
         (funcall function diagnostics))))))

(defun asm-blox--board-completion ()
  "Complete the name at point, for `completion-at-point-functions'."
  (let ((puzzle asm-blox--shown-puzzle))
    (asm-blox--completion-data
     (asm-blox--call-in-cell (lambda (_) (asm-blox--completions puzzle))))))

(defun asm-blox--board-eldoc (&rest _)
  "Describe the code at point, for `eldoc-documentation-functions'."
  (asm-blox--call-in-cell #'asm-blox--help-at-point))

(defun asm-blox--board-branch-target ()
  "Highlight the target of the branch at point."
  (when asm-blox--cells
    (let ((place (asm-blox--place (point))))
      (asm-blox--show-branch-target
       (and (eql (car place) asm-blox--cell) (asm-blox--analysis asm-blox--cell))
       (or (cdr place) 0) #'asm-blox--position))))

(provide 'asm-blox-board-commands)
;;; asm-blox-board-commands.el ends here
