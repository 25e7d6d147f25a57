;;; asm-blox-random-keys-test.el --- Random keys against a model  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Whatever is pressed, the backdrop stays whole, no text is lost, and no command
;; fails but in the ways that it would in any buffer.

;;; Code:

(require 'asm-blox-test-editing)

(defconst asm-blox-random-keys-test-edits
  ["a" "(" ")" "SPC" "1" ";" "?" "é" "│" "漢" "( a d d )" "C-u 9 x" "RET" "C-j" "C-o"
   "C-u 5 C-o" "DEL" "C-d" "M-d" "M-DEL" "C-k" "C-M-k" "<C-S-backspace>" "C-y" "C-y M-y" "C-t" "M-t"
   "C-x C-t" "M-u" "M-c" "M-^" "M-\\" "M-z )" "M-;" "M-/" "M-q" "M-(" "C-q TAB" "C-x h C-M-\\"
   "C-SPC C-n C-w" "C-x h C-w" "C-x h M-w" "C-SPC M-f DEL" "C-f" "C-b" "C-n" "C-p" "C-a" "C-e"
   "M-f" "M-b" "M-<" "M->" "C-M-f" "C-M-b" "C-M-u" "C-SPC" "C-x C-x" "C-u C-SPC"
   "C-s a RET" "C-c C-b" "C-c C-n" "C-l" "C-x C-s" "C-c C-k" "C-c C-t c" "C-c C-s"]
  "Keys that may change the current cell, but no other.")

(defconst asm-blox-random-keys-test-moves
  ["TAB" "<backtab>" "<S-return>" "<M-up>" "<M-down>" "<M-left>" "<M-right>" "M-g n" "M-g p"]
  "Keys that may move texts or point to another cell, but change no text.")

(defconst asm-blox-random-keys-test-history ["C-/" "C-/ C-/ C-/" "C-?" "C-/ C-?"]
  "Keys that lead to a board that was there before.")

(defun asm-blox-random-keys-test-press (keys)
  "Press KEYS, and let through only the errors that a plain buffer does not give."
  (condition-case failure
      (asm-blox-test-keys keys)
    ((user-error scan-error search-failed beginning-of-buffer end-of-buffer mark-inactive quit))
    ;; In any buffer, Emacs 30's Dabbrev fails on a word of the file's name.
    (error (unless (string-match-p (rx (or "two things to transpose" "Kill ring is empty"
                                           "mark is not set" "No mark set" "dynamic expansion"
                                           "No possible abbreviation" "Keyboard macro"
                                           "M-/: Selecting deleted buffer"))
                                   (concat keys ": " (error-message-string failure)))
             (signal (car failure) (cdr failure))))))

(defun asm-blox-random-keys-test-step (seen)
  "Press a random key and check the board.  SEEN is a table of its earlier cells."
  (let* ((kind (pcase (random 10)
                 (0 asm-blox-random-keys-test-history)
                 (1 asm-blox-random-keys-test-moves)
                 (_ asm-blox-random-keys-test-edits)))
         (keys (seq-random-elt kind))
         (before asm-blox--cells)
         (cell asm-blox--cell))
    (ert-info ((format "%s in cell %d of %S" keys cell before))
      (asm-blox-random-keys-test-press keys)
      (asm-blox-test-check-picture)
      (should (eql (asm-blox--cell-at-point) asm-blox--cell))
      (should-not (asm-blox--misfit-of "" (aref asm-blox--cells asm-blox--cell)))
      (cond ((eq kind asm-blox-random-keys-test-history)
             (should (gethash asm-blox--cells seen)))
            ((eq kind asm-blox-random-keys-test-moves)
             (should (equal (seq-sort #'string< asm-blox--cells) (seq-sort #'string< before))))
            (t (should (equal (asm-blox--vector-with asm-blox--cells cell nil)
                              (asm-blox--vector-with before cell nil))))))))

(defun asm-blox-random-keys-test-play (seed size)
  "Press the keys of SEED on a board in a terminal of SIZE, then undo them all."
  (random (format "keys %d" seed))
  (asm-blox-test-with-board "Identity" (asm-blox-test-solution "Identity")
    (let ((first asm-blox--cells)
          (seen (make-hash-table :test #'equal))
          (message-log-max t)
          (transient-mark-mode t))
      (apply #'asm-blox-test-resize size)
      (puthash first t seen)
      (add-hook 'post-command-hook (lambda () (puthash asm-blox--cells t seen)) 99 t)
      (dotimes (_ 250)
        (asm-blox-random-keys-test-step seen))
      (save-buffer)
      (should (equal (plist-get (asm-blox-read-board buffer-file-name) :cells)
                     (cl-map 'vector (lambda (text) (string-join (asm-blox--saved-lines text) "\n"))
                             asm-blox--cells)))
      (should-error (asm-blox-test-keys "C-a" (apply #'vconcat (make-list 1000 (kbd "C-/"))))
                    :type 'user-error)
      (should (equal asm-blox--cells first)))))

(ert-deftest asm-blox-random-keys-damage-nothing ()
  (dotimes (seed (string-to-number (or (getenv "ASM_BLOX_TEST_SEEDS") "8")))
    (ert-info ((format "Seed %d" seed))
      (asm-blox-random-keys-test-play seed (nth (% seed 4) '((170 60) (120 40) (80 24) (40 12))))))
  ;; Emacs logs an error in a command hook, but does not signal it.
  (with-current-buffer (messages-buffer)
    (should-not (string-match-p "Error in .*-hook" (buffer-string)))))

(provide 'asm-blox-random-keys-test)
;;; asm-blox-random-keys-test.el ends here
