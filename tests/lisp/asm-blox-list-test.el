;;; asm-blox-list-test.el --- Tests of the list of puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Its rows, its keys, and save folders from asm-blox 0.4.1.

;;; Code:

(require 'asm-blox-run-support)

(defun asm-blox-test-list-at (regexp)
  "Open the list of puzzles, and move to REGEXP."
  (asm-blox)
  (asm-blox-test-find regexp))

(ert-deftest asm-blox-list-has-every-puzzle-in-order-and-draws-no-case ()
  (asm-blox-test-with-folder
    (asm-blox-write-board ".Identity-1.asbx.win.txt" "Identity" (asm-blox-test-identity))
    (cl-letf (((symbol-function 'asm-blox--native-puzzle-case) #'ert-fail)
              ((symbol-function 'asm-blox--native-puzzle-example) #'ert-fail)
              ((symbol-function 'asm-blox--native-verify) #'ert-fail))
      (asm-blox))
    (should (derived-mode-p 'tabulated-list-mode))
    (should (equal (cl-loop until (eobp) collect (tabulated-list-get-id) do (forward-line))
                   (asm-blox-puzzle-names)))
    (asm-blox-test-shows "Increment Count")))

(ert-deftest asm-blox-list-starts-and-continues-boards ()
  (asm-blox-test-with-folder
    (let ((asm-blox-save-directory-name (expand-file-name "not/there/yet")))
      (asm-blox-test-list-at "Identity")
      (pcase-dolist (`(,keys ,number) '(("RET" 1) ("C-c C-l RET" 1) ("C-c C-l N" 2)))
        (asm-blox-test-keys keys)
        (should (equal (buffer-name) (format "Identity-%d.asbx" number))))
      (set-file-times buffer-file-name 0)
      (set-visited-file-modtime)
      (asm-blox-test-keys "C-c C-l RET")
      (should (equal (buffer-name) "Identity-1.asbx"))
      (asm-blox-test-list-at "Identity.*\\[1\\] \\(\\[2\\]\\)")
      (asm-blox-test-keys "RET")
      (should (equal (buffer-name) "Identity-2.asbx")))))

(ert-deftest asm-blox-list-copies-a-board-with-its-unsaved-edits ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells 5 "(nop)")
    (asm-blox-test-type "(up)")
    (asm-blox-test-list-at "Identity")
    (asm-blox-test-keys "C")
    (should (equal (buffer-name) "Identity-2.asbx"))
    (should (equal asm-blox--cells (asm-blox-test-cells 0 "(up)" 5 "(nop)")))))

(ert-deftest asm-blox-list-deletes-a-board-but-not-its-records ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-identity)
    (asm-blox-test-keys "C-c C-v L")
    (asm-blox-test-find "Identity")
    (cl-letf (((symbol-function 'y-or-n-p) #'ignore))
      (asm-blox-test-keys "D"))
    (should (file-exists-p "Identity-1.asbx"))
    (cl-letf (((symbol-function 'y-or-n-p) #'always))
      (asm-blox-test-keys "D"))
    (should-not (file-exists-p "Identity-1.asbx"))
    (should-not (get-buffer "Identity-1.asbx"))
    (should-error (asm-blox-test-keys "D") :type 'user-error)
    (dotimes (_ 2)
      (asm-blox-test-list-at "^✓.*Identity.* \\(90\\)")
      (asm-blox-test-keys "RET")
      (should (equal (buffer-name) "Identity-2.asbx"))
      (should (equal asm-blox--cells (asm-blox-test-identity))))))

(ert-deftest asm-blox-list-scores-the-wins-of-the-old-game ()
  (asm-blox-test-with-folder
    (asm-blox-test-make-board "Identity" (asm-blox-test-cells))
    (copy-file (asm-blox-test-board-file "Identity") ".Identity-1.asbx.win.txt")
    (asm-blox-write-board ".Increment Cout-1.asbx.win.txt" "Increment Cout"
                          (asm-blox-test-lucky-board))
    (asm-blox-test-write ".Upcase-1.asbx.win.txt" "broken")
    (asm-blox)
    (asm-blox-test-shows "^✓.*Identity[^0-9]*[/[]")
    (asm-blox-test-fire asm-blox--list-timer)
    (asm-blox-test-shows "^✓.*Identity.* 90\\>")
    (asm-blox-test-shows "^✓.*Increment Count[^0-9]*\\(/\\|$\\)")
    (asm-blox-test-shows "^✓.*Upcase")
    (should (= (length (asm-blox--read-progress)) 3))))

(ert-deftest asm-blox-list-leads-to-puzzle-files-that-have-problems ()
  (asm-blox-test-with-folder
    (let ((asm-blox-puzzle-directories (list default-directory)))
      (asm-blox-test-write "100%s.json" "{\"name\": ")
      (asm-blox-test-list-at "100%s\\.json:1:")
      (should (string-search "1 problem" mode-line-process))
      (should-error (asm-blox-test-keys "N") :type 'user-error)
      (asm-blox-test-keys "RET")
      (should (equal (buffer-name) "100%s.json")))))

(ert-deftest asm-blox-list-keeps-boards-inside-the-save-folder ()
  (asm-blox-test-with-folder
    (dolist (name '("../out" "/tmp/out" "~" ".hidden"))
      (should-error (asm-blox--create-board name (asm-blox-test-cells)) :type 'asm-blox-error))
    (should-not (directory-files "." nil "[^.]"))))

(ert-deftest asm-blox-list-keys-work-under-evil ()
  (asm-blox-test-call-with-evil
   (lambda ()
     (asm-blox-test-with-folder
       (asm-blox-test-list-at "Identity")
       (should (memq (bound-and-true-p evil-state) '(normal motion)))
       (asm-blox-test-keys "j k RET")
       (should (equal (buffer-name) "Identity-1.asbx"))
       (asm-blox-test-keys "C-c C-l N C-c C-l C")
       (should (equal (buffer-name) "Identity-3.asbx"))
       (asm-blox-test-keys "C-c C-l q")
       (should (derived-mode-p 'asm-blox-mode))))))

(provide 'asm-blox-list-test)
;;; asm-blox-list-test.el ends here
