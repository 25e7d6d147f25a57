;;; asm-blox-test-support.el --- What the Lisp tests share  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A temporary save folder, boards to put in it, and a way to type keys.

;;; Code:

(require 'cl-lib)
(require 'ert)
(require 'asm-blox)

;; The tests open hundreds of boards.  The benchmarks go back to Emacs's default.
(setq gc-cons-threshold (* 32 1024 1024))

(defconst asm-blox-test-directory
  (file-name-directory
   (directory-file-name
    (file-name-directory (or (macroexp-file-name) buffer-file-name))))
  "The folder tests/.")

(defun asm-blox-test-board-file (name)
  "Return the solution of the puzzle NAME that asm-blox 0.4.1 drew."
  (expand-file-name (format "boards/%s-1.asbx" name) asm-blox-test-directory))

(defun asm-blox-test-solution (name)
  "Return the cells of `asm-blox-test-board-file' for NAME."
  (plist-get (asm-blox-read-board (asm-blox-test-board-file name)) :cells))

(defun asm-blox-test-cells (&rest numbers-and-texts)
  "Return 12 cells that are empty but for NUMBERS-AND-TEXTS, such as 0 \"(up)\"."
  (let ((cells (make-vector 12 "")))
    (while numbers-and-texts
      (aset cells (pop numbers-and-texts) (pop numbers-and-texts)))
    cells))

(defun asm-blox-test-file-text (file)
  "Return the text of FILE, which is in UTF-8."
  (with-temp-buffer
    (let ((coding-system-for-read 'utf-8-unix))
      (insert-file-contents file))
    (buffer-string)))

(defun asm-blox-test-write (file text &optional coding)
  "Write TEXT to FILE in CODING, by default UTF-8, and return FILE."
  (let ((coding-system-for-write (or coding 'utf-8-unix)))
    (write-region text nil file nil 'silent))
  file)

(defun asm-blox-test-call-with-folder (function)
  "Call FUNCTION as the body of `asm-blox-test-with-folder'."
  (let* ((folder (file-name-as-directory (file-truename (make-temp-file "asm-blox-test" t))))
         (asm-blox-save-directory-name folder)
         (auto-save-list-file-prefix nil)
         (inhibit-message t)
         (kill-ring nil)
         (kill-ring-yank-pointer nil)
         (buffers (buffer-list)))
    (unwind-protect
        (save-window-excursion
          (with-temp-buffer
            (setq default-directory folder)
            (funcall function)))
      (dolist (buffer (cl-set-difference (buffer-list) buffers))
        (when (and (buffer-live-p buffer) (not (string-prefix-p " " (buffer-name buffer))))
          (with-current-buffer buffer
            (set-buffer-modified-p nil)
            (kill-buffer))))
      (delete-directory folder t))))

(defmacro asm-blox-test-with-folder (&rest body)
  "Run BODY in an empty save folder, which is also `default-directory'.
Afterward delete it, kill the new buffers and restore the windows."
  (declare (indent 0) (debug t))
  `(asm-blox-test-call-with-folder (lambda () ,@body)))

(defun asm-blox-test-make-board (name cells &optional number)
  "Save CELLS as the board NUMBER (1) of the puzzle NAME, and return its file."
  (let ((file (expand-file-name (format "%s-%d.asbx" name (or number 1))
                                asm-blox-save-directory-name)))
    (asm-blox-write-board file name cells)
    file))

(defmacro asm-blox-test-with-board (name cells &rest body)
  "Visit a board of the puzzle NAME with CELLS, and run BODY.
The board is in the selected window, and in a temporary save folder."
  (declare (indent 2) (debug t))
  `(asm-blox-test-with-folder
     (find-file (asm-blox-test-make-board ,name ,cells))
     ,@body))

(defun asm-blox-test-keys (&rest keys)
  "Press KEYS in the selected window, and make its buffer current.
Each of KEYS is a string for `kbd', or a vector of events."
  (execute-kbd-macro
   (apply #'vconcat (mapcar (lambda (key) (if (stringp key) (kbd key) key)) keys)))
  (set-buffer (window-buffer)))

(defun asm-blox-test-type (text)
  "Type the characters of TEXT.  A newline is typed without indentation."
  (asm-blox-test-keys (vconcat text)))

(defun asm-blox-test-click-header (label)
  "Click on LABEL in the header line of the selected window."
  (let ((map (get-text-property (string-search label header-line-format) 'keymap
                                header-line-format))
        (current-prefix-arg nil))
    (funcall (lookup-key map [header-line mouse-1])
             `(mouse-1 (,(selected-window) header-line (0 . 0) 0)))))

(defmacro asm-blox-test-messages (&rest body)
  "Run BODY, and return all that it showed in the echo area, as one string."
  (declare (indent 0) (debug t))
  (let ((messages (make-symbol "messages")))
    `(let (,messages)
       (cl-letf (((symbol-function 'message)
                  (lambda (format &rest arguments)
                    (when format
                      (car (push (apply #'format-message format arguments) ,messages))))))
         ,@body)
       (mapconcat #'identity (nreverse ,messages) "\n"))))

(defun asm-blox-test-add-puzzle (name input output &rest members)
  "Write the puzzle NAME into the save folder's puzzles, and return its file.
Above cell 0 it has the input A, and on its left the output O, whose
rules are INPUT and OUTPUT.  MEMBERS is a plist of more keys."
  (let ((file (expand-file-name (concat name ".json") (asm-blox--own-puzzle-folder))))
    (make-directory (file-name-directory file) t)
    (asm-blox-test-write
     file (json-serialize `(,@members :name ,name :chapter "Tests" :difficulty "easy" :description ""
                                      :inputs [(:name "A" :row -1 :col 0 :values ,input)]
                                      :outputs [(:name "O" :row 0 :col -1 :values ,output)])))))

(defun asm-blox-test-batch (&rest words)
  "Run the command line WORDS, and return (STATUS OUTPUT MESSAGES)."
  (let (status output)
    (let ((messages (asm-blox-test-messages
                      (setq output (with-output-to-string
                                     (setq status (asm-blox--run-batch words)))))))
      (list status output messages))))

(provide 'asm-blox-test-support)
;;; asm-blox-test-support.el ends here
