;;; asm-blox-cases-test.el --- Shrunk cases, and input of one's own  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The Lisp side of both.  tests/cpp/shrink_test.cpp goes into the details.

;;; Code:

(require 'asm-blox-test-support)

(defun asm-blox-cases-test-values (case side)
  "Return the values of each port of CASE on SIDE, :inputs or :outputs."
  (mapcar (lambda (port) (plist-get port :values)) (plist-get case side)))

(ert-deftest asm-blox-cases-shrink-to-a-case-that-a-machine-fails ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Cap" "(random 1 99 4)" "(min A 30)")
    (let* ((cells (asm-blox-test-cells 0 "(send left (up))"))
           (case (asm-blox-shrink "Cap" cells 1)))
      (should (equal (asm-blox-cases-test-values case :inputs) '([31 1 1 1])))
      (should (eq (asm-blox-step (asm-blox-machine cells case) 2) 'wrong-output))
      (should (equal (asm-blox-cases-test-values (asm-blox-shrink "Cap" cells 1 :max-ticks 1)
                                                 :inputs)
                     '([1 1 1 1]))))
    (should-not (asm-blox-shrink "Identity" (asm-blox-test-solution "Identity") 1))
    (should-error (asm-blox-shrink "Cap" (asm-blox-test-cells 0 "(oops)") 1)
                  :type 'asm-blox-compile-error)))

(ert-deftest asm-blox-cases-take-input-of-ones-own ()
  (let ((both (asm-blox-puzzle-case "Signal Multiplier" 1 :inputs [(:name "A" :values [2 3])
                                                                   (:name "B" :values [4 5])]))
        (one (asm-blox-puzzle-case "Signal Multiplier" 1 :inputs [(:name "A" :values [2 3])]))
        (dealt (asm-blox-puzzle-case "Signal Multiplier" 1)))
    (should (equal (asm-blox-cases-test-values both :outputs) '([8 15])))
    (should-not (plist-get both :note))
    (should (equal (asm-blox-cases-test-values one :outputs) '(nil)))
    (should (string-search "differ in length: 2 and 40" (plist-get one :note)))
    (should (equal (asm-blox-puzzle-case "Signal Multiplier" 1 :inputs (plist-get dealt :inputs))
                   dealt))
    (dolist (inputs '([(:name "A" :values [1000])] [(:name "Z" :values [])] [(:name "A")] (1)))
      (should-error (asm-blox-puzzle-case "Signal Multiplier" 1 :inputs inputs)
                    :type 'asm-blox-error))))

(provide 'asm-blox-cases-test)
;;; asm-blox-cases-test.el ends here
