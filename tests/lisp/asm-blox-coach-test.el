;;; asm-blox-coach-test.el --- The coach  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A test waits for what the search finds, and never for the clock.

;;; Code:

(require 'asm-blox-score-support)

(defmacro asm-blox-coach-test-with-board (cells &rest body)
  "Run BODY in a board of Relay with CELLS, where the coach has all the time."
  (declare (indent 1) (debug t))
  `(asm-blox-test-with-relay (:par (:ticks 12 :cells 1 :instructions 3))
     (let ((asm-blox-coach-seconds 500))
       (find-file (asm-blox--create-board "Relay" ,cells))
       ,@body)))

(defun asm-blox-coach-test-await (&optional score)
  "Let the coach search until it has SCORE, as in \"10/1/2\", or else to the end."
  (let ((lesson (asm-blox--current-lesson)))
    (while (and (asm-blox--lesson-search lesson)
                (not (equal (asm-blox--short-score (asm-blox--lesson-after lesson)) score)))
      (asm-blox--native await-search (asm-blox--lesson-search lesson))
      (asm-blox--watch-search (get-buffer "*asm-blox coach*")))))

(defun asm-blox-coach-test-search ()
  "Return the search that the coach has under way, or nil."
  (asm-blox--lesson-search (asm-blox--current-lesson)))

(ert-deftest asm-blox-coach-tells-in-four-steps ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 2 1)
    (let ((board (current-buffer)))
      (asm-blox-test-keys "C-c C-o")
      (asm-blox-coach-test-await "10/1/2")
      (asm-blox-test-shows "^This board can do it in 10 ticks; you have 18\\.$")
      (should-not (string-match-p "cell 0\\|send" (buffer-string)))
      (asm-blox-test-keys "n")
      (should-not (asm-blox-coach-test-search))
      (asm-blox-test-shows "\\[ 0]  1 .*Changed: cell 0\n.*\\[ 5].*Emptied: cell 5$")
      (should-not (string-search "send" (buffer-string)))
      (asm-blox-test-keys "n")
      (asm-blox-test-shows "^Cell 0\n +(send left (up)) +(send left (up))\n- (nop)")
      (asm-blox-test-keys "n")
      (should (equal (buffer-name) "Relay-2.asbx"))
      (should (equal asm-blox--cells (asm-blox-test-relay 0)))
      (asm-blox-test-keys "C-c C-v")
      (asm-blox-test-score-shows "assisted, so it sets no records")
      (should-not (asm-blox-test-frontier))
      (should (equal (buffer-local-value 'asm-blox--cells board) (asm-blox-test-relay 2 1)))
      (should-not (buffer-modified-p board)))))

(ert-deftest asm-blox-coach-says-that-finding-nothing-proves-nothing ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 0)
    (let ((asm-blox-coach-seconds 0.1))
      (asm-blox-test-keys "C-c C-o")
      (asm-blox-coach-test-await)
      (asm-blox-test-shows "found no way to beat your 10 ticks\\. +There may still be one")
      (should-error (asm-blox-coach-next) :type 'user-error)
      (asm-blox-test-keys "m")
      (asm-blox-coach-test-await)
      (asm-blox-test-shows "^In 0\\.3 s ")
      (asm-blox-test-keys "c")
      (asm-blox-test-shows "No board can do it with fewer than your 1 cell\\."))))

(ert-deftest asm-blox-coach-tells-of-a-gain-that-only-breaks-the-tie ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 0 3)
    (asm-blox-test-keys "C-c C-o")
    (asm-blox-coach-test-await "10/1/2")
    (asm-blox-test-keys "s")
    (asm-blox-test-shows "no way to beat your 10 ticks")
    (asm-blox-test-shows "with[ \n]1[ \n]cell;[ \n]you[ \n]have[ \n]2\\.")))

(ert-deftest asm-blox-coach-works-on-behind-the-board ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 2)
    (asm-blox-test-keys "C-u C-c C-o instructions RET q")
    (should (equal (buffer-name) "Relay-1.asbx"))
    (asm-blox-coach-test-await "10/1/2")
    (should (member asm-blox--coach-mode-line mode-line-modes))
    (should (string-match-p "Coach: 2 instructions, [0-9]+ s" (asm-blox--coach-status)))
    (let ((search (asm-blox-coach-test-search)))
      (asm-blox-test-keys "C-c C-o")
      (should (eq search (asm-blox-coach-test-search))))
    (asm-blox-test-shows "can do it with 2 instructions; you have 4")
    (asm-blox-test-keys "t")
    (asm-blox-coach-test-await "10/1/2")
    (asm-blox-test-keys "n")
    (should (= (window-body-height) (count-lines (point-min) (point-max))))))

(ert-deftest asm-blox-coach-starts-from-a-win-and-from-a-frontier ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 2)
    (asm-blox-test-keys "C-c C-v o")
    (asm-blox-test-shows "^you +18 +1 +4$")
    (kill-buffer)
    (switch-to-buffer "Relay-1.asbx")
    (asm-blox-test-keys "C-c C-f o")
    (asm-blox-test-shows "^you +18 +1 +4$")))

(ert-deftest asm-blox-coach-refuses-a-board-that-does-not-pass ()
  (asm-blox-coach-test-with-board (asm-blox-test-cells 0 "(up)")
    (should (string-match-p "needs a board that passes.*seed 1 fails"
                            (cadr (should-error (asm-blox-coach) :type 'user-error))))
    (should-not (get-buffer "*asm-blox coach*"))))

(ert-deftest asm-blox-coach-keeps-its-hint-while-the-board-is-broken ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 2)
    (asm-blox-test-keys "C-c C-o")
    (asm-blox-coach-test-await "10/1/2")
    (asm-blox-test-keys "n q x")
    (should (string-search "does not pass now" (asm-blox-test-messages (asm-blox-coach))))
    (asm-blox-test-shows "Changed: cell 0")))

(ert-deftest asm-blox-coach-ends-its-threads-with-its-buffer-or-with-emacs ()
  (asm-blox-coach-test-with-board (asm-blox-test-relay 2)
    (let ((timers (copy-sequence timer-list)))
      (dolist (end (list (lambda () (run-hooks 'kill-emacs-hook) (asm-blox-coach-test-await))
                         #'asm-blox-coach-cells #'fundamental-mode #'kill-buffer))
        (switch-to-buffer "Relay-1.asbx")
        (asm-blox-coach 'ticks)
        (asm-blox-coach-more)
        (let ((search (asm-blox-coach-test-search)))
          (should-not (asm-blox-test-search-finished-p search))
          (funcall end)
          (should (asm-blox-test-search-finished-p search))))
      (should-not (member asm-blox--coach-mode-line mode-line-modes))
      (should-not (cl-find #'asm-blox--watch-search (cl-set-difference timer-list timers)
                           :key #'timer--function)))))

(provide 'asm-blox-coach-test)
;;; asm-blox-coach-test.el ends here
