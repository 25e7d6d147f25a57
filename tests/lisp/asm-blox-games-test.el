;;; asm-blox-games-test.el --- Tests of the games of the arcade  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; What each game does with its keys, and what its cases catch.

;;; Code:

(require 'asm-blox-play-support)

(defconst asm-blox-games-test-real-time '("Jump" "Pong" "Hill Rider")
  "The puzzles that are played in real time.")

(ert-deftest asm-blox-games-jump-leaves-only-the-floor ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-c C-p")
    (should (equal (cl-loop repeat 14
                            do (asm-blox-test-keys "SPC") (asm-blox-play-test-wait 1)
                            collect (asm-blox-play-test-value "Y"))
                   '(17 31 42 50 55 57 56 52 45 35 22 6 0 17)))))

(ert-deftest asm-blox-games-jump-scores-until-a-hurdle-falls ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-c C-p")
    (dotimes (_ 160)
      (when (< (asm-blox-play-test-value "X") 40)
        (asm-blox-test-keys "<up>"))
      (asm-blox-play-test-wait 1))
    (should (= (asm-blox-play-test-value "S") 5))
    (asm-blox-play-test-wait 40)
    (should (= (asm-blox-play-test-value "S") 0))))

(ert-deftest asm-blox-games-pong-serves-again-after-a-miss ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-play-test-wait 21)
    (should (equal (mapcar #'asm-blox-play-test-value '("X" "B")) '(-22 0)))
    (asm-blox-play-test-wait 2)
    (should (equal (mapcar #'asm-blox-play-test-value '("X" "B")) '(1 1)))))

(ert-deftest asm-blox-games-pong-paddle-returns-the-ball ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (dolist (key '("<down>" "j" "j" "j" "j" "<up>"))
      (asm-blox-test-keys key)
      (asm-blox-play-test-wait 1))
    (asm-blox-play-test-wait 12)
    (should (equal (mapcar #'asm-blox-play-test-value '("P" "X" "Y" "B")) '(24 -15 34 0)))))

(ert-deftest asm-blox-games-hill-rider-rides-and-brakes ()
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

(ert-deftest asm-blox-games-answers-as-the-judge-expects ()
  (dolist (name (cons "Fairground" asm-blox-games-test-real-time))
    (let ((case (asm-blox-puzzle-case name 7))
          (machine (asm-blox-machine (asm-blox-play-test-solution name)
                                     (asm-blox-live-case name 7))))
      (dolist (key (asm-blox-play-test-keys-of case))
        (should (eq (asm-blox-feed machine key) 'suspended)))
      (should (equal (plist-get (asm-blox-state machine) :received)
                     (vconcat (mapcar (lambda (port) (plist-get port :values))
                                      (plist-get case :outputs))))))))

(ert-deftest asm-blox-games-lasts-far-longer-than-a-case ()
  (random "arcade")
  (dolist (name asm-blox-games-test-real-time)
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

(ert-deftest asm-blox-games-scenes-show-any-answer ()
  (dolist (name asm-blox-games-test-real-time)
    (dolist (value '(-999 999))
      (let* ((senders (mapcar (lambda (port) (asm-blox-test-sender port (list value)))
                              (plist-get (asm-blox-puzzle-info name) :outputs)))
             (machine (asm-blox-machine (vconcat (apply #'seq-mapn #'concat senders))
                                        (asm-blox-live-case name 1))))
        (asm-blox-feed machine 0)
        (should (= (length (plist-get (asm-blox-scene name machine) :pixels)) (* 40 24)))))))

(ert-deftest asm-blox-games-cases-catch-a-slip-in-any-rule ()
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

(ert-deftest asm-blox-games-festival-describes-its-cards ()
  (let ((description (plist-get (asm-blox-puzzle-info "Festival") :description)))
    (should (string-search "\n  0  Festival  +2 actions, +1 buy, +2 gold\n" description))
    (should (string-search "\n  6  Auction   +1 action, +2 buys, -3 gold\n" description))))

(provide 'asm-blox-games-test)
;;; asm-blox-games-test.el ends here
