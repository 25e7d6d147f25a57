;;; asm-blox-pages-test.el --- The manual tells the truth  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Runs the examples in docs/, and compares its tables with the module's.
;; With ASM_BLOX_UPDATE=1 in the environment, the tables are rewritten.

;;; Code:

(require 'org-table)
(require 'asm-blox-test-support)

(defconst asm-blox-pages-root (expand-file-name ".." asm-blox-test-directory)
  "The top folder of the checkout.")

(defun asm-blox-pages-file (page)
  "Return the file of the manual's PAGE."
  (expand-file-name (format "docs/%s.org" page) asm-blox-pages-root))

(defun asm-blox-pages-blocks (language &optional page)
  "Return (ARGUMENTS . TEXT) for each block of LANGUAGE in PAGE, or in all pages."
  (let ((regexp (format "^#\\+begin_src %s\\(.*\\)\n\\(\\(?:.*\n\\)*?\\)#\\+end_src" language))
        (blocks nil))
    (dolist (file (file-expand-wildcards (asm-blox-pages-file (or page "*"))))
      (with-temp-buffer
        (insert (asm-blox-test-file-text file))
        (goto-char (point-min))
        (while (re-search-forward regexp nil t)
          (push (cons (read (format "(%s)" (match-string 1))) (match-string 2)) blocks))))
    (should blocks)
    (nreverse blocks)))

(defun asm-blox-pages-find-table (page name)
  "Insert PAGE into the current buffer, and move to its table called NAME."
  (insert (asm-blox-test-file-text (asm-blox-pages-file page)))
  (goto-char (point-min))
  (search-forward (format "#+name: %s\n" name)))

;;;; The reference

(defun asm-blox-pages-table (rows columns)
  "Return ROWS, which are plists, as an Org table.
Each of COLUMNS is (HEADING KEY FORMAT)."
  (let* ((lines (cons (mapcar #'car columns)
                      (mapcar (lambda (row)
                                (mapcar (pcase-lambda (`(,_ ,key ,format))
                                          (format format (plist-get row key)))
                                        columns))
                              rows)))
         (widths (apply #'cl-mapcar (lambda (&rest texts) (apply #'max (mapcar #'length texts)))
                        lines))
         (draw (lambda (line)
                 (format "| %s |\n" (string-join (cl-mapcar #'string-pad line widths) " | ")))))
    (concat (funcall draw (car lines))
            (format "|-%s-|\n" (mapconcat (lambda (width) (make-string width ?-)) widths "-+-"))
            (mapconcat draw (cdr lines) ""))))

(defun asm-blox-pages-check-table (page name rows &rest columns)
  "Check that the table NAME of PAGE has these COLUMNS of ROWS."
  (with-temp-buffer
    (asm-blox-pages-find-table page name)
    (looking-at "\\(?:|.*\n\\)*")
    (let ((old (delete-and-extract-region (point) (match-end 0)))
          (new (asm-blox-pages-table rows columns)))
      (insert new)
      (if (getenv "ASM_BLOX_UPDATE")
          (asm-blox-test-write (asm-blox-pages-file page) (buffer-string))
        (should (equal old new))))))

(ert-deftest asm-blox-pages-reference-is-the-modules-own ()
  (let ((summary '("Meaning" :summary "%s")))
    (asm-blox-pages-check-table "instructions" "instructions" (asm-blox--reference :instructions)
                                '("Form" :usage "~%s~") '("Stack" :effect "~%s~") summary)
    (asm-blox-pages-check-table "rules" "rules" (asm-blox--reference :rules)
                                '("Form" :usage "~%s~") summary)
    (asm-blox-pages-check-table "limits" "limits" (asm-blox--reference :limits)
                                '("Name" :name "=%s=") '("Limit" :value "%d") summary)
    (seq-doseq (module (asm-blox--reference :modules))
      (asm-blox-pages-check-table "modules" (plist-get module :name) (plist-get module :keys)
                                  '("Key" :usage "=%s=") '("In YAML" :yaml-name "=%s=") summary))))

(ert-deftest asm-blox-pages-name-every-public-function-and-option ()
  (let ((text (mapconcat #'asm-blox-test-file-text
                         (file-expand-wildcards (asm-blox-pages-file "*")) "")))
    (mapatoms
     (lambda (symbol)
       (when (and (string-match-p "\\`asm-blox-[^-]" (symbol-name symbol))
                  (not (string-match-p "\\`asm-blox-\\(test\\|pages\\)" (symbol-name symbol)))
                  (or (get symbol 'custom-type) (and (functionp symbol) (not (commandp symbol))))
                  (not (string-match-p "-\\(hook\\|mode\\)\\'" (symbol-name symbol))))
         (should (or (string-search (symbol-name symbol) text) (ert-fail symbol))))))))

(ert-deftest asm-blox-pages-front-pages-lead-to-every-page ()
  (let ((readme (asm-blox-test-file-text (expand-file-name "README.md" asm-blox-pages-root)))
        (index (asm-blox-test-file-text (asm-blox-pages-file "index")))
        (pages (mapcar #'file-name-nondirectory (file-expand-wildcards (asm-blox-pages-file "*")))))
    (dolist (page (remove "index.org" pages))
      (should (string-search (format "(docs/%s)" page) readme))
      (should (string-search (format "[file:%s]" page) index)))
    ;; The sandbox is not to be solved.
    (should (string-search (format "solve %d puzzles" (1- (length (asm-blox-puzzle-names))))
                           readme))))

;;;; The examples

(ert-deftest asm-blox-pages-cells-compile-and-solve-their-puzzles ()
  (let (boards)
    (pcase-dolist (`(,arguments . ,code) (asm-blox-pages-blocks "asm-blox"))
      (should (equal (asm-blox-compile (asm-blox-test-cells 0 code)) []))
      (when-let* ((puzzle (plist-get arguments :puzzle)))
        (unless (assoc puzzle boards)
          (push (cons puzzle (asm-blox-test-cells)) boards))
        (dolist (cell (cdr (memq :cell arguments)))
          (aset (cdr (assoc puzzle boards)) cell code))))
    (should boards)
    (pcase-dolist (`(,puzzle . ,cells) boards)
      (should (eq (plist-get (asm-blox-verify puzzle cells) :status) 'passed)))))

(ert-deftest asm-blox-pages-puzzle-files-are-good ()
  (asm-blox-test-with-folder
    (pcase-dolist (`(,_ . ,json) (asm-blox-pages-blocks "json"))
      (should (equal (asm-blox-check-puzzle (asm-blox-test-write "example.json" json)) [])))))

(ert-deftest asm-blox-pages-rules-give-their-values ()
  (let ((rows (with-temp-buffer
                (asm-blox-pages-find-table "rules" "rule-examples")
                (cddr (org-table-to-lisp)))))
    (should rows)
    (pcase-dolist (`(,rule ,values) rows)
      (asm-blox-test-with-folder
        (asm-blox-test-add-puzzle "Example" [3 1 0 4 0] (substring rule 1 -1))
        (should (equal (plist-get (aref (plist-get (asm-blox-puzzle-case "Example" 1) :outputs) 0)
                                  :values)
                       (read (format "[%s]" values))))))))

(ert-deftest asm-blox-pages-scripts-give-their-results ()
  (pcase-dolist (`(,_ . ,script) (asm-blox-pages-blocks "emacs-lisp" "lisp-api"))
    (should (equal (eval (read script) t) (read (cadr (split-string script ";; => ")))))))

(ert-deftest asm-blox-pages-commands-print-what-is-shown ()
  (let ((default-directory (file-name-as-directory asm-blox-pages-root)))
    (pcase-dolist (`(,_ . ,session) (asm-blox-pages-blocks "console"))
      (dolist (example (split-string session "^\\$ bin/asm-blox " t))
        (let ((end (string-search "\n" example)))
          (should (equal (cadr (apply #'asm-blox-test-batch (split-string (substring example 0 end))))
                         (substring example (1+ end)))))))))

(provide 'asm-blox-pages-test)
;;; asm-blox-pages-test.el ends here
