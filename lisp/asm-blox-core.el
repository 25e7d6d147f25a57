;;; asm-blox-core.el --- Options and errors that all of asm-blox shares  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The bottom of the package: it requires nothing else of asm-blox.

;;; Code:

(defgroup asm-blox nil
  "A programming game on a grid of tiny stack machines."
  :group 'games
  :link '(info-link "(asm-blox)")
  :prefix "asm-blox-")

(defcustom asm-blox-save-directory-name
  (expand-file-name ".asm-blox" user-emacs-directory)
  "Folder that holds your boards and your progress."
  :type 'directory)

(defcustom asm-blox-puzzle-directories nil
  "Folders whose JSON files are offered as puzzles, after the built-in ones."
  :type '(repeat directory))

(define-error 'asm-blox-error "asm-blox")
(define-error 'asm-blox-compile-error "Board does not compile" 'asm-blox-error)
(define-error 'asm-blox-file-error "Bad file" 'asm-blox-error)
(define-error 'asm-blox-puzzle-error "Bad puzzle" 'asm-blox-error)
(define-error 'asm-blox-module-error "No native module" 'asm-blox-error)

(defun asm-blox--signal (kind format &rest arguments)
  "Signal the error KIND with a message made of FORMAT and ARGUMENTS.
The message is the first datum of every error of this package."
  (signal kind (list (apply #'format format arguments))))

(defun asm-blox--own-error-p (failure)
  "Return non-nil if FAILURE, as `condition-case' binds it, is an `asm-blox-error'."
  (memq 'asm-blox-error (get (car failure) 'error-conditions)))

(defun asm-blox--error-text (failure)
  "Return the message of FAILURE, an error as `condition-case' binds it."
  (if (asm-blox--own-error-p failure) (cadr failure) (error-message-string failure)))

(defmacro asm-blox--blaming-player (&rest body)
  "Run BODY, and turn an `asm-blox-error' into a `user-error' with its message."
  (declare (indent 0) (debug t))
  `(condition-case failure
       (progn ,@body)
     (asm-blox-error (user-error "%s" (asm-blox--error-text failure)))))

(defun asm-blox--show-errors-plainly ()
  "Have the commands of this buffer show an `asm-blox-error' as its message alone.
Emacs would put that in quotes, after the name of the error."
  (add-function :filter-args (local 'command-error-function)
                (lambda (arguments)
                  (if (asm-blox--own-error-p (car arguments))
                      (cons (list 'user-error (cadar arguments)) (cdr arguments))
                    arguments))))

(defun asm-blox--check (value predicate description)
  "Return VALUE if it satisfies PREDICATE.
Otherwise signal that DESCRIPTION, such as \"a file name\", was expected."
  (unless (funcall predicate value)
    (let ((print-length 4)
          (print-level 2))
      (asm-blox--signal 'asm-blox-error "Expected %s, but got %s" description
                        (truncate-string-to-width (prin1-to-string value) 60 nil nil t))))
  value)

(defun asm-blox--printable (text)
  "Return TEXT with a question mark for each control character but newline.
Text from a stranger's file must not steer the terminal that shows it."
  (replace-regexp-in-string "[\0-\t\v-\37\177-\u009f]" "?" text t t))

(defun asm-blox--count (number noun)
  "Return NUMBER and NOUN, as in \"1 tick\" and \"2 ticks\"."
  (format "%d %s%s" number noun (if (eql number 1) "" "s")))

(defconst asm-blox--library (or load-file-name buffer-file-name)
  "The file that this library was loaded from.")

(defun asm-blox--package-file (name)
  "Return the file or folder NAME that ships with the package, or nil.
Package managers put it beside the Lisp or one level above, and some
link the Lisp into a build folder, away from the rest."
  (let ((source (concat (file-name-sans-extension asm-blox--library) ".el"))
        (found nil))
    (dolist (library (list source (file-truename source)) found)
      (dolist (level '("." ".."))
        (let ((file (expand-file-name
                     name (expand-file-name level (file-name-directory library)))))
          (when (and (not found) (file-exists-p file))
            (setq found file)))))))

(provide 'asm-blox-core)
;;; asm-blox-core.el ends here
