;;; asm-blox-best-test.el --- Tests of the best known scores  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each figure of a puzzle's `best' has a board in tests/best that reaches
;; it.  Here those boards meet a sample of unseen cases; with the environment
;; variable ASM_BLOX_THOROUGH, all that a record must pass, in some minutes.

;;; Code:

(require 'asm-blox-test-support)

(defconst asm-blox-best-test-measures '(:ticks :cells :instructions)
  "The keys of a score.")

(defconst asm-blox-best-test-boards
  (mapcar (lambda (file)
            (let* ((board (asm-blox-read-board file))
                   (report (asm-blox-verify (plist-get board :puzzle) (plist-get board :cells))))
              `(:file ,file :score ,(plist-get report :score) ,@board)))
          (directory-files (expand-file-name "best" asm-blox-test-directory) t "\\.asbx\\'"))
  "The boards of tests/best, each with its :file and standard :score.")

(defun asm-blox-best-test-lowest (name measure)
  "Return the lowest MEASURE among the boards of the puzzle NAME."
  (cl-loop for board in asm-blox-best-test-boards
           when (equal (plist-get board :puzzle) name)
           minimize (plist-get (plist-get board :score) measure)))

(ert-deftest asm-blox-best-is-reached-and-lies-between-the-bound-and-par ()
  (dolist (name (asm-blox-puzzle-names))
    (ert-info (name)
      (let ((info (asm-blox-puzzle-info name)))
        (when (eq t (plist-get info :goal))
          (dolist (measure asm-blox-best-test-measures)
            (let ((best (plist-get (plist-get info :best) measure)))
              (should (= best (asm-blox-best-test-lowest name measure)))
              (should (<= (plist-get (asm-blox-puzzle-bounds name) measure)
                          best
                          (plist-get (plist-get info :par) measure))))))))))

(ert-deftest asm-blox-best-boards-are-named-after-their-scores-and-could-be-typed ()
  (dolist (board asm-blox-best-test-boards)
    (ert-info ((plist-get board :file))
      (should (equal (file-name-base (plist-get board :file))
                     (apply #'format "%s %d-%d-%d" (plist-get board :puzzle)
                            (seq-filter #'numberp (plist-get board :score)))))
      (seq-doseq (text (plist-get board :cells))
        (should-not (asm-blox--misfit-of "" text))))))

(ert-deftest asm-blox-best-boards-pass-unseen-cases ()
  (dolist (board asm-blox-best-test-boards)
    (ert-info ((plist-get board :file))
      (let* ((name (plist-get board :puzzle))
             (required (if (plist-get (asm-blox-puzzle-info name) :game) 2000 100000))
             (cases (if (getenv "ASM_BLOX_THOROUGH") required (/ required 400)))
             (report (asm-blox-verify name (plist-get board :cells) :seed 1001 :cases cases)))
        (should-not (plist-get report :failure))
        (should (= (plist-get report :cases) cases))))))

(provide 'asm-blox-best-test)
;;; asm-blox-best-test.el ends here
