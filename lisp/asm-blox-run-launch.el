;;; asm-blox-run-launch.el --- Run and verify a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The way from a board to the run view and to the judge.  Both get a copy of
;; the code, so editing goes on undisturbed, and disturbs nothing.

;;; Code:

(require 'asm-blox-api-check)
(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-board-visit)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-commands)
(require 'asm-blox-run-data)
(require 'asm-blox-run-memory)
(require 'asm-blox-run-mode)
(require 'asm-blox-run-view)
(require 'asm-blox-save-file)
(require 'asm-blox-score-verdict)
(require 'asm-blox-score-view)
(require 'asm-blox-score-win)

(defconst asm-blox--runs-kept 3
  "How many runs of one board are kept, apart from those on show.")

(defun asm-blox--copy-cells (cells)
  "Return a copy of CELLS that shares no text with them."
  (vconcat (mapcar #'substring-no-properties cells)))

(defun asm-blox--drop-old-runs (board)
  "Kill each run of the buffer BOARD, but for the most recently seen."
  (let ((runs (seq-filter (lambda (buffer)
                            (when-let* ((run (buffer-local-value 'asm-blox--run buffer)))
                              (eq (asm-blox--run-board run) board)))
                          (buffer-list))))
    (dolist (buffer (nthcdr (1- asm-blox--runs-kept) runs))
      (unless (get-buffer-window buffer t)
        (kill-buffer buffer)))))

(defun asm-blox--new-run (puzzle cells board)
  "Return a run of CELLS on PUZZLE, without a case yet.
BOARD is the buffer that they came from, or nil."
  (let* ((cells (asm-blox--with-fixed-cells puzzle cells))
         (run (asm-blox--make-run
               :puzzle puzzle :cells cells :survey (asm-blox--survey-board puzzle cells)
               :analyses (vconcat (seq-map-indexed
                                   (lambda (text cell) (asm-blox--analyze-cell text cell puzzle))
                                   cells))
               :board board :file (and board (buffer-file-name board))))
         (in-use (asm-blox--cells-in-use run)))
    (setf (asm-blox--run-focus run)
          (car (or (and board (memq (buffer-local-value 'asm-blox--cell board) in-use))
                   in-use '(0))))
    (when board
      (with-current-buffer board
        (seq-doseq (breakpoint (asm-blox--board-breakpoints))
          (when (asm-blox--board-has-cell-p run (plist-get breakpoint :cell))
            (push (cons (plist-get breakpoint :cell) (plist-get breakpoint :instruction))
                  (asm-blox--run-breakpoints run))))))
    run))

(cl-defun asm-blox--open-run (puzzle cells case &key seed variant tick board)
  "Select a new run view of CELLS on CASE of PUZZLE, and return its buffer.
PUZZLE is from `asm-blox--puzzle'.  SEED is that of the case, or nil if
it was played live; for VARIANT, see `asm-blox--make-run'.  The run goes
to TICK, if that is given.  BOARD is the buffer that the cells came from."
  (let* ((board (and (buffer-live-p board) board))
         (run (asm-blox--new-run puzzle cells board))
         (machine (asm-blox-machine (asm-blox--run-cells run) case)))
    (when board
      (asm-blox--drop-old-runs board))
    (asm-blox--close-score-view)
    (pop-to-buffer-same-window
     (generate-new-buffer (format "*asm-blox run: %s*"
                                  (if board
                                      (file-name-base (buffer-name board))
                                    (plist-get puzzle :name)))))
    (asm-blox-execution-mode)
    (setq asm-blox--run run)
    (asm-blox--load-case case :machine machine :seed seed :variant variant :tick tick)
    (current-buffer)))

;;;; From the board

(defun asm-blox--save-for-run (puzzle)
  "Save the current board of PUZZLE, and a backup copy as 0.4.1 does.
A failure is reported, and stops nothing."
  (when (and (asm-blox--save-board-quietly) buffer-file-name
             ;; The backup of an empty board may be the only copy of its code.
             (not (asm-blox--blank-cells-p asm-blox--cells)))
    (condition-case failure
        (asm-blox--write-file-atomically
         (asm-blox--backup-file buffer-file-name)
         (asm-blox--board-text (plist-get puzzle :name) asm-blox--cells))
      (error (message "No backup copy: %s" (asm-blox--error-text failure))))))

(defun asm-blox--show-first-error ()
  "If the current board has an error, go there and return non-nil."
  (when-let* ((cell (seq-find #'asm-blox--broken-p asm-blox--cell-numbers))
              (first (seq-find #'asm-blox--error-p (asm-blox--diagnostics cell))))
    (asm-blox--goto-cell cell (car (asm-blox--diagnostic-span first (aref asm-blox--cells cell))))
    (message "Cannot run: cell %d has an error.  %s" cell
             (asm-blox--sentence (plist-get first :message)))
    t))

(defun asm-blox--ready-puzzle ()
  "Save the current board, and return its puzzle unless the code has an error."
  (let ((puzzle (asm-blox--board-puzzle)))
    (asm-blox--save-for-run puzzle)
    (and (not (asm-blox--show-first-error)) puzzle)))

(defun asm-blox--open-seed (puzzle cells board seed &optional tick)
  "Open a run of CELLS, from BOARD, on the case SEED of PUZZLE, at TICK."
  (asm-blox--open-run puzzle cells (asm-blox-puzzle-case (plist-get puzzle :name) seed)
                      :seed seed :tick tick :board board))

;;;###autoload
(defun asm-blox-start-execution (&optional seed)
  "Save this board, and run it in the run view on the case of SEED.
SEED is the prefix argument.  Without one, go back to the case that was
being debugged, until that has passed; and otherwise take seed 1."
  (interactive (list (and current-prefix-arg (asm-blox--read-count "Seed: "))) asm-blox-mode)
  (when-let* ((puzzle (asm-blox--ready-puzzle)))
    (if seed
        (asm-blox--open-seed puzzle asm-blox--cells (current-buffer) seed)
      (let ((choice (asm-blox--case-of-memo asm-blox--debugged-case puzzle)))
        (asm-blox--open-run puzzle asm-blox--cells (plist-get choice :case)
                            :seed (plist-get choice :seed) :variant (plist-get choice :variant)
                            :board (current-buffer))
        (unless (and (eql (plist-get choice :seed) 1) (not (plist-get choice :variant)))
          (message "%s" (substitute-command-keys "\
This case stays until it passes; \\[asm-blox-execution-set-seed] picks another")))))))

;;;###autoload
(defun asm-blox-verify-board (&optional cases)
  "Save this board, verify it, and show its scores or the case that it fails.
With the prefix argument CASES, try that many cases.  The standard ones
decide the win and the scores, and the others whether it is reliable."
  (interactive (list (and current-prefix-arg (asm-blox--read-count "Cases: "))) asm-blox-mode)
  (when-let* ((puzzle (asm-blox--ready-puzzle)))
    (asm-blox--require-goal puzzle)
    (let* ((cells (asm-blox--copy-cells asm-blox--cells))
           (board (current-buffer))
           (report (asm-blox--judge puzzle cells cases))
           (failure (asm-blox--report-failure report))
           (opener (lambda ()
                     (asm-blox--open-seed puzzle cells board (plist-get failure :seed)
                                          (plist-get failure :tick))))
           (window (if (plist-get report :score)
                       (asm-blox--win puzzle cells report buffer-file-name opener)
                     (asm-blox--show-failure puzzle report opener))))
      (asm-blox--remember-verdict board puzzle cells report)
      (when window
        (select-window window)))))

(provide 'asm-blox-run-launch)
;;; asm-blox-run-launch.el ends here
