;;; asm-blox-stakes-test.el --- Tests of how games start, end and are scored  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each game is played to its end by its keys.  The rules of personal bests
;; are tried on a small game of the test's own.

;;; Code:

(require 'asm-blox-play-support)

(defun asm-blox-stakes-test-finish (choose)
  "Play until the game is over, and return the line with the result.
CHOOSE returns the key to press in each frame, or nil."
  ;; Drawing would take most of the time, and only the last frame is looked at.
  (cl-letf (((symbol-function 'asm-blox--draw-animation) #'ignore))
    (cl-loop repeat 1000
             until (asm-blox--animation-over asm-blox--shown-animation)
             do (when-let* ((key (funcall choose)))
                  (asm-blox-test-keys key))
             (asm-blox-play-test-wait 1)))
  (asm-blox--draw-animation)
  (asm-blox-test-shows "Game over: .*"))

(defun asm-blox-stakes-test-bests ()
  "Return the words of each best result in the save folder."
  (mapcar (lambda (best) (plist-get best :result))
          (asm-blox--read-store (asm-blox--bests-file) #'asm-blox--game-best-p)))

(defun asm-blox-stakes-test-tapping (&optional score)
  "Visit a board of a game that counts the presses of x in five frames.
SCORE is the rule of its score, by default that count."
  (asm-blox-play-test-own-game
   "x" :variables '(:taps (:start 0 :next "(+ taps X)"))
   :end `(:when "(= frame 4)" :score ,(or score "taps") :result "{{taps}} taps")))

(defmacro asm-blox-stakes-test-with-tapping (&rest body)
  "Start to play the game of `asm-blox-stakes-test-tapping', and run BODY."
  (declare (indent 0) (debug t))
  `(asm-blox-play-test-with "Jump" nil
     (let ((asm-blox-puzzle-directories (list default-directory)))
       (asm-blox-stakes-test-tapping)
       (asm-blox-test-keys "C-c C-p")
       ,@body)))

(defun asm-blox-stakes-test-tap (times)
  "Press x in TIMES frames, play to the end, and return the line with the result."
  (asm-blox-stakes-test-finish (lambda () (and (>= (cl-decf times) 0) "x"))))

;;;; The countdown

(ert-deftest asm-blox-stakes-counts-down-and-ignores-keys-meanwhile ()
  (asm-blox-play-test-with "Jump" nil
    (let ((asm-blox-play-countdown t)
          (pictures nil))
      (asm-blox-test-keys "C-c C-p")
      (dolist (second '(3 2 1))
        (asm-blox-test-shows (format "Get ready: %d" second))
        (push (asm-blox-play-test-picture) pictures)
        (asm-blox-test-keys "SPC")
        (asm-blox-play-test-wait 20))
      (should (= (length (delete-dups (cons (asm-blox-play-test-picture) pictures))) 4))
      (should-not (string-search "Get ready" (buffer-string)))
      (asm-blox-play-test-wait 2)
      (should (equal (mapcar #'asm-blox-play-test-value '("frame" "Y")) '(3 0)))
      (asm-blox-test-keys "g")
      (asm-blox-test-shows "Get ready: 3"))))

(ert-deftest asm-blox-stakes-no-countdown-comes-before-a-replay-or-a-turn ()
  (dolist (start (list #'asm-blox-watch #'asm-blox-play))
    (asm-blox-play-test-with "Fairground" nil
      (let ((asm-blox-play-countdown t))
        (funcall start)
        (asm-blox-test-shows "Turn 1 of 10")
        (should-not (string-search "Get ready" (buffer-string)))))))

;;;; Each game, to its end

(ert-deftest asm-blox-stakes-jump-ends-with-the-third-fall ()
  (asm-blox-play-test-with "Jump" nil
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-test-shows "^Hurdles 0 · In a row 0 · Lives 3$")
    (should (equal (asm-blox-stakes-test-finish
                    (lambda ()
                      (and (< (asm-blox-play-test-frame) 80) (< (asm-blox-play-test-value "X") 30)
                           "SPC")))
                   "Game over: 2 hurdles.  A new best!"))
    (asm-blox-test-shows "Lives 0")
    (should-not (asm-blox-play-test-timers))
    (asm-blox-test-keys "SPC" "p")
    (asm-blox-test-shows "Game over")
    (asm-blox-test-keys "g")
    (asm-blox-test-shows "^Jump · your best: 2 hurdles$")
    (asm-blox-test-shows "Hurdles 0 .* Lives 3")))

(ert-deftest asm-blox-stakes-pong-ends-at-five-points ()
  (asm-blox-play-test-with "Pong" nil
    (asm-blox-test-keys "C-c C-p")
    (should (string-match-p "\\`Game over: lost [0-4] to 5 in [0-9]+\\.[0-9] s\\."
                            (asm-blox-stakes-test-finish
                             (lambda () (if (> (asm-blox-play-test-value "Y") 0) "k" "j")))))))

(ert-deftest asm-blox-stakes-hill-rider-times-the-fastest-of-three-laps ()
  (asm-blox-play-test-with "Hill Rider" nil
    (asm-blox-test-keys "C-c C-p")
    (let* ((crossings '(1))
           (last 0)
           (line (asm-blox-stakes-test-finish
                  (lambda ()
                    (when (> last (setq last (asm-blox-play-test-value "X")))
                      (push (asm-blox-play-test-frame) crossings))
                    (and (< (asm-blox-play-test-value "V") 100) "l")))))
      (push (asm-blox-play-test-frame) crossings)
      (should (= (length crossings) 4))
      (should (equal line (format "Game over: a lap in %.2f s.  A new best!"
                                  (/ (seq-min (cl-mapcar #'- crossings (cdr crossings))) 20.0)))))
    (asm-blox-test-keys "n")
    (asm-blox-test-shows "^Hill Rider$")))

(ert-deftest asm-blox-stakes-fairground-deals-what-was-bought ()
  (asm-blox-play-test-with "Fairground" nil
    (asm-blox-test-keys "C-c C-p" "1 1 1")
    (should-not (asm-blox-play-test-timers))
    (asm-blox-test-shows "^ 1 +2 +Busker +\\+1 gold")
    (asm-blox-test-keys "1")
    (asm-blox-test-shows "Refused: you have no action left")
    (asm-blox-test-keys "f")
    (asm-blox-test-shows "Refused: a Firework costs 8 gold")
    (should (equal (asm-blox-test-messages (asm-blox-test-keys "4")) "You hold no Crier"))
    (should (= (asm-blox-play-test-frame) 6))
    (asm-blox-test-keys "c" "RET")
    (asm-blox-test-shows "Deck: 1 4 1 1  ")
    (asm-blox-test-keys "RET" "4")
    (asm-blox-test-shows "Turn 3 of 10 · 2 actions")
    (asm-blox-test-shows "^ 1 +7 +Busker")))

(ert-deftest asm-blox-stakes-fairground-ends-after-ten-turns ()
  (asm-blox-play-test-with "Fairground" nil
    (asm-blox-test-keys "C-c C-p")
    (let* ((inputs (plist-get (asm-blox-puzzle-case "Fairground" 1) :inputs))
           (tips (plist-get (aref inputs 1) :values)))
      (dotimes (_ 9)
        (asm-blox-test-keys "RET"))
      (should (= (asm-blox-play-test-value "G") (aref tips 9)))
      (asm-blox-test-keys "1 1 1 e" "RET" "RET")
      (asm-blox-test-shows (format "Game over: %d fame" (if (> (aref tips 9) 0) 2 0)))
      (should (= (asm-blox-play-test-frame) 15)))))

(ert-deftest asm-blox-stakes-fairground-is-not-lost-to-a-slip ()
  (asm-blox-play-test-with "Fairground" nil
    (asm-blox-test-keys "C-c C-p" "RET")
    (dolist (key '("g" "n" "q"))
      (cl-letf (((symbol-function 'y-or-n-p) #'ignore))
        (should-error (asm-blox-test-keys key) :type 'user-error))
      (asm-blox-test-shows "Turn 2 of 10"))
    (cl-letf (((symbol-function 'y-or-n-p) #'always))
      (asm-blox-test-keys "g"))
    (asm-blox-test-shows "Turn 1 of 10")
    (should (= (asm-blox--animation-seed asm-blox--shown-animation) 1))))

(ert-deftest asm-blox-stakes-headers-fit-and-name-the-keys ()
  (pcase-dolist (`(,name ,header)
                 '(("Fairground" "1-7 play  a-f buy  RET end turn  g again  q quit  n seed")
                   ("Jump" "SPC/up jump  p pause  g again  q quit")
                   ("Hill Rider"
                    "right/l throttle  left/h brake  p pause  g again  q quit  n seed")))
    (asm-blox-play-test-with name nil
      (asm-blox-test-keys "C-c C-p")
      (should (equal header-line-format (concat header "  C-c C-c debug")))
      (should (<= (length header-line-format) 80)))))

(ert-deftest asm-blox-stakes-fairground-keys-are-those-of-its-cases ()
  (let ((bound (mapcar (lambda (key) (plist-get key :value))
                       (plist-get (plist-get (asm-blox-puzzle-info "Fairground") :game) :keys)))
        (dealt (cl-loop for seed from 1 to 40
                        append (asm-blox-play-test-keys-of
                                (asm-blox-puzzle-case "Fairground" seed)))))
    (should (equal (sort bound #'<) (sort (delete-dups dealt) #'<)))))

(ert-deftest asm-blox-stakes-fairground-shows-any-answer ()
  (dolist (value '(-999 0 999))
    (let* ((senders (mapcar (lambda (port) (asm-blox-test-sender port (list value)))
                            (plist-get (asm-blox-puzzle-info "Fairground") :outputs)))
           (machine (asm-blox-machine (vconcat (apply #'seq-mapn #'concat senders))
                                      (asm-blox-live-case "Fairground" 1))))
      (dolist (key '(0 300 -678 999 0))
        (asm-blox-feed machine key)
        (should (plist-get (asm-blox-scene "Fairground" machine) :text))))))

;;;; Personal bests

(ert-deftest asm-blox-stakes-only-a-better-result-is-kept ()
  (asm-blox-stakes-test-with-tapping
    (pcase-dolist (`(,taps ,remark ,best)
                   '((2 "A new best!" 2) (1 "" 2) (2 "" 2) (3 "A new best!" 3)))
      (should (equal (asm-blox-stakes-test-tap taps)
                     (format "Game over: %d taps.  %s" taps remark)))
      (should (equal (asm-blox-stakes-test-bests) (list (format "%d taps" best))))
      (asm-blox-test-shows (format "your best: %d taps" best))
      (asm-blox-test-keys "n"))))

(ert-deftest asm-blox-stakes-later-numbers-break-a-tie ()
  (should (asm-blox--beats-p [2 -9] [1 0]))
  (should (asm-blox--beats-p [1 -8] [1 -9]))
  (should-not (asm-blox--beats-p [1 -9] [1 -9])))

(ert-deftest asm-blox-stakes-a-new-way-of-scoring-starts-afresh ()
  (asm-blox-stakes-test-with-tapping
    (asm-blox-stakes-test-tap 3)
    (asm-blox-test-keys "q")
    (kill-buffer)
    (asm-blox-stakes-test-tapping "(- taps)")
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-stakes-test-tap 1)
    (should (equal (asm-blox-stakes-test-bests) '("3 taps" "1 taps")))))

(ert-deftest asm-blox-stakes-a-board-that-cheats-sets-no-best ()
  (asm-blox-stakes-test-with-tapping
    (find-file (asm-blox-test-make-board "Repeater"
                                         (asm-blox-test-cells 0 "(up)\n(send left (not))") 2))
    (asm-blox-test-keys "C-c C-p")
    (should (equal (asm-blox-stakes-test-tap 0)
                   "Game over: 5 taps.  An unsolved board does not count."))
    (should-not (asm-blox-stakes-test-bests))))

(ert-deftest asm-blox-stakes-a-damaged-file-is-reported-and-kept ()
  (asm-blox-stakes-test-with-tapping
    (asm-blox-test-write "arcade.json" "{\"version\":1,\"records\":[{\"puzzle\":7}]}")
    (asm-blox-test-keys "g")
    (should (string-search "Record 1 is damaged"
                           (asm-blox-test-messages (asm-blox-stakes-test-tap 1))))
    (asm-blox-test-shows "Game over: 1 taps")
    (should (string-search "\"puzzle\":7" (asm-blox-test-file-text "arcade.json")))))

;;;; Resuming

(ert-deftest asm-blox-stakes-a-debugged-game-goes-on-where-it-was ()
  (asm-blox-play-test-with "Hill Rider" nil
    (asm-blox-test-keys "C-u 5 C-c C-p")
    (dotimes (_ 20)
      (asm-blox-test-keys "l")
      (asm-blox-play-test-wait 1))
    (let ((before (buffer-string))
          (asm-blox-play-countdown t))
      (asm-blox-test-keys "C-c C-c" "P")
      (asm-blox-test-shows "Get ready: 3")
      (asm-blox-play-test-wait 60)
      (should (asm-blox-play-test-look-alike-p (buffer-string) before))
      (should (= (asm-blox--animation-seed asm-blox--shown-animation) 5))
      (asm-blox-play-test-wait 1)
      (should (= (asm-blox-play-test-frame) 22)))))

(ert-deftest asm-blox-stakes-a-resumed-game-counts ()
  (asm-blox-stakes-test-with-tapping
    (asm-blox-test-keys "x")
    (asm-blox-play-test-wait 2)
    (asm-blox-test-keys "C-c C-c" "P")
    (should (equal (asm-blox-stakes-test-tap 1) "Game over: 2 taps.  A new best!"))))

(ert-deftest asm-blox-stakes-taking-frames-back-is-practice ()
  (asm-blox-stakes-test-with-tapping
    (asm-blox-play-test-wait 3)
    (asm-blox-test-keys "C-c C-c" "C-u 3 p" "P")
    (should (< (asm-blox-play-test-frame) 4))
    (asm-blox-test-shows "Repeater · practice")
    ;; A second pause does not make it count again.
    (asm-blox-test-keys "C-c C-c" "P")
    (should (string-suffix-p "Practice does not count." (asm-blox-stakes-test-tap 1)))
    (should-not (asm-blox-stakes-test-bests))
    (asm-blox-test-keys "g")
    (should (string-suffix-p "A new best!" (asm-blox-stakes-test-tap 1)))))

(ert-deftest asm-blox-stakes-a-crashed-game-resumes-before-the-fatal-key ()
  (asm-blox-play-test-with "Jump"
      (asm-blox-play-test-solution "Jump" 0 "(and (up)" "(up) (not (get 0))\n(and (div)")
    (asm-blox-test-keys "C-c C-p")
    (asm-blox-play-test-wait 2)
    (asm-blox-test-keys "SPC")
    (asm-blox-play-test-wait 1)
    (asm-blox-test-keys "P")
    (asm-blox-play-test-wait 2)
    (asm-blox-test-keys "C-c C-c")
    (should (equal (asm-blox-play-test-run-keys) '(0 0 0 0 0)))))

(provide 'asm-blox-stakes-test)
;;; asm-blox-stakes-test.el ends here
