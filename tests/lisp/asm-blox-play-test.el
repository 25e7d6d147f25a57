;;; asm-blox-play-test.el --- Tests of games, animations and screens  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The games are played by their keys, on a clock that only the test moves.

;;; Code:

(require 'asm-blox-play-support)

(defconst asm-blox-play-test-games '("Jump" "Pong" "Hill Rider")
  "The puzzles that are played in real time.")

;;;; The games

(ert-deftest asm-blox-play-jump-leaves-only-the-floor ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-c C-p")
    (should (equal (cl-loop repeat 14
                            do (asm-blox-test-keys "SPC") (asm-blox-play-test-wait 1)
                            collect (asm-blox-play-test-value "Y"))
                   '(17 31 42 50 55 57 56 52 45 35 22 6 0 17)))))

(ert-deftest asm-blox-play-jump-scores-until-a-hurdle-falls ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-c C-p")
    (dotimes (_ 160)
      (when (< (asm-blox-play-test-value "X") 40)
        (asm-blox-test-keys "<up>"))
      (asm-blox-play-test-wait 1))
    (should (= (asm-blox-play-test-value "S") 5))
    (asm-blox-play-test-wait 40)
    (should (= (asm-blox-play-test-value "S") 0))))

(ert-deftest asm-blox-play-pong-serves-again-after-a-miss ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-play-test-wait 21)
    (should (equal (mapcar #'asm-blox-play-test-value '("X" "B")) '(-22 0)))
    (asm-blox-play-test-wait 2)
    (should (equal (mapcar #'asm-blox-play-test-value '("X" "B")) '(1 1)))))

(ert-deftest asm-blox-play-pong-paddle-returns-the-ball ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (dolist (key '("<down>" "j" "j" "j" "j" "<up>"))
      (asm-blox-test-keys key)
      (asm-blox-play-test-wait 1))
    (asm-blox-play-test-wait 12)
    (should (equal (mapcar #'asm-blox-play-test-value '("P" "X" "Y" "B")) '(24 -15 34 0)))))

(ert-deftest asm-blox-play-hill-rider-rides-and-brakes ()
  (asm-blox-play-test-with "Hill Rider" nil
    (asm-blox-test-keys "C-c C-p")
    (let ((start (asm-blox-play-test-picture)))
      (asm-blox-play-test-wait 10)
      (should (equal (asm-blox-play-test-picture) start))
      (dotimes (_ 40)
        (when (< (asm-blox-play-test-value "V") 60)
          (asm-blox-test-keys "<right>"))
        (asm-blox-play-test-wait 1))
      (should (> (asm-blox-play-test-value "X") 100))
      (should (> (asm-blox-play-test-value "R") 0))
      (should-not (equal (asm-blox-play-test-picture) start)))
    (dotimes (_ 30)
      (asm-blox-test-keys "<left>")
      (asm-blox-play-test-wait 1))
    (should (= (asm-blox-play-test-value "V") 0))))

(ert-deftest asm-blox-play-answers-as-the-judge-expects ()
  (dolist (name (cons "Fairground" asm-blox-play-test-games))
    (let ((case (asm-blox-puzzle-case name 7))
          (machine (asm-blox-machine (asm-blox-play-test-solution name)
                                     (asm-blox-live-case name 7))))
      (dolist (key (asm-blox-play-test-keys-of case))
        (should (eq (asm-blox-feed machine key) 'suspended)))
      (should (equal (plist-get (asm-blox-state machine) :received)
                     (vconcat (mapcar (lambda (port) (plist-get port :values))
                                      (plist-get case :outputs))))))))

(ert-deftest asm-blox-play-lasts-far-longer-than-a-case ()
  (random "arcade")
  (dolist (name asm-blox-play-test-games)
    (let ((machine (asm-blox-machine (asm-blox-play-test-solution name)
                                     (asm-blox-live-case name 1)))
          (keys (plist-get (plist-get (asm-blox-puzzle-info name) :game) :keys)))
      (dotimes (_ 20)
        (let ((key (plist-get (seq-random-elt keys) :value))
              (odds (1+ (random 5))))
          (dotimes (_ 500)
            (asm-blox-feed machine (if (zerop (random odds)) key 0))))
        (should (eq (asm-blox-step machine) 'suspended)))
      (should (asm-blox-scene name machine 9999)))))

(ert-deftest asm-blox-play-scenes-show-any-answer ()
  (dolist (name asm-blox-play-test-games)
    (dolist (value '(-999 999))
      (let* ((senders (mapcar (lambda (port) (asm-blox-test-sender port (list value)))
                              (plist-get (asm-blox-puzzle-info name) :outputs)))
             (machine (asm-blox-machine (vconcat (apply #'seq-mapn #'concat senders))
                                        (asm-blox-live-case name 1))))
        (asm-blox-feed machine 0)
        (should (= (length (plist-get (asm-blox-scene name machine) :pixels)) (* 40 24)))))))

(ert-deftest asm-blox-play-cases-catch-a-slip-in-any-rule ()
  (pcase-dolist (`(,name . ,slip)
                 '(("Jump" 0 "(not (down))" "(down)(drop)\n(get 0)")
                   ("Jump" 4 "(mul (gz (get 0)))" "")
                   ("Jump" 5 "(const 2)" "(const 3)")
                   ("Jump" 8 "(const 25)" "(const 21)")
                   ("Jump" 8 "(const 25)" "(const 31)")
                   ("Pong" 0 "(const 5)" "(const 6)")
                   ("Pong" 4 "(const 12)" "(const 11)")
                   ("Pong" 4 "(const 12)" "(const 13)")
                   ("Pong" 5 "(le " "(lt ")
                   ("Pong" 6 "(const 12)" "(const 11)")
                   ("Pong" 6 "(const 12)" "(const 13)")
                   ("Pong" 10 "(const 23)" "(const 24)")
                   ("Hill Rider" 5 "(const 960)" "(const 961)")
                   ("Hill Rider" 6 "(rem (const 240))" "")
                   ("Hill Rider" 8 "(mul (gz (get 0)))" "")
                   ("Hill Rider" 8 "(const 160)" "(const 161)")
                   ("Hill Rider" 9 "(mul (gz (get 0)))" "")
                   ("Hill Rider" 9 "(gt " "(ge ")
                   ("Fairground" 0 "(get 0)(const 10)" "(get 0)(const 11)")
                   ("Fairground" 1 "(or (get 0))" "(or (const 1))")
                   ("Fairground" 2 "(not(lz))" "(gz)")
                   ("Fairground" 7 "(mul (gz (get 1)))" "(abs)")
                   ("Fairground" 11 "(mul (gz (get 0)))" "(abs)")
                   ("Festival" 10 "(lz (add (dup)))" "(const 0)")
                   ("Festival" 9 "(get 0)\n" "(const 1)\n")))
    (ert-info ((format "%s %S" name slip))
      (should (eq (plist-get (asm-blox-verify name (apply #'asm-blox-play-test-solution name slip))
                             :status)
                  'wrong-output)))))

(ert-deftest asm-blox-play-festival-describes-its-cards ()
  (let ((description (plist-get (asm-blox-puzzle-info "Festival") :description)))
    (should (string-search "\n  0  Festival  +2 actions, +1 buy, +2 gold\n" description))
    (should (string-search "\n  6  Auction   +1 action, +2 buys, -3 gold\n" description))))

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

(defun asm-blox-play-test-painter (strokes)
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
    (should (eq (asm-blox-run (asm-blox-play-test-painter strokes)) 'passed))))

(ert-deftest asm-blox-screen-fails-a-wrong-picture-or-colour ()
  (should (eq (asm-blox-run (asm-blox-play-test-painter '(0 0 1 2 -1 0 1 3 3))) 'deadlock))
  (should (eq (asm-blox-run (asm-blox-play-test-painter '(0 0 8))) 'wrong-output)))

(ert-deftest asm-blox-screen-is-restored-by-stepping-back ()
  (asm-blox-play-test-with "Invader" nil
    (asm-blox-test-keys "C-c C-c" "C-u 300 n")
    (let ((early (asm-blox-test-text))
          (to-go (asm-blox-test-shows "[0-9]+ pixels to go")))
      (asm-blox-test-keys "C-u 300 n")
      (should-not (equal (asm-blox-test-shows "[0-9]+ pixels? to go") to-go))
      (asm-blox-test-keys "C-u 300 p")
      (should (equal (asm-blox-test-text) early)))))

;;;; The manual

(ert-deftest asm-blox-play-manual-has-sound-puzzles ()
  (asm-blox-test-with-folder
    (let ((blocks (split-string (asm-blox-test-file-text
                                 (expand-file-name "../docs/arcade.org" asm-blox-test-directory))
                                "^#\\+begin_src json\n")))
      (should (cdr blocks))
      (dolist (block (cdr blocks))
        (asm-blox-test-write "own.json" (substring block 0 (string-search "#+end_src" block)))
        (should (equal (asm-blox-check-puzzle (expand-file-name "own.json")) []))))))

(provide 'asm-blox-play-test)
;;; asm-blox-play-test.el ends here
