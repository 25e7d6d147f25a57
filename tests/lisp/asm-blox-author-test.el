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
      (should (equal (seq-filter (apply-partially #'equal "Once") (asm-blox-puzzle-names)) '("Once")))
      (should-not (plist-get (asm-blox--catalog) :problems)))
    (let ((asm-blox-puzzle-directories "puzzles"))
      (should-error (asm-blox-puzzle-names) :type 'asm-blox-error))))

(ert-deftest asm-blox-author-refuses-bad-and-taken-names ()
  (asm-blox-test-with-folder
    (dolist (name '("" "../out" "é" "identity" 7))
      (should-error (asm-blox-new-puzzle name) :type 'asm-blox-error))
    (should-not (directory-files-recursively default-directory ""))
    (let ((file (asm-blox-test-add-puzzle "IDENTITY" "1" "A")))
      (should (equal (plist-get (aref (asm-blox-check-puzzle file) 0) :key) "name")))))

(ert-deftest asm-blox-author-files-read-the-same-however-they-were-saved ()
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-add-puzzle "Saved" "(random 0 9 3)" "A" :title "Café"))
           (text (string-replace ",\"" ",\n\t\"" (asm-blox-test-file-text file)))
           (clean (asm-blox-puzzle-info "Saved")))
      (dolist (coding '(utf-8-dos utf-8-mac utf-8-with-signature-dos utf-16le-with-signature
                                  utf-16be-with-signature-dos))
        (asm-blox-test-write file text coding)
        (should (equal (asm-blox-puzzle-info "Saved") clean))))))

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
