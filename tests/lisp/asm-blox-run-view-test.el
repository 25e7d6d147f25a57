;;; asm-blox-run-view-test.el --- Tests of what the run view shows  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Cells, ports, goals, the profile, and the explanation of each failure.

;;; Code:

(require 'asm-blox-run-support)

;;;; Cells and ports

(ert-deftest asm-blox-view-shows-instruction-stack-links-and-activity ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-cells 0 "(const -12)\n(const 345)\n(const 678)\n(send right)\n(send right)"
                           5 "(left)")
    (asm-blox-test-shows "└running (const)")
    (asm-blox-test-shows "└waits to read left")
    (asm-blox-test-keys "2 n")
    (asm-blox-test-shows "│-12 345 ")
    (should (equal (asm-blox-test-in-face 'asm-blox-current-instruction)
                   '("(const 678)" "(left)")))
    (asm-blox-test-keys "2 n")
    (asm-blox-test-shows "678→")
    (asm-blox-test-shows "└waits to send right")))

(ert-deftest asm-blox-view-fits-80-columns-if-its-code-does ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-cells 0 "(up)" 1 "(const -999)" 2 "(left)" 3 "(left)")
    (asm-blox-test-keys "r f i")
    (asm-blox-test-shows "│-999 -999 +│.*\n.*│-999 -999 +│")
    (should (< (seq-max (mapcar #'string-width (split-string (asm-blox-test-text) "\n"))) 80))))

(ert-deftest asm-blox-view-gives-each-character-of-code-its-cell-and-line ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-cells 6 "(nop)\n\n(drop (up))")
    (cl-flet ((line (number)
                    (cl-loop for position from (point-min) below (point-max)
                             when (and (eql (get-text-property position 'asm-blox-cell) 6)
                                       (eql (get-text-property position 'asm-blox-line) number))
                             concat (string (char-after position)))))
      (asm-blox-test-keys "r")
      (should (equal (mapcar #'line '(0 1 2 3))
                     (list (string-pad "(nop)" 20) (string-pad "" 20) (string-pad "(drop (up))" 20)
                           ""))))))

(ert-deftest asm-blox-view-shows-a-value-that-is-sent-toward-an-input ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-cells 0 "(send up (const 77))")
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "77↑ ↓X")
    (asm-blox-test-shows "waits to send  up    to   input X (takes no values)")))

(ert-deftest asm-blox-view-says-that-a-game-waits-for-its-next-frame ()
  (let ((input (aref (plist-get (asm-blox-puzzle-info "Jump") :inputs) 0)))
    (asm-blox-test-with-run "Jump" (asm-blox-test-cells (plist-get input :col) "(up) (up)")
      (asm-blox-test-keys "r")
      (asm-blox-test-shows (format "from input %s (until the next frame)" (plist-get input :name)))
      (should-not (string-search "used up" (asm-blox-test-text))))))

(ert-deftest asm-blox-view-sets-the-links-in-use-apart ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (should (equal (asm-blox-test-in-face 'asm-blox-link) '("↓" "→" "→" "→" "↓" "↓" "↓")))))

(ert-deftest asm-blox-view-draws-damaged-and-fixed-cells ()
  (asm-blox-test-with-puzzle
      '( :chapter "Trials" :damaged [4] :fixed (:0 "(send up (const 3))")
         :outputs [(:name "O" :row -1 :col 0 :values "(list 3 3)")])
    (find-file (asm-blox-test-make-board "Trial" (plist-get (asm-blox-puzzle-info "Trial") :starter)))
    (asm-blox-test-keys "C-c C-c")
    (asm-blox-test-shows "┌ cell 0, fixed ─.*\n│(send up (const 3)) │")
    (asm-blox-test-shows "┌ cell 4, damaged ─.*\n│░\\{20\\}│")
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "tick 4 · passed")))

(ert-deftest asm-blox-view-inspects-modules ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-cells 0 "(const 41)\n(send right)\n(const 42)\n(send right)\n(down)"
                           1 "(module stack\n:input-port left\n:output-port down)"
                           3 "(module heap\n:size 30\n:data [7 8 9]\n:read-port down)")
    (asm-blox-test-keys "N")
    (asm-blox-test-shows "cell 1  stack @0 +41 +42$")
    (asm-blox-test-shows "└ready─")
    (asm-blox-test-shows "cell 3  heap  @0 +7 +8 +9 +0 .*…$")
    (should-not (string-search "@20" (asm-blox-test-text)))
    (asm-blox-test-keys "i")
    (asm-blox-test-shows "cell 3  heap  @20")))

(ert-deftest asm-blox-view-marks-where-a-text-differs ()
  (asm-blox-test-with-run "Editor Basics"
      (asm-blox-test-cells 0 "(const ?H)\n(send right)\n(const ?a)\n(send right)\n(down)"
                           1 "(module controller\n:input-port left)")
    (asm-blox-test-keys "o o")
    (asm-blox-test-shows "Text point 3 +Target differs at line 1, column 2")
    (asm-blox-test-shows "Ha +▏Hello World")
    (should (equal (asm-blox-test-in-face 'asm-blox-mismatch) '("a" "e")))))

;;;; Failures

(ert-deftest asm-blox-view-explains-a-wrong-output ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity 11 "(const -999)\n(send down)\n(nop)")
    (let ((expected (aref (plist-get (aref (plist-get (asm-blox-puzzle-case "Identity" 1) :outputs)
                                           0)
                                     :values)
                          0)))
      (asm-blox-test-keys "r")
      (asm-blox-test-shows (format "Output X, value 1: expected %d, but received -999" expected))
      (asm-blox-test-shows "sent by cell 11, line 2: (send down)")
      (should (equal (asm-blox-test-in-face 'asm-blox-mismatch)
                     (list (number-to-string expected) "-999" "(send down)")))
      (asm-blox-test-keys "e")
      (should (looking-at-p "send down)")))))

(ert-deftest asm-blox-view-explains-an-overflow ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-cells 0 "(nop)" 6 "(nop)\n(const 5)")
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "Stack overflow")
    (asm-blox-test-shows "in cell 6, line 2: (const 5)")
    (asm-blox-test-shows "holds 5 5 5 5")
    (asm-blox-test-keys "TAB")
    (should (looking-at-p "const 5"))
    (asm-blox-test-find "\\[p step back")
    (asm-blox-test-keys "RET")
    (asm-blox-test-shows "tick 9 · running")
    (should-not (string-search "overflow" (asm-blox-test-text)))
    (asm-blox-test-keys "n e")
    (should (eq (asm-blox--cell-at-point) 6))
    (should (looking-at-p "const 5"))))

(ert-deftest asm-blox-view-explains-a-full-stack-module ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-cells 0 "(send right (up))"
                           1 "(module stack\n:size 2\n:input-port left\n:output-port down)")
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "runtime error")
    (asm-blox-test-shows "└failed")
    (asm-blox-test-keys "e")
    (should (eq (asm-blox--cell-at-point) 1))))

(ert-deftest asm-blox-view-explains-a-deadlock-as-a-chain ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-cells 1 "(down)" 2 "(left)" 5 "(left)" 10 "(right)" 11 "(left)")
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "\
   cell 2  waits to read  left  from cell 1
 ↳ cell 1  waits to read  down  from cell 5
 ↳ cell 5  waits to read  left  from cell 4 (idle)
   cell 10 waits to read  right from cell 11
 ↳ cell 11 waits to read  left  from cell 10")
    (asm-blox-test-keys "e")
    (should (eq (asm-blox--cell-at-point) 5))))

;;;; The profile

(ert-deftest asm-blox-view-profiles-cells-and-instructions ()
  (asm-blox-test-with-run "Identity"
      (asm-blox-test-cells 0 "(clr)\n(loop (nop) (br 0))" 1 "(nop)\n(nop)\n(left)")
    (asm-blox-test-keys "f N N")
    (asm-blox-test-shows "cell 0  100%  █\\{20\\}$")
    (asm-blox-test-shows "cell 1   10%  ██·\\{18\\}$")
    (should-not (string-match-p "^cell 11" (asm-blox-test-text)))
    (asm-blox-test-shows "Code ran: 0× 1-3× 4-6× 7-10×")
    (asm-blox-test-shows "cell 0: clr×1 nop×10 br×9")
    (should (equal (asm-blox-test-in-face 'asm-blox-heat-high) '("7-10×" "nop")))
    (should (member "clr" (asm-blox-test-in-face 'asm-blox-heat-low)))
    (asm-blox-test-keys "f")
    (should-not (asm-blox-test-in-face 'asm-blox-heat-high))
    (should-not (string-search "%" (asm-blox-test-text)))))

;;;; Pictures

(ert-deftest asm-blox-view-shows-a-screen-beside-its-target ()
  (asm-blox-test-with-puzzle
      '(:chapter "Trials" :screen (:name "S" :row 3 :col 0 :width 2 :height 1
                                         :target "(list 0 0 2 1 1)"))
    (find-file (asm-blox-test-make-board
                "Trial" (asm-blox-test-sender '(:row 3 :col 0) '(0 0 1 1))))
    (asm-blox-test-keys "C-c C-c o o")
    (asm-blox-test-shows "awaits colour +Target 2 pixels to go\n +████$")
    (let ((blank (asm-blox-test-text)))
      (asm-blox-test-keys "o")
      (asm-blox-test-shows "Target 1 pixel to go\n██ +████$")
      (asm-blox-test-keys "2 p")
      (should (equal (asm-blox-test-text) blank)))
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "Solved!")))

(ert-deftest asm-blox-view-shows-the-scene-of-a-game ()
  (asm-blox-test-with-run "Jump" (asm-blox-test-reference "Jump")
    (asm-blox-test-shows "Frame 0 ")
    (asm-blox-test-keys "200 n")
    (let ((scene (asm-blox-scene "Jump" (asm-blox--run-machine asm-blox--run))))
      (should (cl-some #'cl-plusp (plist-get scene :pixels)))
      (asm-blox-test-shows
       (string-join (asm-blox--picture-lines (plist-get scene :width) (plist-get scene :height)
                                             (plist-get scene :pixels))
                    "\n")))
    (dolist (key '("P" "A"))
      (asm-blox-test-keys key)
      (should (derived-mode-p 'asm-blox-play-mode))
      (asm-blox-test-keys "q"))))

(provide 'asm-blox-run-view-test)
;;; asm-blox-run-view-test.el ends here
