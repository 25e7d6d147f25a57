;;; asm-blox-info-test.el --- Tests of the Info manual  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The export of docs/, and the command that opens it.

;;; Code:

(require 'ert)
(require 'asm-blox-manual)
(require 'asm-blox-manual-texinfo)

(defun asm-blox-info-test--docs ()
  "Return the folder of the Org pages."
  (file-name-directory (asm-blox--package-file "docs/index.org")))

(defun asm-blox-info-test--links (page)
  "Return the files that PAGE links to."
  (with-temp-buffer
    (insert-file-contents page)
    (org-mode)
    (org-element-map (org-element-parse-buffer) 'link
      (lambda (link)
        (and (equal (org-element-property :type link) "file")
             (org-element-property :path link))))))

(ert-deftest asm-blox-info-has-every-page-as-a-node ()
  (let ((asm-blox-cache-directory (make-temp-file "asm-blox" t))
        (default-directory (asm-blox-info-test--docs)))
    (unwind-protect
        (dolist (page (remove "index.org" (file-expand-wildcards "[a-z]*.org")))
          (let ((title (with-temp-buffer (asm-blox--read-page page))))
            (save-window-excursion
              (asm-blox-manual)
              (Info-menu (string-replace "." "-" title))
              (should (string-search title (buffer-string)))
              (should-not (string-search "[BROKEN LINK" (buffer-string))))))
      (delete-directory asm-blox-cache-directory t))))

(ert-deftest asm-blox-info-links-lead-across-pages ()
  (let ((default-directory (file-name-as-directory (make-temp-file "asm-blox" t))))
    (unwind-protect
        (progn
          (write-region "#+title: T\n\n- [[file:a.org][A]] :: First.\n- [[file:b.org][B]] :: Last.\n"
                        nil "index.org")
          (write-region "#+title: A\n\n[[file:b.org::*Keys][Far]], [[*Keys][near]], [[file:x.el]].
* Keys\nOwn br_if.\n: [[file:b.org]]\n" nil "a.org")
          (write-region "#+title: B 0.4\n\nText.\n* Keys\nOther.\n" nil "b.org")
          (asm-blox--export-manual "." "t.info")
          (pcase-dolist (`(,label ,node) '(("Far" "B 0-4") ("near" "A")))
            (info (format "(%s)A" (expand-file-name "t.info")))
            (Info-follow-reference label)
            (should (equal Info-current-node node)))
          (should (string-match-p "‘x.el’\\(.\\|\n\\)*br_if\\(.\\|\n\\)*\\[\\[file:b.org"
                                  (buffer-string))))
      (delete-directory default-directory t))))

(ert-deftest asm-blox-info-falls-back-on-the-pages-without-makeinfo ()
  (let ((exec-path nil)
        (vc-handled-backends nil))
    (save-window-excursion
      (asm-blox-manual)
      (should (file-equal-p buffer-file-name (asm-blox--package-file "docs/index.org")))
      (kill-buffer))))

;;; asm-blox-info-test.el ends here
