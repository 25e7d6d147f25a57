;;; asm-blox-batch-verify.el --- Verify boards in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The command verify.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-check)
(require 'asm-blox-api-judge)
(require 'asm-blox-api-language)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-batch-board)
(require 'asm-blox-batch-print)
(require 'asm-blox-core)

;;;; Judging

(defun asm-blox--verify-seeds (board options)
  "Return the report on BOARD for the seeds that OPTIONS ask for."
  (asm-blox--call-with-meter
   (lambda (meter)
     (apply #'asm-blox-verify (plist-get board :puzzle) (plist-get board :cells)
            :progress (lambda (done)
                        (funcall meter "%3d%% %s"
                                 (/ (* 100 done)
                                    (or (plist-get options :cases)
                                        (asm-blox--limit "default-cases")))
                                 (file-name-nondirectory (plist-get board :file))))
            (asm-blox--given-options options :cases :seed :max-ticks :jobs :keep-going)))))

(defun asm-blox--verify-own-input (board options)
  "Return the report on BOARD for the one case with the inputs of OPTIONS.
It has that :case, the :tick of the end and what was :received, and no score."
  (let* ((name (plist-get board :puzzle))
         (case (asm-blox--batch-case board options))
         (error (seq-find #'asm-blox--error-p
                          (asm-blox-check-board name (plist-get board :cells)))))
    (if error
        (list :puzzle name :status 'compile-error :cases 0 :failure error)
      (let* ((state (asm-blox--batch-run board case options))
             (status (asm-blox--run-status case state)))
        `(:puzzle ,name :status ,status :cases ,(if (eq status 'passed) 1 0) :case ,case
                  :tick ,(plist-get state :tick) :received ,(plist-get state :received)
                  ,@(unless (zerop (asm-blox--exit-status status))
                      (list :failure (asm-blox--ending-of state))))))))

(defun asm-blox--shrunk-failure (board failure options)
  "Return FAILURE of BOARD, with its simplest :case and how that fails, as :shrunk.
OPTIONS are those of the command line."
  (let* ((case (apply #'asm-blox-shrink (plist-get board :puzzle) (plist-get board :cells)
                      (plist-get failure :seed) (asm-blox--given-options options :max-ticks)))
         (state (asm-blox--batch-run board case options)))
    `(,@failure :case ,case
                :shrunk (:status ,(plist-get state :status) ,@(asm-blox--ending-of state)))))

(defun asm-blox--batch-report (board options)
  "Return the report on BOARD, under the command line's OPTIONS."
  (condition-case trouble
      (let* ((report (cond ((plist-get board :problem) (asm-blox--bad-file-report board))
                           ((plist-get options :inputs) (asm-blox--verify-own-input board options))
                           (t (asm-blox--verify-seeds board options))))
             (failure (plist-get report :failure)))
        (when (= (asm-blox--exit-status (plist-get report :status)) 1)
          (let ((found (asm-blox-check-board (plist-get board :puzzle) (plist-get board :cells))))
            (unless (seq-empty-p found)
              (setq report (plist-put report :diagnostics found)))))
        (if (and (plist-get options :shrink) (plist-get failure :seed))
            (plist-put report :failure (asm-blox--shrunk-failure board failure options))
          report))
    (asm-blox-error (asm-blox--bad-file-report board trouble))))

;;;; Printing

(defun asm-blox--print-values (label name values)
  "Print LABEL, and then the NAME and VALUES of a port as --input takes them."
  (asm-blox--print "  %-8s %s=%s" label name (mapconcat #'number-to-string values ",")))

(defun asm-blox--print-case (case)
  "Print the inputs of CASE, and the right answers."
  (cl-loop for (key label) in '((:inputs "input") (:outputs "expected"))
           do (seq-doseq (port (plist-get case key))
                (when-let* ((values (plist-get port :values)))
                  (asm-blox--print-values label (plist-get port :name) values))))
  (when-let* ((editor (plist-get case :editor))
              (print-escape-newlines t))
    (asm-blox--print "  text     %S\n  target   %S" (plist-get editor :text)
                     (plist-get editor :target))))

(defun asm-blox--print-own-run (file report)
  "Print the REPORT on the run of FILE on inputs from the command line."
  (let ((case (plist-get report :case)))
    (asm-blox--print "%s: your input to %s: %s" file (plist-get report :puzzle)
                     (asm-blox--ending-text (plist-get report :status)
                                            (or (plist-get report :failure) report)))
    (seq-mapn (lambda (output values)
                (asm-blox--print-values "received" (plist-get output :name) values))
              (plist-get case :outputs) (plist-get report :received))
    (when-let* ((note (plist-get case :note)))
      (asm-blox--print "  %s." note))))

(defun asm-blox--print-failure (file report)
  "Print the REPORT on FILE, which has failed on some seed."
  (let ((failure (plist-get report :failure)))
    (asm-blox--print "%s: seed %d of %s: %s" file (plist-get failure :seed)
                     (plist-get report :puzzle)
                     (asm-blox--ending-text (plist-get report :status) failure))
    (when-let* ((failed (plist-get report :failed)))
      (asm-blox--print "%s: failed %d of %s" file failed
                       (asm-blox--count (+ failed (plist-get report :cases)) "case")))
    (when-let* ((shrunk (plist-get failure :shrunk)))
      (asm-blox--print "%s: simplest case: %s" file
                       (asm-blox--ending-text (plist-get shrunk :status) shrunk))
      (asm-blox--print-case (plist-get failure :case)))))

(defun asm-blox--print-report (board report options)
  "Print the REPORT on BOARD as OPTIONS say, and return the exit status."
  (let ((file (plist-get board :file))
        (status (plist-get report :status)))
    (if (plist-get options :json)
        (asm-blox--print-json (append (list :file file) report))
      (asm-blox--print-diagnostics board (plist-get report :diagnostics))
      (cond ((eq status 'compile-error))
            ((eq status 'bad-file)
             (asm-blox--print "%s" (asm-blox--bad-file-text board (plist-get report :failure))))
            ((plist-get report :case) (asm-blox--print-own-run file report))
            ((eq status 'passed)
             (asm-blox--print "%s: passed %s of %s: %s" file
                              (asm-blox--count (plist-get report :cases) "case")
                              (plist-get report :puzzle)
                              (asm-blox--score-text (plist-get report :score))))
            (t (asm-blox--print-failure file report))))
    (asm-blox--exit-status status)))

(defun asm-blox--batch-verify (options names)
  "Verify the files and folders NAMES, as OPTIONS say; return the exit status."
  (asm-blox--for-each-board
   names (lambda (board)
           (asm-blox--print-report board (asm-blox--batch-report board options) options))))

(provide 'asm-blox-batch-verify)
;;; asm-blox-batch-verify.el ends here
