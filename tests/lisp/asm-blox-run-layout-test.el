;;; asm-blox-run-layout-test.el --- What a run view shows in its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A batch Emacs has no screen, so these tests read the lines that would fill one.

;;; Code:

(require 'asm-blox-run-support)

(defun asm-blox-test-cells-on-screen ()
  "Return the numbers of the cells whose titles are on the screen."
  (cl-loop with screen = (asm-blox-test-run-screen)
           for cell below 12
           when (string-match-p (format "┌ \\(cell \\)?%d " cell) screen) collect cell))

(ert-deftest asm-blox-run-fits-a-game-into-80x24 ()
  (asm-blox-test-with-run "Pong" (asm-blox-test-reference "Pong")
    (asm-blox-test-fit-run 80 24)
    (asm-blox-test-keys "300 n")
    (should (< (seq-max (mapcar #'string-width (split-string (asm-blox-test-text) "\n"))) 80))
    (dolist (cell (asm-blox--cells-in-use asm-blox--run))
      (asm-blox-test-keys "TAB")
      (should (eql (get-text-property (point) 'asm-blox-cell) cell))
      (apply #'asm-blox-test-on-screen "tick 300" "K input" "B expected" "more lines"
             (split-string (aref (asm-blox--run-cells asm-blox--run) cell) "\n")))
    (asm-blox-test-on-screen "▲ 0-7" "◄┌" "┐►")))

(ert-deftest asm-blox-run-puts-its-panels-beside-the-grid-at-168x50 ()
  (asm-blox-test-with-run "Pong" (asm-blox-test-reference "Pong")
    (asm-blox-test-fit-run 168 50)
    (dolist (keys '("300 n" "f"))
      (asm-blox-test-keys keys)
      (should (equal (asm-blox-test-cells-on-screen) (number-sequence 0 11)))
      (asm-blox-test-shows "┐ +K input")
      (asm-blox-test-on-screen "tick 300" "Frame" "↓B"))
    (asm-blox-test-on-screen "Profile of 300 ticks" "Code ran:")))

(ert-deftest asm-blox-run-shows-the-cell-of-a-failure-or-a-breakpoint ()
  (let ((tall (make-string 9 ?\n)))
    (asm-blox-test-with-run "Identity"
        (asm-blox-test-identity 0 (concat tall "(send right (up))")
                                11 (concat tall "(send down\n(neg (up)))"))
      (asm-blox-test-fit-run 80 24)
      (should-not (memq 11 (asm-blox-test-cells-on-screen)))
      (asm-blox-test-keys "TAB b r")
      (should (eql (get-text-property (point) 'asm-blox-cell) 0))
      (asm-blox-test-keys "b r")
      (asm-blox-test-on-screen "wrong output" "(neg (up)))" "└failed" "X expected")
      (should (looking-at-p "send down"))
      (should-not (memq 0 (asm-blox-test-cells-on-screen)))
      (asm-blox-test-keys "TAB b M-< g <backtab> M-<")
      (should-not (memq 0 (asm-blox-test-cells-on-screen)))
      (asm-blox-test-keys "r")
      (should (memq 0 (asm-blox-test-cells-on-screen))))))

(ert-deftest asm-blox-run-keeps-the-cell-on-show-in-a-narrow-window ()
  (asm-blox-test-with-run "Pong" (asm-blox-test-reference "Pong")
    (asm-blox-test-fit-run 50 24)
    (asm-blox-test-keys "N")
    (asm-blox-test-on-screen "tick 10" "K input" "more lines" "(send down)(br 0))" "▼ 4-11")
    (asm-blox-test-shows "▼ 4-11\\(.*\n\\)+B expected")))

(ert-deftest asm-blox-run-updates-a-small-window-as-if-drawn-anew ()
  (asm-blox-test-with-run "List Reverse" (asm-blox-test-solution "List Reverse")
    (pcase-dolist (`(,width ,height) '((80 24) (120 30) (168 50) (30 8)))
      (asm-blox-test-fit-run width height)
      (dolist (keys '("N" "f 40 n" "i" "25 p" "f i TAB" "o"))
        (asm-blox-test-keys keys)
        (let ((text (asm-blox-test-text)))
          (asm-blox--lay-out-run)
          (should (equal (asm-blox-test-text) text)))))))

(ert-deftest asm-blox-views-draw-with-what-the-display-can-show ()
  (let ((cells (asm-blox-test-identity 1 "(send right (left))\n; é")))
    (cl-flet ((check (highest)
                     (asm-blox-test-with-run "Identity" cells
                       (asm-blox-test-keys "f N")
                       (seq-doseq (character (asm-blox-test-text))
                         (let ((shown (or (aref buffer-display-table character) (vector character))))
                           (should (<= (aref shown 0) highest))))
                       (should (= (string-width (asm-blox-test-shows "┌ cell 0 ─+┐")) 22))
                       (asm-blox-test-file-text (asm-blox--run-file asm-blox--run)))))
      (let ((in-ascii (cl-letf (((symbol-function 'char-displayable-p) (lambda (c) (< c 128))))
                        (check 127)))
            (in-cjk (cl-letf (((symbol-function 'char-displayable-p) #'always)
                              (char-width-table (copy-sequence char-width-table)))
                      (set-char-table-range char-width-table '(#x2000 . #x27ff) 2)
                      (check 255))))
        (should (string-search "┌──" in-ascii))
        (should (equal in-cjk in-ascii))))))

(provide 'asm-blox-run-layout-test)
;;; asm-blox-run-layout-test.el ends here
