;;; asm-blox-author.el --- Write puzzles of your own  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A new puzzle starts as a file that works, and is checked at every save.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-core)
(require 'asm-blox-native-load)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)

(declare-function compilation-mode "compile")

(defconst asm-blox--puzzle-template "\
{
  \"name\": %s,
  \"chapter\": \"My puzzles\",
  \"difficulty\": \"easy\",
  \"description\": [
    \"A and B each have 20 values from 0 to 9.\",
    \"For each pair, send the larger value to O.\"
  ],
  \"hints\": [\"Compare copies, so that you still have the values.\"],
  \"inputs\": [
    {\"name\": \"A\", \"row\": -1, \"col\": 1, \"values\": \"(random 0 9 20)\"},
    {\"name\": \"B\", \"row\": -1, \"col\": 2, \"values\": \"(random 0 9 20)\"}
  ],
  \"outputs\": [
    {\"name\": \"O\", \"row\": 3, \"col\": 1, \"values\": \"(max A B)\"}
  ]
}
"
  "The text of a new puzzle, with a place for its name in JSON.")

(defconst asm-blox--problems-buffer-name "*asm-blox puzzle problems*"
  "The name of the buffer that lists what is wrong with a puzzle file.")

(defun asm-blox--show-problems (problems)
  "Show PROBLEMS, from `asm-blox-check-puzzle', for `next-error' to find."
  (require 'compile)
  (with-current-buffer (get-buffer-create asm-blox--problems-buffer-name)
    (let ((inhibit-read-only t))
      (erase-buffer)
      ;; `next-error' looks beyond point, and would miss a problem on the first line.
      (insert "This puzzle has " (asm-blox--count (length problems) "problem") ".\n\n")
      (seq-doseq (problem problems)
        (insert (asm-blox--problem-text problem) "\n")))
    (goto-char (point-min))
    (compilation-mode)
    (display-buffer (current-buffer))))

(defun asm-blox--visited-puzzle ()
  "Return the puzzle that comes from the current buffer's file, if there is one."
  (seq-find (lambda (puzzle) (file-equal-p buffer-file-name (plist-get puzzle :file)))
            (plist-get (asm-blox--catalog) :puzzles)))

(defun asm-blox--check-visited-puzzle ()
  "Report on this buffer's puzzle file, and return the puzzle if it is playable."
  (let* ((problems (asm-blox-check-puzzle buffer-file-name :warnings t))
         (fault (seq-find (lambda (problem) (not (plist-get problem :severity))) problems))
         (puzzle (asm-blox--visited-puzzle)))
    (run-hooks 'asm-blox--saves-change-hook)
    (if fault
        (ignore (asm-blox--show-problems problems)
                (message "This puzzle has a problem: %s"
                         (asm-blox--printable (plist-get fault :message))))
      (quit-windows-on (get-buffer-create asm-blox--problems-buffer-name) t)
      (message "The puzzle %s; %s"
               (if (seq-empty-p problems)
                   "is good"
                 (concat "works, but " (plist-get (aref problems 0) :message)))
               (substitute-command-keys
                (if puzzle
                    "\\[asm-blox-try-puzzle] plays it"
                  "to play it, add its folder to `asm-blox-puzzle-directories'")))
      puzzle)))

(defun asm-blox-try-puzzle ()
  "Save this puzzle file and, if it has no problems, open a board of it."
  (interactive nil asm-blox-author-mode)
  (unless buffer-file-name
    (user-error "This buffer has no puzzle file"))
  (let ((after-save-hook (remq #'asm-blox--check-visited-puzzle after-save-hook)))
    (save-buffer))
  (when-let* ((puzzle (asm-blox--check-visited-puzzle)))
    (asm-blox--continue-puzzle puzzle)
    ;; A board that was open already still shows the puzzle as it was.
    (when asm-blox--cells
      (asm-blox--board-puzzle))))

;;;###autoload
(define-minor-mode asm-blox-author-mode
  "Check this puzzle file whenever it is saved.
\\<asm-blox-author-mode-map>\\[asm-blox-try-puzzle] plays the puzzle."
  :lighter " Puzzle"
  :keymap (let ((map (make-sparse-keymap)))
            (define-key map (kbd "C-c C-c") #'asm-blox-try-puzzle)
            map)
  (if asm-blox-author-mode
      (add-hook 'after-save-hook #'asm-blox--check-visited-puzzle nil t)
    (remove-hook 'after-save-hook #'asm-blox--check-visited-puzzle t)))

(defun asm-blox--start-puzzle-file (name)
  "Return the file of the player's puzzle NAME, writing the template if it is new."
  (let* ((text (format asm-blox--puzzle-template
                       (json-serialize (replace-regexp-in-string "[^ -~]" "?" name))))
         (problems (plist-get (asm-blox--native load-puzzle text) :problems))
         (file (expand-file-name (concat (string-replace " " "-" (downcase name)) ".json")
                                 (or (car asm-blox-puzzle-directories)
                                     (asm-blox--own-puzzle-folder)))))
    (when problems
      (asm-blox--signal 'asm-blox-puzzle-error "%s" (plist-get (aref problems 0) :message)))
    (unless (file-exists-p file)
      (when-let* ((other (asm-blox--find-puzzle name)))
        (asm-blox--signal 'asm-blox-puzzle-error "%s is already the name of %s"
                          name (plist-get other :file)))
      (asm-blox--write-file-atomically file text))
    file))

;;;###autoload
(defun asm-blox-new-puzzle (name)
  "Start a puzzle called NAME from a template that works, or go on with it.
Its file goes into the first of `asm-blox-puzzle-directories', or else
into puzzles/ in the save folder.  See `asm-blox-author-mode'."
  (interactive "sName of the puzzle: ")
  (asm-blox--check name #'stringp "the name of a puzzle")
  (asm-blox--with-native-module
   (lambda ()
     (find-file (asm-blox--start-puzzle-file (string-trim name)))
     (asm-blox-author-mode)
     (asm-blox--check-visited-puzzle))))

(provide 'asm-blox-author)
;;; asm-blox-author.el ends here
