;;; asm-blox-assist-test.el --- The help that a board gives with code  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Highlighting, diagnostics, completion, Eldoc, breakpoints, and the buffer
;; of a single cell.

;;; Code:

(require 'flymake)
(require 'paren)
(require 'asm-blox-test-editing)

(defun asm-blox-assist-test-completions ()
  "Return the completions at point."
  (pcase (run-hook-with-args-until-success 'completion-at-point-functions)
    (`(,start ,_ ,table . ,_)
     (mapcar #'substring-no-properties (all-completions (buffer-substring start (point)) table)))))

(ert-deftest asm-blox-code-is-highlighted ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 1 "(loop (const 7))")
    ;; A warning would take the place of these faces.
    (cl-letf (((symbol-function 'asm-blox--survey-board) #'ignore))
      (asm-blox-test-type "(send down) ; hi"))
    (should (equal (mapcar #'asm-blox-test-text-in-face
                           '(asm-blox-instruction asm-blox-control asm-blox-direction
                                                  asm-blox-number asm-blox-comment))
                   '("sendconst" "loop" "down" "7" "; hi")))))

(ert-deftest asm-blox-diagnostics-follow-the-typing ()
  (asm-blox-test-with-cell "(neg)\n(ad^)"
    (should (string-search "ad" (asm-blox-test-text-in-face 'asm-blox-error)))
    (should (string-search "┌" (asm-blox-test-text-in-face 'asm-blox-error-border)))
    (should (string-search (plist-get (aref (asm-blox-compile asm-blox--cells) 0) :message)
                           (asm-blox-test-eldoc)))
    (asm-blox-test-keys "d")
    (should (equal (asm-blox-test-text-in-face 'asm-blox-error) ""))
    (should (equal (asm-blox-test-text-in-face 'asm-blox-error-border) ""))))

(ert-deftest asm-blox-next-error-goes-round-the-board ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 2 "(neg)\n(foo)" 9 "(bar)")
    (pcase-dolist (`(,keys ,cell) '(("M-g n" 2) ("M-g n" 9) ("M-g n" 2) ("M-g p" 9) ("M-g p" 2)))
      (should (string-search "Error: " (asm-blox-test-messages (asm-blox-test-keys keys))))
      (should (eql (asm-blox--cell-at-point) cell)))
    (should (equal (asm-blox-test-cell) "(neg)\n(^foo)"))))

(ert-deftest asm-blox-completion-knows-its-place ()
  (pcase-dolist (`(,marked . ,names)
                 '(("(br^" "br" "br_if") ("(send d^" "down") ("(add (ri^" "right") ("; (br^")
                   ("(const d^") ("(mod^" "module") ("(module st^" "stack")
                   ("(module stack :si^" ":size" ":size-port") ("kind: St^" "Stack")))
    (asm-blox-test-with-cell marked
      (should (equal (cons marked (sort (asm-blox-assist-test-completions) #'string<))
                     (cons marked names)))))
  (asm-blox-test-with-cell "(neg)\n(blo^"
    (asm-blox-test-live-keys "C-M-i")
    (should (equal (asm-blox-test-cell) "(neg)\n(block^"))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-completion-can-be-chosen-from-its-list ()
  (asm-blox-test-with-cell "(neg)\n(br^"
    (let ((suggest-key-bindings nil)
          (completion-show-inline-help nil))
      (asm-blox-test-keys "C-M-i C-M-i M-x switch-to-completions RET <right> RET"))
    (should (equal (asm-blox-test-cell) "(neg)\n(br_if^"))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-completion-leaves-out-what-is-banned ()
  (let* ((name (seq-find (lambda (name) (> (length (plist-get (asm-blox--puzzle name) :banned)) 0))
                         (asm-blox-puzzle-names)))
         (banned (aref (plist-get (asm-blox--puzzle name) :banned) 0)))
    (asm-blox-test-with-board name (asm-blox-test-cells)
      (asm-blox-test-type "(")
      (should (member "send" (asm-blox-assist-test-completions)))
      (should-not (member-ignore-case banned (asm-blox-assist-test-completions))))))

(ert-deftest asm-blox-eldoc-describes-the-form-at-point ()
  (pcase-dolist (`(,marked ,expected) '(("(add\n (const ^1))" "(const") ("(add (const 1)^)" "(add")
                                        ("(module stack\n :size ^3)" ":size")))
    (asm-blox-test-with-cell marked
      (should (string-search expected (asm-blox-test-eldoc))))))

(ert-deftest asm-blox-parentheses-match-within-the-cell ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 0 "; )" 1 "(loop ?)\n (neg))" 2 ")(\n)")
    (asm-blox--goto-cell 1)
    (pcase-let ((`(,_ ,_ ,there ,_ ,mismatch) (funcall show-paren-data-function)))
      (should (equal (asm-blox--place there) '(1 . 0)))
      (should-not mismatch))))

(ert-deftest asm-blox-branch-shows-its-target ()
  (asm-blox-test-with-cell "(block\n (loop\n  (br^ 1)))\n(neg)"
    (cl-flet ((target ()
                (and (overlay-buffer asm-blox--target-overlay)
                     (filter-buffer-substring (overlay-start asm-blox--target-overlay)
                                              (overlay-end asm-blox--target-overlay)))))
      (asm-blox-test-keys "C-f")
      (should (equal (target) "(block\n (loop\n  (br 1)))"))
      (asm-blox-test-keys "C-d 0")
      (should (equal (target) "(loop\n  (br 0))"))
      (asm-blox-test-keys "C-n")
      (should-not (target)))))

(ert-deftest asm-blox-breakpoint-follows-its-instruction ()
  (asm-blox-test-with-cell "(neg)\n(a^dd (up))"
    (asm-blox-test-keys "C-c C-b")
    (should (equal (asm-blox--board-breakpoints) [(:cell 5 :instruction 2)]))
    (should (equal (asm-blox-test-text-in-face 'asm-blox-breakpoint) "add"))
    (should-not (buffer-modified-p))
    (asm-blox-test-keys "M-< ( a b s ) RET <M-up>")
    (should (equal (asm-blox--board-breakpoints) [(:cell 1 :instruction 3)]))
    (asm-blox-test-keys "C-n C-k")
    (should (equal (asm-blox--board-breakpoints) []))
    (asm-blox-test-keys "C-/")
    (should (equal (asm-blox--board-breakpoints) [(:cell 1 :instruction 3)]))
    (asm-blox-test-keys "C-c C-b")
    (should (equal (asm-blox--board-breakpoints) []))
    (should-error (asm-blox-test-keys "TAB C-c C-b") :type 'user-error)))

;;;; The buffer of a cell

(ert-deftest asm-blox-cell-buffer-goes-back-into-the-board ()
  (asm-blox-test-with-cell "(neg)^"
    (let ((board (current-buffer)))
      (asm-blox-test-keys "C-c '")
      (should (eq major-mode 'asm-blox-cell-mode))
      (should (equal (asm-blox-test-plain-text) "(neg)^"))
      (asm-blox-test-keys "RET ( b l o C-M-i ) C-c '")
      (should (eq (current-buffer) board))
      (should (equal (asm-blox-test-cell) "(neg)\n(block)^"))
      (asm-blox-test-keys "C-c ' x C-c C-k C-/")
      (should (equal (asm-blox-test-cell) "(neg)^"))
      (asm-blox-test-check-picture))))

(ert-deftest asm-blox-cell-buffer-keeps-text-that-does-not-fit ()
  (asm-blox-test-with-cell "^"
    (let ((file buffer-file-name))
      (asm-blox-test-keys "C-c ' C-u 20 x")
      (should (string-search "19 columns" (cadr (should-error (asm-blox-test-keys "C-c C-c")
                                                              :type 'user-error))))
      (asm-blox-test-keys "DEL C-x C-s")
      (should (equal (aref (plist-get (asm-blox-read-board file) :cells) 5) (make-string 19 ?x))))))

(ert-deftest asm-blox-cell-buffer-has-flymake-and-faces ()
  (asm-blox-test-with-cell "(neg) (foo)^"
    (asm-blox-test-keys "C-c '")
    (flymake-start)
    (should (equal (mapcar (lambda (diagnostic)
                             (buffer-substring (flymake-diagnostic-beg diagnostic)
                                               (flymake-diagnostic-end diagnostic)))
                           (flymake-diagnostics))
                   '("foo")))
    (font-lock-ensure)
    (should (equal (asm-blox-test-text-in-face 'asm-blox-instruction) "neg"))))

(provide 'asm-blox-assist-test)
;;; asm-blox-assist-test.el ends here
