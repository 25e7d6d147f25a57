;;; asm-blox-score-background.el --- Judge stored boards between keys  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A view of scores is drawn at once from what is known.  Then a timer finds
;; out the rest: what is in files that were not read yet, how old wins and
;; records fare under today's rules, and what the rivals have done.
;;
;; The work is a list of tasks.  A key interrupts a task, which starts again
;; later, so a task changes nothing until its slow part is over.  Saving and
;; drawing cannot be left half done, and inhibit that.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-records)
(require 'asm-blox-score-rivals)

(defconst asm-blox--background-slice 0.05
  "Seconds after which the work pauses, so that other timers get their turn.")

(defvar-local asm-blox--background-tasks nil
  "The functions that are still to be called for this view.")

(defvar-local asm-blox--background-timer nil
  "The timer that will go on with `asm-blox--background-tasks'.")

(defun asm-blox--add-tasks (tasks)
  "Have TASKS follow the task that is running."
  (setcdr asm-blox--background-tasks (append tasks (cdr asm-blox--background-tasks))))

(defun asm-blox--examine-save (save puzzles records)
  "Find out the puzzle of SAVE, and score it if it is a win copy.
PUZZLES and RECORDS are tables of those, by name."
  (let ((rules (plist-get (car (gethash (asm-blox--identify-save save) puzzles)) :fingerprint)))
    (when (and rules (eq (asm-blox--save-kind save) 'win)
               (not (equal rules (asm-blox--save-rules save))))
      (asm-blox--score-win-copy (asm-blox--save-file save) records)
      (setf (asm-blox--save-rules save) rules))))

(defun asm-blox--own-tasks ()
  "Return the tasks that bring the player's own records up to date."
  (let* ((puzzles (plist-get (asm-blox--catalog) :puzzles))
         (by-name (asm-blox--group-by (lambda (puzzle) (downcase (plist-get puzzle :name))) puzzles))
         (records (asm-blox--record-table)))
    `(,@(cl-loop for puzzle in puzzles
                 unless (cl-every (lambda (record) (asm-blox--judged-p record puzzle))
                                  (asm-blox--of-puzzle puzzle records))
                 collect (apply-partially #'asm-blox--update-records puzzle))
      ,@(mapcar (lambda (save) (lambda () (asm-blox--examine-save save by-name records)))
                (asm-blox--saves 'board 'win))
      ,(lambda ()
         (when-let* ((troubles (let ((inhibit-quit t)) (asm-blox--save-records))))
           (message "%s" (car troubles)))))))

(defun asm-blox--run-task (task)
  "Call TASK.  Return nil if a key has interrupted it."
  (condition-case failure
      ;; With events to ignore, Emacs loses keys that a terminal sends in one burst.
      (let ((while-no-input-ignore-events nil))
        (eq 'done (while-no-input (funcall task) 'done)))
    ;; One bad file or puzzle must not keep the rest from being judged.
    (error (message "%s" (asm-blox--error-text failure)) t)))

(defun asm-blox--work-a-while (buffer)
  "Do some of the tasks of BUFFER, and leave the rest to its timer."
  (when (buffer-live-p buffer)
    (with-current-buffer buffer
      (let ((deadline (+ (float-time) asm-blox--background-slice)))
        (while (and asm-blox--background-tasks (< (float-time) deadline)
                    (asm-blox--run-task (car asm-blox--background-tasks)))
          (pop asm-blox--background-tasks)))
      (asm-blox--schedule-work))))

(defun asm-blox--cancel-work ()
  "Cancel the timer of this view."
  (when asm-blox--background-timer
    (cancel-timer asm-blox--background-timer)
    (setq asm-blox--background-timer nil)))

(defun asm-blox--schedule-work ()
  "Set the timer of this view, if it has tasks."
  (asm-blox--cancel-work)
  (when asm-blox--background-tasks
    (setq asm-blox--background-timer
          (run-with-timer 0.01 nil #'asm-blox--work-a-while (current-buffer)))))

(defun asm-blox--catch-up (redraw)
  "Start to bring the scores up to date; call REDRAW here to show them."
  (let ((rivals (asm-blox--rivals)))
    (setq asm-blox--background-tasks
          `(,(lambda () (asm-blox--add-tasks (asm-blox--own-tasks)))
            ,redraw
            ,@(mapcar (lambda (rival)
                        (lambda () (asm-blox--add-tasks (asm-blox--rival-tasks (cdr rival)))))
                      rivals)
            ,@(and rivals (list redraw)))))
  (add-hook 'kill-buffer-hook #'asm-blox--cancel-work nil t)
  (add-hook 'change-major-mode-hook #'asm-blox--cancel-work nil t)
  (asm-blox--schedule-work))

(provide 'asm-blox-score-background)
;;; asm-blox-score-background.el ends here
