;;; asm-blox-play-test.el --- Tests of live play  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The games are played by their keys, on a clock that only the test moves.

;;; Code:

(require 'asm-blox-play-support)

;;;; The clock

(ert-deftest asm-blox-play-keeps-its-pace-whatever-is-typed ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-play-test-wait 20)
    (should (= (asm-blox-play-test-frame) 21))
    (dotimes (_ 100)
      (asm-blox-test-keys "j k")
      (asm-blox-play-test-wait 0.2))
    (should (= (asm-blox-play-test-frame) 41))))

(ert-deftest asm-blox-play-gives-a-frame-the-last-key-once ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p" "j j k")
    (asm-blox-play-test-wait 3)
    (asm-blox-test-keys "C-c C-c")
    (should (equal (asm-blox-play-test-run-keys) '(0 -1 0 0)))))

(ert-deftest asm-blox-play-makes-up-for-a-short-delay-only ()
  (pcase-dolist (`(,delay ,frame) '((0.15 9) (10 7)))
    (asm-blox-play-test-with "Pong" nil
      (asm-blox-test-keys "C-c C-p")
      (setq asm-blox-play-test-now (time-add asm-blox-play-test-now delay))
      (asm-blox-play-test-wait 5)
      (should (= (asm-blox-play-test-frame) frame)))))

(ert-deftest asm-blox-play-pauses-and-restarts ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (let ((start (buffer-string)))
      (asm-blox-play-test-wait 4)
      (asm-blox-test-keys "p" "j")
      (should-not (asm-blox-play-test-timers))
      (asm-blox-test-shows "frame 5 · paused")
      (asm-blox-test-keys "p")
      (asm-blox-play-test-wait 2)
      (should (equal (mapcar #'asm-blox-play-test-value '("frame" "P")) '(7 0)))
      (asm-blox-test-keys "j" "g")
      (should (asm-blox-play-test-look-alike-p (buffer-string) start))
      (should (= (length (asm-blox-play-test-timers)) 1)))))

(ert-deftest asm-blox-play-leaves-no-timer ()
  (dolist (leave (list (lambda () (asm-blox-test-keys "q"))
                       (lambda () (asm-blox-test-keys "C-c C-c"))
                       #'kill-buffer #'fundamental-mode))
    (asm-blox-play-test-with "Jump" nil
      (asm-blox-test-keys "C-c C-p")
      (should (asm-blox-play-test-timers))
      (funcall leave)
      (should-not (asm-blox-play-test-timers)))))

(ert-deftest asm-blox-play-pauses-out-of-sight ()
  (asm-blox-play-test-with "Jump" nil
    (let ((board (current-buffer)))
      (asm-blox-test-keys "C-c C-p")
      (let ((game (current-buffer)))
        (switch-to-buffer board)
        (asm-blox-play-test-wait 5)
        (should-not (asm-blox-play-test-timers))
        (switch-to-buffer game)
        (asm-blox-test-keys "p")
        (should (= (asm-blox-play-test-frame) 1))))))

;;;; Failures

(ert-deftest asm-blox-play-drops-into-the-debugger-on-a-crash ()
  (asm-blox-play-test-with "Jump"
      (asm-blox-play-test-solution "Jump" 0 "(and (up)" "(up) (not (get 0))\n(and (div)")
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-play-test-wait 2)
    (asm-blox-test-keys "SPC")
    (asm-blox-play-test-wait 1)
    (should (equal (asm-blox-play-test-run-keys) '(0 0 0 1)))
    (asm-blox-test-shows "live play · tick [0-9]+ · runtime error")
    (should-not (asm-blox-play-test-timers))
    (asm-blox-test-keys "q")
    (should (derived-mode-p 'asm-blox-mode))))

(ert-deftest asm-blox-play-drops-into-the-debugger-on-an-overrun ()
  (asm-blox-play-test-with "Jump" (asm-blox-test-cells 0 "(nop) (nop)")
    (asm-blox-test-keys "C-c C-p")
    (should (equal (asm-blox-play-test-run-keys) '(0)))
    (should (= (asm-blox-test-tick) 200))
    (asm-blox-test-shows "Frame 1 was not answered")
    (should-not (asm-blox-play-test-timers))))

(ert-deftest asm-blox-play-shows-a-compile-error-on-the-board ()
  (asm-blox-play-test-with "Jump" (asm-blox-test-cells 5 "(jump)")
    (should (string-search "cell 5" (asm-blox-test-messages (asm-blox-test-keys "C-c C-p"))))
    (should (derived-mode-p 'asm-blox-mode))))

(ert-deftest asm-blox-play-needs-a-game-and-watch-a-picture ()
  (asm-blox-play-test-with "Festival" nil
    (should (string-search "not a game" (cadr (should-error (asm-blox-play) :type 'user-error))))
    (should (string-search "no picture" (cadr (should-error (asm-blox-watch) :type 'user-error))))))

(ert-deftest asm-blox-play-pauses-when-a-scene-fails ()
  (asm-blox-play-test-with "Jump" nil
    (let ((asm-blox-puzzle-directories (list default-directory)))
      (asm-blox-play-test-own-game "g" :scene "(list 0 0 1 1 (* X 8))")
      (asm-blox-test-keys "C-c C-p" "g")
      (should (string-search "the colour 8" (asm-blox-test-messages (asm-blox-play-test-wait 3))))
      (asm-blox-test-shows "frame 1 · paused"))))

;;;; The ways in

(ert-deftest asm-blox-play-starts-from-the-run-view-with-its-seed ()
  (asm-blox-play-test-with "Hill Rider" nil
    (cl-flet ((hills () (aref (plist-get (asm-blox--run-case asm-blox--run) :inputs) 1)))
      (asm-blox-test-keys "C-u 5 C-c C-c")
      (let ((fifth (hills)))
        (asm-blox-test-keys "P" "C-c C-c")
        (should (equal (hills) fifth))
        (asm-blox-test-keys "q" "n" "C-c C-c")
        (should (equal (hills)
                       (aref (plist-get (asm-blox-puzzle-case "Hill Rider" 6) :inputs) 1)))))))

(ert-deftest asm-blox-play-rewards-a-win ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-c C-v" "P")
    (asm-blox-play-test-wait 2)
    (asm-blox-test-shows "^Jump$")
    (should (= (asm-blox-play-test-frame) 3))))

(ert-deftest asm-blox-play-asks-for-a-game-elsewhere ()
  (asm-blox-play-test-with "Pong" nil
    (switch-to-buffer (generate-new-buffer "elsewhere"))
    (should-error (asm-blox-test-keys "M-x asm-blox-play RET Jump RET") :type 'user-error)
    (asm-blox-test-keys "M-x asm-blox-play RET Pong RET")
    (asm-blox-test-shows "^Pong$")
    (should (= (asm-blox-play-test-frame) 1))))

(ert-deftest asm-blox-play-keeps-its-keys-under-evil ()
  (asm-blox-test-call-with-evil
   (lambda ()
     (asm-blox-play-test-with "Hill Rider" nil
       (asm-blox-test-keys "C-c C-p")
       (dolist (key '("l" "<right>" "h" "<left>"))
         (asm-blox-test-keys key)
         (asm-blox-play-test-wait 1))
       (asm-blox-test-keys "p")
       (asm-blox-test-shows "paused")
       (asm-blox-test-keys "C-c C-c")
       (should (equal (asm-blox-play-test-run-keys) '(0 1 1 -1 -1)))))))

(ert-deftest asm-blox-play-enlarges-a-picture-to-its-window ()
  (cl-flet ((fitted (columns lines)
                    (asm-blox--zoomed-lines 2 3 [1 0 0 2 3 3]
                                            (asm-blox--zoom-to-fit 2 3 columns lines))))
    (should (equal (fitted 1 1) '("▀▄" "▀▀")))
    (should (equal (fitted 80 3) '("██  " "  ██" "████")))
    (should (equal (fitted 7 20) '("███   " "▀▀▀▄▄▄" "   ███" "██████" "▀▀▀▀▀▀")))))

(ert-deftest asm-blox-play-centres-the-picture ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (let ((lines (split-string (buffer-string) "\n")))
      (should (equal (plist-get (cdr (get-text-property 0 'line-prefix
                                                        (car (asm-blox-play-test-picture))))
                                :align-to)
                     '(- center 20.0)))
      (should (<= 0 (- (window-body-height) (1- (length lines))
                       (cl-position "Pong" lines :test #'equal))
                  1)))))

(ert-deftest asm-blox-play-shows-ports-if-a-game-has-no-words ()
  (asm-blox-play-test-with "Jump" nil
    (let ((asm-blox-puzzle-directories (list default-directory)))
      (asm-blox-play-test-own-game "x")
      (asm-blox-test-keys "C-c C-p" "x")
      (asm-blox-play-test-wait 1)
      (asm-blox-test-shows "^X 1 *$"))))

(provide 'asm-blox-play-test)
;;; asm-blox-play-test.el ends here
