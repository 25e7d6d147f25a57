;;; asm-blox-improve-test.el --- The optimiser, as Lisp sees it  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Options, results and the life of a search.  The search has tests of its own.

;;; Code:

(require 'asm-blox-score-support)

(ert-deftest asm-blox-improve-returns-a-better-board-and-repeats-it ()
  (asm-blox-test-with-relay ()
    (let* ((cells (asm-blox-test-relay 2))
           (improve (lambda () (asm-blox-improve "relay" cells :candidates 300 :seed 7 :jobs 1)))
           (result (funcall improve)))
      (should (equal result `(:puzzle "Relay" :measure ticks
                                      :before (:ticks 18 :cells 1 :instructions 4)
                                      :after (:ticks 10 :cells 1 :instructions 2)
                                      :cells ,(asm-blox-test-relay 0) :candidates 300)))
      (should (equal (funcall improve) result))
      (should (equal cells (asm-blox-test-relay 2))))))

(ert-deftest asm-blox-improve-without-a-gain-returns-the-cells-as-given ()
  (asm-blox-test-with-relay ()
    (let* ((cells (asm-blox-test-cells 0 "(up)   ; in\n(send left)" 3 "; a note"))
           (result (asm-blox-improve "Relay" cells :measure 'cells :candidates 200)))
      (should (eq (plist-get result :measure) 'cells))
      (should (equal (plist-get result :cells) cells))
      (should (equal (plist-get result :after) (plist-get result :before))))))

(ert-deftest asm-blox-improve-names-what-is-wrong ()
  (asm-blox-test-with-relay ()
    (let ((good (asm-blox-test-relay 0)))
      (pcase-dolist (`(,words . ,arguments)
                     `((":measure" "Relay" ,good :measure "ticks")
                       (":seconds" "Relay" ,good :seconds 0)
                       (":seconds" "Relay" ,good :seconds "1")
                       (":seconds" "Relay" ,good :seconds 0.0e+NaN)
                       (":candidates" "Relay" ,good :candidates -1)
                       (":jobs" "Relay" ,good :jobs 0)
                       (":progress" "Relay" ,good :progress 3)
                       (":second$" "Relay" ,good :second 1)
                       ("12 strings" "Relay" ["(up)"])
                       ("fails on seed 1" "Relay" ,(asm-blox-test-cells 0 "(up)"))
                       ("cell 0 has an error" "Relay" ,(asm-blox-test-cells 0 "(upp)"))
                       ("no goal" "Sandbox" ,good)
                       ("Relax" "Relax" ,good)))
        (should (string-match-p words (cadr (should-error (apply #'asm-blox-improve arguments)
                                                          :type 'asm-blox-error))))))))

(ert-deftest asm-blox-improve-reports-progress-and-ends-its-threads-on-a-quit ()
  (asm-blox-test-with-relay ()
    (let ((asm-blox--searches (make-hash-table))
          (told nil))
      (should (eq 'quit (condition-case nil
                            (asm-blox-improve "Relay" (asm-blox-test-relay 2) :seconds 1000
                                              :progress (lambda (result)
                                                          (setq told result
                                                                quit-flag t)))
                          (quit 'quit))))
      (should (equal (plist-get told :before) '(:ticks 18 :cells 1 :instructions 4)))
      (should (> (plist-get told :seconds) 0))
      (should (equal (mapcar #'asm-blox-test-search-finished-p (hash-table-keys asm-blox--searches))
                     '(t))))))

(ert-deftest asm-blox-improve-search-is-no-machine ()
  (asm-blox-test-with-relay ()
    (let ((search (asm-blox--start-search (asm-blox--puzzle "Relay") (asm-blox-test-relay 0)
                                          '(:candidates 1))))
      (should-error (asm-blox-step search) :type 'asm-blox-error)
      (should-error (asm-blox--native search-state (asm-blox--puzzle-handle "Relay"))
                    :type 'asm-blox-error))))

(provide 'asm-blox-improve-test)
;;; asm-blox-improve-test.el ends here
