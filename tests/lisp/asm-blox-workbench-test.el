;;; asm-blox-workbench-test.el --- What a board does for the typist  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Breaking lines, laying out, moving code about, given cells, and the keys.

;;; Code:

(require 'asm-blox-test-editing)

(defun asm-blox-workbench-test-words (text)
  "Return TEXT without its white space."
  (replace-regexp-in-string "[ \n]" "" text))

(defun asm-blox-workbench-test-status (name)
  "Return how this board does on the puzzle NAME."
  (plist-get (asm-blox-verify name asm-blox--cells :cases 2) :status))

;;;; Typing never loses a key

(ert-deftest asm-blox-long-line-is-broken-as-it-is-typed ()
  (dolist (text '("(send down (add (left) (up)))"
                  "(loop (block (eq (up) (const 1)) (br_if 0) (send down (const -100))) (br 0))"))
    (dolist (pairs '(1 -1))
      (asm-blox-test-with-cell "^"
        (electric-pair-local-mode pairs)
        (should (equal (asm-blox-test-messages (asm-blox-test-type text)) ""))
        (should (equal (asm-blox-workbench-test-words (asm-blox-test-cell))
                       (asm-blox-workbench-test-words (concat text "^"))))
        (should (equal (asm-blox-compile (asm-blox-test-cells 5 (aref asm-blox--cells 5))) []))
        (asm-blox-test-check-picture)))))

(ert-deftest asm-blox-long-comment-goes-on-as-a-comment ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-type "; pass each value on to the cell below")
    (should (equal (asm-blox-test-cell) "; pass each value\n; on to the cell\n; below^"))))

(ert-deftest asm-blox-undo-takes-back-a-key-with-its-line-break ()
  (asm-blox-test-with-cell "(send down (add (le^"
    (asm-blox-test-live-keys "f C-/")
    (should (equal (asm-blox-test-cell) "(send down (add (le^"))
    (asm-blox-test-live-keys "C-?")
    (should (equal (asm-blox-test-cell) "(send down\n (add (lef^"))))

(ert-deftest asm-blox-yanked-code-is-fitted-and-keeps-a-breakpoint ()
  (dolist (keys '("C-y" "C-c ' C-y C-c C-c"))
    (asm-blox-test-with-cell "(ne^g)"
      (kill-new (string-join (make-list 12 "(add (up))") "\n"))
      (asm-blox-test-keys "C-c C-b C-a" keys)
      (should (equal (asm-blox-workbench-test-words (asm-blox-test-cell))
                     (asm-blox-workbench-test-words (concat (car kill-ring) "^(neg)"))))
      (should (equal (asm-blox--board-breakpoints) [(:cell 5 :instruction 24)])))))

(ert-deftest asm-blox-yanked-board-opens-as-a-new-one ()
  (asm-blox-test-with-cell "(neg)^"
    (let ((board (current-buffer))
          (cells (asm-blox-test-solution "Identity")))
      (kill-new (asm-blox--board-text "Identity" cells))
      (asm-blox-test-keys "C-y")
      (should (equal asm-blox--cells cells))
      (switch-to-buffer board)
      (should-not (buffer-modified-p))
      (kill-new (string-replace "Identity:" "Idle Tea:" (car kill-ring)))
      (should (string-search "Idle Tea" (asm-blox-test-messages (asm-blox-test-keys "C-y"))))
      (should (equal (asm-blox-test-cell) "(neg)^"))
      (asm-blox-test-check-picture))))

(ert-deftest asm-blox-fill-lays-a-cell-out ()
  (let ((text "(up)   (neg)\n\n (send down)"))
    (asm-blox-test-with-cell "(up)   (n^eg)\n\n (send down)"
      (asm-blox-test-keys "C-c C-b M-q")
      (should (equal (aref asm-blox--cells 5) (asm-blox-format-cell text)))
      (should (equal (asm-blox--board-breakpoints) [(:cell 5 :instruction 1)]))
      (asm-blox-test-keys "C-/ C-c ' M-q")
      (should (equal (buffer-string) (asm-blox-format-cell text)))
      (should (string-search "errors" (cadr (should-error (asm-blox-test-keys "( M-q"))))))))

;;;; Moving code about

(defmacro asm-blox-workbench-test-one-step (keys &rest body)
  "Press KEYS and run BODY.  Then one undo must restore the board."
  (declare (indent 1) (debug t))
  `(let ((before asm-blox--cells))
     (asm-blox-test-keys ,keys)
     ,@body
     (asm-blox-test-check-picture)
     (asm-blox-test-keys "C-/")
     (should (equal asm-blox--cells before))))

(ert-deftest asm-blox-moved-cell-keeps-its-links-and-breakpoints ()
  (dolist (keys '("M-g c 1 RET C-c C-b C-c RET 4 RET" "C-u 1 M-g c C-c C-b C-u 4 C-c RET"))
    (asm-blox-test-with-board "Identity"
        (asm-blox-test-cells 0 "(send right (up))" 1 "(send down (left))" 5 "(drop (up))")
      (asm-blox-workbench-test-one-step keys
        (should (equal asm-blox--cells (asm-blox-test-cells 0 "(send down (up))" 5 "(drop (left))"
                                                            4 "(send right (up))")))
        (should (= asm-blox--cell 4))
        (should (equal (asm-blox--board-breakpoints) [(:cell 4 :instruction 1)]))))))

(ert-deftest asm-blox-arrows-move-a-cell-past-its-neighbour ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 0 "(send right 1)" 1 "(drop (left))")
    (asm-blox-test-keys "C-e C-b DEL ( c o n s t SPC 1 )")
    (asm-blox-workbench-test-one-step "<M-S-right>"
      (should (equal (aref asm-blox--cells 0) "(drop (right))"))
      (should (string-prefix-p "(send left" (asm-blox-test-cell))))
    (should-error (asm-blox-test-keys "<M-S-up>") :type 'user-error)
    (should-error (asm-blox-test-keys "C-c RET 12 RET") :type 'user-error)))

(ert-deftest asm-blox-cell-is-copied-turned-and-cleared ()
  (asm-blox-test-with-cell "(send left (up))^"
    (asm-blox-workbench-test-one-step "C-c C-d 7 RET"
      (should (equal (list asm-blox--cell (aref asm-blox--cells 5) (asm-blox-test-cell))
                     '(7 "(send left (up))" "(send left (up))^"))))
    (pcase-dolist (`(,key ,text) '(("h" "(send right (up))^") ("v" "(send left (down))^")
                                   ("c" "(send up (right))^") ("a" "(send down (left))^")))
      (asm-blox-workbench-test-one-step (concat "C-c C-t " key)
        (should (equal (asm-blox-test-cell) text))))
    (asm-blox-workbench-test-one-step "C-c C-k"
      (should (equal (asm-blox-test-cell) "^")))))

(ert-deftest asm-blox-pipe-leads-to-an-output-or-a-cell ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells)
    (asm-blox-workbench-test-one-step "C-c > RET"
      (should (eq (asm-blox-workbench-test-status "Identity") 'passed)))
    (asm-blox-workbench-test-one-step "C-c > 3 RET"
      (should (equal (aref asm-blox--cells 2) "(send right (left))")))))

(ert-deftest asm-blox-pipe-tells-an-output-from-the-cell-of-that-number ()
  (pcase-dolist (`(,keys ,end) '(("2" "output 2") ("cell C-q SPC 2" "cell 2")))
    (asm-blox-test-with-board "Packet Router" (asm-blox-test-cells 4 "(send up (left))")
      (should (string-search (concat "Laid a pipe to " end)
                             (asm-blox-test-messages
                               (asm-blox-test-keys "C-u 4 M-g c C-c >" keys "RET")))))))

(ert-deftest asm-blox-keys-go-up-and-to-a-number ()
  (asm-blox-test-with-cell "^"
    (pcase-dolist (`(,keys ,cell) '(("C-c C-u" 1) ("C-c C-u" 9) ("M-g c 1 1 RET" 11)))
      (asm-blox-test-keys keys)
      (should (eql (asm-blox--cell-at-point) cell)))
    (should-error (asm-blox-test-keys "M-g c 1 . 5 RET") :type 'user-error)))

;;;; Damaged and fixed cells

(defmacro asm-blox-workbench-test-with-given-cells (cells &rest body)
  "Run BODY in a board with CELLS, whose cells 0 and 2 are damaged and 3 is fixed."
  (declare (indent 1) (debug t))
  `(asm-blox-test-with-folder
     (asm-blox-test-add-puzzle "Given" [1] [1] :damaged [0 2] :fixed '(:3 ["(drop (left))"])
                               :author "A. Uthor" :banned ["heap"])
     (find-file (asm-blox-test-make-board "Given" ,cells))
     ,@body))

(ert-deftest asm-blox-given-cells-cannot-be-edited ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells 1 "(neg)")
    (should (= asm-blox--cell 1))
    (asm-blox-test-keys "TAB")
    (should (equal (asm-blox-test-cell) "(drop (left))^"))
    (should (string-search "fixed" (asm-blox-test-messages (asm-blox-test-keys "DEL"))))
    (should (string-search "damaged"
                           (asm-blox-test-messages (asm-blox-test-keys "C-u 2 M-g c x"))))
    (pcase-dolist (`(,cell . ,sequences) '((3 "<M-down>" "<M-S-down>" "C-c '" "C-c C-k" "M-q"
                                              "C-c C-t h")
                                           (1 "<M-right>" "<M-S-left>" "C-u 3 C-c C-d")))
      (dolist (keys sequences)
        (asm-blox-goto-cell cell)
        (should-error (asm-blox-test-keys keys) :type 'user-error)))
    (should-not (buffer-modified-p))))

(ert-deftest asm-blox-clearing-mends-a-given-cell-that-a-file-breaks ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells 2 "(neg)" 3 "(abs)")
    (asm-blox-test-keys "TAB C-c C-k TAB C-c C-k")
    (should (equal asm-blox--cells (asm-blox-test-cells 3 "(drop (left))")))))

(ert-deftest asm-blox-run-allows-a-banned-module-that-the-puzzle-gives ()
  (asm-blox-test-with-board "Echo" (asm-blox-test-cells)
    (asm-blox-test-keys "C-c C-c")
    (should (derived-mode-p 'asm-blox-execution-mode))))

(ert-deftest asm-blox-run-refuses-code-in-a-damaged-cell ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells 2 "(nop)")
    (should (string-search "Cannot run: cell 2"
                           (asm-blox-test-messages (asm-blox-test-keys "C-c C-c"))))
    (should (eql (asm-blox--cell-at-point) 2))))

(ert-deftest asm-blox-board-with-only-given-code-counts-as-empty ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells)
    (asm-blox--update-findings)
    (should (string-search "not judged yet" (buffer-string)))
    (asm-blox-write-board (asm-blox--backup-file buffer-file-name) "Given"
                          (asm-blox-test-cells 1 "(nop)"))
    (save-window-excursion (asm-blox-test-keys "C-c C-c q"))
    (revert-buffer t t)
    (asm-blox-test-keys "C-c C-r")
    (should (equal (aref asm-blox--cells 1) "(nop)"))))

(ert-deftest asm-blox-no-link-leads-to-a-damaged-cell ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells)
    ;; Of 9 pairs of links in the rows and 8 in the columns, cells 0 and 2 have 3 and 2.
    (should (= (count-matches "│  ←  │" (point-min) (point-max)) 6))
    (should (= (count-matches "↑ ↓" (point-min) (point-max)) 6))))

(ert-deftest asm-blox-cell-that-becomes-fixed-can-still-be-drawn ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells)
    (asm-blox--change-board (asm-blox-test-cells) asm-blox--breakpoints 3 0)
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-board-knows-the-author-and-the-banned-modules ()
  (asm-blox-workbench-test-with-given-cells (asm-blox-test-cells)
    (should (string-search "Given, by A. Uthor" (buffer-string)))
    (asm-blox-test-type "(module ")
    (should (equal (sort (all-completions "" (nth 2 (asm-blox--board-completion))) #'string<)
                   '("controller" "stack")))))

;;;; Keys and help

(ert-deftest asm-blox-mode-alone-binds-no-void-command ()
  (with-temp-buffer
    (call-process
     (expand-file-name invocation-name invocation-directory) nil '(t nil) nil "-Q" "--batch"
     "-L" (file-name-directory (locate-library "asm-blox")) "-l" "asm-blox-mode" "--eval"
     (prin1-to-string
      '(let ((commands (mapcar #'car (asm-blox--command-items asm-blox--board-commands))))
         (prin1 (list (seq-remove #'commandp commands)
                      (seq-filter (lambda (command)
                                    (autoloadp (ignore-errors
                                                 (autoload-do-load (symbol-function command))
                                                 (symbol-function command))))
                                  commands))))))
    (should (equal (buffer-string) "(nil nil)"))))

(ert-deftest asm-blox-header-fits-and-is-clickable ()
  (dolist (name '("Pong" "Identity"))
    (asm-blox-test-with-board name (asm-blox-test-cells)
      (should (< (string-width header-line-format) 80))
      (should (string-suffix-p "C-c ? help" header-line-format))))
  (asm-blox-test-with-cell "^"
    (asm-blox-test-click-header "next cell")
    (should (= asm-blox--cell 6))))

(ert-deftest asm-blox-help-opens-on-the-keys-by-task ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-keys "C-h m")
    (set-buffer "*Help*")
    (should (string-match-p "\\`Try the Board\n +C-c C-c +Run " (buffer-string)))
    (should (string-match-p "M-S-<arrow> +Move" (buffer-string)))
    (should-not (string-search "<remap>" (buffer-string)))
    (should-not (string-match-p ".\\{80\\}" (buffer-string)))))

(ert-deftest asm-blox-complete-of-0.4.1-still-completes ()
  (asm-blox-test-with-cell "(blo^"
    (asm-blox-test-keys "M-x asm-blox-complete RET")
    (should (equal (asm-blox-test-cell) "(block^"))))

(ert-deftest asm-blox-assisted-board-says-so-and-stays-so ()
  (asm-blox-test-with-folder
    (find-file (asm-blox-test-write
                "a.asbx" (asm-blox--board-text "Identity" (asm-blox-test-cells) 'assisted)))
    (asm-blox-test-keys "x C-x C-s")
    (revert-buffer t t)
    (should (string-search "assisted" (asm-blox--mode-line-status)))))

(provide 'asm-blox-workbench-test)
;;; asm-blox-workbench-test.el ends here
