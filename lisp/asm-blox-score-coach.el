;;; asm-blox-score-coach.el --- The coach: a better board, told in steps  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The coach's buffer owns a search, which a timer looks at.  It works on a copy
;; of the player's cells, and gives away no more than it has been asked for.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-improve)
(require 'asm-blox-api-judge)
(require 'asm-blox-board-edit)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-view)
(require 'asm-blox-native-load)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-score-lesson)
(require 'asm-blox-score-standing)
(require 'asm-blox-score-verdict)
(require 'asm-blox-score-view)

(defcustom asm-blox-coach-seconds 10
  "How many seconds the coach looks for a better board, when first asked."
  :type 'number
  :group 'asm-blox)

(defconst asm-blox--coach-buffer-name "*asm-blox coach*"
  "The name of the coach's buffer.")

(defvar-local asm-blox--shown-lesson nil
  "In the coach's buffer, the lesson that it shows.")

(defun asm-blox--current-lesson ()
  "Return the lesson in the coach's buffer, or nil."
  (when-let* ((buffer (get-buffer asm-blox--coach-buffer-name)))
    (buffer-local-value 'asm-blox--shown-lesson buffer)))

;;;; Showing

(defun asm-blox--draw-lesson ()
  "Draw the coach's buffer, and fit the windows that were made for it."
  (asm-blox--show-lines (cons (propertize (asm-blox--puzzle-title
                                           (asm-blox--lesson-puzzle asm-blox--shown-lesson))
                                          'face 'asm-blox-heading)
                              (asm-blox--lesson-lines asm-blox--shown-lesson)))
  (dolist (window (get-buffer-window-list))
    (when (eq (cadr (window-parameter window 'quit-restore)) 'window)
      (fit-window-to-buffer window))))

(defconst asm-blox--coach-mode-line '(:eval (asm-blox--coach-status))
  "What every mode line has while the coach is searching.
It stands before the modes, since a narrow window cuts off what follows.")

(defun asm-blox--coach-status ()
  "Return the mode line's text on the coach: its figure, and the seconds left."
  (when-let* ((lesson (asm-blox--current-lesson))
              (measure (asm-blox--lesson-measure lesson)))
    (format "[Coach: %s, %d s] "
            (asm-blox--figure-text (plist-get (asm-blox--lesson-after lesson) measure) measure)
            (ceiling (asm-blox--lesson-left lesson)))))

;;;; The search

(defun asm-blox--read-search (lesson)
  "Bring LESSON up to date with its search; return nil if that is over."
  (condition-case failure
      (let ((state (asm-blox--native search-state (asm-blox--lesson-search lesson))))
        (when (plist-get state :after)
          (setf (asm-blox--lesson-after lesson) (plist-get state :after)
                (asm-blox--lesson-found lesson) (plist-get state :cells)))
        (setf (asm-blox--lesson-left lesson)
              (max 0 (- (asm-blox--lesson-budget lesson) (plist-get state :seconds))))
        (not (plist-get state :finished)))
    (asm-blox-error (setf (asm-blox--lesson-trouble lesson) (asm-blox--error-text failure))
                    nil)))

(defun asm-blox--lesson-budget (lesson)
  "Return the seconds of the latest search of LESSON.  They double each round."
  (* asm-blox-coach-seconds (expt 2 (1- (asm-blox--lesson-rounds lesson)))))

(defun asm-blox--end-search ()
  "End the search of this buffer, if it has one, and keep what it has found."
  (when-let* ((lesson asm-blox--shown-lesson)
              (search (asm-blox--lesson-search lesson)))
    (cancel-timer (asm-blox--lesson-timer lesson))
    (asm-blox--native stop-search search)
    (asm-blox--read-search lesson)
    (cl-decf (asm-blox--lesson-seconds lesson) (asm-blox--lesson-left lesson))
    (setf (asm-blox--lesson-search lesson) nil)
    (setq-default mode-line-modes
                  (remove asm-blox--coach-mode-line (default-value 'mode-line-modes)))
    (force-mode-line-update t)))

(defun asm-blox--watch-search (buffer)
  "Show how the search of BUFFER is going, and tell the player when it is over."
  (with-current-buffer buffer
    (let* ((lesson asm-blox--shown-lesson)
           (shown (asm-blox--lesson-after lesson))
           (over (not (asm-blox--read-search lesson))))
      (when over
        (asm-blox--end-search)
        (unless (or (get-buffer-window) (active-minibuffer-window))
          (message "Coach: %s" (asm-blox--lesson-headline lesson))))
      (when (or over (not (equal shown (asm-blox--lesson-after lesson))))
        (asm-blox--draw-lesson))
      (force-mode-line-update t))))

;;;; Commands

(defun asm-blox-coach-more ()
  "Have the coach go on from its best board, for twice as long as before."
  (interactive nil asm-blox-coach-mode)
  (asm-blox--end-search)
  (let* ((lesson asm-blox--shown-lesson)
         (round (cl-incf (asm-blox--lesson-rounds lesson)))
         (seconds (asm-blox--lesson-budget lesson)))
    (setf (asm-blox--lesson-search lesson)
          (asm-blox--start-search
           (asm-blox--lesson-puzzle lesson) (asm-blox--lesson-found lesson)
           (list :measure (intern (asm-blox--measure-name (asm-blox--lesson-measure lesson)))
                 :seconds seconds :seed round))
          (asm-blox--lesson-timer lesson)
          (run-with-timer 0.2 0.2 #'asm-blox--watch-search (current-buffer))
          (asm-blox--lesson-left lesson) seconds
          (asm-blox--lesson-trouble lesson) nil
          (asm-blox--lesson-step lesson) 1)
    (cl-incf (asm-blox--lesson-seconds lesson) seconds))
  (push asm-blox--coach-mode-line (default-value 'mode-line-modes))
  (asm-blox--draw-lesson))

(defun asm-blox-coach-stop ()
  "Stop the coach's search, and keep what it has found."
  (interactive nil asm-blox-coach-mode)
  (asm-blox--end-search)
  (asm-blox--draw-lesson))

(defun asm-blox-coach-next ()
  "Have the coach tell more: which cells change, then how, then in a new board.
That board is marked as assisted.  A search that is under way ends."
  (interactive nil asm-blox-coach-mode)
  (pcase-let (((and lesson (cl-struct asm-blox--lesson puzzle cells found)) asm-blox--shown-lesson))
    (unless (asm-blox--lesson-gain lesson)
      (user-error "The coach has no better board to tell of"))
    (if (< (asm-blox--lesson-step lesson) 3)
        (progn (cl-incf (asm-blox--lesson-step lesson))
               (asm-blox-coach-stop))
      (quit-window)
      (asm-blox--visit-assisted-board (plist-get puzzle :name) found)
      (asm-blox--goto-cell (cl-mismatch cells found :test #'equal) 0))))

(defun asm-blox-coach-ticks ()
  "Have the coach look for fewer ticks."
  (interactive nil asm-blox-coach-mode)
  (asm-blox-coach 'ticks))

(defun asm-blox-coach-cells ()
  "Have the coach look for fewer cells."
  (interactive nil asm-blox-coach-mode)
  (asm-blox-coach 'cells))

(defun asm-blox-coach-instructions ()
  "Have the coach look for fewer instructions."
  (interactive nil asm-blox-coach-mode)
  (asm-blox-coach 'instructions))

(defconst asm-blox--coach-commands
  '(("Coach"
     (asm-blox-coach-next "Tell More" ("n"))
     (asm-blox-coach-stop "Stop Looking" ("s"))
     (asm-blox-coach-more "Look More" ("m"))
     (quit-window "Quit" ("q")))
    ("Look for Fewer"
     (asm-blox-coach-ticks "Ticks" ("t"))
     (asm-blox-coach-cells "Cells" ("c"))
     (asm-blox-coach-instructions "Instructions" ("i"))))
  "The commands of the coach's buffer.")

(defvar asm-blox-coach-mode-map
  (asm-blox--score-keymap asm-blox--coach-commands button-buffer-map special-mode-map)
  "Keymap of `asm-blox-coach-mode'.")

(define-derived-mode asm-blox-coach-mode special-mode "Coach"
  "Major mode for the coach of asm-blox.  Killing its buffer ends its search.

\\{asm-blox-coach-mode-map}"
  :interactive nil
  (asm-blox--set-up-score-view asm-blox--coach-commands)
  (setq-local revert-buffer-function (lambda (&rest _) (asm-blox--draw-lesson)))
  (add-hook 'kill-buffer-hook #'asm-blox--end-search nil t)
  (add-hook 'change-major-mode-hook #'asm-blox--end-search nil t))

(defun asm-blox--begin-lesson (board measure)
  "Have the coach start on BOARD, from `asm-blox--board-at-hand', by MEASURE."
  (let* ((puzzle (asm-blox--puzzle (plist-get (plist-get board :puzzle) :name)))
         (cells (copy-sequence (plist-get board :cells)))
         (report (asm-blox-verify (plist-get puzzle :name) cells))
         (score (or (plist-get report :score)
                    (user-error "The coach needs a board that passes.  %s"
                                (asm-blox--report-summary report)))))
    (with-current-buffer (get-buffer-create asm-blox--coach-buffer-name)
      (asm-blox-coach-mode)
      (setq asm-blox--board-function (lambda () (list :puzzle puzzle :cells cells))
            asm-blox--shown-lesson (asm-blox--make-lesson :puzzle puzzle :measure measure :cells cells
                                                    :before score :found cells :after score))
      (asm-blox-coach-more)
      (goto-char (point-min)))))

(defun asm-blox-coach (&optional measure)
  "Have the coach look for a better board than the one at hand, in the background.
It tells the score alone, and more only as you ask.  Your board stays as
it is.  If the coach has seen this code already, show what it has.

MEASURE is what to lower: `ticks' (the default), `cells' or
`instructions'.  With a prefix argument, ask for it."
  (interactive (list (and current-prefix-arg
                          (intern (completing-read
                                   (format-prompt "Look for fewer" "ticks")
                                   (mapcar #'asm-blox--measure-name asm-blox--measures)
                                   nil t nil nil "ticks"))))
               asm-blox-mode asm-blox-puzzle-selection-mode asm-blox-score-mode
               asm-blox-frontier-mode)
  (let* ((board (asm-blox--board-at-hand))
         (lesson (asm-blox--current-lesson))
         (same-puzzle (and lesson (eq (plist-get board :puzzle) (asm-blox--lesson-puzzle lesson))))
         (key (asm-blox--check (intern (format ":%s" (or measure 'ticks)))
                               (lambda (key) (memq key asm-blox--measures))
                               "ticks, cells or instructions")))
    (asm-blox--require-goal (plist-get board :puzzle))
    (unless (and same-puzzle (equal (plist-get board :cells) (asm-blox--lesson-cells lesson))
                 (or (not measure) (eq key (asm-blox--lesson-measure lesson))))
      (condition-case failure
          (asm-blox--begin-lesson board key)
        ;; A player who is halfway through a change wants to see the hint again.
        (user-error (if same-puzzle
                        (message "The board does not pass now, so this is about its earlier code")
                      (signal (car failure) (cdr failure))))))
    (asm-blox--close-score-view)
    (pop-to-buffer asm-blox--coach-buffer-name
                   '((display-buffer-reuse-window display-buffer-below-selected)))
    (asm-blox--draw-lesson)))

(provide 'asm-blox-score-coach)
;;; asm-blox-score-coach.el ends here
