;;; asm-blox-run-hunt-test.el --- Tests of hunting a bug in the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Choosing a case and keeping it, following a value, and running to an event.

;;; Code:

(require 'asm-blox-run-support)

(defun asm-blox-test-reply (keys)
  "Press KEYS, and return the last line that they show in the echo area."
  (car (last (split-string (asm-blox-test-messages (asm-blox-test-keys keys)) "\n"))))

(defun asm-blox-test-input ()
  "Return the values of the first input of the current run."
  (plist-get (aref (plist-get (asm-blox--run-case asm-blox--run) :inputs) 0) :values))

(defun asm-blox-test-set-cell (cell text)
  "Go from a run to its board, and put TEXT in CELL."
  (asm-blox-test-keys "q")
  (asm-blox--goto-cell cell)
  (asm-blox-test-keys "M-< C-SPC M-> C-w")
  (asm-blox-test-type text))

(defconst asm-blox-test-dislikes-9 "(send right\n(rem (left)\n(const 9)))"
  "Code for cell 1 of Identity that is wrong for a 9, and right for less.")

;;;; A whole hunt

(ert-deftest asm-blox-an-off-by-one-in-a-sorter-is-found-in-five-keys ()
  (let ((cells (asm-blox-test-reference "Sequence Sorter")))
    (aset cells 0 (string-replace "999" "998" (aref cells 0)))
    (asm-blox-test-with-board "Sequence Sorter" cells
      (asm-blox-test-keys "C-c C-v d")
      (asm-blox-test-fit-run 80 24)
      (let ((late (asm-blox-test-tick)))
        (asm-blox-test-keys "S")
        (should (< (asm-blox-test-tick) (/ late 2))))
      (asm-blox-test-on-screen "seed 1, shrunk" "but received 998" "└failed")
      (should (equal (asm-blox-test-reply "w")
                     "998 is made by (const 998) in cell 0, line 4; passed on by 4, 5, 9, 10"))
      (asm-blox-test-on-screen "(const 998)")
      (asm-blox-test-keys "e")
      (should (looking-at-p "const 998")))))

;;;; Cases

(ert-deftest asm-blox-a-failing-case-shrinks-and-stays-until-it-passes ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity 1 asm-blox-test-dislikes-9)
    (asm-blox-test-keys "S")
    (asm-blox-test-shows "value 1: expected 9, but received 0")
    (let ((input (asm-blox-test-input)))
      (asm-blox-test-set-cell 1 "(send right (left))")
      (dotimes (_ 2)
        (asm-blox-test-keys "C-c C-c")
        (asm-blox-test-shows "seed 1, shrunk · tick 0")
        (should (equal (asm-blox-test-input) input))
        (asm-blox-test-keys "N q")))
    (asm-blox-test-keys "C-c C-c")
    (should-error (asm-blox-test-keys "S") :type 'user-error)
    (asm-blox-test-keys "r q C-c C-c")
    (asm-blox-test-shows "seed 1 · tick 0")))

(ert-deftest asm-blox-a-seed-stays-until-the-board-is-verified ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (pcase-dolist (`(,keys ,seed) '(("7 s q" 7) ("q" 7) ("1 s q" 1) ("8 s q C-c C-v q" 1)))
      (asm-blox-test-keys keys "C-c C-c")
      (asm-blox-test-shows (format "seed %d · " seed))))
  (asm-blox-test-with-board "Increment Cout" (asm-blox-test-lucky-board)
    (asm-blox-test-keys "C-c C-v")
    (let ((seed (asm-blox-test-shows "seed \\([0-9]+\\) fails")))
      (asm-blox-test-keys "q C-c C-c")
      (asm-blox-test-shows (format "seed %s · " seed)))))

(ert-deftest asm-blox-own-input-gets-its-answers-and-never-wins ()
  (asm-blox-test-with-run "Signal Amplifier" (asm-blox-test-reference "Signal Amplifier")
    (asm-blox-test-keys "I C-a C-k 4, SPC -21 SPC 7 RET")
    (asm-blox-test-shows "own input · tick 0")
    (asm-blox-test-shows "O expected +8 -42 +14$")
    (should-error (asm-blox-test-keys "I x RET") :type 'user-error)
    (should-error (asm-blox-test-keys "I SPC 1000 RET") :type 'user-error)
    (should-error (asm-blox-test-keys "S") :type 'user-error)
    (asm-blox-test-keys "q C-c C-c")
    (should (equal (asm-blox-test-input) [4 -21 7]))
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "passed\nA run on your own input never wins")
    (should (one-window-p))
    (should-not (directory-files asm-blox-save-directory-name nil "win\\|json"))))

(ert-deftest asm-blox-own-input-says-when-the-answers-are-unknown ()
  (asm-blox-test-with-puzzle
      '( :chapter "Trials" :inputs [(:name "A" :row -1 :col 0 :values "(random 1 9 3)")]
         :outputs [(:name "O" :row 0 :col -1 :values "(/ 90 A)")])
    (find-file (asm-blox-test-make-board "Trial" (asm-blox-test-cells 0 "(send left (up))")))
    (asm-blox-test-keys "C-c C-c I C-a C-k 0 SPC 5 RET r")
    (asm-blox-test-shows "accepts?[ \n]anything")
    (asm-blox-test-shows "O received 2 +0 +5$")))

;;;; Where a value came from

(ert-deftest asm-blox-a-value-at-point-is-followed-to-its-maker ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-identity 1 "(const -100)\n(add (const 1))\n(left) (dup)\n(send right) (clr)")
    (asm-blox-test-keys "5 n")
    (pcase-dolist (`(,regexp ,reply)
                   '(("│\\(-\\)99 3" "-99 is made by (add (const 1)) in cell 1, line 2")
                     ("│-99 \\(3\\)" "3 is read from X by (up) in cell 0, line 1")
                     ("6\\(→\\)" "6 is read from X by (up) in cell 0, line 1")))
      (asm-blox-test-find regexp)
      (should (equal (asm-blox-test-reply "w") reply))
      (asm-blox-test-keys "u")
      (should (= (asm-blox-test-tick) 5)))
    (should-error (asm-blox-test-keys "u") :type 'user-error)
    (asm-blox-test-find "│\\(-\\)99 3")
    (asm-blox-test-keys "w")
    (should (string-prefix-p "1 is made by (const 1)" (asm-blox-test-reply "w")))
    (should (string-prefix-p "-100 is made by" (asm-blox-test-reply "u 2 w")))
    (should-error (asm-blox-test-keys "w") :type 'user-error)
    (should-error (asm-blox-test-keys "3 w") :type 'user-error)))

(ert-deftest asm-blox-a-received-value-is-followed-from-cell-to-cell ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (asm-blox-test-keys "4 O")
    (asm-blox-test-find "received 4/40 +3 6 6 \\(2\\)")
    (should (equal (asm-blox-test-reply "w")
                   "2 is read from X by (up) in cell 0, line 1; passed on by 1, 2, 3, 7, 11"))
    (should (= (asm-blox-test-tick) 6))
    (asm-blox-test-keys "u")
    (asm-blox-test-find "received 4/40 +3 6 6 \\(2\\)")
    (should (equal (cl-loop repeat 7
                            do (asm-blox-test-keys "W")
                            collect (get-text-property (point) 'asm-blox-cell))
                   '(11 7 3 2 1 0 0)))
    (should (looking-at-p "up"))))

;;;; Running to an event

(ert-deftest asm-blox-run-goes-to-a-value-of-a-port ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (pcase-dolist (`(,keys ,count) '(("O 31 RET" 31) ("2 O" 2)))
      (asm-blox-test-keys keys)
      (asm-blox-test-shows (format "received %d/40" count)))
    (should-error (asm-blox-test-keys "41 O") :type 'user-error)
    (asm-blox-test-find "expected +3 6 6 2 \\(0\\)")
    (asm-blox-test-keys "RET")
    (asm-blox-test-shows "received 5/40")
    (asm-blox-test-find "input +[0-9/]+ +3 \\(6\\)")
    (asm-blox-test-keys "RET")
    (should (= (asm-blox-test-tick) 3))))

(ert-deftest asm-blox-run-goes-to-a-value-on-a-link-and-back-to-a-breakpoint ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (pcase-dolist (`(,keys ,tick) '(("/ 2 RET" 8) ("/ RET" 10) ("\\ RET" 8)))
      (asm-blox-test-keys keys)
      (should (= (asm-blox-test-tick) tick)))
    (should-error (asm-blox-test-keys "\\ RET") :type 'user-error)
    (asm-blox-test-find "2→")
    (asm-blox-test-keys "/ RET")
    (should (= (asm-blox-test-tick) (* 2 (1+ (cl-position 2 (asm-blox-test-input) :start 4)))))
    (should (looking-at-p "2→"))
    (should-error (asm-blox-test-keys "R") :type 'user-error)
    (asm-blox-test-find "send down (left")
    (should (equal (asm-blox-test-reply "b 12 t R") "Breakpoint: send in cell 3"))
    (should (= (asm-blox-test-tick) 11))
    (asm-blox-test-keys "R R")
    (should (= (asm-blox-test-tick) 7))))

(provide 'asm-blox-run-hunt-test)
;;; asm-blox-run-hunt-test.el ends here
