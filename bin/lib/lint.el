;;; lint.el --- Run Emacs's own linters in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Part of bin/lint.  Each function checks the files that remain on the
;; command line, prints what it finds, and exits with 1 if that is anything.

;;; Code:

(require 'bytecomp)
(require 'checkdoc)
(require 'package)
(require 'subr-x)

(defvar package-lint-main-file)
(declare-function package-lint-buffer "package-lint" (&optional buffer))

(defconst lint-excused
  '("Package should have a Homepage or URL header."
    "This makes the package uninstallable in all released Emacs versions.")
  "Findings of package-lint that do not count.
The project has no public address, and Debian 12's package-lint is
older than Emacs 28.")

(defun lint-compile ()
  "Byte-compile the files, with warnings as errors, and keep nothing."
  (let* ((scratch (make-temp-file "lint" nil ".elc"))
         (byte-compile-dest-file-function (lambda (_source) scratch))
         (byte-compile-error-on-warn t)
         (results (mapcar #'byte-compile-file command-line-args-left)))
    (delete-file scratch)
    (kill-emacs (if (memq nil results) 1 0))))

(defun lint-each-file (check)
  "Call CHECK in the buffer of each file, and exit.
Its argument is a function that reports a finding, given a line and a text."
  (let ((status 0))
    (dolist (file command-line-args-left)
      (with-current-buffer (find-file-noselect file)
        (funcall check (lambda (line text)
                         (setq status 1)
                         (message "%s:%d: %s" file line text)))))
    (kill-emacs status)))

(defun lint-definition (form)
  "Return (KIND . NAME) if FORM is a definition, and otherwise nil."
  (pcase form
    (`(,(or 'defun 'defmacro 'defsubst 'cl-defun 'cl-defmacro 'define-derived-mode) ,name . ,_)
     (cons "function" name))
    (`(,(or 'defvar 'defvar-local 'defconst 'defcustom) ,name ,_value . ,_)
     (cons "variable" name))
    (`(,(or 'defface 'ert-deftest) ,name . ,_)
     (cons (car form) name))))

(defun lint-names ()
  "Check that no name is defined twice in the files."
  (let ((seen (make-hash-table :test #'equal)))
    (lint-each-file
     (lambda (report)
       (while (progn (forward-comment (buffer-size)) (not (eobp)))
         (when-let* ((line (line-number-at-pos))
                     (definition (lint-definition (read (current-buffer)))))
           (when-let* ((other (gethash definition seen)))
             (funcall report line (format "%s %s is also defined in %s"
                                          (car definition) (cdr definition) other)))
           (puthash definition (buffer-name) seen)))))))

(defun lint-checkdoc ()
  "Check the documentation of the files."
  (lint-each-file
   (lambda (report)
     (let ((checkdoc-autofix-flag 'never)
           (checkdoc-create-error-function
            (lambda (text start &rest _)
              (funcall report (line-number-at-pos (or start 1)) text)
              nil)))
       (checkdoc-current-buffer t)))))

(defun lint-package ()
  "Run package-lint on the files, as parts of the package asm-blox."
  (add-to-list 'package-directory-list "/usr/share/emacs/site-lisp/elpa-src")
  (package-initialize)
  (require 'package-lint)
  (setq package-lint-main-file (expand-file-name "lisp/asm-blox.el"))
  (lint-each-file
   (lambda (report)
     (pcase-dolist (`(,line ,_column ,_severity ,text) (package-lint-buffer))
       (unless (member text lint-excused)
         (funcall report line text))))))

;;; lint.el ends here
