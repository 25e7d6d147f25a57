;;; asm-blox-visit-test.el --- Saving, reverting and recovering a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Whatever happens to the buffer or the disk, the player's work survives.

;;; Code:

(require 'asm-blox-test-editing)

(defun asm-blox-visit-test-saved (&optional file)
  "Return the cells in FILE, by default the visited one."
  (plist-get (asm-blox-read-board (or file buffer-file-name)) :cells))

(defun asm-blox-visit-test-change-file (cells)
  "Write CELLS to the visited file, as another Emacs would."
  (asm-blox-write-board buffer-file-name "Identity" cells)
  (set-file-times buffer-file-name (time-add nil 10)))

(ert-deftest asm-blox-saves-the-full-picture-whatever-is-shown ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-resize 40 12)
    (asm-blox-test-live-keys "x C-x C-s")
    (should-not (buffer-modified-p))
    (should (verify-visited-file-modtime))
    (should (equal (aref asm-blox--cells 5) "x"))
    (should (equal (asm-blox-test-file-text buffer-file-name)
                   (asm-blox--board-text "Identity" asm-blox--cells)))
    (asm-blox-test-live-keys "C-/")
    (should (buffer-modified-p))
    (asm-blox-test-live-keys "C-?")
    (should-not (buffer-modified-p))))

(ert-deftest asm-blox-saves-any-encoding-as-utf-8 ()
  (asm-blox-test-with-folder
    (let ((text (asm-blox--board-text "Identity" (asm-blox-test-cells))))
      (find-file (asm-blox-test-write "a.asbx" text 'utf-16le-with-signature-dos))
      (asm-blox-test-keys "é C-x C-s")
      (should (equal (asm-blox-test-file-text "a.asbx")
                     (asm-blox--board-text "Identity" (asm-blox-test-cells 0 "é")))))))

(ert-deftest asm-blox-saves-under-another-name ()
  (asm-blox-test-with-cell "^"
    (let ((cells (asm-blox--vector-with asm-blox--cells 5 "x")))
      (asm-blox-test-keys "x")
      (dolist (name '("copy.asbx" "copy.txt"))
        (write-file name)
        (should (equal (asm-blox-visit-test-saved name) cells))))))

(ert-deftest asm-blox-saves-despite-hooks-that-clean-white-space ()
  (asm-blox-test-with-cell "^"
    (add-hook 'before-save-hook #'whitespace-cleanup nil t)
    (add-hook 'before-save-hook #'delete-trailing-whitespace nil t)
    (asm-blox-test-keys "x SPC")
    (should (equal (asm-blox-test-messages (asm-blox--save-board-quietly)) ""))
    (should (equal (aref (asm-blox-visit-test-saved) 5) "x"))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-hooks-see-the-cell-when-another-buffer-saves-it ()
  (asm-blox-test-with-cell "^"
    (let ((board (current-buffer))
          (debug-on-error t))
      (add-hook 'before-save-hook #'whitespace-cleanup nil t)
      (asm-blox-test-keys "x SPC C-x b o t h e r RET")
      (should-not (string-search "rror" (asm-blox-test-messages (save-some-buffers t))))
      (set-buffer board)
      (should-not (buffer-modified-p))
      (should (equal (aref asm-blox--cells 5) "x"))
      (asm-blox-test-check-picture))))

(ert-deftest asm-blox-saving-keeps-a-backup-a-link-and-the-modes ()
  (asm-blox-test-with-folder
    (let ((file (asm-blox-test-make-board "Identity" (asm-blox-test-cells)))
          (backup-enable-predicate #'always))
      (set-file-modes file #o640)
      (make-symbolic-link file "link.asbx")
      (find-file "link.asbx")
      (asm-blox-test-keys "x C-x C-s")
      (should (file-symlink-p buffer-file-name))
      (should (= (file-modes file) #o640))
      (should (equal (asm-blox-visit-test-saved file) (asm-blox-test-cells 0 "x")))
      (should (equal (asm-blox-visit-test-saved (concat file "~")) (asm-blox-test-cells))))))

(ert-deftest asm-blox-revert-reads-the-file-and-can-be-undone ()
  (dolist (revert (list (lambda () (asm-blox-test-keys "M-x revert-buffer RET yes RET"))
                        (lambda () (revert-buffer t t))
                        (lambda () (revert-buffer t t 'preserve-modes))))
    (asm-blox-test-with-cell "^"
      (asm-blox-test-keys "x")
      (let ((edited asm-blox--cells)
            (cells (asm-blox-test-cells 2 "(add)")))
        (asm-blox-visit-test-change-file cells)
        (funcall revert)
        (should (equal asm-blox--cells cells))
        (should-not (buffer-modified-p))
        (asm-blox-test-check-picture)
        (cl-letf (((symbol-function 'ask-user-about-supersession-threat) #'ignore))
          (asm-blox-test-keys "C-/"))
        (should (equal asm-blox--cells edited))))))

(ert-deftest asm-blox-moving-in-a-stale-board-asks-nothing ()
  (asm-blox-test-with-cell "^"
    (asm-blox-visit-test-change-file (asm-blox-test-cells))
    (asm-blox-test-live-keys "TAB C-b TAB")
    (should (eql (asm-blox--cell-at-point) 7))))

(ert-deftest asm-blox-auto-save-can-be-recovered ()
  (asm-blox-test-with-cell "^"
    (auto-save-mode 1)
    (asm-blox-test-keys "x TAB y")
    (let ((cells asm-blox--cells)
          (file buffer-file-name))
      (do-auto-save t t)
      (should (equal (asm-blox-visit-test-saved buffer-auto-save-file-name) cells))
      (should (buffer-modified-p))
      (set-file-times file (time-subtract nil 10))
      (dolist (killed '(nil t))
        (when killed
          (setq buffer-auto-save-file-name nil)
          (set-buffer-modified-p nil)
          (kill-buffer))
        (cl-letf (((symbol-function 'yes-or-no-p) #'always)
                  ((symbol-function 'read-answer) (lambda (&rest _) "yes")))
          (if killed (recover-file file) (asm-blox-test-keys "z M-x recover-this-file RET")))
        (should (equal asm-blox--cells cells))
        (should (buffer-modified-p))
        (asm-blox-test-check-picture)))))

(ert-deftest asm-blox-other-mode-shows-the-text-of-the-file ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-keys "x")
    (let ((cells asm-blox--cells))
      (asm-blox-test-keys "M-x text-mode RET")
      (should (equal (buffer-string) (asm-blox--board-text "Identity" cells)))
      (asm-blox-test-keys "M-x asm-blox-mode RET M-x asm-blox-mode RET")
      (should (equal asm-blox--cells cells))
      (should (buffer-modified-p))
      (asm-blox-test-keys "C-/")
      (should (equal (asm-blox-test-cell) "^")))))

(ert-deftest asm-blox-empty-board-offers-a-hidden-copy ()
  (dolist (copy '(asm-blox--win-file asm-blox--backup-file))
    (asm-blox-test-with-folder
      (let ((file (asm-blox-test-make-board "Identity" (asm-blox-test-cells))))
        (copy-file (asm-blox-test-board-file "Identity") (funcall copy file))
        (find-file file)
        (should (asm-blox--blank-cells-p asm-blox--cells))
        (should (string-search "C-c C-r" (buffer-string)))
        (asm-blox-test-keys "C-c C-r")
        (should (equal asm-blox--cells (asm-blox-test-solution "Identity")))
        (should-not (string-search "C-c C-r" (buffer-string)))
        (should-error (asm-blox-test-keys "C-c C-r") :type 'user-error)))))

(ert-deftest asm-blox-running-an-empty-board-keeps-its-backup ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells)
    (let ((backup (asm-blox--backup-file buffer-file-name)))
      (asm-blox-write-board backup "Identity" (asm-blox-test-solution "Identity"))
      (asm-blox-test-keys "C-c C-c")
      (should (equal (asm-blox-visit-test-saved backup) (asm-blox-test-solution "Identity"))))))

(ert-deftest asm-blox-compilation-message-leads-into-its-cell ()
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-make-board "Identity" (asm-blox-test-cells 6 "(neg)\n(foo)")))
           (place (asm-blox--file-position (asm-blox--read-board file) 6 1 1)))
      (switch-to-buffer (generate-new-buffer "report"))
      (insert (format "\n%s:%d:%d: error: no\n" file (car place) (cdr place)))
      (compilation-mode)
      (asm-blox-test-keys "M-< C-n RET")
      (should (equal (asm-blox-test-cell) "(neg)\n(^foo)")))))

(ert-deftest asm-blox-quiet-save-says-why-it-cannot ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-keys "x")
    (let ((before (asm-blox-visit-test-saved)))
      ;; Permissions would not stop root.
      (cl-letf (((symbol-function 'file-writable-p) #'ignore))
        (should (string-search "cannot be written"
                               (asm-blox-test-messages
                                 (should-not (asm-blox--save-board-quietly))))))
      (should (equal (asm-blox-visit-test-saved) before)))
    (asm-blox-visit-test-change-file (asm-blox-test-cells))
    (should (string-search "changed on disk"
                           (asm-blox-test-messages (should-not (asm-blox--save-board-quietly)))))
    (should (buffer-modified-p))))

(defun asm-blox-visit-test-interrupted-saves (interrupt)
  "Check that the old board is whole after each way of saving is cut short.
INTERRUPT is a function that evaluates a form, and stops it as it writes."
  (asm-blox-test-with-folder
    (let* ((file (asm-blox-test-make-board "Identity" (asm-blox-test-solution "Identity")))
           (before (asm-blox-test-file-text file)))
      (dolist (form `((asm-blox-write-board ,file "Identity" (make-vector 12 "x"))
                      (let ((make-backup-files nil) (create-lockfiles nil))
                        (find-file ,file)
                        (execute-kbd-macro "x")
                        (save-buffer))))
        (funcall interrupt form)
        (should (equal (asm-blox-test-file-text file) before))))))

(defun asm-blox-visit-test-full-disk (operation &rest arguments)
  "Handle OPERATION, which is `write-region' with ARGUMENTS, as a full disk does."
  (let ((file-name-handler-alist nil))
    (funcall operation "" nil (nth 2 arguments) nil 'silent))
  (unless (equal (car arguments) "")
    (signal 'file-error (list "Write error" "No space left on device" (nth 2 arguments)))))
(put 'asm-blox-visit-test-full-disk 'operations '(write-region))

(defun asm-blox-visit-test-fill-disk ()
  "Return a `file-name-handler-alist' under which the save folder has no room."
  `((,(regexp-quote asm-blox-save-directory-name) . asm-blox-visit-test-full-disk)))

(ert-deftest asm-blox-full-disk-leaves-the-old-board-whole ()
  (asm-blox-visit-test-interrupted-saves
   (lambda (form)
     (let ((file-name-handler-alist (asm-blox-visit-test-fill-disk)))
       (should (string-search "No space" (format "%s" (should-error (eval form t))))))))
  (asm-blox-test-with-cell "^"
    (let ((file-name-handler-alist (asm-blox-visit-test-fill-disk)))
      (should (string-search "not saved"
                             (asm-blox-test-messages (asm-blox-test-keys "; C-c C-c")))))
    (should (eq major-mode 'asm-blox-execution-mode))))

(ert-deftest asm-blox-failed-save-leaves-no-file-behind ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-keys "x")
    (let ((files (directory-files "."))
          (file-name-handler-alist (asm-blox-visit-test-fill-disk)))
      (should-error (save-buffer))
      (should (equal (directory-files ".") files)))
    (should (buffer-modified-p))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-death-in-a-save-leaves-the-old-board-whole ()
  (skip-unless (eq system-type 'gnu/linux))
  (asm-blox-visit-test-interrupted-saves
   (lambda (form)
     ;; A write past the limit on the size of files kills the writer.
     (should (string-search
              "File size limit"
              (call-process "sh" nil nil nil "-c" "ulimit -c 0; ulimit -f 4; exec \"$@\"" "sh"
                            (expand-file-name invocation-name invocation-directory) "-Q" "--batch"
                            "-L" (file-name-directory (locate-library "asm-blox")) "-l" "asm-blox"
                            "--eval" (format "(module-load %S)" asm-blox--native-module-file)
                            "--eval" "(setq asm-blox--native-module-ready t)"
                            "--eval" (prin1-to-string form)))))))

(provide 'asm-blox-visit-test)
;;; asm-blox-visit-test.el ends here
