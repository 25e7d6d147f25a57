;;; asm-blox-native-cache.el --- The folder for what is built on demand  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A cached file is named by a hash of its sources, so an upgrade never finds
;; an old one.  It is made in a work folder and arrives by one rename, so any
;; number of Emacsen can make it at once.

;;; Code:

(require 'xdg)
(require 'asm-blox-core)

(defcustom asm-blox-cache-directory (expand-file-name "asm-blox" (xdg-cache-home))
  "Folder for what asm-blox builds: its native module and its manual.
All of it can be deleted, and is then built again."
  :type 'directory
  :group 'asm-blox)

(defun asm-blox--files-below (folder)
  "Return the files below FOLDER, less hidden ones and the leavings of editors."
  (directory-files-recursively folder "\\`[^.#].*[^~]\\'"))

(defun asm-blox--hash-files (files)
  "Return a short hash of the names and contents of FILES, wherever they are."
  (with-temp-buffer
    (set-buffer-multibyte nil)
    (dolist (file files)
      (insert (file-name-nondirectory file) "\0")
      (insert-file-contents-literally file)
      (goto-char (point-max)))
    (substring (secure-hash 'sha256 (current-buffer)) 0 16)))

(defun asm-blox--make-work-folder ()
  "Return a new, empty folder in the cache."
  (let ((cache (expand-file-name asm-blox-cache-directory)))
    (condition-case failure
        (progn
          (make-directory cache t)
          ;; An Emacs that is killed leaves its folder behind.
          (dolist (old (directory-files cache t "\\`work-[[:alnum:]]\\{6\\}\\'"))
            (when (time-less-p (file-attribute-modification-time (file-attributes old))
                               (time-subtract nil (days-to-time 1)))
              (delete-directory old t)))
          (make-temp-file (expand-file-name "work-" cache) t))
      (file-error
       (asm-blox--signal 'asm-blox-file-error
                         "Cannot write to %s; set `asm-blox-cache-directory' (%s)"
                         cache (error-message-string failure))))))

(defun asm-blox--keep-in-cache (made file)
  "Rename the file MADE to FILE, unless another Emacs was there first."
  (unless (file-exists-p file)
    (rename-file made file t)))

(provide 'asm-blox-native-cache)
;;; asm-blox-native-cache.el ends here
