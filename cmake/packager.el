;;; packager.el --- Lay out the Lisp for an install  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The steps of Package.cmake that package.el knows how to do.  Each function
;; takes its arguments from the command line.

;;; Code:

(require 'bytecomp)
(require 'package)

(defun packager-copy-lisp (source folder)
  "Make FOLDER hold just the Lisp of the checkout SOURCE, and return the copies."
  (delete-directory folder t)
  (make-directory folder t)
  (mapcar (lambda (file)
            (let ((copy (expand-file-name (file-name-nondirectory file) folder)))
              (copy-file file copy)
              copy))
          (directory-files (expand-file-name "lisp" source) t "\\`asm-blox.*\\.el\\'")))

(defun packager-call (program &rest arguments)
  "Run PROGRAM with ARGUMENTS, and signal its output if it fails."
  (with-temp-buffer
    (unless (eq 0 (apply #'call-process program nil t nil arguments))
      (error "%s failed: %s" program (buffer-string)))))

(defun packager-make-tar ()
  "Make asm-blox-VERSION.tar, given the checkout, the build folder and CMake."
  (pcase-let* ((`(,source ,binary ,cmake) command-line-args-left)
               (package (with-temp-buffer
                          (insert-file-contents (expand-file-name "lisp/asm-blox.el" source))
                          (package-buffer-info)))
               (name (package-desc-full-name package))
               (default-directory (file-name-as-directory (expand-file-name "elpa" binary)))
               (folder (file-name-as-directory (expand-file-name name))))
    (setq command-line-args-left nil)
    (packager-copy-lisp source folder)
    (package-generate-description-file package (concat folder "asm-blox-pkg.el"))
    (copy-directory (expand-file-name "module" source) folder)
    (copy-directory (expand-file-name "puzzles" source) folder)
    (copy-file (expand-file-name "COPYING" source) folder)
    (copy-file (expand-file-name "asm-blox.info" binary) folder)
    (packager-call "install-info" (concat folder "asm-blox.info") (concat folder "dir"))
    (packager-call cmake "-E" "tar" "cf" (format "../%s.tar" name) "--format=gnutar" name)
    (message "Made %s" (expand-file-name (concat name ".tar") binary))))

(defun packager-make-site-lisp ()
  "Compile the Lisp and its autoloads, given the checkout and a folder for them."
  (let* ((source (pop command-line-args-left))
         (folder (pop command-line-args-left))
         (load-path (cons folder load-path))
         (make-backup-files nil))
    (dolist (file (packager-copy-lisp source folder))
      (unless (byte-compile-file file)
        (error "Cannot compile %s" file)))
    (package-generate-autoloads "asm-blox" folder)))

;;; packager.el ends here
