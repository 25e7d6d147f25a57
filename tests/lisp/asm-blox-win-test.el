;;; asm-blox-win-test.el --- Tests of verifying and winning  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; From a passed case or a board to the scores, the records and the next puzzle.

;;; Code:

(require 'asm-blox-score-support)

(defun asm-blox-test-type-identity ()
  "Type a solution into an empty board of Identity."
  (asm-blox-test-type "(send right (up))\t(send right (left))\t(send right (left))\t\
(send down (left))\t\t\t\t(send down (up))\t\t\t\t(send down (up))"))

(ert-deftest asm-blox-is-played-by-keys-from-the-list-to-the-win ()
  (asm-blox-test-with-folder
    (asm-blox-test-keys "M-x asm-blox RET C-s Identity RET RET")
    (should (equal (buffer-name) "Identity-1.asbx"))
    (asm-blox-test-type-identity)
    (asm-blox-test-keys "C-c C-c n N p r")
    (asm-blox-test-shows "tick 90 · passed")
    (asm-blox-test-shows "Solved! +All 100 cases passed: 90 ticks, 6 cells, 12 instructions")
    (asm-blox-test-score-shows "this +█+.? 90 +█+.? 6 +█+.? 12")
    (should (equal (plist-get (asm-blox-read-board ".Identity-1.asbx.win.txt") :cells)
                   (asm-blox-test-identity)))
    (asm-blox-test-keys "L")
    (asm-blox-test-shows "^✓.* Identity .* 90[/0-9]* +6[/0-9]* +12[/0-9]* \\[1\\]")))

(ert-deftest asm-blox-win-offers-the-next-unsolved-puzzle ()
  (pcase-let ((`(,_ ,solved ,next) (member "Identity" (asm-blox-puzzle-names))))
    (dolist (keys '("C-c C-c r x" "C-c C-v x" "C-c C-v TAB RET"))
      (asm-blox-test-with-board "Identity" (asm-blox-test-identity)
        (asm-blox--save-progress
         `((:puzzle ,solved :measure "ticks" :score 1 :cells ,(asm-blox-test-cells))))
        (asm-blox-test-keys keys)
        (should (equal (buffer-name) (concat next "-1.asbx")))
        (should (one-window-p))))))

(ert-deftest asm-blox-win-compares-with-the-best-and-keeps-it ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-slow-identity)
    (asm-blox-test-keys "C-c C-v")
    (asm-blox-test-score-shows "^record +- +- +-")
    (asm-blox-test-keys "q")
    (find-file (asm-blox-test-make-board "Identity" (asm-blox-test-identity) 2))
    (asm-blox-test-keys "C-c C-v")
    (asm-blox-test-score-shows "^record .* 6 .* 14")
    (asm-blox-test-score-shows "new record")
    (asm-blox-test-keys "q C-x b Identity-1.asbx RET C-c C-v")
    (asm-blox-test-score-shows "^record .* 90 .* 6 .* 12")
    (should (equal (mapcar (lambda (measure)
                             (plist-get (asm-blox-test-best "Identity" measure) :cells))
                           '(:ticks :cells :instructions))
                   (make-list 3 (asm-blox-test-identity))))))

(ert-deftest asm-blox-win-compares-with-par-and-shows-a-title-as-text ()
  (asm-blox-test-with-puzzle
      (list :title "50%s %b \\[undo] `x'" :chapter "%d" :par '(:ticks 3 :cells 1 :instructions 9)
            :outputs [(:name "O" :row 3 :col 0 :values "(range 1 2)")])
    (find-file (asm-blox-test-make-board
                "Trial" (asm-blox-test-sender '(:row 3 :col 0) '(1 2))))
    (asm-blox-test-keys "C-c C-c r")
    (asm-blox-test-score-shows "^par +█+.? 3 +█+ 1 +█+ 9")
    (asm-blox-test-score-shows "1 over par +at par +under par")
    (asm-blox-test-keys "L")
    (asm-blox-test-shows "^%d  1/1 solved.*\n✓ .* 4/3 +1/1 +4/9")
    (dolist (buffer '("*asm-blox*" "*asm-blox score*" "*asm-blox run: Trial-1*"))
      (should (string-search "50%s %b \\[undo] `x'" (asm-blox-test-text buffer))))))

(ert-deftest asm-blox-a-run-is-judged-by-its-puzzle-as-it-is-now ()
  (asm-blox-test-with-puzzle
      '(:chapter "Trials" :outputs [(:name "O" :row 3 :col 0 :values "(range 1 2)")])
    (let ((file (expand-file-name "puzzles/trial.json")))
      (find-file (asm-blox-test-make-board "Trial" (asm-blox-test-sender '(:row 3 :col 0) '(1 2))))
      (asm-blox-test-keys "C-c C-c")
      (asm-blox-test-write file (concat "{\"banned\": [\"const\"],"
                                        (substring (asm-blox-test-file-text file) 1))))
    (asm-blox-test-keys "r")
    (asm-blox-test-shows "Not solved\\. .*const")
    (should-error (asm-blox-test-keys "d") :type 'user-error)))

(ert-deftest asm-blox-win-of-a-game-offers-to-play-it ()
  (dolist (keys '("C-c C-v P" "C-c C-v TAB RET" "C-c C-c r C-x o P"))
    (asm-blox-test-with-board "Jump" (asm-blox-test-reference "Jump")
      (asm-blox-test-keys keys)
      (should (derived-mode-p 'asm-blox-play-mode))
      (should-not (get-buffer-window "*asm-blox score*")))))

(ert-deftest asm-blox-win-shows-the-spread-of-ticks ()
  (asm-blox-test-with-board "Signal Divider" (asm-blox-test-solution "Signal Divider")
    (let ((spread (plist-get (asm-blox-verify "Signal Divider" asm-blox--cells :spread t) :spread)))
      (asm-blox-test-keys "C-c C-v")
      (asm-blox-test-score-shows
       (format "█.*\n +%d +%d ticks" (plist-get (aref spread 0) :ticks)
               (plist-get (aref spread (1- (length spread))) :ticks))))))

(ert-deftest asm-blox-verify-takes-more-cases-but-scores-the-standard-ones ()
  (asm-blox-test-with-board "Signal Divider" (asm-blox-test-solution "Signal Divider")
    (let ((score (plist-get (asm-blox-verify "Signal Divider" asm-blox--cells) :score)))
      (asm-blox-test-keys "C-u 300 C-c C-v")
      (asm-blox-test-score-shows (format "All 300 cases passed: %d ticks"
                                         (plist-get score :ticks))))))

(ert-deftest asm-blox-verify-shows-progress ()
  (asm-blox-test-with-board "Signal Divider" (asm-blox-test-solution "Signal Divider")
    (cl-letf* ((verify (symbol-function 'asm-blox-verify))
               ((symbol-function 'asm-blox-verify)
                (lambda (name cells &rest options)
                  (funcall (plist-get options :progress) 50)
                  (apply verify name cells options))))
      (should (string-search "Verifying" (asm-blox-test-messages
                                           (asm-blox-test-keys "C-c C-v")))))))

(ert-deftest asm-blox-a-lucky-pass-offers-the-case-that-fails ()
  (let* ((cells (asm-blox-test-lucky-board))
         (failure (plist-get (asm-blox-verify "Increment Cout" cells) :failure))
         (seed (plist-get failure :seed)))
    (should (> seed 1))
    (dolist (keys '("C-c C-c r" "C-c C-v"))
      (asm-blox-test-with-board "Increment Cout" cells
        (asm-blox-test-keys keys)
        (asm-blox-test-shows (format "Not solved: seed %d fails" seed))
        (asm-blox-test-keys "d")
        (asm-blox-test-shows (format "seed %d · tick %d · wrong output"
                                     seed (plist-get failure :tick)))
        (should-not (directory-files asm-blox-save-directory-name nil "win\\|progress"))))))

(ert-deftest asm-blox-verify-opens-a-timeout-as-one ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 0 "(nop)\n(nop)")
    (asm-blox-test-keys "C-c C-v d")
    (asm-blox-test-shows "tick 100000 · timeout")))

(ert-deftest asm-blox-run-verifies-on-request ()
  (asm-blox-test-with-run "Identity" (asm-blox-test-identity)
    (should-error (asm-blox-test-keys "d") :type 'user-error)
    (asm-blox-test-keys "v")
    (should (= (asm-blox-test-tick) 0))
    (asm-blox-test-score-shows "Solved!")))

(ert-deftest asm-blox-the-sandbox-is-never-won ()
  (let* ((puzzle (seq-find (lambda (puzzle) (not (plist-get puzzle :goal)))
                           (mapcar #'asm-blox-puzzle-info (asm-blox-puzzle-names))))
         (cells (asm-blox-test-sender (aref (plist-get puzzle :outputs) 0) '(-999 7))))
    (asm-blox-test-with-board (plist-get puzzle :name) cells
      (should-error (asm-blox-test-keys "C-c C-v") :type 'user-error)
      (asm-blox-test-keys "C-c C-c o o")
      (asm-blox-test-shows "received 2 +-999 +7$")
      (should-error (asm-blox-test-keys "v") :type 'user-error)
      (asm-blox-test-keys "1000 n")
      (asm-blox-test-shows "tick 1004 · running")
      (should-not (directory-files asm-blox-save-directory-name nil "win\\|progress")))))

(ert-deftest asm-blox-win-is-shown-even-if-nothing-can-be-written ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-identity)
    (cl-letf (((symbol-function 'write-region)
               (lambda (&rest _) (signal 'file-error '("Write error" "No space left on device")))))
      (asm-blox-test-keys "C-c C-v"))
    (asm-blox-test-score-shows "Solved!")
    (asm-blox-test-score-shows "Scores not saved")))

(ert-deftest asm-blox-win-keeps-an-old-record-that-its-copy-replaces ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-slow-identity)
    (asm-blox-write-board ".Identity-1.asbx.win.txt" "Identity" (asm-blox-test-identity))
    (asm-blox-test-keys "C-c C-v")
    (asm-blox-test-score-shows "^record .* 90 ")
    (should (= (plist-get (asm-blox-test-best "Identity" :ticks) :score) 90))))

(provide 'asm-blox-win-test)
;;; asm-blox-win-test.el ends here
