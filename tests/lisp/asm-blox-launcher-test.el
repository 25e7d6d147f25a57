;;; asm-blox-launcher-test.el --- Tests of bin/asm-blox and its set-up  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The launcher runs in a miniature checkout, whose one Lisp file prints its
;; arguments.  Its PATH holds only a few tools and mocks, so that no test can
;; reach the real package manager.

;;; Code:

(require 'ert)
(require 'asm-blox-core)

(defconst asm-blox-launcher-test--tools
  '("bash" "cat" "cksum" "dirname" "env" "find" "ln" "mkdir" "mv" "readlink" "rm")
  "The programs that the launcher may take for granted.")

(defun asm-blox-launcher-test--write (file text)
  "Make FILE a program with TEXT."
  (make-directory (file-name-directory (expand-file-name file)) t)
  (write-region text nil file nil 'quiet)
  (set-file-modes file #o755))

(defun asm-blox-launcher-test--write-game (word)
  "Write a game that prints WORD, if it is compiled, and its arguments."
  (asm-blox-launcher-test--write
   "lisp/asm-blox.el"
   (format ";; -*- lexical-binding: t -*-\n%S"
           `(defun asm-blox-batch ()
              (prin1 (cons (and (byte-code-function-p (symbol-function 'asm-blox-batch)) ,word)
                           command-line-args-left))
              (kill-emacs 3)))))

(defmacro asm-blox-launcher-test--in-checkout (&rest body)
  "Run BODY in a miniature checkout, whose module is up to date."
  (declare (indent 0) (debug t))
  `(let ((default-directory (file-name-as-directory (make-temp-file "asm-blox " t))))
     (unwind-protect
         (progn
           (copy-directory (file-name-directory (asm-blox--package-file "bin/asm-blox")) "bin")
           (asm-blox-launcher-test--write-game "old")
           (asm-blox-launcher-test--write "build/asm-blox-native.so" "")
           (make-directory "module")
           (make-directory "path")
           (dolist (tool asm-blox-launcher-test--tools)
             (make-symbolic-link (executable-find tool) "path/"))
           ,@body)
       (delete-directory default-directory t))))

(defun asm-blox-launcher-test--add-emacs ()
  "Put this Emacs on the launcher's PATH."
  (asm-blox-launcher-test--write
   "path/emacs"
   (format "#!/bin/sh\nPATH=%s exec %s \"$@\"\n"
           (shell-quote-argument (getenv "PATH"))
           (shell-quote-argument (expand-file-name invocation-name invocation-directory)))))

(defun asm-blox-launcher-test--run (program &rest arguments)
  "Run PROGRAM with ARGUMENTS in bin/, and return (STATUS OUTPUT ERRORS)."
  (let ((process-environment (list (concat "PATH=" (expand-file-name "path"))
                                   (concat "HOME=" default-directory)
                                   "DISPLAY"))
        (program (expand-file-name program))
        (errors (expand-file-name "errors"))
        (default-directory (expand-file-name "bin/")))
    (with-temp-buffer
      (list (apply #'call-process program nil (list t errors) nil arguments)
            (buffer-string)
            (progn (insert-file-contents errors nil nil nil t) (buffer-string))))))

(ert-deftest asm-blox-launcher-hands-over-arguments-and-status ()
  (asm-blox-launcher-test--in-checkout
    (asm-blox-launcher-test--add-emacs)
    (make-symbolic-link (expand-file-name "bin/asm-blox") "path/linked")
    (should (equal (asm-blox-launcher-test--run "bin/asm-blox" "verify" "a b.asbx")
                   '(3 "(\"old\" \"--\" \"verify\" \"a b.asbx\")"
                       "asm-blox: compiling the Lisp\n")))
    (should (equal (asm-blox-launcher-test--run "path/linked" "--help" "--version")
                   '(3 "(\"old\" \"--\" \"--help\" \"--version\")" "")))))

(ert-deftest asm-blox-launcher-never-runs-stale-lisp ()
  (asm-blox-launcher-test--in-checkout
    (asm-blox-launcher-test--add-emacs)
    (asm-blox-launcher-test--run "bin/asm-blox" "list")
    (asm-blox-launcher-test--write-game "new")
    (set-file-times "lisp/asm-blox.el" (time-subtract nil 3600))
    (should (string-prefix-p "(\"new\""
                             (nth 1 (asm-blox-launcher-test--run "bin/asm-blox" "list"))))))

(ert-deftest asm-blox-launcher-names-missing-packages-without-apt ()
  (asm-blox-launcher-test--in-checkout
    (pcase-let ((`(,status ,output ,errors) (asm-blox-launcher-test--run "bin/asm-blox" "list")))
      (should (equal (list status output) '(2 "")))
      (should (string-match-p "install these packages.*: emacs-nox g\\+\\+ make cmake" errors)))))

(ert-deftest asm-blox-launcher-installs-missing-packages-with-apt ()
  (asm-blox-launcher-test--in-checkout
    (asm-blox-launcher-test--write "path/sudo" "#!/bin/sh\necho mock sudo; exec \"$@\"\n")
    (asm-blox-launcher-test--write "path/apt-get" "#!/bin/sh\necho mock apt \"$@\"; exit 100\n")
    (asm-blox-launcher-test--write "path/make" "")
    (pcase-let ((`(,status ,output ,errors) (asm-blox-launcher-test--run "bin/asm-blox" "list")))
      (should (equal (list status output) '(2 "")))
      (should (string-match-p "^mock apt .* install .* emacs-nox g\\+\\+ cmake.* texinfo$" errors))
      (should (string-search "could not install" errors))
      (should (eq (not (string-search "mock sudo" errors)) (zerop (user-uid)))))))

;;; asm-blox-launcher-test.el ends here
