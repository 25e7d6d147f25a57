;;; asm-blox-test-editing.el --- What the tests of editing share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A cell and a plain buffer with the same text, and ways to compare them.

;;; Code:

(require 'asm-blox-test-support)

(defun asm-blox-test-cell ()
  "Return the text of the current cell, with ^ where point is."
  (pcase-let* ((`(,cell . ,offset) (asm-blox--place (point)))
               (text (aref asm-blox--cells cell)))
    (concat (substring text 0 offset) "^" (substring text offset))))

(defun asm-blox-test-go (cell marked)
  "Go to CELL, where MARKED, a copy of its text, has a ^."
  (asm-blox--goto-cell cell (string-search "^" marked)))

(defmacro asm-blox-test-with-cell (marked &rest body)
  "Run BODY in cell 5 of a board, among cells that are not empty.
MARKED is the text of the cell, with ^ where point is."
  (declare (indent 1) (debug t))
  `(let ((marked ,marked))
     (asm-blox-test-with-board "Identity"
         (asm-blox-test-cells 1 "(neg)" 4 "(dup)\n(drop)" 5 (string-replace "^" "" marked)
                              6 "(inc 0)\n(dec 0)" 9 "(abs)")
       (asm-blox-test-go 5 marked)
       ,@body)))

(defmacro asm-blox-test-with-plain-buffer (marked &rest body)
  "Run BODY in an ordinary buffer that has the syntax and indentation of a cell.
MARKED is its text, with ^ where point is."
  (declare (indent 1) (debug t))
  `(let ((marked ,marked))
     (asm-blox-test-with-folder
       (switch-to-buffer (generate-new-buffer "plain"))
       (set-syntax-table asm-blox--code-syntax-table)
       (asm-blox--set-up-code)
       (use-local-map (make-sparse-keymap))
       (local-set-key (kbd "RET") #'newline-and-indent)
       (setq-local line-move-visual nil)
       (insert (string-replace "^" "" marked))
       (goto-char (1+ (string-search "^" marked)))
       (setq buffer-undo-list nil)
       ,@body)))

(defun asm-blox-test-plain-text ()
  "Return the text of the buffer, with ^ where point is."
  (concat (buffer-substring-no-properties (point-min) (point)) "^"
          (buffer-substring-no-properties (point) (point-max))))

(defun asm-blox-test-check-picture ()
  "Check that the buffer is a true picture of its board, in the layout it has."
  (should asm-blox--spans)
  (cl-letf (((symbol-function 'asm-blox--cell-lines)
             (lambda (cell)
               (let ((text (aref asm-blox--cells cell)))
                 (and (or (= cell asm-blox--cell) (> (length text) 0)) (split-string text "\n"))))))
    (should (equal (buffer-substring-no-properties (point-min) (point-max))
                   (concat (string-join (asm-blox--draw-board asm-blox--layout) "\n") "\n")))))

(defun asm-blox-test-live-keys (keys)
  "Press KEYS, a string for `kbd', as a player does, and not as a keyboard macro.
The backdrop then goes back on after each command.  No command may prompt."
  (let* ((failure nil)
         (debug-on-error nil)
         (command-error-function (lambda (data &rest _)
                                   (setq failure data unread-command-events (list 'f35))))
         (unread-command-events (append (kbd keys) '(f35)))
         ;; The last key ends the loop as it is read, so that it runs no command.
         (key-translation-map `(keymap (f35 . ,(lambda (_) (exit-recursive-edit)))
                                       ,key-translation-map)))
    (recursive-edit)
    (when failure
      (signal (car failure) (cdr failure)))))

(defun asm-blox-test-outcome (press keys mode text)
  "Turn on MODE, PRESS the KEYS, and return any error, `kill-ring' and TEXT.
All but KEYS are functions."
  (let ((transient-mark-mode t)
        (last-command nil))
    (funcall mode 1)
    (list (condition-case failure (ignore (funcall press keys)) (error (car failure)))
          (mapcar #'substring-no-properties kill-ring)
          (funcall text))))

(defun asm-blox-test-compare (mode marked sequences &optional macros)
  "Check that each of SEQUENCES of keys does to a cell what it does to a buffer.
Both have the minor MODE, and the text MARKED, with ^ where point is.
MACROS are more sequences, which in batch work only as keyboard macros."
  (dolist (keys (append sequences macros))
    (dolist (press (cons #'asm-blox-test-keys
                         (unless (member keys macros) (list #'asm-blox-test-live-keys))))
      (ert-info ((format "%s of %s" press keys))
        (let ((plain (asm-blox-test-with-plain-buffer marked
                       (asm-blox-test-outcome press keys mode #'asm-blox-test-plain-text))))
          (asm-blox-test-with-cell marked
            (let ((others (asm-blox--vector-with asm-blox--cells 5 nil)))
              (should (equal (asm-blox-test-outcome press keys mode #'asm-blox-test-cell) plain))
              (should (equal (asm-blox--vector-with asm-blox--cells 5 nil) others))
              (asm-blox-test-check-picture))))))))

(defun asm-blox-test-resize (width height)
  "Lay the board out as for a terminal of WIDTH and HEIGHT.
The menu bar, header line, mode line and echo area take a line each."
  (setq asm-blox--window-size (cons (1- width) (- height 4)))
  (asm-blox--redraw-board))

(defun asm-blox-test-text-in-face (face)
  "Return all the text of the buffer that has FACE."
  (cl-loop for position from (point-min) below (point-max)
           when (eq (get-char-property position 'face) face)
           concat (string (char-after position))))

(defun asm-blox-test-eldoc ()
  "Return Eldoc's text for point."
  (run-hook-with-args-until-success 'eldoc-documentation-functions #'ignore))

(defun asm-blox-test-require (feature)
  "Load FEATURE, also from Debian's packages, or else skip the test."
  (let ((folders (file-expand-wildcards "/usr/share/emacs/site-lisp/elpa*/*")))
    ;; Debian compiles them for its own Emacs alone.
    (setq load-path
          (append load-path
                  (seq-filter (lambda (folder)
                                (eq (and (string-search "/elpa-src/" folder) t)
                                    (not (boundp 'debian-emacs-flavor))))
                              folders))))
  (unless (require feature nil t)
    (ert-skip (format "%s is not installed" feature))))

(provide 'asm-blox-test-editing)
;;; asm-blox-test-editing.el ends here
