;;; asm-blox-manual-texinfo.el --- Export the Org pages as one Info manual  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The pages that docs/index.org lists are joined into one Org document, in
;; which each becomes a node.  This runs in an Emacs of its own, started by
;; CMake or by `asm-blox-manual', where no user's Org settings reach it.

;;; Code:

(require 'ox-texinfo)
(require 'subr-x)

(defconst asm-blox--manual-header "\
#+title: asm-blox
#+options: author:nil ^:nil -:nil broken-links:mark
#+texinfo_filename: asm-blox.info
#+texinfo_dir_category: Emacs
#+texinfo_dir_title: asm-blox: (asm-blox)
#+texinfo_dir_desc: A programming game on a grid of tiny stack machines
#+texinfo_header: @paragraphindent none
"
  "The Org settings of the joined manual.")

(defconst asm-blox--index-entry-regexp "^- \\[\\[file:\\([^]]+\\)\\].* :: \\(.*\\)\n"
  "Matches a line of index.org; the groups are a page and its summary.")

(defun asm-blox--read-page (file)
  "Insert the Org FILE into the current buffer, and take out and return its title."
  (let ((coding-system-for-read 'utf-8))
    (insert-file-contents file))
  (unless (re-search-forward "^#\\+title: *\\(.*\\)\n" nil t)
    (error "%s has no #+title" file))
  (prog1 (match-string 1)
    (replace-match "")))

(defun asm-blox--relink-page (page pages)
  "Point the links of PAGE, in the current buffer, into the joined manual.
A link to a file that is not one of PAGES becomes plain text."
  (dolist (link (reverse (org-element-map (org-element-parse-buffer) 'link #'identity)))
    (when-let* ((target (pcase (org-element-property :type link)
                          ("file" (org-element-property :path link))
                          ("fuzzy" page))))
      (goto-char (org-element-property :begin link))
      (when (looking-at org-link-bracket-re)
        (let* ((heading (if (equal (org-element-property :type link) "fuzzy")
                            (org-element-property :path link)
                          (org-element-property :search-option link)))
               (label (match-string 2))
               (text (save-match-data
                       (if (member target pages)
                           (org-link-make-string (asm-blox--manual-target target heading) label)
                         (or label (format "=%s=" target))))))
          (replace-match text t t))))))

(defun asm-blox--manual-target (page heading)
  "Return the Org link to HEADING of PAGE, or to its top if that is nil."
  (cond ((not heading) (concat "#" page))
        ((string-prefix-p "#" heading) heading)
        (t (concat "#" page "/" (string-remove-prefix "*" heading)))))

(defun asm-blox--page-as-chapter (page summary pages)
  "Return the file PAGE as a subtree of Org, with SUMMARY for the menu.
PAGES are all the pages of the manual."
  (with-temp-buffer
    (let ((title (asm-blox--read-page page)))
      (org-mode)
      (asm-blox--relink-page page pages)
      (org-map-entries (lambda ()
                         (insert "*")
                         (org-entry-put nil "UNNUMBERED" "notoc")
                         (unless (org-entry-get nil "CUSTOM_ID")
                           (org-entry-put nil "CUSTOM_ID"
                                          (concat page "/" (org-get-heading t t t t))))))
      (concat "* " title "\n:PROPERTIES:"
              "\n:CUSTOM_ID: " page
              "\n:DESCRIPTION: " summary
              ;; The name of a node cannot hold a full stop.
              "\n:ALT_TITLE: " (string-replace "." "-" title)
              "\n:END:\n" (buffer-string) "\n"))))

(defun asm-blox--joined-manual ()
  "Return the pages in `default-directory' as the text of one Org document."
  (with-temp-buffer
    (asm-blox--read-page "index.org")
    (let (entries)
      (while (re-search-forward asm-blox--index-entry-regexp nil t)
        (when (file-exists-p (match-string 1))
          (push (cons (match-string 1) (match-string 2)) entries))
        (replace-match ""))
      (concat asm-blox--manual-header
              (buffer-string)
              (mapconcat (pcase-lambda (`(,page . ,summary))
                           (asm-blox--page-as-chapter page summary (mapcar #'car entries)))
                         (reverse entries) "")))))

(defun asm-blox--export-manual (folder file)
  "Export the pages in FOLDER to the Info FILE, by way of makeinfo."
  (let ((file (expand-file-name file))
        (default-directory (file-name-as-directory (expand-file-name folder)))
        (org-export-use-babel nil)
        (org-texinfo-coding-system 'utf-8)
        (coding-system-for-write 'utf-8-unix))
    (with-temp-buffer
      (insert (org-export-string-as (asm-blox--joined-manual) 'texinfo))
      (unless (eq 0 (call-process-region nil nil "makeinfo" t t nil
                                         "--no-split" "--output" file "-"))
        (error "Could not make %s:\n%s" file (buffer-string))))))

(defun asm-blox--batch-export-manual ()
  "Call `asm-blox--export-manual' with the next two command-line arguments."
  (asm-blox--export-manual (pop command-line-args-left) (pop command-line-args-left)))

(provide 'asm-blox-manual-texinfo)
;;; asm-blox-manual-texinfo.el ends here
