;;; asm-blox-score-win.el --- Judge a board, and record and show its win  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The scores have a buffer of their own.  They depend on what the player did
;; before, and the text of a run view must not.

;;; Code:

(require 'asm-blox-api-judge)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-score-list)

(defconst asm-blox--score-buffer-name "*asm-blox score*"
  "The name of the buffer that shows the outcome of a verification.")

(defvar-local asm-blox--score-puzzle nil
  "The name of the puzzle whose outcome is shown.")

(defvar-local asm-blox--score-debugger nil
  "A function that opens the failing case in the run view, if one failed.")

(defvar-local asm-blox--score-origin nil
  "The board or the run whose outcome is shown.")

;; The arcade is built on the run view, which is built on this file.
(declare-function asm-blox-play "asm-blox-arcade-launch" (&optional seed))

;;;; Judging

(defun asm-blox--require-goal (puzzle)
  "Tell the player if PUZZLE has no goal, by signalling a `user-error'."
  (unless (plist-get puzzle :goal)
    (user-error "%s has no goal, so there is nothing to verify" (asm-blox--puzzle-title puzzle))))

(defun asm-blox--verify-with-progress (puzzle cells cases)
  "Return the report on CELLS for CASES of PUZZLE; show progress if it is slow."
  (let* ((reporter nil)
         (report (asm-blox-verify
                  (plist-get puzzle :name) cells :cases cases :spread t
                  :progress (lambda (done)
                              (unless reporter
                                (setq reporter (make-progress-reporter
                                                (format "Verifying %d cases..." cases) 0 cases)))
                              (progress-reporter-update reporter done)))))
    (when reporter
      (progress-reporter-done reporter))
    report))

(defun asm-blox--judge (puzzle cells &optional cases)
  "Return the report of the standard verification of CELLS on PUZZLE.
If CASES is a number, that many must pass as well."
  (let ((standard (asm-blox--verify-with-progress puzzle cells (asm-blox--limit "default-cases"))))
    (if (not (and cases (plist-get standard :score)))
        standard
      (let ((long (asm-blox--verify-with-progress puzzle cells cases)))
        (cond ((plist-get long :failure) long)
              ((< cases (plist-get standard :cases)) standard)
              (t (plist-put long :score (plist-get standard :score))))))))

(defun asm-blox--failure-headline (failure)
  "Return a sentence about FAILURE.
It leaves out the waits of a deadlock, which the run view lays out."
  (let ((waits (length (plist-get failure :waits))))
    (if (> waits 1)
        (format "Deadlock: %d cells wait, and none can go on." waits)
      (asm-blox--sentence (plist-get failure :message)))))

(defun asm-blox--report-summary (report)
  "Return REPORT in a sentence or two."
  (if-let* ((score (plist-get report :score)))
      (format "Solved!  All %d cases passed: %s." (plist-get report :cases)
              (asm-blox--score-text score))
    (let ((failure (plist-get report :failure)))
      (concat (if (plist-get failure :seed)
                  (format "Not solved: seed %d fails at tick %d.  "
                          (plist-get failure :seed) (plist-get failure :tick))
                "Not solved.  ")
              (asm-blox--failure-headline failure)))))

;;;; Recording

(defun asm-blox--record-win (puzzle cells score file)
  "Record that CELLS, the board in FILE, solve PUZZLE with SCORE.
FILE may be nil.  Return (:before RECORDS :troubles TEXTS): the puzzle's
earlier records, and why any file could not be written."
  (let* ((name (plist-get puzzle :name))
         (known (ignore-error asm-blox-file-error (asm-blox--read-progress)))
         ;; An old win is scored first, since the new copy may replace it.
         (old (asm-blox--score-wins name (asm-blox--unscored-wins name known)))
         (troubles nil))
    (cl-flet ((attempt (what function)
                       (condition-case failure
                           (funcall function)
                         (error (push (format "%s not saved: %s"
                                              what (asm-blox--error-text failure))
                                      troubles)))))
      (when file
        (attempt "Copy of the win"
                 (lambda ()
                   (asm-blox--write-file-atomically (asm-blox--win-file file)
                                                    (asm-blox--board-text name cells)))))
      (attempt "Scores" (lambda ()
                          (asm-blox--save-records
                           (append old (asm-blox--score-records name score cells))))))
    (run-hooks 'asm-blox--saves-change-hook)
    (list :before (asm-blox--puzzle-records name (asm-blox--merge-records known old))
          :troubles (nreverse troubles))))

;;;; Drawing

(defun asm-blox--score-remark (this best par)
  "Return how the score THIS compares with BEST and PAR, which may be nil."
  (string-join
   (delq nil (list (and best (< this best) (propertize "new best" 'face 'asm-blox-success))
                   (cond ((not par) nil)
                         ((> this par) (propertize (format "%d over par" (- this par))
                                                   'face 'asm-blox-waiting))
                         (t (propertize (if (= this par) "at par" "under par")
                                        'face 'asm-blox-success)))))
   ", "))

(defun asm-blox--score-column (measure score before par)
  "Return the bars of MEASURE for SCORE, the records BEFORE and the score PAR."
  (let* ((this (plist-get score measure))
         (best (plist-get (asm-blox--record-for measure before) :score))
         (par (plist-get par measure))
         (most (max this (or best 0) (or par 0))))
    (cl-flet ((bar (value face)
                   (if value
                       (format "%s %d" (propertize (asm-blox--bar value most 15) 'face face) value)
                     "-")))
      (list (propertize (capitalize (asm-blox--measure-name measure)) 'face 'asm-blox-heading)
            (bar this (if (and par (> this par)) 'asm-blox-waiting 'asm-blox-success))
            (bar best 'default)
            (bar par 'shadow)
            (asm-blox--score-remark this best par)))))

(defun asm-blox--score-lines (score before par)
  "Return a chart of SCORE against the records BEFORE and the score PAR."
  (asm-blox--side-by-side
   '("" "this" "best" "par")
   (cl-reduce (lambda (left right) (asm-blox--side-by-side left right 24))
              (mapcar (lambda (measure) (asm-blox--score-column measure score before par))
                      asm-blox--measures)
              :from-end t)
   6))

(defun asm-blox--spread-counts (spread least most columns)
  "Return the cases of SPREAD in each of COLUMNS, for ticks from LEAST to MOST."
  (let* ((range (1+ (- most least)))
         (bins (min range columns))
         (counts (make-vector bins 0)))
    (seq-doseq (entry spread)
      (cl-incf (aref counts (/ (* (- (plist-get entry :ticks) least) bins) range))
               (plist-get entry :cases)))
    (seq-mapcat (lambda (count) (make-list (/ columns bins) count)) counts)))

(defun asm-blox--spread-lines (spread)
  "Return a chart of SPREAD, the number of cases for each number of ticks."
  (let* ((ticks (mapcar (lambda (entry) (plist-get entry :ticks)) spread))
         (least (seq-min ticks))
         (most (seq-max ticks)))
    (if (= least most)
        (list (format "Every case took %s." (asm-blox--count least "tick")))
      (let* ((counts (asm-blox--spread-counts spread least most 60))
             (right (format "%d ticks" most))
             (axis (concat (asm-blox--fit (number-to-string least)
                                          (- (length counts) (length right)))
                           right)))
        (cons (propertize "Spread of ticks over the cases" 'face 'asm-blox-heading)
              (mapcar (lambda (line) (concat "      " line))
                      (append (asm-blox--histogram-lines counts 3) (list axis))))))))

(defun asm-blox--show-outcome (puzzle lines &optional opener)
  "Show LINES about PUZZLE in the score view, and return its window.
OPENER is the value for `asm-blox--score-debugger'."
  (let ((origin (current-buffer)))
    (with-current-buffer (get-buffer-create asm-blox--score-buffer-name)
      (asm-blox-score-mode)
      (setq asm-blox--score-puzzle (plist-get puzzle :name)
            asm-blox--score-debugger opener
            asm-blox--score-origin origin)
      (with-silent-modifications
        (erase-buffer)
        (insert (propertize (asm-blox--puzzle-title puzzle) 'face 'asm-blox-heading) "\n"
                (string-join lines "\n")))
      (goto-char (point-min))
      (display-buffer (current-buffer)
                      '((display-buffer-reuse-window display-buffer-below-selected)
                        (window-height . fit-window-to-buffer))))))

(defun asm-blox--win (puzzle cells report file)
  "Record and show that CELLS, the board in FILE, passed PUZZLE with REPORT.
Return the window of the score view."
  (let* ((score (plist-get report :score))
         (outcome (asm-blox--record-win puzzle cells score file))
         (troubles (plist-get outcome :troubles))
         (next (asm-blox--next-puzzle (plist-get puzzle :name))))
    (message "%s" (or (car troubles) (asm-blox--report-summary report)))
    (asm-blox--show-outcome
     puzzle
     `(,@(asm-blox--paragraph (asm-blox--report-summary report) 'asm-blox-success)
       ,@(mapcan (lambda (text) (asm-blox--paragraph text 'asm-blox-failure)) troubles)
       ,@(asm-blox--score-lines score (plist-get outcome :before) (plist-get puzzle :par))
       ,@(asm-blox--spread-lines (plist-get report :spread))
       ,(asm-blox--offers
         `(,@(and (plist-get puzzle :game) '(("P" "play it" asm-blox-score-play)))
           ,@(and next `(("x" ,(concat "next puzzle: " (asm-blox--puzzle-title next))
                          asm-blox-score-next-puzzle)))
           ("L" "all puzzles" asm-blox-score-list-puzzles)))))))

(defun asm-blox--show-failure (puzzle report opener)
  "Show the REPORT of a failure on PUZZLE, and return the score view's window.
Offer to call OPENER, a function that opens the failing case."
  (message "%s" (asm-blox--report-summary report))
  (asm-blox--show-outcome
   puzzle
   `(,@(asm-blox--paragraph (asm-blox--report-summary report) 'asm-blox-failure)
     ,(asm-blox--offers '(("d" "debug that case" asm-blox-score-debug)
                          ("q" "close" quit-window))))
   opener))

;;;; The score view

(defun asm-blox--close-score-view ()
  "Take the score view out of the windows of this frame."
  (when-let* ((buffer (get-buffer asm-blox--score-buffer-name)))
    (quit-windows-on buffer nil 0)))

(defun asm-blox--open-next-puzzle (name)
  "Open the first unsolved puzzle after the one called NAME, or else the list."
  (asm-blox--close-score-view)
  (if-let* ((next (asm-blox--next-puzzle name)))
      (asm-blox--continue-puzzle next)
    (asm-blox)
    (message "No other puzzle is left to solve")))

(defun asm-blox-score-next-puzzle ()
  "Go on to the next puzzle that is not solved yet."
  (interactive nil asm-blox-score-mode)
  (asm-blox--open-next-puzzle asm-blox--score-puzzle))

(defun asm-blox-score-list-puzzles ()
  "Close the score view, and show the list of puzzles."
  (interactive nil asm-blox-score-mode asm-blox-execution-mode)
  (asm-blox--close-score-view)
  (asm-blox))

(defun asm-blox-score-play ()
  "Play the game that the board of these scores implements."
  (interactive nil asm-blox-score-mode)
  (let ((origin asm-blox--score-origin))
    (unless (buffer-live-p origin)
      (user-error "The board of these scores is gone"))
    (asm-blox--close-score-view)
    (with-current-buffer origin
      (asm-blox-play))))

(defun asm-blox-score-debug ()
  "Open the case that failed in the run view."
  (interactive nil asm-blox-score-mode)
  (let ((opener (or asm-blox--score-debugger (user-error "No case has failed"))))
    (asm-blox--close-score-view)
    (funcall opener)))

(defvar asm-blox-score-mode-map
  (asm-blox--view-keymap (make-composed-keymap button-buffer-map special-mode-map)
                         '(("x" . asm-blox-score-next-puzzle)
                           ("L" . asm-blox-score-list-puzzles)
                           ("P" . asm-blox-score-play)
                           ("d" . asm-blox-score-debug)))
  "Keymap of `asm-blox-score-mode'.")

(define-derived-mode asm-blox-score-mode special-mode "Score"
  "Major mode for the outcome of a verification in asm-blox.

\\{asm-blox-score-mode-map}"
  :interactive nil
  (setq-local revert-buffer-function #'ignore)
  (setq truncate-lines t))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-win)
(provide 'asm-blox-score-win)
;;; asm-blox-score-win.el ends here
