;;; asm-blox-run-memory.el --- Keep the case that a board is debugged on  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Mending a board takes several edits, and each run between them should meet
;; the same case.  So a board remembers the case of its latest run, until the
;; board is seen to pass it.

;;; Code:

(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-run-data)

(defvar-local asm-blox--debugged-case nil
  "The case that this board is being debugged on, or nil.
It is a plist with the :seed, and maybe the :variant and the :case of a
run, and then the :fingerprint that its puzzle had.")

(defun asm-blox--set-debugged-case (board function)
  "Call FUNCTION with the debugged case of BOARD, and store the result.
BOARD may be nil, or a killed buffer."
  (when (buffer-live-p board)
    (with-current-buffer board
      (setq asm-blox--debugged-case (funcall function asm-blox--debugged-case)))))

(defun asm-blox--case-memo (run)
  "Return the value of `asm-blox--debugged-case' for the case of RUN."
  (let ((seed (asm-blox--run-seed run))
        (variant (asm-blox--run-variant run)))
    `(:seed ,seed ,@(when (or variant (not seed))
                      (list :variant variant :case (asm-blox--run-case run)
                            :fingerprint (plist-get (asm-blox--run-puzzle run) :fingerprint))))))

(defun asm-blox--remember-case (run)
  "Have the board of RUN come back to its case."
  (asm-blox--set-debugged-case (asm-blox--run-board run) (lambda (_) (asm-blox--case-memo run))))

(defun asm-blox--forget-case (run)
  "Have the board of RUN no longer come back to its case, which has passed."
  (asm-blox--set-debugged-case (asm-blox--run-board run)
                               (lambda (memo)
                                 (unless (equal memo (asm-blox--case-memo run)) memo))))

(defun asm-blox--report-failure (report)
  "Return the failure of a case in REPORT, be it a standard or a rare one; or nil."
  (seq-find (lambda (failure) (plist-get failure :seed))
            (list (plist-get report :failure) (plist-get report :rare-failure))))

(defun asm-blox--case-of-memo (memo puzzle)
  "Return the :seed, :variant and :case that MEMO stands for in PUZZLE.
A case that was made under other rules gives way to that of its seed."
  (if (and (plist-get memo :case)
           (equal (plist-get memo :fingerprint) (plist-get puzzle :fingerprint)))
      memo
    (let ((seed (or (plist-get memo :seed) 1)))
      (list :seed seed :case (asm-blox-puzzle-case (plist-get puzzle :name) seed)))))

(defun asm-blox--fails-p (cells case)
  "Return non-nil if CELLS fail CASE.  One with unknown answers cannot tell."
  (unless (plist-get case :note)
    (let ((machine (asm-blox-machine cells case)))
      (unwind-protect
          (not (memq (asm-blox-run machine) '(passed suspended)))
        (asm-blox-release machine)))))

(defun asm-blox--remember-verdict (board puzzle cells report)
  "Choose the case that BOARD comes back to, given the REPORT on CELLS for PUZZLE.
That is the same one if it still fails, and otherwise any that REPORT names."
  (asm-blox--set-debugged-case
   board (lambda (memo)
           (if (and memo
                    (not (eq (plist-get report :status) 'compile-error))
                    (asm-blox--fails-p cells
                                       (plist-get (asm-blox--case-of-memo memo puzzle) :case)))
               memo
             (when-let* ((failure (asm-blox--report-failure report)))
               (list :seed (plist-get failure :seed)))))))

(provide 'asm-blox-run-memory)
;;; asm-blox-run-memory.el ends here
