;;; asm-blox-batch-trace.el --- Trace a board in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The command trace.

;;; Code:

(require 'seq)
(require 'asm-blox-api-check)
(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)
(require 'asm-blox-batch-board)
(require 'asm-blox-batch-print)
(require 'asm-blox-core)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)

(defun asm-blox--trace-case (board case options)
  "Run BOARD on CASE, printing each tick as OPTIONS say; return the exit status."
  (when-let* ((note (plist-get case :note)))
    (asm-blox--print-aside "%s" note))
  (let* ((tick 0)
         (state (asm-blox--batch-run
                 board case options
                 (if (plist-get options :json)
                     (lambda (machine) (asm-blox--print-json (asm-blox-state machine)))
                   ;; A snapshot has all that the outputs have received, so it gets ever slower.
                   (lambda (machine)
                     (princ (format "%d: %s\n" (cl-incf tick)
                                    (asm-blox--native trace-line machine)))))))
         (status (asm-blox--run-status case state)))
    (asm-blox--print-aside "%s" (asm-blox--ending-text status (asm-blox--ending-of state)))
    (asm-blox--exit-status status)))

(defun asm-blox--batch-trace (options files)
  "Trace the one board of FILES, as OPTIONS say, and return the exit status."
  (let ((board (asm-blox--batch-board (car files))))
    (when (plist-get board :problem)
      (asm-blox--signal 'asm-blox-file-error "%s" (asm-blox--board-problem-text (car files) board)))
    (let* ((diagnostics (asm-blox-check-board (plist-get board :puzzle) (plist-get board :cells)))
           (broken (seq-some #'asm-blox--error-p diagnostics)))
      (if (and broken (plist-get options :json))
          (asm-blox--print-json (list :status 'compile-error :diagnostics diagnostics))
        (asm-blox--print-diagnostics board diagnostics))
      (if broken
          1
        (asm-blox--trace-case board (asm-blox--batch-case board options) options)))))

(provide 'asm-blox-batch-trace)
;;; asm-blox-batch-trace.el ends here
