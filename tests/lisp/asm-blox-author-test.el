;;; asm-blox-author-test.el --- Puzzles of one's own  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; From the template to a board, and puzzle files as people save them.

;;; Code:

(require 'asm-blox-test-support)

(defun asm-blox-author-test-replace (old new)
  "Replace OLD by NEW in the current buffer, and save it by its keys."
  (goto-char (point-min))
  (search-forward old)
  (replace-match new t t)
  (asm-blox-test-keys "C-x C-s"))

(ert-deftest asm-blox-author-goes-from-the-template-to-a-board ()
  (asm-blox-test-with-folder
    (asm-blox-new-puzzle "My Own")
    (should (member "My Own" (asm-blox-puzzle-names)))
    (asm-blox-author-test-replace "(max A B)" "(max A C)")
    (with-current-buffer asm-blox--problems-buffer-name
      (should (string-search "outputs[0].values: unknown name \"C\"" (buffer-string))))
    (save-window-excursion
      (next-error)
      (should (equal (buffer-name (window-buffer)) "my-own.json")))
    (should-not (member "My Own" (asm-blox-puzzle-names)))
    (asm-blox-author-test-replace "(max A C)" "7")
    (should-not (get-buffer asm-blox--problems-buffer-name))
    (asm-blox-test-keys "C-c C-c")
    (should (derived-mode-p 'asm-blox-mode))
    (should (equal (file-name-nondirectory buffer-file-name) "My Own-1.asbx"))
    (asm-blox-new-puzzle "My Own")
    (should (string-search "\"values\": \"7\"" (buffer-string)))
    (asm-blox-author-test-replace "larger value" "lucky number")
    (asm-blox-test-keys "C-c C-c")
    (should (string-search "lucky" (buffer-string)))))

(ert-deftest asm-blox-author-folders-are-a-list-and-may-repeat ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Once" "1" "A")
    (make-symbolic-link "puzzles" "link")
    (let ((asm-blox-puzzle-directories '("puzzles" "link")))
      (should (= (cl-count "Once" (asm-blox-puzzle-names) :test #'equal) 1))
      (should-not (plist-get (asm-blox--catalog) :problems)))
    (let ((asm-blox-puzzle-directories "puzzles"))
      (should-error (asm-blox-puzzle-names) :type 'asm-blox-error))))

(ert-deftest asm-blox-author-refuses-bad-and-taken-names ()
  (asm-blox-test-with-folder
    (dolist (name '("" "../out" "é" "identity" 7))
      (should-error (asm-blox-new-puzzle name) :type 'asm-blox-error))
    (should-not (directory-files-recursively default-directory ""))
    (let ((file (asm-blox-test-add-puzzle "IDENTITY" "1" "A")))
      (should (equal (plist-get (aref (asm-blox-check-puzzle file) 0) :key) "name"))
      (should (equal (plist-get (aref (asm-blox-check-puzzle file) 0) :column) 8)))))

(ert-deftest asm-blox-author-keeps-a-name-that-a-later-release-took ()
  (dolist (name '("Fairground" "Tape Loops"))
    (asm-blox-test-with-folder
      (let ((count (length (asm-blox-puzzle-names)))
            (file (asm-blox-test-add-puzzle name "1" "A")))
        (should (= (length (asm-blox-puzzle-names)) count))
        (should (equal (plist-get (asm-blox-puzzle-info name) :file) file))
        (should-not (plist-get (asm-blox--catalog) :problems))
        (should (equal (asm-blox-check-puzzle file) []))
        (copy-file file "puzzles/twin.json")
        (should (= (length (plist-get (asm-blox--catalog) :problems)) 1))))))

(ert-deftest asm-blox-author-files-read-the-same-however-they-were-saved ()
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-add-puzzle "Saved" "(random 0 9 3)" "A" :title "Café"))
           (text (string-replace ",\"" ",\n\t\"" (asm-blox-test-file-text file)))
           (clean (asm-blox-puzzle-info "Saved")))
      (dolist (coding '(utf-8-dos utf-8-mac utf-8-with-signature-dos utf-16le-with-signature
                                  utf-16be-with-signature-dos))
        (asm-blox-test-write file text coding)
        (should (equal (asm-blox-puzzle-info "Saved") clean))))))

(ert-deftest asm-blox-author-windows-1252-is-read-with-a-warning ()
  (asm-blox-test-with-folder
    (dolist (title '("é" "é“x”" "€ — …"))
      (let* ((file (asm-blox-test-add-puzzle "Saved" "(random 0 9)" "A" :title "TITLE"))
             (text (string-replace "TITLE" title (asm-blox-test-file-text file))))
        (should (equal (asm-blox-check-puzzle (asm-blox-test-write file text) :warnings t) []))
        (asm-blox-test-write file text 'windows-1252)
        (should (equal (plist-get (asm-blox-puzzle-info "Saved") :title) title))
        (should (string-search ":1:11: warning: the file is not UTF-8, and is read as windows-1252"
                               (asm-blox--problem-text
                                (aref (asm-blox-check-puzzle file :warnings t) 0))))))
    (asm-blox-test-write "bytes.json" "{\n \"a\201\377\0" 'binary)
    (should (equal (asm-blox--problem-text (aref (asm-blox-check-puzzle "bytes.json") 0))
                   "bytes.json:2:4: error: this byte is not UTF-8; save the file as UTF-8"))))

(ert-deftest asm-blox-author-broken-puzzle-is-not-just-unknown ()
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-add-puzzle "My Own" "1" "A"))
           (text (asm-blox-test-file-text file))
           (board (asm-blox-test-make-board "My Own" (asm-blox-test-cells))))
      (dolist (broken (list (concat "{" text) (string-replace "\"My Own\"" "“My Own”" text)))
        (asm-blox-test-write file broken)
        (should (string-match-p "My Own\" cannot be read: .*My Own.json:1:[0-9]+: error: this is"
                                (cadr (should-error (asm-blox-read-board board))))))
      (should (string-prefix-p "There is no puzzle"
                               (cadr (should-error (asm-blox-puzzle-info "My"))))))))

(ert-deftest asm-blox-author-is-warned-but-may-play ()
  (asm-blox-test-with-folder
    (asm-blox-new-puzzle "Same")
    (should (string-search "The puzzle works, but every seed gives the same answers"
                           (asm-blox-test-messages (asm-blox-author-test-replace "(max A B)" "7"))))
    (should (equal (asm-blox-check-puzzle buffer-file-name) []))
    (should (string-search ":14:14: warning: outputs: every seed"
                           (asm-blox--problem-text
                            (aref (asm-blox-check-puzzle buffer-file-name :warnings t) 0))))))

(ert-deftest asm-blox-author-late-failure-has-a-place ()
  (asm-blox-test-with-folder
    (let ((file (asm-blox-test-add-puzzle "Late" "(random 0 99 13)" "(sum A)")))
      (should (equal (asm-blox-check-puzzle file) []))
      (should (equal (asm-blox--puzzle-failure-text
                      "Late" (should-error (asm-blox-puzzle-case "Late" 6854)))
                     (asm-blox--problem-text (aref (asm-blox-check-puzzle file :cases 7000) 0)))))))

(ert-deftest asm-blox-author-keys-reach-the-puzzles-info ()
  (asm-blox-test-with-folder
    (let ((best '(:ticks 2 :cells 1 :instructions 2)))
      (asm-blox-test-add-puzzle "Keys" "1" "A" :author "Me" :best best :damaged [7 2]
                                :fixed '(:5 "(nop)") :banned ["heap" "mul"])
      (should (equal (mapcar (apply-partially #'plist-get (asm-blox-puzzle-info "Keys"))
                             '(:author :best :damaged :fixed :banned :starter))
                     (list "Me" best [2 7] [5] ["mul" "heap"] (asm-blox-test-cells 5 "(nop)")))))))

(ert-deftest asm-blox-author-files-have-a-size-limit ()
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-add-puzzle "Large" "1" "A"))
           (text (string-pad (asm-blox-test-file-text file) (asm-blox--limit "file-bytes"))))
      (should (equal (asm-blox-check-puzzle (asm-blox-test-write file text)) []))
      (should (string-search
               "is over" (plist-get (aref (asm-blox-check-puzzle
                                           (asm-blox-test-write file (concat text " ")))
                                          0)
                                    :message))))))

(provide 'asm-blox-author-test)
;;; asm-blox-author-test.el ends here
