;;; asm-blox-editing-test.el --- Editing a board by keys  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A cell must answer keys as a plain buffer does, until the text does not fit.

;;; Code:

(require 'asm-blox-test-editing)

(defconst asm-blox-editing-test-keys
  '("C-f" "C-b" "C-n" "C-p" "C-a" "C-e" "M-f" "M-b" "M-<" "M->" "M-m" "<right> <down> <left> <up>"
    "C-e C-f" "C-a C-b" "C-n C-n C-p" "C-M-f" "C-M-b" "C-M-u" "C-M-u C-M-d" "<home>" "<end>"
    "x y" "C-d" "DEL" "<deletechar>" "C-e C-d" "C-a DEL" "M-d" "M-DEL" "C-k" "C-k C-k" "C-a C-k C-k"
    "C-M-k" "<C-S-backspace>" "C-k C-y" "C-a C-k C-k M-< C-y" "M-d C-n M-DEL C-y M-y"
    "C-SPC C-n C-w" "C-SPC M-f M-w C-n C-y" "C-x h C-w" "C-x h M-w" "C-SPC C-p C-x C-x"
    "C-SPC C-n DEL" "<S-right> <S-right> DEL" "C-x SPC C-n C-f C-w"
    "C-t" "M-t" "C-x C-t" "M-u" "M-u M-b M-l" "M-c" "C-o" "M-^" "M-\\" "M-SPC" "M-;"
    "C-x h M-;" "C-e SPC s e M-/" "M-(" "RET" "C-e RET x" "C-j" "C-x h C-M-\\" "C-q z"
    "C-u 3 x" "C-u 2 C-d" "M-2 C-b" "M-- M-d" "C-u 0 C-k" "x C-x z z" "é λ"
    "C-s u p RET" "C-r l o RET x" "C-s n C-s RET"
    "x y C-/" "C-k C-/ C-/" "C-k x C-/ C-/" "C-k C-/ C-?" "C-k C-x u C-f C-_")
  "Key sequences whose results fit a cell.")

(defconst asm-blox-editing-test-prompts
  '("M-z )" "C-SPC C-n C-x r t x RET" "C-x 8 RET 3bb RET" "M-< M-% 1 RET 22 RET !" "M-g g 3 RET"
    "M-x upcase-word RET" "C-x h M-x sort-lines RET" "C-x r SPC a M-< C-x r j a"
    "M-d M-d C-f M-y RET")
  "More such sequences, which answer a prompt.")

(ert-deftest asm-blox-cell-edits-like-a-plain-buffer ()
  (dolist (marked '("(loop\n (^inc 1)\n (up))" "(set 1)^\n(up lo)\n\n; sen"))
    (asm-blox-test-compare #'ignore marked asm-blox-editing-test-keys
                           asm-blox-editing-test-prompts)))

(ert-deftest asm-blox-board-opens-in-cell-0 ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 0 "(neg)")
    (should (eq major-mode 'asm-blox-mode))
    (should (eql (asm-blox--cell-at-point) 0))
    (should (equal (asm-blox-test-cell) "^(neg)"))
    (should-not (buffer-modified-p))))

;;;; What does not fit

(defun asm-blox-editing-test-refusal (marked keys)
  "Check that KEYS leave the cell MARKED as it is, and return the reason shown."
  (asm-blox-test-with-cell marked
    (prog1 (asm-blox-test-messages (asm-blox-test-keys keys))
      (should (equal (asm-blox-test-cell) marked))
      (should-not (buffer-modified-p))
      (asm-blox-test-check-picture))))

(ert-deftest asm-blox-cell-holds-11-lines-of-19 ()
  (let ((full (string-join (make-list 11 (make-string 19 ?x)) "\n")))
    (asm-blox-test-with-cell "^"
      (asm-blox-test-type full)
      (should (equal (aref asm-blox--cells 5) full)))
    (should (string-search "19 columns" (asm-blox-editing-test-refusal (concat "^" full) "y")))
    (should (string-search "11 lines" (asm-blox-editing-test-refusal (concat full "^") "RET")))
    (should (string-search "19 columns" (asm-blox-editing-test-refusal "a^b" "C-u 18 x")))))

(ert-deftest asm-blox-bars-and-wide-characters-are-refused ()
  (should (string-search "border" (asm-blox-editing-test-refusal "a^" [?│])))
  (dolist (keys '([?漢] [?\u0301] "C-q C-a" "C-q RET"))
    (should (string-search "one column" (asm-blox-editing-test-refusal "a^" keys)))))

(ert-deftest asm-blox-text-that-the-module-will-not-read-is-refused ()
  (dolist (text (list (string (unibyte-char-to-multibyte 200)) "\0" (string #xd800)
                      (apply #'concat (make-list 300000 "(a) "))))
    (asm-blox-test-with-cell "a^"
      (kill-new text)
      (should (> (length (asm-blox-test-messages (asm-blox-test-keys "C-y"))) 0))
      (should (equal (asm-blox-test-cell) "a^"))
      (asm-blox-test-check-picture))))

(ert-deftest asm-blox-larger-cell-may-not-grow ()
  (let ((marked (concat "^" (make-string 20 ?x) (apply #'concat (make-list 11 "\ny")))))
    (asm-blox-editing-test-refusal marked "z")
    (asm-blox-editing-test-refusal marked "C-o")
    (asm-blox-test-with-cell marked
      (asm-blox-test-keys "M-u M-> z")
      (should (string-match-p "\\`X\\{20\\}\\(\ny\\)\\{11\\}z\\'" (aref asm-blox--cells 5))))))

(ert-deftest asm-blox-yank-pop-passes-a-kill-that-does-not-fit ()
  (asm-blox-test-with-cell "a^"
    (mapc #'kill-new (list "old" (make-string 30 ?x) "new"))
    (asm-blox-test-keys "C-y M-y M-y")
    (should (equal (asm-blox-test-cell) "aold^"))))

(ert-deftest asm-blox-return-indents-as-far-as-fits ()
  (asm-blox-test-with-cell "(a (b^"
    (asm-blox-test-keys "RET")
    (should (equal (asm-blox-test-cell) "(a (b\n  ^")))
  (asm-blox-test-with-cell "(((\n^(send down (left))"
    (asm-blox-test-keys "RET")
    (should (equal (asm-blox-test-cell) "(((\n\n ^(send down (left))"))))

(ert-deftest asm-blox-terminal-paste-goes-into-the-cell ()
  (require 'term/xterm)
  (asm-blox-test-with-cell "^"
    (asm-blox-test-keys [(xterm-paste "(a\n\t(b))")])
    (should (equal (asm-blox-test-cell) "(a\n        (b))^"))))

(ert-deftest asm-blox-backdrop-cannot-be-edited ()
  (asm-blox-test-with-cell "(neg)^"
    (dolist (position (list (point-min) (+ (point-min) 200) (point-max)))
      (goto-char position)
      (asm-blox-test-keys "C-a")
      (ignore-error (text-read-only end-of-buffer) (asm-blox-test-keys "x C-k"))
      (asm-blox-test-check-picture))
    (should-error (erase-buffer) :type 'text-read-only)
    (let ((inhibit-read-only t))
      (erase-buffer))
    (asm-blox-test-keys "TAB")
    (asm-blox-test-check-picture)
    (should (equal (aref asm-blox--cells 4) "(dup)\n(drop)"))))

;;;; Between cells

(ert-deftest asm-blox-keys-move-between-cells ()
  (asm-blox-test-with-cell "^"
    (pcase-dolist (`(,keys ,cell) '(("TAB" 6) ("<backtab>" 5) ("<S-tab>" 4) ("<S-return>" 8)
                                    ("<S-return>" 0) ("<backtab>" 11) ("TAB" 0) ("C-u 6 TAB" 6)))
      (asm-blox-test-keys keys)
      (should (eql (asm-blox--cell-at-point) cell)))
    (should (equal (asm-blox-test-cell) "(inc 0)\n(dec 0)^"))
    (should-not (buffer-modified-p))
    (should-not (file-locked-p buffer-file-name))))

(ert-deftest asm-blox-typing-follows-point-to-another-cell ()
  (asm-blox-test-with-cell "^"
    (goto-char (point-min))
    (search-forward "(dec")
    (asm-blox-test-keys "x")
    (should (equal (asm-blox-test-cell) "(inc 0)\n(decx^ 0)"))))

(ert-deftest asm-blox-click-selects-a-place-in-a-cell ()
  (asm-blox-test-with-cell "^"
    (let ((position (save-excursion (goto-char (point-min)) (search-forward "(dro"))))
      (asm-blox-test-keys `[(mouse-1 (,(selected-window) ,position (0 . 0) 0))]))
    (should (equal (asm-blox-test-cell) "(dup)\n(dro^p)"))))

(ert-deftest asm-blox-click-below-the-code-goes-to-its-end ()
  (pcase-dolist (`(,down ,right ,cell) '((5 0 4) (10 19 4) (5 20 4) (5 22 nil) (11 3 nil) (5 54 6)))
    (asm-blox-test-with-cell "^"
      (goto-char (point-min))
      (search-forward "(dup)")
      (let ((column (+ (current-column) -5 right)))
        (forward-line down)
        (move-to-column column))
      (asm-blox-test-keys `[(mouse-1 (,(selected-window) ,(point) (0 . 0) 0))])
      (should (equal (asm-blox--place (point))
                     (and cell (cons cell (length (aref asm-blox--cells cell)))))))))

(ert-deftest asm-blox-text-of-a-cell-carries-its-cell-and-line ()
  (asm-blox-test-with-cell "(a^dd)\n(abs)"
    (asm-blox-test-live-keys "x")
    (pcase-dolist (`(,text . ,place) '(("(axdd)" 5 0) ("(dec 0)" 6 1) ("(dup)" 4 0) ("(abs)" 5 1)))
      (goto-char (point-min))
      (search-forward text)
      (should (equal (cl-loop for column from -1 to 20
                              for position = (+ (match-beginning 0) column)
                              collect (list (get-text-property position 'asm-blox-cell)
                                            (get-text-property position 'asm-blox-line)))
                     `((nil nil) ,@(make-list 20 place) (nil nil)))))))

(ert-deftest asm-blox-region-dragged-out-of-a-cell-ends-at-its-edge ()
  (pcase-dolist (`(,text ,expected) '(("(neg)" "^(add)\n(mul)") ("(dro" "(add)\n^(mul)")
                                      ("(inc" "(add)^\n(mul)") ("(abs" "(add)\n(mul)^")))
    (asm-blox-test-with-cell "(a^dd)\n(mul)"
      (let ((transient-mark-mode t))
        (push-mark (point) t t)
        (goto-char (point-min))
        (search-forward text)
        (asm-blox--after-command)
        (should (equal (asm-blox-test-cell) expected))))))

(ert-deftest asm-blox-cells-swap ()
  (pcase-dolist (`(,key ,other) '(("<M-up>" 1) ("<M-left>" 4) ("<M-right>" 6) ("ESC <down>" 9)))
    (asm-blox-test-with-cell "(a^dd)"
      (let ((before asm-blox--cells))
        (asm-blox-test-keys key)
        (should (eql (asm-blox--cell-at-point) other))
        (should (equal (asm-blox-test-cell) "(a^dd)"))
        (should (equal (aref asm-blox--cells 5) (aref before other)))
        (asm-blox-test-keys "C-/")
        (should (equal asm-blox--cells before))
        (should (eql (asm-blox--cell-at-point) 5)))))
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells)
    (should-error (asm-blox-test-keys "<M-up>") :type 'user-error)))

;;;; Undo

(ert-deftest asm-blox-undo-reaches-the-first-edit-and-redo-the-last ()
  (asm-blox-test-with-cell "^"
    (let ((first asm-blox--cells))
      (dotimes (_ 150)
        (asm-blox-test-keys "x TAB C-o <backtab> DEL TAB C-b C-d <backtab>"))
      (asm-blox-test-keys "y <M-up>")
      (garbage-collect)
      (let ((last asm-blox--cells))
        (should-error (asm-blox-test-keys (apply #'vconcat (make-list 700 (kbd "C-/"))))
                      :type 'user-error)
        (should (equal asm-blox--cells first))
        (should-not (buffer-modified-p))
        (should-error (asm-blox-test-keys (apply #'vconcat (make-list 700 (kbd "C-?"))))
                      :type 'user-error)
        (should (equal asm-blox--cells last))))))

(ert-deftest asm-blox-redo-takes-one-step-at-a-time ()
  (asm-blox-test-with-cell "^(neg)"
    (asm-blox-test-live-keys "C-d M-u C-/ C-/ C-?")
    (should (equal (asm-blox-test-cell) "^neg)"))))

(ert-deftest asm-blox-each-swap-is-a-step-for-undo ()
  (asm-blox-test-with-cell "(a^dd)"
    (asm-blox-test-live-keys "<M-right> <M-right> C-/")
    (should (equal (aref asm-blox--cells 6) "(add)"))))

(ert-deftest asm-blox-refused-edit-is-no-step-for-undo ()
  (asm-blox-test-with-cell "^(neg)"
    (asm-blox-test-keys "C-d C-u 30 x C-/")
    (should (equal (asm-blox-test-cell) "^(neg)"))
    (asm-blox-test-keys "C-u 30 x C-?")
    (should (equal (asm-blox-test-cell) "^neg)"))))

(ert-deftest asm-blox-undo-belongs-to-one-board ()
  (asm-blox-test-with-cell "^"
    (let ((first (current-buffer)))
      (asm-blox-test-keys "a")
      (find-file (asm-blox-test-make-board "Identity" (asm-blox-test-cells) 2))
      (asm-blox-test-keys "b")
      (let ((second (current-buffer)))
        (switch-to-buffer first)
        (asm-blox-test-keys "C-/")
        (should (equal (asm-blox-test-cell) "^"))
        (should (equal (aref (buffer-local-value 'asm-blox--cells second) 0) "b"))))))

(ert-deftest asm-blox-commands-work-from-lisp ()
  (asm-blox-test-with-cell "^(neg)"
    (insert "x")
    (asm-blox-next-cell)
    (asm-blox-shift-box-up)
    (should (equal (aref asm-blox--cells 5) "x(neg)"))
    (asm-blox-undo)
    (should (equal (aref asm-blox--cells 2) ""))
    (undo-boundary)
    (asm-blox-redo)
    (should (equal (aref asm-blox--cells 2) "(inc 0)\n(dec 0)"))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-board-is-whole-after-leaving-it ()
  (asm-blox-test-with-cell "^"
    (let ((board (current-buffer)))
      (asm-blox-test-keys "x C-x b o t h e r RET")
      (with-current-buffer board
        (asm-blox-test-check-picture))
      (should-not asm-blox--open-boards))))

(provide 'asm-blox-editing-test)
;;; asm-blox-editing-test.el ends here
