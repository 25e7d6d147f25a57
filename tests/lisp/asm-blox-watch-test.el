;;; asm-blox-watch-test.el --- Tests of replays and screens  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Runs that are watched and not played, and how a screen takes its strokes.

;;; Code:

(require 'asm-blox-play-support)

;;;; Watching

(ert-deftest asm-blox-watch-shows-each-frame-of-a-finished-run ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-u 3 C-c C-c" "r" "A")
    (should (equal (cl-loop repeat 240
                            vconcat (list (asm-blox-play-test-value "Y"))
                            do (asm-blox-play-test-wait 1))
                   (plist-get (aref (plist-get (asm-blox-puzzle-case "Jump" 3) :outputs) 1)
                              :values)))
    (asm-blox-test-shows "frame 240 · passed")
    (should-not (asm-blox-play-test-timers))
    (asm-blox-test-keys "SPC")
    (should (= (asm-blox-play-test-frame) 1))))

(ert-deftest asm-blox-watch-replays-live-play ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p" "j")
    (asm-blox-play-test-wait 9)
    (let ((last (asm-blox-play-test-picture)))
      (asm-blox-test-keys "C-c C-c" "A")
      (asm-blox-play-test-wait 20)
      (asm-blox-test-shows "frame 10 · the end")
      (should (asm-blox-play-test-look-alike-p (asm-blox-play-test-picture) last)))))

(ert-deftest asm-blox-watch-stops-where-a-run-fails ()
  (asm-blox-play-test-with "Pong" (asm-blox-play-test-solution "Pong" 5 "(const 40)" "(const 10)")
    (asm-blox-watch)
    (asm-blox-play-test-wait 20)
    (asm-blox-test-shows "frame [56] · wrong output")
    (asm-blox-test-keys "C-c C-c")
    (asm-blox-test-shows "seed 1 · tick [0-9]+ · wrong output")))

(ert-deftest asm-blox-watch-paints-a-screen-bit-by-bit ()
  (asm-blox-play-test-with "Skyline" nil
    (asm-blox-watch 2)
    (asm-blox-play-test-wait 50)
    (let ((half (asm-blox-play-test-picture)))
      (asm-blox-play-test-wait 51)
      (asm-blox-test-shows "passed")
      (should-not (equal (asm-blox-play-test-picture) half))
      (should (equal (plist-get (asm-blox--animation-picture asm-blox--shown-animation) :pixels)
                     (plist-get (plist-get (asm-blox-puzzle-case "Skyline" 2) :screen) :target))))))

;;;; Screens

(defun asm-blox-watch-test-painter (strokes)
  "Return a machine that sends STROKES to a screen with the target 1 2 / 0 3."
  (asm-blox-machine
   (asm-blox-test-cells 0 "(send left (up))")
   `(:inputs [(:name "A" :row -1 :col 0 :values ,(vconcat strokes))]
             :screen (:name "S" :row 0 :col -1 :width 2 :height 2 :target [1 2 0 3]))))

(ert-deftest asm-blox-screen-passes-any-order-of-drawing ()
  (dolist (strokes '((0 0 1 2 -1 1 1 3)
                     (1 1 3 -1 1 0 2 -9 0 0 1)
                     (0 1 7 7 7 7 -1 0 0 1 2 -1 0 1 0 3)
                     (5 -1 0 9 4 -1 0 0 1 2 -1 -1 1 1 3)))
    (should (eq (asm-blox-run (asm-blox-watch-test-painter strokes)) 'passed))))

(ert-deftest asm-blox-screen-fails-a-wrong-picture-or-colour ()
  (should (eq (asm-blox-run (asm-blox-watch-test-painter '(0 0 1 2 -1 0 1 3 3))) 'deadlock))
  (should (eq (asm-blox-run (asm-blox-watch-test-painter '(0 0 8))) 'wrong-output)))

(ert-deftest asm-blox-screen-is-restored-by-stepping-back ()
  (asm-blox-play-test-with "Invader" nil
    (asm-blox-test-keys "C-c C-c" "C-u 300 n")
    (let ((early (asm-blox-test-text))
          (to-go (asm-blox-test-shows "[0-9]+ pixels to go")))
      (asm-blox-test-keys "C-u 300 n")
      (should-not (equal (asm-blox-test-shows "[0-9]+ pixels? to go") to-go))
      (asm-blox-test-keys "C-u 300 p")
      (should (equal (asm-blox-test-text) early)))))

(provide 'asm-blox-watch-test)
;;; asm-blox-watch-test.el ends here
