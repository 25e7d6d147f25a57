;;; asm-blox-live-test.el --- What a board knows before it is run  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Warnings about wiring, the depth of the stack, the live score and the counts.

;;; Code:

(require 'asm-blox-test-editing)

(defun asm-blox-live-test-pause ()
  "Do what this board's idle timer does, and return the text on show."
  (apply (timer--function asm-blox--live-timer) (timer--args asm-blox--live-timer))
  (asm-blox-test-check-picture)
  (buffer-substring-no-properties (point-min) (point-max)))

(defmacro asm-blox-live-test-with-puzzle (code &rest body)
  "Run BODY on a board whose cell 0 has CODE, and must turn 4 and 0 into 4 and 0."
  (declare (indent 1) (debug t))
  `(asm-blox-test-with-folder
     (asm-blox-test-add-puzzle "Hand Back" [4 0] [4 0] :par '(:ticks 9 :cells 1 :instructions 2))
     (find-file (asm-blox-test-make-board "Hand Back" (asm-blox-test-cells 0 ,code)))
     ,@body))

(ert-deftest asm-blox-warning-about-a-neighbour-follows-the-typing ()
  (asm-blox-live-test-with-puzzle "(send right (up))\n(send left (right))"
    (should (string-search "send" (asm-blox-test-text-in-face 'asm-blox-warning)))
    (should (string-search "Warning: " (asm-blox-test-messages (asm-blox-test-keys "M-g n"))))
    (should (string-search "Warning: " (asm-blox-test-eldoc)))
    (asm-blox-test-keys "TAB")
    (asm-blox-test-type "(send left (left)")
    (should (string-search "send" (asm-blox-test-text-in-face 'asm-blox-warning)))
    (asm-blox-test-type ")")
    (should (equal (asm-blox-test-text-in-face 'asm-blox-warning) ""))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-links-in-use-stand-out ()
  (asm-blox-live-test-with-puzzle "(send right (up))"
    (should (equal (asm-blox-test-text-in-face 'asm-blox-link) "↓"))
    (asm-blox-test-keys "TAB")
    (asm-blox-test-type "(drop (left))")
    (should (equal (asm-blox-test-text-in-face 'asm-blox-link) "↓→"))))

(ert-deftest asm-blox-mode-line-has-the-depth-of-the-stack ()
  (asm-blox-test-with-cell "^"
    (pcase-dolist (`(,text ,status) '(("(up)" "stack 1") ("(add (up) " "stack 2") (")" "stack 1")))
      (asm-blox-test-type text)
      (should (equal (asm-blox--mode-line-status) (concat " cell 5, " status))))))

(ert-deftest asm-blox-live-score-stands-against-par-and-the-best ()
  (asm-blox-live-test-with-puzzle "(send left (up))"
    (let ((files (directory-files-recursively "." ""))
          (score (asm-blox--score-text
                  (plist-get (asm-blox-verify "Hand Back" asm-blox--cells) :score))))
      (should (string-search (format "passes: %s (par 9/1/2)" score) (asm-blox-live-test-pause)))
      (should (equal (directory-files-recursively "." "") files))
      (should-not (buffer-modified-p))
      (save-window-excursion (asm-blox-test-keys "C-c C-v"))
      (set-buffer (window-buffer))
      (should (string-match-p "(par 9/1/2, your best [0-9]+/1/2)" (asm-blox-live-test-pause))))))

(ert-deftest asm-blox-live-score-is-never-stale ()
  (asm-blox-live-test-with-puzzle "(send left (up))"
    (asm-blox-live-test-pause)
    (asm-blox-test-keys "C-e (")
    (should (string-search "not judged: cell 0 has an error" (asm-blox-live-test-pause)))
    (asm-blox-test-type "nop)")
    (should (string-search "not judged yet" (buffer-string)))
    (should (string-search "3 instructions" (asm-blox-live-test-pause)))))

(ert-deftest asm-blox-live-failure-is-told-and-marked ()
  (pcase-dolist (`(,code ,verdict ,place)
                 '(("(send left\n (neg (up)))" "seed 1: output O, value 1: expected 4, but" "send")
                   ("(send left\n (div (const 16)\n  (up)))" "seed 1: " "div")))
    (asm-blox-live-test-with-puzzle code
      (should (string-search verdict (asm-blox-live-test-pause)))
      (should (equal (asm-blox-test-text-in-face 'asm-blox-mismatch) place))
      (should (string-search verdict (asm-blox-test-messages (asm-blox-test-keys "M-g n"))))
      (should (looking-at-p place))
      (asm-blox-test-keys "M-> RET")
      (should (equal (asm-blox-test-text-in-face 'asm-blox-mismatch) "")))))

(ert-deftest asm-blox-live-deadlock-is-marked-unless-a-warning-explains-it ()
  (asm-blox-live-test-with-puzzle "(send right (up))\n(send left (right))"
    (should (string-match-p "waits to read from cell 1, which is idle (right) *\n"
                            (asm-blox-live-test-pause)))
    (should (equal (asm-blox-test-text-in-face 'asm-blox-mismatch) ""))
    (asm-blox-test-keys "TAB")
    (asm-blox-test-type "(add (left) (left))\n(send left)")
    (should (string-match-p "seed 1: deadlock at tick [0-9]+: cells 0, 1 wait"
                            (asm-blox-live-test-pause)))
    (should (equal (asm-blox-test-text-in-face 'asm-blox-mismatch) "right"))
    (asm-blox-test-keys "C-c C-s")
    (should-not (string-search "bottleneck" (asm-blox-live-test-pause)))))

(ert-deftest asm-blox-live-judge-gives-way-to-a-key ()
  (asm-blox-live-test-with-puzzle "(send left (up))"
    (let ((unread-command-events (list ?x)))
      (should (string-search "not judged yet" (asm-blox-live-test-pause))))
    (should (string-search "passes" (asm-blox-live-test-pause)))))

(ert-deftest asm-blox-live-judge-leaves-a-reader-where-they-scrolled ()
  (asm-blox-live-test-with-puzzle "(send left (up))"
    (goto-char (point-max))
    (asm-blox-live-test-pause)
    (should (eobp))))

(ert-deftest asm-blox-live-judge-can-be-turned-off ()
  (let ((asm-blox-live-score nil))
    (asm-blox-live-test-with-puzzle "(send left (up))"
      (should-not (string-match-p "passes\\|judged" (asm-blox-live-test-pause)))
      (should-not asm-blox--verdict))))

(ert-deftest asm-blox-timer-ends-with-its-board ()
  (dolist (end (list #'kill-buffer #'text-mode))
    (asm-blox-test-with-cell "^"
      (let ((timer asm-blox--live-timer))
        (should (memq timer timer-idle-list))
        (funcall end)
        (should-not (memq timer timer-idle-list))))))

(ert-deftest asm-blox-counts-stand-beside-the-code ()
  (asm-blox-live-test-with-puzzle "(send right (up))\n(send left (right))"
    (asm-blox-test-keys "TAB")
    (asm-blox-test-type "(left)\n; slow\n(nop) (nop) (nop)\n(send left)")
    (asm-blox-test-keys "C-c C-s")
    (let ((shown (asm-blox-live-test-pause)))
      (should (string-match-p "(send right (up)) +2│.*(left) +2│" shown))
      (should (string-match-p "; slow +│" shown))
      (should (string-search "Cell 1, the busiest, is the bottleneck" shown)))
    (let ((column (current-column)))
      (asm-blox-test-keys "SPC C-b")
      (should (= (current-column) column))
      (should-not (string-match-p "2│" (buffer-string))))
    (should (string-match-p "(left) +2│" (asm-blox-live-test-pause)))
    (asm-blox-test-keys "C-c C-s")
    (should-not (string-match-p "2│\\|bottleneck" (asm-blox-live-test-pause)))))

(provide 'asm-blox-live-test)
;;; asm-blox-live-test.el ends here
