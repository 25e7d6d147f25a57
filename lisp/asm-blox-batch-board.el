;;; asm-blox-batch-board.el --- Read, run and report on boards in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What the commands that take boards share.  A BOARD here is as from
;; `asm-blox--parse-board-file', with its :file added.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-batch-print)
(require 'asm-blox-core)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)

;;;; Reading

(defun asm-blox--batch-files (names)
  "Return the files that NAMES stand for.
A folder without boards stands for itself."
  (mapcan (lambda (name)
            (or (and (not (equal name "-"))
                     (file-accessible-directory-p name)
                     (asm-blox--board-files-below name))
                (list name)))
          names))

(defun asm-blox--batch-board (file)
  "Return the board in FILE, or its problem.  A FILE of - is standard input."
  (append (list :file file)
          (cond ((equal file "-")
                 (asm-blox--parse-board-bytes (asm-blox--native read-standard-input)))
                ((file-directory-p file)
                 (list :line 1 :problem "no .asbx file can be read below this folder"))
                (t (asm-blox--parse-board-file file)))))

(defun asm-blox--for-each-board (names function)
  "Call FUNCTION on each board that NAMES stand for, and return its highest result."
  (let ((status 0))
    (dolist (file (asm-blox--batch-files names) status)
      (setq status (max status (funcall function (asm-blox--batch-board file)))))))

;;;; Running

(defun asm-blox--batch-case (board options)
  "Return the case of the puzzle of BOARD that the command line's OPTIONS ask for."
  (let ((name (plist-get board :puzzle))
        (seed (or (plist-get options :seed) 1)))
    (if-let* ((inputs (plist-get options :inputs)))
        (condition-case failure
            (asm-blox-puzzle-case name seed :inputs (vconcat inputs))
          (asm-blox-puzzle-error (signal (car failure) (cdr failure)))
          (asm-blox-error
           (asm-blox--signal 'asm-blox-error "--input: %s" (asm-blox--error-text failure))))
      (asm-blox-puzzle-case name seed))))

(defun asm-blox--batch-run (board case options &optional after-tick)
  "Run BOARD on CASE to its end, under OPTIONS, and return its last state.
AFTER-TICK, if non-nil, is called with the machine after every tick."
  (let ((machine (asm-blox-machine (plist-get board :cells) case)))
    (while (prog1 (eq (asm-blox-run machine :ticks (and after-tick 1)
                                    :max-ticks (plist-get options :max-ticks))
                      'running)
             (when after-tick
               (funcall after-tick machine))))
    (prog1 (asm-blox-state machine)
      (asm-blox-release machine))))

(defun asm-blox--run-status (case state)
  "Return the status of the run of CASE that ended in STATE.
It is `unjudged' for a case without all its answers, if the board gave
those that are known and then came to rest."
  (if (and (plist-get case :note)
           (eq (plist-get state :status) 'deadlock)
           (cl-every (lambda (output received)
                       (>= (length received) (length (plist-get output :values))))
                     (plist-get case :outputs) (plist-get state :received)))
      'unjudged
    (plist-get state :status)))

(defun asm-blox--ending-of (state)
  "Return the :error of STATE, if it has one, with its :tick."
  (append (list :tick (plist-get state :tick)) (plist-get state :error)))

(defun asm-blox--exit-status (status)
  "Return the exit status for STATUS, which is that of a report or a run."
  (pcase status ((or 'passed 'unjudged) 0) ('bad-file 2) (_ 1)))

;;;; Reporting

(defun asm-blox--diagnostic-line (board diagnostic)
  "Return DIAGNOSTIC at its place in the file of BOARD, as compilers write it."
  (let ((place (asm-blox--file-position board (plist-get diagnostic :cell)
                                        (plist-get diagnostic :line)
                                        (plist-get diagnostic :column))))
    (format "%s:%d:%d: %s: %s" (plist-get board :file) (car place) (cdr place)
            (plist-get diagnostic :severity) (plist-get diagnostic :message))))

(defun asm-blox--print-diagnostics (board diagnostics)
  "Print the DIAGNOSTICS of BOARD.  Only errors are results, and notes stay quiet."
  (seq-doseq (diagnostic diagnostics)
    (pcase (plist-get diagnostic :severity)
      ('error (asm-blox--print "%s" (asm-blox--diagnostic-line board diagnostic)))
      ('warning (asm-blox--print-aside "%s" (asm-blox--diagnostic-line board diagnostic))))))

(defun asm-blox--ending-text (status ending)
  "Return the words for a run that ended with STATUS.
ENDING has its :tick, and if it failed, a :message and perhaps a :cell."
  (concat (format "%s at tick %d" status (plist-get ending :tick))
          (unless (zerop (asm-blox--exit-status status))
            (format "%s: %s"
                    (if-let* ((cell (plist-get ending :cell))) (format ", cell %d" cell) "")
                    (string-remove-prefix "Deadlock: " (plist-get ending :message))))))

(defun asm-blox--bad-file-report (board &optional failure)
  "Return the report on BOARD, which has a problem, or has met the error FAILURE.
If its puzzle's rules have failed, the report names that file as to blame."
  (let ((name (plist-get board :puzzle)))
    (list :status 'bad-file
          :failure (pcase (car failure)
                     ('nil (list :message (plist-get board :problem) :line (plist-get board :line)))
                     ('asm-blox-puzzle-error
                      (list :message (asm-blox--puzzle-failure-text name failure)
                            :puzzle-file (plist-get (asm-blox--puzzle name) :file)))
                     (_ (list :message (asm-blox--error-text failure)))))))

(defun asm-blox--bad-file-text (board failure)
  "Return the line for FAILURE, the :failure of a `bad-file' report on BOARD."
  (if (plist-get failure :puzzle-file)
      (format "%s; the puzzle is at fault, not %s" (plist-get failure :message)
              (plist-get board :file))
    (format "%s:%d:1: error: %s" (plist-get board :file) (or (plist-get failure :line) 1)
            (plist-get failure :message))))

(provide 'asm-blox-batch-board)
;;; asm-blox-batch-board.el ends here
