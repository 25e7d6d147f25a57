;;; asm-blox-batch-improve.el --- Improve boards in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The command improve.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-improve)
(require 'asm-blox-api-judge)
(require 'asm-blox-batch-board)
(require 'asm-blox-batch-print)
(require 'asm-blox-batch-verify)
(require 'asm-blox-core)
(require 'asm-blox-save-file)

(defun asm-blox--improved-file (board folder)
  "Return a name in FOLDER for the improved BOARD, which no file has yet."
  (let* ((file (plist-get board :file))
         (stem (concat (file-name-as-directory folder)
                       (if (equal file "-") (plist-get board :puzzle) (file-name-base file)))))
    (cl-loop for attempt from 0
             for name = (pcase attempt
                          (0 (concat stem ".asbx"))
                          (1 (concat stem "-improved.asbx"))
                          (_ (format "%s-improved-%d.asbx" stem attempt)))
             unless (or (file-exists-p name) (file-symlink-p name)) return name)))

(defun asm-blox--print-changed-cells (old new)
  "Print each of the cells NEW that differs from that of OLD."
  (dotimes (cell (length old))
    (unless (equal (aref old cell) (aref new cell))
      (asm-blox--print "  cell %d:%s" cell
                       (if (string-blank-p (aref new cell))
                           " empty"
                         (string-replace "\n" "\n    " (concat "\n" (aref new cell))))))))

(defun asm-blox--deliver-improvement (board result options)
  "Print RESULT, from `asm-blox-improve' on BOARD, and write it as OPTIONS say."
  (let* ((cells (plist-get result :cells))
         (before (asm-blox--score-text (plist-get result :before)))
         (after (asm-blox--score-text (plist-get result :after)))
         (output (when-let* ((folder (plist-get options :output)))
                   (asm-blox--improved-file board folder))))
    (when output
      (asm-blox-write-board output (plist-get board :puzzle) cells (plist-get board :assisted)))
    (if (plist-get options :json)
        (asm-blox--print-json
         (append (list :file (plist-get board :file)) result (and output (list :output output))))
      (asm-blox--print "%s: %s: %s%s (%s)%s"
                       (plist-get board :file) (plist-get board :puzzle) before
                       (if (equal before after) "; found nothing better" (concat " -> " after))
                       (asm-blox--count (plist-get result :candidates) "candidate")
                       (if output (concat "; wrote " output) ""))
      (unless (or output (equal before after))
        (asm-blox--print-changed-cells (plist-get board :cells) cells)))))

(defun asm-blox--search-in-batch (board options)
  "Return the result of `asm-blox-improve' for BOARD, under OPTIONS.
If Emacs is ended meanwhile, as by an interrupt, deliver the best so far."
  (let* ((latest nil)
         (kill-emacs-hook (cons (lambda ()
                                  (when latest
                                    (asm-blox--print-aside "\nInterrupted")
                                    (asm-blox--deliver-improvement board latest options)))
                                kill-emacs-hook)))
    (asm-blox--call-with-meter
     (lambda (meter)
       (apply #'asm-blox-improve (plist-get board :puzzle) (plist-get board :cells)
              :progress (lambda (result)
                          (setq latest result)
                          (funcall meter "%3d s  %s  %s" (plist-get result :seconds)
                                   (asm-blox--score-text (plist-get result :after))
                                   (file-name-nondirectory (plist-get board :file))))
              (asm-blox--given-options options :measure :seconds :candidates :seed :jobs))))))

(defun asm-blox--improve-board (board options)
  "Improve BOARD, print the result as OPTIONS say, and return the exit status."
  (let ((report (asm-blox--batch-report board (asm-blox--given-options options :jobs))))
    (if (not (eq (plist-get report :status) 'passed))
        (asm-blox--print-report board report options)
      (condition-case failure
          (progn
            (asm-blox--deliver-improvement board (asm-blox--search-in-batch board options) options)
            0)
        (asm-blox-error
         (asm-blox--print-report board (asm-blox--bad-file-report board failure) options))))))

(defun asm-blox--batch-improve (options names)
  "Improve the boards that NAMES stand for, as OPTIONS say; return the exit status."
  ;; Better to learn of a bad folder now than after a long search.
  (when-let* ((folder (plist-get options :output)))
    (ignore-error file-error (make-directory folder t))
    (unless (and (file-directory-p folder) (file-writable-p folder))
      (asm-blox--bad-call "%s is not a folder that can be written to" folder)))
  (asm-blox--for-each-board names (lambda (board) (asm-blox--improve-board board options))))

(provide 'asm-blox-batch-improve)
;;; asm-blox-batch-improve.el ends here
