;;; asm-blox-module.el --- Find and load the native module  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module is loaded by the first call that needs it, never by `require'.

;;; Code:

(require 'asm-blox-core)

(defun asm-blox--require-module ()
  "Load the native module, unless that has been done."
  (unless (featurep 'asm-blox--native)
    (module-load
     (or (asm-blox--package-file (concat "build/asm-blox-native" module-file-suffix))
         (asm-blox--signal 'asm-blox-module-error "The module is not built")))))

(defun asm-blox--with-module (function)
  "Call FUNCTION, without arguments, as soon as the module is loaded."
  (asm-blox--require-module)
  (funcall function))

(defmacro asm-blox--native (name &rest arguments)
  "Call the module's function NAME with ARGUMENTS, loading the module first."
  (declare (debug (symbolp &rest form)))
  `(progn
     (asm-blox--require-module)
     (funcall (symbol-function ',(intern (format "asm-blox--native-%s" name)))
              ,@arguments)))

(provide 'asm-blox-module)
;;; asm-blox-module.el ends here
