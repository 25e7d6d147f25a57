;;; asm-blox-batch-verify-test.el --- The commands verify, trace and check-puzzle  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What they say of a board or a puzzle that fails, and of one's own input.

;;; Code:

(require 'asm-blox-batch-support)

(ert-deftest asm-blox-batch-a-failure-comes-with-the-checks ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (down))")
    (should (string-match-p
             "\\`e.asbx:[0-9]+:[0-9]+: warning: Nothing feeds this read: cell 4 is idle\\'"
             (nth 2 (asm-blox-test-batch "verify" "e.asbx"))))
    (should (equal (asm-blox-batch-test-values
                    :column (plist-get (asm-blox-batch-test-report "verify" "e.asbx") :diagnostics))
                   '(11)))))

(ert-deftest asm-blox-batch-counts-failures-and-shrinks-one ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(rem (up)\n(const 95))\n(send left)")
    (let ((failed (cl-loop for seed from 1 to 100
                           for inputs = (plist-get (asm-blox-puzzle-case "Parrot" seed) :inputs)
                           count (> (seq-max (plist-get (aref inputs 0) :values)) 94)))
          (failure (plist-get (asm-blox-batch-test-report "verify" "--shrink" "e.asbx") :failure)))
      (should (< 0 failed 100))
      (should (string-search (format "\ne.asbx: failed %d of 100 cases\n" failed)
                             (cadr (asm-blox-test-batch "verify" "--keep-going" "e.asbx"))))
      (should (equal (plist-get (aref (plist-get (plist-get failure :case) :inputs) 0) :values)
                     [95 0 0 0 0 0 0 0 0 0]))
      (should (= (plist-get (plist-get failure :shrunk) :tick) 4)))
    (should (string-match-p
             "simplest case: wrong-output at tick 4.*\n  input +A=95,0,.*\n  expected O=95,0,"
             (cadr (asm-blox-test-batch "verify" "--shrink" "e.asbx"))))))

(ert-deftest asm-blox-batch-runs-ones-own-input-without-a-score ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left\n(abs (up)))")
    (let ((report (asm-blox-batch-test-report "verify" "--input" "A=7,8" "e.asbx")))
      (should (equal (plist-get report :status) "passed"))
      (should (equal (plist-get report :received) [[7 8]]))
      (should-not (plist-member report :score)))
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "verify" "--input" "A=7,-8" "e.asbx")))
      (should (= status 1))
      (should (string-search "expected -8, but received 8" output)))
    (should (equal (asm-blox-test-batch "trace" "--input=A=5" "e.asbx")
                   '(0 "1: 0=5 <1 >0\n2: 0=5 <1 >0\n3: <1 >1\n" "passed at tick 3")))
    (should (equal (asm-blox-test-batch "trace" "--input" "B=1" "e.asbx")
                   '(2 "" "asm-blox: --input: Parrot has no input \"B\"; use A")))
    (asm-blox-test-add-puzzle "Inverse" "(random 1 9 5)" "(/ 100 A)")
    (asm-blox-write-board "i.asbx" "Inverse" (asm-blox-test-cells 0 "(send left (up))"))
    (should (equal (plist-get (asm-blox-batch-test-report "verify" "--input" "A=0" "i.asbx")
                              :status)
                   "unjudged"))))

(ert-deftest asm-blox-batch-trace-takes-one-snapshot-however-long-the-run ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (up))")
    (let* ((snapshots 0)
           (state (symbol-function 'asm-blox-state)))
      (cl-letf (((symbol-function 'asm-blox-state)
                 (lambda (machine) (cl-incf snapshots) (funcall state machine))))
        (should (string-suffix-p "\n20: <10 >10\n" (cadr (asm-blox-test-batch "trace" "e.asbx")))))
      (should (= snapshots 1)))))

(ert-deftest asm-blox-batch-trace-fills-in-a-blank-fixed-cell ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Given" "(random 0 9 3)" "A" :fixed '(:1 ["(send left (left))"]))
    (asm-blox-write-board "g.asbx" "Given"
                          (asm-blox-test-cells 0 "(send right (up))\n(send left (right))"))
    (should (= (car (asm-blox-test-batch "trace" "g.asbx")) 0))))

(ert-deftest asm-blox-batch-blames-a-puzzle-that-fails-on-a-late-seed ()
  (asm-blox-test-with-folder
    (let ((file (asm-blox-test-add-puzzle "Late" "(random 0 999 1)" "(+ A 1)")))
      (asm-blox-write-board "l.asbx" "Late" (asm-blox-test-cells 0 "(up) (inc 0)\n(send left)"))
      (should (= (car (asm-blox-test-batch "check-puzzle" "--cases" "10" file)) 0))
      (should (= (car (asm-blox-test-batch "check-puzzle" "--cases" "20000" file)) 2))
      (pcase-let ((`(,status ,output) (asm-blox-test-batch "verify" "--cases" "20000" "l.asbx")))
        (should (= status 2))
        (should (string-prefix-p (concat file ":1:") output))
        (should (string-suffix-p "the puzzle is at fault, not l.asbx\n" output))))))

(ert-deftest asm-blox-batch-a-warning-leaves-a-puzzle-good ()
  (asm-blox-test-with-folder
    (let ((file (asm-blox-test-add-puzzle "Same" [1 2] "A")))
      (pcase-let ((`(,status ,output ,messages) (asm-blox-test-batch "check-puzzle" file)))
        (should (equal (list status output) (list 0 (concat file ": ok\n"))))
        (should (string-search "warning:" messages)))
      (let ((report (asm-blox-batch-test-report "check-puzzle" file)))
        (should (equal (plist-get report :problems) []))
        (should (= (length (plist-get report :warnings)) 1))))))

(provide 'asm-blox-batch-verify-test)
;;; asm-blox-batch-verify-test.el ends here
