;;; asm-blox-run-memory.el --- Keep the case that a board is debugged on  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Mending a board takes several edits, and each run between them should meet
;; the same case.  So a board remembers the case of its latest run, until the
;; board is seen to pass it.

;;; Code:

(require 'asm-blox-api-puzzle)
(require 'asm-blox-run-data)

(defvar-local asm-blox--debugged-case nil
  "The case that this board is being debugged on, or nil.
It is a plist with the :seed, and maybe the :variant and the :case of a
run, and then the :fingerprint that its puzzle had.")

(defun asm-blox--set-debugged-case (board function)
  "Replace the debugged case of BOARD with what FUNCTION makes of it.
BOARD may be nil, or a killed buffer."
  (when (buffer-live-p board)
    (with-current-buffer board
      (setq asm-blox--debugged-case (funcall function asm-blox--debugged-case)))))

(defun asm-blox--case-memo (run)
  "Return the value of `asm-blox--debugged-case' for the case of RUN."
  (let ((seed (asm-blox--run-seed run))
        (variant (asm-blox--run-variant run)))
    (cond ((or variant (not seed))
           (list :seed seed :variant variant :case (asm-blox--run-case run)
                 :fingerprint (plist-get (asm-blox--run-puzzle run) :fingerprint)))
          ((/= seed 1) (list :seed seed)))))

(defun asm-blox--remember-case (run)
  "Have the board of RUN come back to its case."
  (asm-blox--set-debugged-case (asm-blox--run-board run) (lambda (_) (asm-blox--case-memo run))))

(defun asm-blox--forget-case (run)
  "Have the board of RUN no longer come back to its case, which has passed."
  (asm-blox--set-debugged-case (asm-blox--run-board run)
                               (lambda (memo) (unless (equal memo (asm-blox--case-memo run)) memo))))

(defun asm-blox--report-failure (report)
  "Return the failure of a case in REPORT, be it a standard or a rare one; or nil."
  (seq-find (lambda (failure) (plist-get failure :seed))
            (list (plist-get report :failure) (plist-get report :rare-failure))))

(defun asm-blox--remember-verdict (board report)
  "Choose the case that BOARD comes back to, after a verification gave REPORT.
That is none if all passed.  The failing seed does not displace another case."
  (asm-blox--set-debugged-case
   board (lambda (memo)
           (when-let* ((failure (asm-blox--report-failure report)))
             (or memo (list :seed (plist-get failure :seed)))))))

(defun asm-blox--case-to-debug (puzzle)
  "Return the :seed, :variant and :case that this board of PUZZLE comes back to.
A case that was made under other rules gives way to that of its seed."
  (let* ((memo asm-blox--debugged-case)
         (seed (or (plist-get memo :seed) 1)))
    (if (and (plist-get memo :case)
             (equal (plist-get memo :fingerprint) (plist-get puzzle :fingerprint)))
        memo
      (list :seed seed :case (asm-blox-puzzle-case (plist-get puzzle :name) seed)))))

(provide 'asm-blox-run-memory)
;;; asm-blox-run-memory.el ends here
