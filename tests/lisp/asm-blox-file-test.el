;;; asm-blox-file-test.el --- Reading and writing save files  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each file is read twice, by `asm-blox-read-board' and by visiting it.

;;; Code:

(require 'asm-blox-test-editing)

(defun asm-blox-file-test-text (&optional name)
  "Return the text of the file that asm-blox 0.4.1 drew for the puzzle NAME."
  (asm-blox-test-file-text (asm-blox-test-board-file (or name "Signal Divider"))))

(defun asm-blox-file-test-edit (regexp replacement)
  "Return `asm-blox-file-test-text' with REPLACEMENT for each match of REGEXP."
  (replace-regexp-in-string regexp replacement (asm-blox-file-test-text) t))

(defun asm-blox-file-test-read (text &optional coding)
  "Return the board in a file with TEXT in CODING, read in both ways."
  (asm-blox-test-with-folder
    (let ((board (asm-blox-read-board (asm-blox-test-write "shared.asbx" text coding))))
      (find-file "shared.asbx")
      (should (equal board (list :puzzle (plist-get asm-blox--shown-puzzle :name)
                                 :cells asm-blox--cells)))
      (should-not (buffer-modified-p))
      board)))

(defun asm-blox-file-test-problem (text &optional coding)
  "Return what is said, in both ways, of a broken file with TEXT in CODING."
  (asm-blox-test-with-folder
    (asm-blox-test-write "bad.asbx" text coding)
    (asm-blox-test-write (asm-blox--backup-file "bad.asbx") (asm-blox-file-test-text))
    (let ((problem (cadr (should-error (asm-blox-read-board "bad.asbx")
                                       :type 'asm-blox-file-error)))
          (before (file-attributes "bad.asbx")))
      (should (string-search problem (asm-blox-test-messages (find-file "bad.asbx"))))
      (should (eq major-mode 'asm-blox-text-mode))
      (should-error (asm-blox-test-keys "x") :type 'buffer-read-only)
      (asm-blox-test-keys "C-x C-s")
      (should (equal (file-attribute-modification-time (file-attributes "bad.asbx"))
                     (file-attribute-modification-time before)))
      problem)))

(ert-deftest asm-blox-reads-a-file-of-0.4.1 ()
  (should (equal (asm-blox-file-test-read (asm-blox-file-test-text "Identity"))
                 (list :puzzle "Identity"
                       :cells (asm-blox-test-cells
                               0 "(send right (up))" 1 "(send right (left))"
                               2 "(send right (left))" 3 "(send down (left))"
                               7 "(send down (up))" 11 "(send down (up))")))))

(ert-deftest asm-blox-writes-the-picture-of-0.4.1 ()
  (asm-blox-test-with-folder
    (dolist (name '("Identity" "Signal Divider" "Signal Comparator" "List Reverse"
                    "Editor Basics" "Diagnostic Test"))
      (let ((file (asm-blox-test-make-board name (asm-blox-test-solution name)))
            (picture (lambda (text)
                       (replace-regexp-in-string
                        " +$" "" (substring text 0 (string-search (concat name ":\n") text))))))
        (should (equal (funcall picture (asm-blox-test-file-text file))
                       (funcall picture (asm-blox-file-test-text name))))))))

(ert-deftest asm-blox-board-of-each-puzzle-reads-back ()
  (asm-blox-test-with-folder
    (let ((cells (asm-blox-test-cells
                  0 "\n\n  ; é %s \\1" 4 "Identity:" 6 "─┐ 漢字"
                  11 (string-join (make-list 12 (make-string 20 ?x)) "\n"))))
      (dolist (name (asm-blox-puzzle-names))
        (should (equal (asm-blox-read-board (asm-blox-test-make-board name cells))
                       (list :puzzle name
                             :cells (asm-blox--with-fixed-cells (asm-blox--puzzle name)
                                                                cells))))))))

(ert-deftest asm-blox-reads-files-as-people-save-them ()
  (let* ((text (asm-blox-file-test-text))
         (clean (asm-blox-file-test-read text)))
    (dolist (coding '(utf-8-dos utf-8-mac utf-8-with-signature utf-8-with-signature-dos
                                utf-16le-with-signature-dos utf-16be-with-signature))
      (should (equal (asm-blox-file-test-read text coding) clean)))
    (dolist (variant (list (asm-blox-file-test-edit " +$" "")
                           (string-trim-right text)
                           (substring text 0 (+ (string-search "Divider:" text) 8))
                           (asm-blox-file-test-edit "^ \\{11\\}" "")
                           (asm-blox-file-test-edit "^" "    ")
                           (asm-blox-file-test-edit "^" "> ")
                           (asm-blox-file-test-edit "^" ">> > ")
                           (asm-blox-file-test-edit " " "\u00a0")
                           (asm-blox-file-test-edit "  " "\u00a0 ")
                           (concat "Voil\340\n" text "caf\351\n")
                           (concat "Note: my board\n\n```\n" text "```\nBye: now\n")
                           (asm-blox-file-test-edit "  │ " " │ ")
                           (asm-blox-file-test-edit "Signal Divider:" "SIGNAL divider:")
                           (with-temp-buffer
                             (insert text)
                             (tabify (point-min) (point-max))
                             (buffer-string))))
      (should-not (equal variant text))
      (should (equal (asm-blox-file-test-read variant) clean)))))

(ert-deftest asm-blox-reads-a-stray-byte-in-a-cell-as-windows-1252 ()
  (should (equal (asm-blox-file-test-read (asm-blox-file-test-edit "(const -1)" "(up);\351\223"))
                 (asm-blox-file-test-read (asm-blox-file-test-edit "(const -1)" "(up);é“")))))

(ert-deftest asm-blox-keeps-a-no-break-space-that-the-player-typed ()
  (let ((board (asm-blox-file-test-read (asm-blox-file-test-edit "(const -1)" "(const ?\u00a0)"))))
    (should (seq-some (lambda (text) (string-search "?\u00a0" text)) (plist-get board :cells)))))

(ert-deftest asm-blox-reads-the-short-form-from-a-file ()
  (let ((board (asm-blox-file-test-read (asm-blox-file-test-text))))
    (should (equal (asm-blox-file-test-read
                    (asm-blox-solution-text "signal divider" (plist-get board :cells)) 'utf-8-dos)
                   board)))
  (should (string-search ":2: There is no puzzle called \"Identty\""
                         (asm-blox-file-test-problem "Hello\nasm-blox | Identty\nend |\n"))))

(ert-deftest asm-blox-reads-either-form-with-mixed-line-ends ()
  (let ((board (asm-blox-file-test-read (asm-blox-file-test-text))))
    (dolist (text (list (asm-blox-file-test-text)
                        (asm-blox-solution-text "Signal Divider" (plist-get board :cells))))
      (should (equal (asm-blox-file-test-read (concat "Hello\n" (string-replace "\n" "\r\n" text)))
                     board)))))

(ert-deftest asm-blox-short-form-leaves-fixed-cells-to-the-puzzle ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Given" [1] "A" :fixed '(:0 "(send left (up))"))
    (let* ((cells (asm-blox-test-cells 0 "(send left (up))" 5 "(nop)"))
           (text (asm-blox-solution-text "Given" cells)))
      (should-not (string-search "send" text))
      (should (equal (plist-get (asm-blox-read-board (asm-blox-test-write "a.asbx" text)) :cells)
                     cells)))))

(ert-deftest asm-blox-a-failed-write-leaves-no-draft ()
  (asm-blox-test-with-folder
    (dolist (step '(write-region set-file-modes rename-file))
      (cl-letf (((symbol-function step) (lambda (&rest _) (signal 'file-error '("Failed")))))
        (should-error (asm-blox-test-make-board "Identity" (asm-blox-test-cells))
                      :type 'asm-blox-file-error))
      (should-not (directory-files "." nil directory-files-no-dot-files-regexp)))))

(ert-deftest asm-blox-broken-file-gets-its-line-and-cause ()
  (pcase-dolist (`(,text ,expected)
                 `(("" ":1: this is empty")
                   ("Dear Sir" ":1: there is no board")
                   (,(asm-blox-file-test-edit "│(const -1)" "(const -1)") ":20: .* has 7")
                   (,(asm-blox-file-test-edit "^.*(const -1).*\n" "") ":19: .* this row has 11")
                   (,(asm-blox-file-test-edit "^[^ \n].*" "") "names its puzzle")
                   (,(asm-blox-file-test-edit "Signal Divider:" "Signal Divder:")
                    ":51: There is no puzzle called \"Signal Divder\"")))
    (should (string-match-p expected (asm-blox-file-test-problem text))))
  (should (string-search ":2: there is a NUL"
                         (asm-blox-file-test-problem (unibyte-string 200 10 0 255 27) 'binary))))

(ert-deftest asm-blox-broken-file-can-be-mended ()
  (asm-blox-test-with-folder
    (find-file (asm-blox-test-write "a.asbx" (asm-blox-file-test-edit "Divider:" "Dividers:")))
    (asm-blox-test-keys "C-x C-q C-e C-b DEL C-c C-c C-x C-s")
    (should (eq major-mode 'asm-blox-mode))
    (should (equal (plist-get (asm-blox-read-board "a.asbx") :cells)
                   (asm-blox-test-solution "Signal Divider")))))

(ert-deftest asm-blox-new-file-says-how-to-start-a-board ()
  (asm-blox-test-with-folder
    (find-file "Pong-1.asbx")
    (should (string-search "empty; M-x asm-blox starts" asm-blox--problem))))

(ert-deftest asm-blox-file-may-have-1-mb ()
  (let* ((text (asm-blox-file-test-text))
         (full (concat text (make-string (- (expt 2 20) (string-bytes text)) ?\n))))
    (should (equal (asm-blox-file-test-read full) (asm-blox-file-test-read text)))
    (should (string-search "too large" (asm-blox-file-test-problem (concat full "\n"))))))

(ert-deftest asm-blox-keeps-all-that-a-file-holds ()
  (asm-blox-test-with-folder
    (let* ((odd (concat "(const -1) ; 漢 \e " (make-string 30 ?x)))
           (file (asm-blox-test-write "a.asbx" (asm-blox-file-test-edit "(const -1) *" odd))))
      (find-file file)
      (asm-blox-test-keys "a C-u 6 TAB b")
      (asm-blox-test-check-picture)
      (save-buffer)
      (should (string-search odd (aref (plist-get (asm-blox-read-board file) :cells) 6))))))

(defvar asm-blox-file-test-evaluated nil
  "Set by code in a board file, if that is ever run.")

(ert-deftest asm-blox-file-local-variables-are-ignored ()
  (asm-blox-test-with-folder
    (let ((enable-local-variables :all)
          (enable-local-eval t)
          (form "(setq asm-blox-file-test-evaluated t)"))
      (dolist (name '("a.asbx" "B.ASBX" ".a.asbx.win.txt"))
        (find-file (asm-blox-test-write
                    name (concat "-*- mode: text; coding: latin-1; eval: " form " -*-\n"
                                 (asm-blox-file-test-text)
                                 "Local" " Variables:\neval: " form "\ntab-width: 3\nEnd:\n")))
        (revert-buffer nil t)
        (should-not asm-blox-file-test-evaluated)
        (should (= tab-width 8))
        (should (or asm-blox--cells (string-suffix-p ".txt" name)))))))

(ert-deftest asm-blox-write-refuses-what-a-file-cannot-hold ()
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-make-board "Identity" (asm-blox-test-cells 0 "(neg)")))
           (before (asm-blox-test-file-text file)))
      (dolist (text (list "a│b" "a\tb" "a\rb" "a\0" (unibyte-string 200) (make-string 21 ?x)
                          (concat (make-string 12 ?\n) "x")))
        (should (string-search "Cell 7" (cadr (should-error (asm-blox-write-board
                                                             file "Identity"
                                                             (asm-blox-test-cells 7 text))
                                                            :type 'asm-blox-file-error)))))
      (should (equal (asm-blox-test-file-text file) before)))))

(ert-deftest asm-blox-file-functions-check-their-arguments ()
  (asm-blox-test-with-folder
    (let ((cells (asm-blox-test-cells)))
      (dolist (file '(nil 3 [] ("a") "" "a\0b" "./"))
        (should-error (asm-blox-read-board file) :type 'asm-blox-error)
        (should-error (asm-blox-write-board file "Identity" cells) :type 'asm-blox-error))
      (should-error (asm-blox-read-board "missing.asbx") :type 'asm-blox-file-error)
      (dolist (name '(nil identity "" "a\nb" "../up" "a│b"))
        (should-error (asm-blox-write-board "a.asbx" name cells) :type 'asm-blox-error))
      (dolist (wrong (list nil "cells" (append cells nil) (make-vector 11 "") (make-vector 12 nil)))
        (should-error (asm-blox-write-board "a.asbx" "Identity" wrong) :type 'asm-blox-error))
      (should-not (directory-files "." nil directory-files-no-dot-files-regexp)))))

(provide 'asm-blox-file-test)
;;; asm-blox-file-test.el ends here
