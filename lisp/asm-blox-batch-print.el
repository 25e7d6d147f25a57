;;; asm-blox-batch-print.el --- What the batch commands print  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Results go to standard output, and all else to standard error.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-view)

(defun asm-blox--print (format &rest arguments)
  "Print a line of FORMAT and ARGUMENTS on standard output."
  (princ (asm-blox--printable (apply #'format format arguments)))
  (terpri))

(defun asm-blox--print-aside (format &rest arguments)
  "Print a line of FORMAT and ARGUMENTS on standard error."
  (message "%s" (asm-blox--printable (apply #'format format arguments))))

(defun asm-blox--json-data (data)
  "Return DATA as `json-serialize' takes it: symbols become their names."
  (cond ((vectorp data) (cl-map 'vector #'asm-blox--json-data data))
        ((consp data) (mapcar #'asm-blox--json-data data))
        ;; A file's name may hold bytes that are no Unicode.
        ((stringp data) (concat (mapcar (lambda (each) (if (asm-blox--unicode-p each) each ?\ufffd))
                                        (string-to-multibyte data))))
        ((and (symbolp data) (not (booleanp data)) (not (keywordp data))) (symbol-name data))
        (t data)))

(defun asm-blox--print-json (plist)
  "Print PLIST as a line of JSON."
  (asm-blox--print "%s" (decode-coding-string (json-serialize (asm-blox--json-data plist)) 'utf-8)))

(defun asm-blox--bad-call (format &rest arguments)
  "Signal that the command line is wrong, as FORMAT and ARGUMENTS say."
  (asm-blox--signal 'asm-blox-error "%s (see asm-blox --help)" (apply #'format format arguments)))

(defun asm-blox--call-with-meter (function)
  "Call FUNCTION with a meter, and wipe what that has shown afterward.
The meter is a function like `format', whose text replaces the one
before it on the terminal.  Without a terminal it does nothing."
  (let ((shown nil))
    (cl-flet ((show (text) (princ (concat "\r\e[K" text) #'external-debugging-output)))
      (unwind-protect
          (funcall function
                   (lambda (&rest arguments)
                     (when (equal (getenv "ASM_BLOX_PROGRESS") "1")
                       (setq shown t)
                       ;; A line that wraps could not be wiped.
                       (show (truncate-string-to-width
                              (asm-blox--one-line (apply #'format arguments)) 79)))))
        (when shown
          (show ""))))))

(defun asm-blox--given-options (options &rest keys)
  "Return a plist of what the command line's OPTIONS have under KEYS."
  (mapcan (lambda (key)
            (when-let* ((value (plist-get options key)))
              (list key value)))
          keys))

(provide 'asm-blox-batch-print)
;;; asm-blox-batch-print.el ends here
