;;; asm-blox-batch-improve-test.el --- The command improve  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What it prints and writes.  The search has tests of its own.

;;; Code:

(require 'asm-blox-batch-support)

(ert-deftest asm-blox-batch-improve-prints-the-cells-that-change ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo asm-blox-batch-test-slow-echo)
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "improve" "--candidates=300" "--jobs=1"
                                                         "e.asbx")))
      (should (= status 0))
      (should (string-match-p (rx bos "e.asbx: Parrot: 40 ticks, 1 cell, 4 instructions -> "
                                  "20 ticks, 1 cell, 2 instructions" (* nonl)
                                  "\n  cell 0:\n    (send left (up))\n" eos)
                              output)))
    (asm-blox-batch-test-echo "(send left (down))")
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "improve" "e.asbx")))
      (should (= status 1))
      (should (string-prefix-p "e.asbx: seed 1 of Parrot: deadlock" output)))))

(ert-deftest asm-blox-batch-improve-repeats-itself-and-agrees-with-lisp ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo asm-blox-batch-test-slow-echo)
    (let* ((words '("improve" "--candidates=300" "--seed=5" "--jobs=1" "e.asbx"))
           (report (apply #'asm-blox-batch-test-report words))
           (result (asm-blox-improve "Parrot" (asm-blox-test-cells 0 asm-blox-batch-test-slow-echo)
                                     :candidates 300 :seed 5 :jobs 1)))
      (should (equal report `(:file "e.asbx" ,@(plist-put result :measure "ticks"))))
      (should (equal (apply #'asm-blox-batch-test-report words) report)))))

(ert-deftest asm-blox-batch-improve-overwrites-no-file ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo asm-blox-batch-test-slow-echo)
    (let ((before (asm-blox-test-file-text "e.asbx")))
      (pcase-dolist (`(,folder ,file) '(("new/boards" "new/boards/e.asbx")
                                        ("." "./e-improved.asbx")))
        (let ((result (asm-blox-batch-test-report "improve" "--candidates=300" "--jobs=1"
                                                  "--measure=instructions" "--output" folder
                                                  "e.asbx")))
          (should (equal (plist-get result :output) file))
          (should (equal (plist-get (asm-blox-read-board file) :cells) (plist-get result :cells)))
          (should (= (plist-get (plist-get result :after) :instructions) 2))))
      (should (equal (asm-blox-test-file-text "e.asbx") before)))
    (should (= (car (asm-blox-test-batch "improve" "--output" "e.asbx" "e.asbx")) 2))))

(provide 'asm-blox-batch-improve-test)
;;; asm-blox-batch-improve-test.el ends here
