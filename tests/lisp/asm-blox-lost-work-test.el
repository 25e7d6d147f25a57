;;; asm-blox-lost-work-test.el --- No way of working loses an edit  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Auto-saves, stale files, leaving Emacs, and one board in several windows.

;;; Code:

(require 'asm-blox-test-editing)

(defun asm-blox-lost-work-test-saved (file cell)
  "Return what FILE has in CELL."
  (aref (plist-get (asm-blox-read-board file) :cells) cell))

;;;; Auto-saving

(ert-deftest asm-blox-auto-save-leaves-a-prompt-open ()
  (asm-blox-test-with-cell "^"
    (auto-save-mode 1)
    (let ((file buffer-auto-save-file-name))
      (minibuffer-with-setup-hook (lambda () (do-auto-save t))
        (asm-blox-test-keys "x C-x b o t h e r RET"))
      (should (equal (buffer-name) "other"))
      (should (equal (asm-blox-lost-work-test-saved file 5) "x")))))

(ert-deftest asm-blox-sigterm-auto-saves-every-board ()
  (skip-unless (eq system-type 'gnu/linux))
  (asm-blox-test-with-folder
    (call-process
     (expand-file-name invocation-name invocation-directory) nil nil nil "-Q" "--batch"
     "-L" (file-name-directory (locate-library "asm-blox")) "-l" "asm-blox" "--eval"
     (prin1-to-string
      `(progn (module-load ,asm-blox--native-module-file)
              (setq asm-blox--native-module-ready t)
              (dolist (file ',(mapcar (lambda (number)
                                        (asm-blox-test-make-board "Identity" (asm-blox-test-cells)
                                                                  number))
                                      '(1 2)))
                (find-file file)
                (auto-save-mode 1)
                (execute-kbd-macro "x"))
              (minibuffer-with-setup-hook (lambda ()
                                            (signal-process (emacs-pid) 'TERM)
                                            (sleep-for 60))
                (execute-kbd-macro (kbd "C-x b RET"))))))
    (dolist (file '("#Identity-1.asbx#" "#Identity-2.asbx#"))
      (should (equal (asm-blox-lost-work-test-saved file 0) "x")))))

(ert-deftest asm-blox-swap-and-undo-are-auto-saved ()
  (asm-blox-test-with-cell "^"
    (auto-save-mode 1)
    (dolist (keys '("x" "<M-up>" "C-/"))
      (asm-blox-test-live-keys keys)
      (do-auto-save t t)
      (should (equal (plist-get (asm-blox-read-board buffer-auto-save-file-name) :cells)
                     asm-blox--cells)))))

;;;; A file that has changed on disk

(ert-deftest asm-blox-declined-change-of-a-stale-board-does-not-happen ()
  (load "userlock" nil t)
  (dolist (keys '("<M-right>" "C-/" "y" "C-c ' y C-c C-c"))
    (asm-blox-test-with-cell "^"
      (asm-blox-test-keys "x C-x C-s")
      (asm-blox-write-board buffer-file-name "Identity" (asm-blox-test-cells))
      (set-file-times buffer-file-name (time-add nil 10))
      (let ((board (current-buffer))
            (cells asm-blox--cells))
        (cl-letf (((symbol-function 'ask-user-about-supersession-threat)
                   (lambda (file) (signal 'file-supersession (list "Declined" file)))))
          (should-error (asm-blox-test-keys keys) :type 'file-supersession))
        (set-buffer board)
        (should (equal asm-blox--cells cells))
        (should-not (buffer-modified-p))
        (asm-blox-test-check-picture)))))

;;;; The buffer of a cell

(ert-deftest asm-blox-leaving-emacs-offers-to-save-a-cell-buffer ()
  (pcase-dolist (`(,keys ,text) '(("x" "(neg)x") ("C-a C-k" "")))
    (asm-blox-test-with-cell "(neg)^"
      (let ((file buffer-file-name)
            (left nil))
        (cl-letf (((symbol-function 'kill-emacs) (lambda (&rest _) (setq left t))))
          (asm-blox-test-keys "C-c '" keys "C-x C-c y"))
        (should left)
        (should (equal (asm-blox-lost-work-test-saved file 5) text))))))

(ert-deftest asm-blox-cell-buffer-is-auto-saved-and-recovered ()
  (asm-blox-test-with-cell "^"
    (auto-save-mode 1)
    (asm-blox-test-keys "C-c ' ; é")
    (do-auto-save t t)
    (let ((file buffer-auto-save-file-name))
      ;; This leaves what a crash would.
      (setq buffer-auto-save-file-name nil)
      (asm-blox-test-keys "C-c C-k")
      (cl-letf (((symbol-function 'y-or-n-p) #'always))
        (asm-blox-test-keys "C-c ' C-c C-c"))
      (should (equal (aref asm-blox--cells 5) ";é"))
      (should-not (file-exists-p file)))))

;;;; Several windows

(ert-deftest asm-blox-each-window-types-into-its-own-cell ()
  (dolist (press '(asm-blox-test-keys asm-blox-test-live-keys))
    ;; The second size draws only the current cell.
    (dolist (size '((170 60) (30 10)))
      (asm-blox-test-with-cell "(a^dd)"
        (apply #'asm-blox-test-resize size)
        (funcall press "C-x 2 TAB C-p 1 C-x o 2 C-x o 3 C-x o 4")
        (should (equal (asm-blox-test-cell) "(a24^dd)"))
        (should (equal (aref asm-blox--cells 6) "(inc 0)13\n(dec 0)"))
        (asm-blox-test-check-picture)))))

(ert-deftest asm-blox-windows-in-one-cell-keep-their-points ()
  (asm-blox-test-with-cell "(a^dd)"
    (asm-blox-test-live-keys "C-x 2 C-a 1 TAB <backtab> 2 C-x o 3")
    (should (equal (asm-blox-test-cell) "1(a3^dd)2"))))

(ert-deftest asm-blox-window-selected-between-commands-has-its-own-cell ()
  (asm-blox-test-with-cell "(a^dd)"
    (asm-blox-test-live-keys "C-x 2 TAB 1")
    (select-window (next-window))
    (should (equal (asm-blox-test-cell) "(a^dd)"))
    (asm-blox-test-live-keys "2")
    (should (equal (asm-blox-test-cell) "(a2^dd)"))))

(provide 'asm-blox-lost-work-test)
;;; asm-blox-lost-work-test.el ends here
