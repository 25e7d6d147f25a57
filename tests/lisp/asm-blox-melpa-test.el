;;; asm-blox-melpa-test.el --- Tests of living beside MELPA's package  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The manual's advice, tried on a local archive that offers the old game.

;;; Code:

(require 'ert)
(require 'package)
(require 'asm-blox-core)

(defun asm-blox-melpa-test--advice ()
  "Return the form of the manual that pins the package."
  (with-temp-buffer
    (insert-file-contents (asm-blox--package-file "docs/install.org"))
    (search-forward "(with-eval-after-load 'package")
    (goto-char (match-beginning 0))
    (read (current-buffer))))

(defun asm-blox-melpa-test--offered ()
  "Refresh the archives, and return the names of the packages that they offer."
  (package-refresh-contents)
  (sort (mapcar #'car package-archive-contents) #'string<))

(ert-deftest asm-blox-melpa-pin-hides-only-the-old-game ()
  (let* ((archive (make-temp-file "asm-blox" t))
         (package-user-dir (expand-file-name "elpa" archive))
         (package-archives `(("melpa" . ,archive)))
         (package-archive-contents nil)
         (package-check-signature nil)
         (package-pinned-packages nil))
    (unwind-protect
        (progn
          (with-temp-file (expand-file-name "archive-contents" archive)
            (prin1 '(1 (asm-blox . [(20240106 1930) nil "The old game" tar nil])
                       (other . [(1) nil "Another package" tar nil]))
                   (current-buffer)))
          (should (equal (asm-blox-melpa-test--offered) '(asm-blox other)))
          (eval (asm-blox-melpa-test--advice) t)
          (should (equal (asm-blox-melpa-test--offered) '(other))))
      (delete-directory archive t))))

;;; asm-blox-melpa-test.el ends here
