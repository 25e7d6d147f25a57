;;; asm-blox-list-test.el --- Tests of the list of puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Its rows, its keys, and save folders from asm-blox 0.4.1.

;;; Code:

(require 'asm-blox-score-support)

(ert-deftest asm-blox-list-has-every-puzzle-in-order-and-draws-no-case ()
  (asm-blox-test-with-folder
    (asm-blox-write-board ".Identity-1.asbx.win.txt" "Identity" (asm-blox-test-identity))
    (cl-letf (((symbol-function 'asm-blox--native-puzzle-case) #'ert-fail)
              ((symbol-function 'asm-blox--native-puzzle-example) #'ert-fail)
              ((symbol-function 'asm-blox--native-rank) #'ert-fail)
              ((symbol-function 'asm-blox--native-verify) #'ert-fail))
      (asm-blox))
    (should (derived-mode-p 'tabulated-list-mode))
    (should (equal (cl-loop until (eobp) when (tabulated-list-get-id) collect it do (forward-line))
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
    (asm-blox-test-catch-up)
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

(ert-deftest asm-blox-list-goes-by-the-puzzle-that-is-named-inside-a-file ()
  (asm-blox-test-with-folder
    (asm-blox-write-board "Turing-1.asbx" "Identity" (asm-blox-test-identity))
    (find-file "Turing-1.asbx")
    (asm-blox-test-keys "C-c C-v L")
    (asm-blox-test-catch-up)
    (asm-blox-test-shows "^✓ Identity .* \\[Turing-1\\]$")
    (asm-blox-test-shows "^  Turing [^[\n]*$")
    (should (string-prefix-p " 1/" mode-line-process))
    (asm-blox-test-list-at "Identity")
    (asm-blox-test-keys "RET")
    (should (equal (buffer-name) "Turing-1.asbx"))
    (asm-blox-test-list-at "Turing ")
    (asm-blox-test-keys "RET")
    (should (equal (buffer-name) "Turing-2.asbx"))))

(ert-deftest asm-blox-list-reads-in-the-background-what-it-has-no-time-for ()
  (asm-blox-test-with-folder
    (asm-blox-write-board ".Turing-1.asbx.win.txt" "Identity" (asm-blox-test-identity))
    (asm-blox-write-board "mine.asbx" "Identity" (asm-blox-test-cells))
    (let ((asm-blox--saves-read-at-once 0))
      (cl-letf (((symbol-function 'asm-blox--parse-file) #'ert-fail))
        (asm-blox))
      (asm-blox-test-catch-up))
    (asm-blox-test-shows "^✓ Identity .* 90/90 .*\\[mine\\]$")
    (asm-blox-test-shows "^  Turing ")))

(ert-deftest asm-blox-list-gives-way-to-a-key-and-goes-on-afterward ()
  (asm-blox-test-with-folder
    (asm-blox-write-board ".Identity-1.asbx.win.txt" "Identity" (asm-blox-test-identity))
    (asm-blox)
    (let (keys)
      (cl-letf (((symbol-function 'asm-blox--native-rank)
                 (lambda (&rest _)
                   (push while-no-input-ignore-events keys)
                   (throw throw-on-input t))))
        (while (< (length keys) 2)
          (asm-blox-test-fire asm-blox--background-timer)))
      ;; Any event to ignore makes a terminal lose keys.
      (should (equal keys '(nil nil))))
    (should-not (file-exists-p "records.json"))
    (asm-blox-test-catch-up)
    (asm-blox-test-shows "^✓ Identity .* 90/90")))

(ert-deftest asm-blox-list-finds-the-board-of-a-record-whatever-its-trailing-space ()
  (asm-blox-test-with-folder
    (let ((cells (asm-blox-test-identity 0 "(send right  \n (up)) \n")))
      (asm-blox-test-make-board "Identity" cells)
      (asm-blox--save-progress `((:puzzle "Identity" :measure "ticks" :score 90 :cells ,cells))))
    (dotimes (_ 2)
      (asm-blox-test-list-at "^✓ Identity.* \\(90\\)/")
      (asm-blox-test-catch-up)
      (asm-blox-test-keys "RET")
      (should (equal (buffer-name) "Identity-1.asbx")))))

(ert-deftest asm-blox-list-shows-standings-and-totals ()
  (asm-blox-test-with-relay (:par (:ticks 99 :cells 1 :instructions 1)
                                  :best (:ticks 50 :cells 1 :instructions 1))
    (asm-blox-test-win (asm-blox-test-relay 0))
    (asm-blox)
    (asm-blox-test-shows "^✓ Relay +easy +◆★· +10/99 +1/1 +2/1 \\[1\\]")
    (asm-blox-test-shows "^Tests  1/1 solved, 2/3 at par, 2/3 at best, 1 past best$")
    (asm-blox-test-shows "^All puzzles  1/[0-9]+ solved, 2/[0-9]+ at par")
    (should (member "10/99" (asm-blox-test-in-face 'asm-blox-past-best)))
    (should (member "2/1" (asm-blox-test-in-face 'asm-blox-waiting)))))

(ert-deftest asm-blox-list-can-be-sorted-and-put-back ()
  (asm-blox-test-with-folder
    (asm-blox-test-list-at "Identity")
    (let ((before (asm-blox-test-text)))
      (tabulated-list-sort 1)
      (should-not (string-search "Warm-up" (asm-blox-test-text)))
      (should (equal (tabulated-list-get-id) "Identity"))
      (asm-blox-test-keys "g")
      (should (equal (asm-blox-test-text) before)))))

(ert-deftest asm-blox-list-opens-at-the-puzzle-that-the-player-comes-from ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-solution "Identity")
    (asm-blox-test-keys "C-c C-v L")
    (should (equal (tabulated-list-get-id) "Identity"))
    (find-file (asm-blox-test-make-board "Upcase" (asm-blox-test-cells)))
    (asm-blox-test-keys "C-c C-l")
    (should (equal (tabulated-list-get-id) "Upcase"))))

(ert-deftest asm-blox-list-has-names-to-click ()
  (asm-blox-test-with-folder
    (asm-blox-test-list-at "Identity")
    (let ((button (button-at (point))))
      (goto-char (point-min))
      (button-activate button))
    (should (equal (buffer-name) "Identity-1.asbx"))))

(ert-deftest asm-blox-list-previews-the-puzzle-at-point ()
  (asm-blox-test-with-folder
    (let ((asm-blox-list-preview t))
      (asm-blox-test-list-at "Identity")
      (pcase-dolist (`(,keys ,text) '(("C-f" "Carry each") ("C-n" "Diagnostic Test") ("v" nil)
                                      ("C-p" nil) ("v" "par 90/6/12") ("RET" nil)))
        (asm-blox-test-keys keys)
        (if text
            (should (string-search text (asm-blox-test-text (window-buffer (next-window)))))
          (should (one-window-p)))))))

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
