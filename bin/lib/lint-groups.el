;;; lint-groups.el --- Check what the Lisp files need of each other  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Part of bin/lint.  A file must require each file whose names it uses, and
;; no other, so that its first lines tell the truth and a cycle cannot load.
;; It may require only its own group and those below.  A command or a mode that
;; is merely named, as a keymap names it, is no use: Emacs looks it up later.

;;; Code:

(require 'cl-lib)
(require 'seq)

(defconst lint-groups
  '("core" "native" "manual" "api" "draw" "save" "batch" "board" "score" "run" "arcade"
    "author" "mode" "")
  "The groups, from the bottom up.  The last is asm-blox.el, which loads them all.")

(defun lint-group-rank (feature)
  "Return how high the group of FEATURE stands, or nil if it is in none."
  (seq-position lint-groups (or (nth 2 (split-string (symbol-name feature) "-")) "")))

(defun lint-feature (file)
  "Return the feature that FILE provides."
  (intern (file-name-base file)))

(defun lint-forms (file)
  "Return the top-level forms of FILE."
  (with-temp-buffer
    (insert-file-contents file)
    (read (concat "(" (buffer-string) "\n)"))))

(defun lint-defined-names (form)
  "Return the names defined by the top-level FORM."
  (pcase form
    (`(defvar ,_) nil)
    (`(cl-defstruct . ,_)
     (mapcan #'lint-defined-names (cdr (macroexpand-1 form))))
    (`(,(or 'defalias 'define-error) ',name . ,_) (list name))
    (`(,(or 'define-derived-mode 'define-minor-mode) ,name . ,_) (list name))
    (`(,(or 'defun 'defmacro 'defsubst 'cl-defun 'cl-defmacro 'cl-defsubst 'defvar 'defvar-local
            'defconst 'defcustom 'defface)
       ,name . ,_)
     (list name))))

(defun lint-command-p (form)
  "Return non-nil if FORM is the definition of a public command or a mode."
  (and (not (string-search "--" (format "%s" (cadr form))))
       (or (memq (car form) '(define-derived-mode define-minor-mode))
           (and (memq (car form) '(defun cl-defun)) (assq 'interactive (nthcdr 3 form))))))

(defun lint-walk (form quoted visit)
  "Call VISIT with each symbol in FORM, and with whether it is only data.
QUOTED is non-nil if FORM is data."
  (pcase form
    ((pred symbolp) (funcall visit form quoted))
    ((pred vectorp) (lint-walk (append form nil) t visit))
    (`(,(or 'require 'provide) (quote ,_)))
    (`(defgroup . ,_))
    (`(,(or 'quote '\`) ,data) (lint-walk data t visit))
    (`(,(or '\, '\,@) ,code) (lint-walk code nil visit))
    (`(interactive ,spec . ,modes) (lint-walk spec nil visit) (lint-walk modes t visit))
    (`(,first . ,rest) (lint-walk first quoted visit) (lint-walk rest quoted visit))))

(defun lint-homes (files)
  "Return a table from each name that FILES define to (FEATURE . COMMAND-P).
Of a name with several meanings, the lowest definition counts."
  (let ((homes (make-hash-table)))
    (dolist (file (seq-sort-by (lambda (file) (or (lint-group-rank (lint-feature file)) 0)) #'> files)
                  homes)
      (dolist (form (lint-forms file))
        (dolist (name (lint-defined-names form))
          (puthash name (cons (lint-feature file) (lint-command-p form)) homes))))))

(defun lint-group-findings (file homes)
  "Return what is wrong with the requires of FILE.  HOMES is from `lint-homes'."
  (let* ((self (lint-feature file))
         (forms (lint-forms file))
         (required (cl-loop for form in forms
                            for feature = (and (eq (car form) 'require) (cadr (cadr form)))
                            when (string-prefix-p "asm-blox" (symbol-name feature))
                            collect feature))
         (named (list self))
         (findings (unless (lint-group-rank self) (list "its name starts with no group"))))
    (lint-walk forms nil
               (lambda (name quoted)
                 (pcase-let ((`(,home . ,command) (gethash name homes)))
                   (unless (or (not home) (eq home self) (memq home required) (and command quoted))
                     (push (format "uses %s, but does not require %s" name home) findings))
                   (push home named))))
    (dolist (feature required (delete-dups (nreverse findings)))
      (when (> (or (lint-group-rank feature) 0) (or (lint-group-rank self) 0))
        (push (format "requires %s, of a higher group" feature) findings))
      (unless (or (memq feature named) (eq self 'asm-blox))
        (push (format "requires %s, but uses nothing of it" feature) findings)))))

(defun lint-groups ()
  "Check the requires of the files on the command line, and exit."
  (let ((homes (lint-homes (file-expand-wildcards "lisp/asm-blox*.el")))
        (status 0))
    (dolist (file command-line-args-left)
      (dolist (finding (lint-group-findings file homes))
        (setq status 1)
        (message "%s: %s" file finding)))
    (kill-emacs status)))

;;; lint-groups.el ends here
