;;; asm-blox-score-win.el --- Show a win, or a failed verification  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The scores have a buffer of their own.  They depend on what the player did
;; before, and the text of a run view must not.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-records)
(require 'asm-blox-score-background)
(require 'asm-blox-score-list)
(require 'asm-blox-score-rivals)
(require 'asm-blox-score-standing)
(require 'asm-blox-score-verdict)
(require 'asm-blox-score-view)

(defvar-local asm-blox--score-puzzle nil
  "The name of the puzzle whose outcome is shown.")

(defvar-local asm-blox--score-debugger nil
  "A function that opens the failing case in the run view, if one failed.")

(defvar-local asm-blox--score-origin nil
  "The board or the run whose outcome is shown.")

;;;; The chart

(defun asm-blox--score-remark (puzzle measure report record)
  "Return how the score of REPORT by MEASURE compares, on PUZZLE.
RECORD is the player's figure to beat, or nil if there is none."
  (let* ((this (asm-blox--figure report measure))
         (par (plist-get (plist-get puzzle :par) measure))
         (level (asm-blox--level puzzle measure report))
         (new (and record (< this record)))
         (words (pcase level
                  ('solved (and par (if new "over par" (format "%d over par" (- this par)))))
                  ((and 'par (guard (< this par))) "under par")
                  (_ (asm-blox--level-words level)))))
    (string-join
     (delq nil (list (and new (propertize "new record" 'face 'asm-blox-success))
                     (and words (propertize words 'face (asm-blox--level-face level)))))
     ", ")))

(defun asm-blox--score-column (puzzle measure report rows to-beat)
  "Return the bars of MEASURE for REPORT on PUZZLE, and for ROWS below it.
Each of ROWS is (LABEL SCORE FACE).  TO-BEAT is the score of the records
that REPORT can replace."
  (let* ((rows (cons (list "this" (plist-get report :score)
                           (asm-blox--level-face (asm-blox--level puzzle measure report)))
                     rows))
         (most (seq-max (mapcar (lambda (row) (or (plist-get (cadr row) measure) 0)) rows))))
    `(,(propertize (capitalize (asm-blox--measure-name measure)) 'face 'asm-blox-heading)
      ,@(cl-loop for (_ score face) in rows
                 for value = (plist-get score measure)
                 collect (if value
                             (format "%s %d"
                                     (propertize (asm-blox--bar value most 15) 'face
                                                 ;; A bar in inverse video would be blank.
                                                 (list '(:inverse-video nil) face))
                                     value)
                           "-"))
      ,(asm-blox--score-remark puzzle measure report (plist-get to-beat measure)))))

(defun asm-blox--rival-rows (puzzle)
  "Return the rows of the chart for the three rivals who are fastest on PUZZLE."
  (seq-take (seq-sort-by (lambda (row) (plist-get (cadr row) :ticks)) #'<
                         (cl-loop for (name . frontier) in (asm-blox--rival-frontiers puzzle)
                                  for reliable = (seq-filter #'asm-blox--reliable-p frontier)
                                  when reliable
                                  collect (list name (asm-blox--leading-score reliable)
                                                'asm-blox-rival)))
            3))

(defun asm-blox--score-lines (puzzle report before counts)
  "Return a chart of REPORT against the frontier BEFORE, and the targets of PUZZLE.
COUNTS is nil if the board can set no record."
  (let* ((record (asm-blox--leading-score before))
         (rows `(("record" ,record default)
                 ("par" ,(plist-get puzzle :par) shadow)
                 ,@(and (plist-get puzzle :best) `(("best" ,(plist-get puzzle :best) shadow)))
                 ,@(asm-blox--rival-rows puzzle))))
    (asm-blox--side-by-side
     `("" "this" ,@(mapcar (lambda (row) (asm-blox--fit (car row) 6)) rows))
     (cl-reduce (lambda (left right) (asm-blox--side-by-side left right 24))
                (mapcar (lambda (measure)
                          (asm-blox--score-column puzzle measure report rows (and counts record)))
                        asm-blox--measures)
                :from-end t)
     7)))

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
              (mapcar (lambda (line) (concat "       " line))
                      (append (asm-blox--histogram-lines counts 3) (list axis))))))))

;;;; Outcomes

(defun asm-blox--show-outcome (puzzle lines opener &optional board)
  "Show LINES about PUZZLE in the score view, and return its window.
OPENER is the value for `asm-blox--score-debugger'.  BOARD is the one to
have at hand, and by default that of the current buffer."
  (let ((origin (current-buffer)))
    (with-current-buffer (get-buffer-create asm-blox--score-buffer-name)
      (asm-blox-score-mode)
      (setq asm-blox--score-puzzle (plist-get puzzle :name)
            asm-blox--score-debugger opener
            asm-blox--score-origin origin
            asm-blox--puzzle-function (lambda () (asm-blox--puzzle asm-blox--score-puzzle))
            asm-blox--board-function
            (lambda ()
              (cond (board `(:name ,(asm-blox--board-name (plist-get board :file)) ,@board))
                    (t (with-current-buffer (asm-blox--score-origin)
                         (asm-blox--board-at-hand))))))
      (asm-blox--draw-outcome puzzle lines)
      (goto-char (point-min))
      (display-buffer (current-buffer)
                      '((display-buffer-reuse-window display-buffer-below-selected)
                        (window-height . fit-window-to-buffer))))))

(defun asm-blox--draw-outcome (puzzle lines)
  "Make LINES about PUZZLE the text of this buffer."
  (asm-blox--show-lines
   (cons (propertize (asm-blox--puzzle-title puzzle) 'face 'asm-blox-heading) lines)))

(defun asm-blox--totals-lines (puzzle standings)
  "Return the totals of STANDINGS for the chapter of PUZZLE, and for the game."
  (let ((chapter (plist-get puzzle :chapter)))
    (list (format "%s: %s" (asm-blox--one-line chapter)
                  (asm-blox--totals-text
                   (seq-filter (lambda (each) (equal (asm-blox--standing-chapter each) chapter))
                               standings)))
          (concat "All puzzles: " (asm-blox--totals-text standings)))))

(defun asm-blox--win-offers (puzzle next debug)
  "Return the buttons after a win of PUZZLE.
NEXT is the next unsolved puzzle, and DEBUG is non-nil if a case fails."
  (list (asm-blox--offers
         `(,@(and (plist-get puzzle :game) '(("P" "play it" asm-blox-score-play)))
           ,@(and next `(("x" ,(concat "next puzzle: " (asm-blox--puzzle-title next))
                          asm-blox-score-next-puzzle)))
           ("L" "all puzzles" asm-blox-score-list-puzzles)))
        (asm-blox--offers
         `(,@(and debug '(("d" "debug the failure" asm-blox-score-debug)))
           ("o" "coach" asm-blox-coach)
           ("f" "frontier" asm-blox-show-frontier)
           ("w" "copy as text" asm-blox-copy-solution)))))

(defun asm-blox--win-lines (puzzle report outcome)
  "Return the lines that tell of the win of PUZZLE with REPORT.
OUTCOME is from `asm-blox--record-win', or else has :assisted."
  ;; To look at thousands of puzzle files again would hold up the key.
  (let ((standings (asm-blox--standings (asm-blox--table-values (cdr asm-blox--last-catalog))))
        (assisted (plist-get outcome :assisted))
        (unreliable (asm-blox--unreliability-text report)))
    `(,@(asm-blox--paragraph (asm-blox--solved-summary report) 'asm-blox-success)
      ,@(if unreliable
            (asm-blox--paragraph unreliable 'asm-blox-failure)
          (list (format "Reliable: it fails none of %s."
                        (asm-blox--count (plist-get (plist-get report :reliability) :cases)
                                         "further case"))))
      ,@(and assisted (asm-blox--paragraph "This board is assisted, so it sets no records."
                                           'asm-blox-waiting))
      ,@(mapcan (lambda (text) (asm-blox--paragraph text 'asm-blox-failure))
                (plist-get outcome :troubles))
      ,@(asm-blox--score-lines puzzle report (plist-get outcome :before)
                               (not (or assisted unreliable)))
      ,@(asm-blox--optimal-lines puzzle (plist-get report :score))
      ,@(asm-blox--totals-lines puzzle standings)
      ,@(asm-blox--win-offers puzzle (asm-blox--next-puzzle (plist-get puzzle :name) standings)
                              unreliable)
      ;; This comes last, as it is what a small window can best do without.
      ,@(asm-blox--spread-lines (plist-get report :spread)))))

(defun asm-blox--win (puzzle cells report file &optional opener)
  "Record and show that CELLS, the board in FILE, passed PUZZLE with REPORT.
OPENER is a function that opens the :rare-failure of REPORT.  Return the
window of the score view."
  ;; The puzzle's file may have changed since a run began, and REPORT is by its new rules.
  (let* ((puzzle (asm-blox--puzzle (plist-get puzzle :name)))
         (assisted (asm-blox--assisted-p file))
         (outcome (if assisted
                      (list :assisted t :before (asm-blox--frontier puzzle (asm-blox--records puzzle)))
                    (asm-blox--record-win puzzle cells report file)))
         (lines (lambda () (asm-blox--win-lines puzzle report outcome))))
    (message "%s" (or (car (plist-get outcome :troubles)) (asm-blox--unreliability-text report)
                      (asm-blox--solved-summary report)))
    (prog1 (asm-blox--show-outcome puzzle (funcall lines) (and (plist-get report :rare-failure) opener)
                                   (list :puzzle puzzle :cells cells :file file :assisted assisted))
      (when asm-blox-rival-directories
        (with-current-buffer asm-blox--score-buffer-name
          (asm-blox--catch-up (lambda ()
                                (asm-blox--draw-outcome puzzle (funcall lines))
                                (mapc #'fit-window-to-buffer (get-buffer-window-list)))))))))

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

(defun asm-blox--score-origin ()
  "Return the buffer whose outcome is shown."
  (if (buffer-live-p asm-blox--score-origin)
      asm-blox--score-origin
    (user-error "The board of these scores is gone")))

(defun asm-blox--open-next-puzzle (name)
  "Open the first unsolved puzzle after the one called NAME, or else the list."
  (asm-blox--close-score-view)
  (if-let* ((next (asm-blox--next-puzzle
                   name (asm-blox--standings (plist-get (asm-blox--catalog) :puzzles)))))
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
  (let ((origin (asm-blox--score-origin)))
    (asm-blox--close-score-view)
    (with-current-buffer origin
      (call-interactively 'asm-blox-play))))

(defun asm-blox-score-debug ()
  "Open the case that failed in the run view."
  (interactive nil asm-blox-score-mode)
  (let ((opener (or asm-blox--score-debugger (user-error "No case has failed"))))
    (asm-blox--close-score-view)
    (funcall opener)))

(defconst asm-blox--score-commands
  `(("Score"
     (asm-blox-score-next-puzzle "Next Puzzle" ("x"))
     (asm-blox-score-debug "Debug the Failure" ("d"))
     (asm-blox-score-play "Play the Game" ("P"))
     (asm-blox-show-frontier "Frontier" ("f"))
     (asm-blox-score-list-puzzles "Puzzle List" ("L"))
     (quit-window "Quit" ("q")))
    ,asm-blox--board-at-hand-commands)
  "The commands of the score view.")

(defvar asm-blox-score-mode-map
  (asm-blox--score-keymap asm-blox--score-commands button-buffer-map special-mode-map)
  "Keymap of `asm-blox-score-mode'.")

(define-derived-mode asm-blox-score-mode special-mode "Score"
  "Major mode for the outcome of a verification in asm-blox.

\\{asm-blox-score-mode-map}"
  :interactive nil
  (setq-local revert-buffer-function #'ignore)
  (asm-blox--set-up-score-view asm-blox--score-commands))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-win)
(provide 'asm-blox-score-win)
;;; asm-blox-score-win.el ends here
