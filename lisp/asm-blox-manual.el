;;; asm-blox-manual.el --- Open the manual  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A package or a system-wide install has the Info manual ready.  A checkout,
;; and so an install from git, has only the Org pages, which are exported
;; into the cache when they are first asked for.

;;; Code:

(require 'info)
(require 'asm-blox-core)
(require 'asm-blox-native-cache)

(defun asm-blox--make-manual (folder file)
  "Export the Org pages in FOLDER to the Info FILE, in another Emacs."
  (let* ((work (asm-blox--make-work-folder))
         (made (expand-file-name "asm-blox.info" work))
         (default-directory (file-name-as-directory work)))
    (unwind-protect
        (with-temp-buffer
          (with-temp-message "Making the manual of asm-blox; this is done once..."
            (unless (eq 0 (call-process (expand-file-name invocation-name invocation-directory)
                                        nil t nil "-Q" "--batch"
                                        "-l" (locate-library "asm-blox-manual-texinfo")
                                        "-f" "asm-blox--batch-export-manual" folder made))
              (asm-blox--signal 'asm-blox-error "Cannot make the manual from %s:\n%s"
                                folder (buffer-string))))
          (make-directory (file-name-directory file) t)
          (asm-blox--keep-in-cache made file))
      (delete-directory work t))))

(defun asm-blox--cached-manual (folder)
  "Return the Info file for the Org pages in FOLDER, making it if need be."
  (let* ((hash (asm-blox--hash-files (asm-blox--files-below folder)))
         (file (expand-file-name (format "manual-%s/asm-blox.info" hash)
                                 asm-blox-cache-directory)))
    (unless (file-exists-p file)
      (asm-blox--make-manual folder file))
    file))

(defun asm-blox--installed-manual ()
  "Return the Info file that was installed, or else a name for Info to look up."
  (or (asm-blox--package-file "asm-blox.info")
      ;; From share/emacs/site-lisp/asm-blox, in a prefix that Info may not search.
      (asm-blox--package-file "../../../info/asm-blox.info")
      "asm-blox"))

(defun asm-blox--show-info (file)
  "Show the top of the Info FILE."
  (pop-to-buffer-same-window "*info*")
  (Info-find-node file "Top"))

;;;###autoload
(defun asm-blox-manual ()
  "Show the manual of asm-blox in Info.
If it has to be made and makeinfo is missing, show its Org pages instead."
  (interactive)
  (let ((index (asm-blox--package-file "docs/index.org")))
    (cond ((not index)
           (asm-blox--show-info (asm-blox--installed-manual)))
          ((executable-find "makeinfo")
           (asm-blox--show-info (asm-blox--cached-manual (file-name-directory index))))
          (t
           (view-file index)
           (message "Install Texinfo to read these pages in Info")))))

(provide 'asm-blox-manual)
;;; asm-blox-manual.el ends here
