;;; asm-blox-run-keys-test.el --- Tests of the keys of the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each test presses keys, and reads the buffer.

;;; Code:

(require 'asm-blox-run-support)

(defun asm-blox-test-endless-board ()
  "Return a board for Identity that counts for ever."
  (asm-blox-test-cells 0 "(const 0)\n(loop\n (inc 0)\n (br 0))"))

;;;; Moving in time

(ert-deftest asm-blox-run-steps-forward-and-back ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (should (eq (current-buffer) (window-buffer)))
    (pcase-dolist (`(,keys ,tick)
                   '(("n" 1) ("5 n" 6) ("N" 16) ("2 N" 36) ("p" 35) ("C-u p" 31) ("C-u - 3 n" 28)
                     ("t 40 RET" 40) ("7 t" 7) ("99 p" 0) ("N g" 0)))
      (asm-blox-test-keys keys)
      (should (equal (list keys (asm-blox-test-tick)) (list keys tick))))
    (let ((asm-blox-multi-step-ct 3))
      (asm-blox-test-keys "N"))
    (should (= (asm-blox-test-tick) 3))
    (should-error (asm-blox-test-keys "t -1 RET") :type 'asm-blox-error)))

(ert-deftest asm-blox-run-goes-to-the-next-output ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (asm-blox-test-keys "o")
    (should (= (asm-blox-test-tick) 12))
    (asm-blox-test-shows "received 1/40")
    (asm-blox-test-keys "o")
    (asm-blox-test-shows "received 2/40")))

(ert-deftest asm-blox-run-picks-a-seed ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (pcase-dolist (`(,keys ,seed) '(("N s 7 RET" 7) ("N 9 s" 9) ("q C-u 4 C-c C-c" 4)))
      (asm-blox-test-keys keys)
      (asm-blox-test-shows (format "seed %d · tick 0" seed))
      (let ((input (aref (plist-get (asm-blox-puzzle-case "Identity" seed) :inputs) 0)))
        (asm-blox-test-shows
         (mapconcat #'number-to-string (seq-take (plist-get input :values) 20) " "))))
    (should-error (asm-blox-test-keys "s -1 RET") :type 'asm-blox-error)
    (asm-blox-test-keys "n")
    (asm-blox-test-shows "seed 4 · tick 1")))

(ert-deftest asm-blox-run-shows-an-error-without-its-name-and-quotes ()
  (cl-letf* ((shown nil)
             ((default-value 'command-error-function)
              (lambda (failure &rest _) (setq shown (error-message-string failure)))))
    (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
      (funcall command-error-function (should-error (asm-blox-test-keys "t -1 RET")) "" nil)
      (should (equal shown "Expected a tick, from 0 up, but got -1")))))

(ert-deftest asm-blox-run-times-out-but-steps-go-on ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-endless-board)
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "tick 100000 · timeout")
    (let ((text (asm-blox-test-text)))
      (asm-blox-test-keys "p")
      (asm-blox-test-shows "tick 99999 · running")
      (asm-blox-test-keys "2 n")
      (asm-blox-test-shows "tick 100001 · running")
      (should-error (asm-blox-test-keys "r") :type 'user-error)
      (should-error (asm-blox-test-keys "SPC") :type 'user-error)
      (asm-blox-test-keys "p")
      (should (equal (asm-blox-test-text) text)))))

(defun asm-blox-test-appearance ()
  "Return the current buffer as a list of stretches of text, each with its face."
  (cl-loop for from = (point-min) then to
           while (< from (point-max))
           for to = (next-single-char-property-change from 'face)
           collect (cons (buffer-substring-no-properties from to) (get-char-property from 'face))))

(ert-deftest asm-blox-run-shows-any-tick-as-a-fresh-run-does ()
  (random "asm-blox")
  (pcase-dolist (`(,name ,cells)
                 `(("List Reverse" ,(asm-blox-test-solution "List Reverse"))
                   ("Signal Divider" ,(asm-blox-test-solution "Signal Divider"))
                   ("Editor Basics" ,(asm-blox-test-solution "Editor Basics"))
                   ("Identity" ,(asm-blox-test-identity 11 "(const -999)\n(send down)"))
                   ("Identity" ,(asm-blox-test-identity 2 "(left)"))
                   ("Identity" ,(asm-blox-test-identity 7 ""))))
    (dolist (settings '("" "f i"))
      (asm-blox-test-with-board name cells
        (let ((board (current-buffer)))
          (asm-blox-test-keys "C-c C-c" settings)
          (dotimes (_ 6)
            (asm-blox-test-keys (seq-random-elt '("n" "N" "p" "7 p" "60 p" "45 n" "o" "r" "r p")))
            (let ((travelled (current-buffer))
                  (appearance (asm-blox-test-appearance))
                  (tick (asm-blox-test-tick)))
              (switch-to-buffer board)
              (asm-blox-test-keys "C-c C-c" (format "%d n" tick) settings)
              (should (equal (asm-blox-test-appearance) appearance))
              (kill-buffer)
              (switch-to-buffer travelled))))))))

(ert-deftest asm-blox-run-keeps-point-and-scroll-position ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity 11 "(const -999)\n(send down)")
    (asm-blox-test-find "┌ cell 4")
    (set-window-start nil (line-beginning-position))
    (asm-blox-test-find "const -999")
    (dolist (keys '("n" "r" "p" "g"))
      (asm-blox-test-keys keys)
      (should (looking-at-p "const -999"))
      (save-excursion
        (goto-char (window-start))
        (should (looking-at-p " *┌ cell 4"))))))

(ert-deftest asm-blox-run-stays-at-the-top-when-a-setting-changes ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (dolist (keys '("TAB f" "i" "f" "2 s"))
      (asm-blox-test-keys keys)
      (should (looking-at-p "up"))
      (should (= (window-start) (point-min))))))

(ert-deftest asm-blox-run-has-buttons-in-its-header-line ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (should (string-match-p "\\`n step .* q quit  \\? help\\'" header-line-format))
    (asm-blox-test-click-header "step")
    (should (= (asm-blox-test-tick) 1))))

(ert-deftest asm-blox-run-help-opens-on-the-keys-by-task ()
  (dolist (keys '("?" "C-h m"))
    (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
      (asm-blox-test-keys keys)
      (set-buffer "*Help*")
      (should (string-match-p "\\`Move in Time\n +n +Step " (buffer-string)))
      (should-not (string-match-p "M-x\\|<remap>\\|.\\{80\\}" (buffer-string))))))

;;;; Animating

(ert-deftest asm-blox-run-animates-and-pauses ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-endless-board)
    (let ((timers (length timer-list)))
      (asm-blox-test-keys "SPC")
      (dotimes (_ 3)
        (asm-blox-test-fire asm-blox--step-timer))
      (should (= (asm-blox-test-tick) 3))
      (should (string-search "Pace: 100 ticks" (asm-blox-test-messages
                                                 (asm-blox-test-keys "+ + = +"))))
      (asm-blox-test-fire asm-blox--step-timer)
      (should (= (asm-blox-test-tick) 8))
      (should (string-suffix-p "Pace: 1 tick a second"
                               (asm-blox-test-messages (asm-blox-test-keys "- - - - - - - -"))))
      (dolist (keys '("SPC" "SPC n" "SPC 2 s" "SPC q"))
        (asm-blox-test-keys keys)
        (should-not (seq-find (lambda (timer) (eq (timer--function timer) 'asm-blox--timed-step))
                              timer-list)))
      (should (<= (length timer-list) (1+ timers))))))

(defun asm-blox-test-animate-out ()
  "Animate the current run until it stops by itself."
  (asm-blox-test-keys "SPC")
  (while asm-blox--step-timer
    (asm-blox-test-fire asm-blox--step-timer)))

(ert-deftest asm-blox-run-animates-up-to-a-breakpoint-and-to-the-end ()
  (dolist (pace '("" "+ + + + + +"))
    (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
      (asm-blox-test-find "send down (left")
      (asm-blox-test-keys "b" pace)
      (asm-blox-test-animate-out)
      (should (= (asm-blox-test-tick) 7))
      (asm-blox-test-animate-out)
      (should (= (asm-blox-test-tick) 9))
      (asm-blox-test-keys "b")
      (asm-blox-test-animate-out)
      (asm-blox-test-shows "tick 90 · passed")
      (should (string-search "is over" (asm-blox-test-messages (asm-blox-test-keys "SPC")))))))

;;;; Breakpoints

(ert-deftest asm-blox-run-stops-at-a-breakpoint ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (should-error (asm-blox-test-keys "b") :type 'user-error)
    (asm-blox-test-find "send down (left")
    (asm-blox-test-keys "b")
    (should (equal (asm-blox-test-in-face 'asm-blox-breakpoint) '("send")))
    (should (equal (asm-blox-test-messages (asm-blox-test-keys "r"))
                   "Breakpoint: send in cell 3"))
    (should (= (asm-blox-test-tick) 7))
    (asm-blox-test-keys "5 s r")
    (should (= (asm-blox-test-tick) 7))
    (asm-blox-test-keys "C-c C-b r")
    (should-not (asm-blox-test-in-face 'asm-blox-breakpoint))
    (should (= (asm-blox-test-tick) 90))))

(ert-deftest asm-blox-run-shares-breakpoints-with-its-board ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-identity)
    (asm-blox--goto-cell 3 1)
    (asm-blox-test-keys "C-c C-b C-c C-c r")
    (should (= (asm-blox-test-tick) 7))
    (asm-blox-test-keys "TAB b q")
    (should (equal (asm-blox--board-breakpoints)
                   [(:cell 0 :instruction 1) (:cell 3 :instruction 1)]))))

(ert-deftest asm-blox-run-stops-at-a-breakpoint-in-a-cell-of-one-instruction ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-cells 0 "(up)")
    (asm-blox-test-keys "TAB b r r")
    (asm-blox-test-shows "tick 2 · running")))

;;;; Moving about, and leaving

(ert-deftest asm-blox-run-tabs-through-the-cells-in-use ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-cells 1 "(nop)" 6 "(drop (up))" 9 "(clr)")
    (pcase-dolist (`(,keys ,name) '(("TAB" "nop") ("TAB" "up") ("2 TAB" "nop")
                                    ("<backtab>" "clr")))
      (asm-blox-test-keys keys)
      (should (looking-at-p name)))
    (asm-blox-test-keys "e")
    (should (eq (asm-blox--cell-at-point) 9))))

(ert-deftest asm-blox-run-quits-to-its-board ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (let ((run (current-buffer)))
      (asm-blox-test-keys "r q")
      (should-not (buffer-live-p run))
      (should (derived-mode-p 'asm-blox-mode))
      (should (one-window-p)))))

(ert-deftest asm-blox-run-outlives-its-board ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity 2 "(left)")
    (kill-buffer "Identity-1.asbx")
    (asm-blox-test-keys "TAB b b r e")
    (should (equal (buffer-name) "Identity-1.asbx"))
    (should (eq (asm-blox--cell-at-point) 2))))

(ert-deftest asm-blox-runs-and-edits-leave-each-other-alone ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (let ((first (current-buffer)))
      (asm-blox-test-keys "N TAB e C-a C-k C-c C-c r")
      (asm-blox-test-shows "deadlock")
      (switch-to-buffer first)
      (should (= (asm-blox-test-tick) 10))
      (asm-blox-test-keys "r")
      (asm-blox-test-shows "tick 90 · passed")
      (should (equal (plist-get (asm-blox-test-best "Identity" :ticks) :cells)
                     (asm-blox-test-identity))))))

(ert-deftest asm-blox-old-runs-do-not-pile-up ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-identity)
    (dotimes (_ 6)
      (asm-blox-test-keys "C-c C-c e"))
    (should (= 3 (seq-count (lambda (buffer) (string-prefix-p "*asm-blox run" (buffer-name buffer)))
                            (buffer-list))))))

(ert-deftest asm-blox-run-saves-the-board-and-refuses-errors ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 5 "(nop)\n(drop (upp))")
    (asm-blox-test-type "(nop)")
    (should (string-search "cell 5 has an error"
                           (asm-blox-test-messages (asm-blox-test-keys "C-c C-c"))))
    (should (looking-at-p "upp"))
    (dolist (file (list buffer-file-name ".Identity-1.asbx.backup.txt"))
      (should (equal (aref (plist-get (asm-blox-read-board file) :cells) 0) "(nop)")))))

(ert-deftest asm-blox-run-commands-need-a-run ()
  (with-temp-buffer
    (dolist (command '(asm-blox-execution-step asm-blox-execution-run asm-blox-execution-edit
                                               asm-blox-execution-toggle-play))
      (should-error (funcall command) :type 'asm-blox-error))))

(ert-deftest asm-blox-run-keys-work-under-evil ()
  (asm-blox-test-call-with-evil
   (lambda ()
     (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
       (should (eq (bound-and-true-p evil-state) 'normal))
       (asm-blox-test-keys "n N p 3 n")
       (should (= (asm-blox-test-tick) 13))
       (asm-blox-test-keys "j l l h")
       (should (equal (list (line-number-at-pos) (current-column)) '(2 1)))
       (asm-blox-test-keys "g r")
       (should (= (asm-blox-test-tick) 90))
       (asm-blox-test-keys "q")
       (should (derived-mode-p 'asm-blox-mode))))))

(provide 'asm-blox-run-keys-test)
;;; asm-blox-run-keys-test.el ends here
