;;; asm-blox-run-search.el --- Jump through a run, by its values and its breakpoints  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module finds the tick by replaying the run.  These commands say what to
;; look for, and go there.

;;; Code:

(require 'asm-blox-api-machine)
(require 'asm-blox-core)
(require 'asm-blox-draw-links)
(require 'asm-blox-run-case)
(require 'asm-blox-run-data)
(require 'asm-blox-run-grid)
(require 'asm-blox-run-layout)
(require 'asm-blox-run-ports)
(require 'asm-blox-run-view)

(defun asm-blox--jump (target &optional go)
  "Go to the :tick of TARGET, and show its :cell.  With GO, move point there."
  (let ((run (asm-blox--current-run)))
    (push (list :tick (asm-blox--current-tick) :cell (asm-blox--chosen-cell))
          (asm-blox--run-jumps run))
    (asm-blox--go-to (plist-get target :tick))
    (asm-blox--reveal-cell (plist-get target :cell) go)))

(defun asm-blox-execution-jump-back ()
  "Return to the tick that the latest jump to a value or a breakpoint left."
  (interactive nil asm-blox-execution-mode)
  (let ((place (or (pop (asm-blox--run-jumps (asm-blox--current-run)))
                   (user-error "There is no jump to undo"))))
    (asm-blox--go-to (plist-get place :tick))
    (asm-blox--reveal-cell (plist-get place :cell))))

;;;; Values at point

(defun asm-blox--link-at-point ()
  "Return the :cell and the :direction of the link at point, or nil."
  (pcase (asm-blox--field-at-point)
    (`(,cell . ,(and key (pred keywordp)))
     (list :cell cell :direction (asm-blox--side-of key)))))

(defun asm-blox--slot-at-point (cell)
  "Return the slot of the value at point, which is on the stack of CELL."
  (cl-loop for part in '(stack more)
           for (start . end) = (asm-blox--part-bounds cell part)
           when (and start (>= (point) start))
           sum (count-matches "[-0-9]+" start (min end (1+ (point)))) into values
           finally return (max 0 (1- values))))

(defun asm-blox--value-at-point (run)
  "Return the place, for `asm-blox--origin', of the value at point in RUN; or nil."
  (or (asm-blox--lane-value-at-point)
      (asm-blox--link-at-point)
      (pcase (asm-blox--field-at-point)
        (`(,cell . ,part)
         `(:cell ,cell ,@(and (memq part '(stack more)) (eq (asm-blox--cell-kind run cell) 'code)
                              (list :position (asm-blox--slot-at-point cell))))))))

(defun asm-blox--value-to-follow (run depth)
  "Return the place of the value of RUN that the player asks about.
DEPTH is as for `asm-blox-execution-origin'."
  (let* ((state (asm-blox--run-state run))
         (failure (plist-get state :error))
         (cell (asm-blox--chosen-cell))
         (stack (plist-get (asm-blox--cell-state state cell) :stack)))
    (cond (depth (unless (<= 1 depth (length stack))
                   (user-error "The stack of cell %d has %s" cell
                               (asm-blox--count (length stack) "value")))
                 (list :cell cell :position (- (length stack) depth)))
          ((asm-blox--value-at-point run))
          ((plist-get failure :output)
           (list :output (plist-get failure :output) :position (plist-get failure :position)))
          (t (list :cell cell)))))

;;;; Where a value came from

(defun asm-blox--origin-at-hand (depth)
  "Return the `asm-blox--origin' of the value that the player asks about.
DEPTH is as for `asm-blox-execution-origin'."
  (let* ((run (asm-blox--current-run))
         (place (asm-blox--value-to-follow run depth)))
    (when (plist-get place :input)
      (user-error "This value is from the puzzle; RET goes to the tick at which it is read"))
    (asm-blox--blaming-player (asm-blox--origin (asm-blox--run-machine run) place))))

(defun asm-blox--moment-text (run moment)
  "Return the :instruction of MOMENT in RUN and its :cell, in words."
  (let ((cell (plist-get moment :cell))
        (instruction (plist-get moment :instruction)))
    (if instruction
        (format "%s in cell %d, line %d"
                (truncate-string-to-width (asm-blox--instruction-text run cell instruction)
                                          24 nil nil "...")
                cell (asm-blox--instruction-line run cell instruction))
      (format "the %s in cell %d%s" (asm-blox--cell-kind run cell) cell
              (if (plist-get moment :port) (concat ", on its " (plist-get moment :port)) "")))))

(defun asm-blox--origin-text (run origin)
  "Return a sentence about ORIGIN, which is that of a value in RUN."
  (let ((inputs (plist-get (asm-blox--run-case run) :inputs))
        (input (plist-get origin :input))
        (route (plist-get origin :route)))
    (format "%d %s %s%s" (plist-get origin :value)
            (cond (input (format "is read from %s by" (plist-get (aref inputs input) :name)))
                  ((plist-get origin :instruction) "is made by")
                  (t "comes from"))
            (asm-blox--moment-text run origin)
            (if (seq-empty-p route)
                ""
              (concat "; passed on by " (mapconcat #'number-to-string route ", "))))))

(defun asm-blox-execution-origin (&optional depth)
  "Go back to the instruction that made a value, and stop just before it.
Skip the cells and the modules that only passed the value on.

The value is the one at point: in an output, on a link, on a stack or
in a module.  Elsewhere it is the wrong answer, if there is one, or else
the top of this cell's stack; so repeating the command follows an
operand further back.  The prefix argument DEPTH picks a value of that
stack, with 1 for the top."
  (interactive (list (and current-prefix-arg (prefix-numeric-value current-prefix-arg)))
               asm-blox-execution-mode)
  (let ((origin (asm-blox--origin-at-hand depth)))
    (asm-blox--jump origin 'go)
    (message "%s" (asm-blox--origin-text asm-blox--run origin))))

(defun asm-blox-execution-last-send (&optional depth)
  "Go back to the latest `send' of a value, and so follow it from cell to cell.
If it was never sent, go to the instruction that made it.  The value and
DEPTH are as for `asm-blox-execution-origin'."
  (interactive (list (and current-prefix-arg (prefix-numeric-value current-prefix-arg)))
               asm-blox-execution-mode)
  (let* ((origin (asm-blox--origin-at-hand depth))
         (send (plist-get origin :last-send)))
    (asm-blox--jump (or send origin) 'go)
    (message "%s" (if send
                      (format "%d is sent by %s" (plist-get origin :value)
                              (asm-blox--moment-text asm-blox--run send))
                    (asm-blox--origin-text asm-blox--run origin)))))

;;;; Running to an event

(defun asm-blox--jump-to-event (query way complaint)
  "Go to the event QUERY, as for `asm-blox--find-event', or signal COMPLAINT.
WAY is `forward' or `backward' from the tick on show, or nil for any."
  (let* ((now (asm-blox--current-tick))
         (limit (max now (asm-blox--tick-limit))))
    (asm-blox--jump (or (apply #'asm-blox--find-event (asm-blox--run-machine asm-blox--run)
                               (append (pcase way
                                         ('forward (list :from (1+ now) :to limit))
                                         ('backward (list :last t :to (max 0 (1- now))))
                                         (_ (list :to limit)))
                                       query))
                        (user-error "%s" complaint)))))

(defun asm-blox-execution-goto-output (index number)
  "Go to the tick at which the output INDEX gets its value NUMBER, counted from 1.
Interactively, NUMBER is the prefix, or asked for."
  (interactive (list (asm-blox--choose-port :output) (asm-blox--read-count "Value number: "))
               asm-blox-execution-mode)
  (asm-blox--check number (lambda (number) (and (natnump number) (> number 0)))
                   "the number of a value, from 1 up")
  (asm-blox--jump-to-event (list :output index :position (1- number)) nil
                           (format "This run ends before value %d arrives" number)))

(defun asm-blox-execution-goto-value ()
  "Go to when the value at point is read from its input, or sent to its output."
  (interactive nil asm-blox-execution-mode)
  (let ((place (asm-blox--lane-value-at-point)))
    (unless (or (plist-get place :input) (plist-get place :output))
      (user-error "Point is not on a value of an input or an output"))
    (asm-blox--jump-to-event place nil "This run ends before it gets to that value")))

(defvar asm-blox--sought-value nil
  "The value that was last looked for on a link.")

(defun asm-blox--read-sought-value (verb)
  "Ask, with VERB, for a value to find on the link at point or on any link."
  (asm-blox--current-run)
  (let ((link (asm-blox--link-at-point)))
    (setq asm-blox--sought-value
          (read-number (format "%s to this value on %s: " verb
                               (if link
                                   (format "the link %s from cell %d" (plist-get link :direction)
                                           (plist-get link :cell))
                                 "any link"))
                       asm-blox--sought-value))))

(defun asm-blox-execution-search-forward (value)
  "Run until VALUE is put on the link at point, or on any link if point is on none."
  (interactive (list (asm-blox--read-sought-value "Run")) asm-blox-execution-mode)
  (asm-blox--jump-to-event `(:value ,value ,@(asm-blox--link-at-point)) 'forward
                           (format "%s is not sent there after this tick" value)))

(defun asm-blox-execution-search-backward (value)
  "Go back to when VALUE was put on the link at point, or else on any link."
  (interactive (list (asm-blox--read-sought-value "Run back")) asm-blox-execution-mode)
  (asm-blox--jump-to-event `(:value ,value ,@(asm-blox--link-at-point)) 'backward
                           (format "%s was not sent there before this tick" value)))

(defun asm-blox-execution-run-back ()
  "Go back to the latest arrival at a breakpoint."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--jump-to-event nil 'backward "No cell has arrived at a breakpoint before this tick")
  (asm-blox--announce-breakpoints))

(provide 'asm-blox-run-search)
;;; asm-blox-run-search.el ends here
