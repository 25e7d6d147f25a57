;;; asm-blox-native-load.el --- Find and load the native module  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module is loaded by the first call that needs it, never by `require'.
;; It is the first of these that exists: a prebuilt one that came with the
;; Lisp, an up-to-date one in a checkout's build folder, and the one in the
;; cache, which asm-blox-native-build.el makes on demand.

;;; Code:

(require 'seq)
(require 'subr-x)
(require 'asm-blox-core)
(require 'asm-blox-native-build)
(require 'asm-blox-native-cache)

(defvar asm-blox--native-module-file nil
  "The file that the module was loaded from.")

(defvar asm-blox--native-module-ready nil
  "Non-nil once a module that suits this Lisp is loaded.")

;; An upgrade loads this file again, and may have outdated the module.
(setq asm-blox--native-module-ready nil)

(defun asm-blox--checkout-native-module ()
  "Return the module in a checkout's build folder, unless a source is newer."
  (when-let* ((file (asm-blox--package-file (concat "build/" (asm-blox--native-module-name)))))
    (unless (seq-some (lambda (source) (file-newer-than-file-p source file))
                      (asm-blox--files-below (asm-blox--native-module-sources)))
      file)))

(defun asm-blox--find-native-module ()
  "Return the file that the module belongs in.  It may not be built yet."
  (or (asm-blox--package-file (asm-blox--native-module-name))
      (asm-blox--checkout-native-module)
      (asm-blox--cached-native-module)))

(defun asm-blox--load-native-module ()
  "Load the module if it is built.
Return nil if it was, and otherwise the file to build."
  (let ((file (asm-blox--find-native-module)))
    (cond ((not asm-blox--native-module-file)
           (when (file-exists-p file)
             (condition-case failure
                 (module-load file)
               (error (asm-blox--signal 'asm-blox-module-error
                                        "Cannot load %s; delete it to have it built again (%s)"
                                        file (error-message-string failure))))
             (setq asm-blox--native-module-file file)))
          ((not (equal file asm-blox--native-module-file))
           ;; Emacs cannot unload a module.
           (asm-blox--signal 'asm-blox-module-error
                             "Restart Emacs to finish the upgrade of asm-blox")))
    (unless (setq asm-blox--native-module-ready (and asm-blox--native-module-file t))
      file)))

(defun asm-blox--require-native-module ()
  "Load the native module, unless that has been done.
If it has to be built, wait for that; see also `asm-blox--with-native-module'."
  (when-let* ((file (and (not asm-blox--native-module-ready) (asm-blox--load-native-module))))
    (asm-blox--await-build (asm-blox--start-build file))
    (asm-blox--require-native-module)))

(defun asm-blox--with-native-module (function)
  "Call FUNCTION, without arguments, as soon as the module is loaded.
Commands use this, so that Emacs stays usable while the module is built.
FUNCTION runs in the buffer that is current now, and not at all if that
has been killed or the build fails.  A batch Emacs waits."
  (if-let* ((file (and (not asm-blox--native-module-ready)
                       (not noninteractive)
                       (asm-blox--load-native-module))))
      (let ((buffer (current-buffer)))
        (asm-blox--after-build (asm-blox--start-build file)
                               (lambda ()
                                 (when (buffer-live-p buffer)
                                   (with-current-buffer buffer
                                     (asm-blox--with-native-module function))))))
    (asm-blox--require-native-module)
    (funcall function)))

(defmacro asm-blox--native (name &rest arguments)
  "Call the module's function NAME with ARGUMENTS, loading the module first."
  (declare (debug (symbolp &rest form)))
  `(progn
     (unless asm-blox--native-module-ready
       (asm-blox--require-native-module))
     (funcall (symbol-function ',(intern (format "asm-blox--native-%s" name)))
              ,@arguments)))

(provide 'asm-blox-native-load)
;;; asm-blox-native-load.el ends here
