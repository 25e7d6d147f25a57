;;; asm-blox-save-file.el --- Read and write save files  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A save file is a picture of the board, in the format of asm-blox 0.4.1.
;; Only the text between the bars and the name of the puzzle count.

;;; Code:

(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-language)
(require 'asm-blox-core)
(require 'asm-blox-draw-grid)

(defconst asm-blox--name-regexp "[[:alnum:] -]+"
  "What a save file can hold as the name of a puzzle.")

(defconst asm-blox--lines-of-cells (* asm-blox--rows asm-blox--field-count)
  "How many lines of a save file hold the text of cells.")

(defun asm-blox--hidden-copy (file kind)
  "Return the name of the hidden copy of the board FILE that is of KIND."
  (concat (file-name-directory file) "." (file-name-nondirectory file) "." kind ".txt"))

(defun asm-blox--win-file (file)
  "Return the name of the copy that is made when the board FILE wins."
  (asm-blox--hidden-copy file "win"))

(defun asm-blox--backup-file (file)
  "Return the name of the copy that asm-blox 0.4.1 made at each run of FILE."
  (asm-blox--hidden-copy file "backup"))

(defun asm-blox--check-file-name (file)
  "Signal an `asm-blox-error' unless FILE can be the name of a file."
  (asm-blox--check file (lambda (name) (and (stringp name) (string-match-p "\\`[^\0]+\\'" name)))
                   "a file name"))

;;;; Reading

(defun asm-blox--reject (line format &rest arguments)
  "Give up parsing a board at LINE, for the cause in FORMAT and ARGUMENTS."
  (throw 'asm-blox--rejected (list :line line :problem (apply #'format format arguments))))

(defun asm-blox--parse-fields (line)
  "Return (COLUMN . TEXT) for each field of the line at point, numbered LINE."
  (let ((start (line-beginning-position))
        (end (line-end-position))
        (bars nil)
        (fields nil))
    (goto-char start)
    (while (search-forward "│" end t)
      (push (point) bars))
    (unless (= (length bars) (* 2 asm-blox--columns))
      (asm-blox--reject line "a line of cells has %d of the bar │, but this one has %d"
                        (* 2 asm-blox--columns) (length bars)))
    (while bars
      (goto-char (1- (pop bars)))
      (let ((from (pop bars)))
        (skip-chars-backward " " from)
        (push (cons (- from start) (buffer-substring-no-properties from (point))) fields)))
    (goto-char end)
    fields))

(defun asm-blox--reject-line-count (lines)
  "Give up on LINES of cells, which are too few or too many, at the first odd row."
  (let ((total (length lines)))
    (while lines
      (let ((first (caar lines))
            (count 0))
        (while (eql (caar lines) (+ first count))
          (pop lines)
          (cl-incf count))
        (when (or (/= count asm-blox--field-count) (not lines))
          (asm-blox--reject
           first "a board has %d rows of %d lines; this row has %d, and there are %d in all"
           asm-blox--rows asm-blox--field-count count total))))
    (if (search-forward "\0" nil t)
        (asm-blox--reject (line-number-at-pos)
                          "there is a NUL byte, so this is no board; save it as UTF-8 text")
      (asm-blox--reject 1 "there is no board here: no line has the bar │, in UTF-8 or UTF-16"))))

(defun asm-blox--parse-lines ()
  "Return (LINE . FIELDS) for each line of cells, and move past the last."
  (let ((line 1)
        (lines nil))
    (goto-char (point-min))
    (while (let ((from (line-beginning-position)))
             (when (search-forward "│" nil t)
               (cl-incf line (count-lines from (line-beginning-position)))))
      (push (cons line (asm-blox--parse-fields line)) lines))
    (setq lines (nreverse lines))
    (unless (= (length lines) asm-blox--lines-of-cells)
      (asm-blox--reject-line-count lines))
    (vconcat lines)))

(defun asm-blox--parse-name ()
  "Return the name of the puzzle that the first heading after point names."
  (unless (re-search-forward (concat "^ *\\(" asm-blox--name-regexp "\\):") nil t)
    (asm-blox--reject (line-number-at-pos (1- (point-max)))
                      "no line after the board names its puzzle, as in \"Identity:\""))
  (condition-case failure
      (plist-get (asm-blox--puzzle (string-trim (match-string-no-properties 1))) :name)
    (asm-blox-puzzle-error
     (asm-blox--reject (line-number-at-pos) "%s" (asm-blox--error-text failure)))))

(defun asm-blox--field (places cell line)
  "Return (FILE-LINE COLUMN . TEXT) for LINE of CELL, among the PLACES of a file."
  (let ((fields (aref places (+ (* (/ cell asm-blox--columns) asm-blox--field-count) line))))
    (cons (car fields) (nth (% cell asm-blox--columns) (cdr fields)))))

(defun asm-blox--parse-cell (places cell)
  "Return the text of CELL, among the PLACES of a file."
  (let (lines)
    (cl-loop for line from (1- asm-blox--field-count) downto 0
             for text = (cddr (asm-blox--field places cell line))
             when (or lines (> (length text) 0))
             do (push text lines))
    (string-join lines "\n")))

(defun asm-blox--parse-board ()
  "Return the board that the current buffer pictures, expanding its tabs.
It is (:puzzle NAME :cells CELLS :places PLACES), or else
\(:line LINE :problem CAUSE)."
  (catch 'asm-blox--rejected
    (goto-char (point-min))
    (when (search-forward "\t" nil t)
      (let ((tab-width 8))
        (untabify (point-min) (point-max))))
    (let ((places (asm-blox--parse-lines))
          (cells (make-vector asm-blox--cell-count nil)))
      (dotimes (cell asm-blox--cell-count)
        (aset cells cell (asm-blox--parse-cell places cell)))
      (list :puzzle (copy-sequence (asm-blox--parse-name)) :cells cells :places places))))

(defun asm-blox--size-problem (bytes)
  "Return what `asm-blox--parse-board' would if BYTES is too large for a board."
  (let ((limit (asm-blox--limit "file-bytes")))
    (when (> bytes limit)
      (list :line 1 :problem (format "the file is too large for a board: over %d bytes"
                                     limit)))))

(defun asm-blox--board-problem-text (file board)
  "Return the message for BOARD, which was read from FILE and has a problem."
  (asm-blox--printable
   (format "%s:%d: %s" file (plist-get board :line) (plist-get board :problem))))

(defun asm-blox--parse-board-file (file)
  "Parse FILE with `asm-blox--parse-board'."
  (if (not (file-regular-p file))
      (list :line 1 :problem (if (file-exists-p file)
                                 "this is not a regular file"
                               "there is no such file"))
    (with-temp-buffer
      (condition-case failure
          (progn
            (set-buffer-multibyte nil)
            (insert-file-contents-literally file nil 0 (1+ (asm-blox--limit "file-bytes")))
            (or (asm-blox--size-problem (buffer-size))
                (let ((text (decode-coding-string (buffer-string) 'prefer-utf-8)))
                  (erase-buffer)
                  (set-buffer-multibyte t)
                  (insert text)
                  (asm-blox--parse-board))))
        (file-error (list :line 1 :problem (error-message-string failure)))))))

(defun asm-blox--read-board (file)
  "Return the board in FILE as `asm-blox-read-board' does, with its :places."
  (asm-blox--check-file-name file)
  (let ((board (asm-blox--parse-board-file file)))
    (when (plist-get board :problem)
      (asm-blox--signal 'asm-blox-file-error "%s" (asm-blox--board-problem-text file board)))
    board))

(defun asm-blox-read-board (file)
  "Return the board that is saved in FILE, as (:puzzle NAME :cells CELLS).
CELLS is a vector of 12 strings.  If FILE is broken, too large or of an
unknown puzzle, signal `asm-blox-file-error' with the line and the cause."
  (let ((board (asm-blox--read-board file)))
    (list :puzzle (plist-get board :puzzle) :cells (plist-get board :cells))))

(defun asm-blox--file-position (board cell line column)
  "Return where the file of BOARD has CELL's LINE and COLUMN, counted from 0.
BOARD is from `asm-blox--read-board'.  The result is (LINE . COLUMN),
counted from 1."
  (let ((field (asm-blox--field (plist-get board :places) cell
                                (min line (1- asm-blox--field-count)))))
    (cons (car field) (+ (cadr field) column 1))))

(defun asm-blox--cell-place (board line column)
  "Return the (CELL LINE COLUMN) that the file of BOARD has at LINE and COLUMN.
This inverts `asm-blox--file-position'.  Outside the cells, return nil."
  (cl-loop for cell from (1- asm-blox--cell-count) downto 0
           thereis (cl-loop for row below asm-blox--field-count
                            for start = (asm-blox--file-position board cell row 0)
                            when (and (= (car start) line) (<= (cdr start) column))
                            return (list cell row (- column (cdr start))))))

;;;; Writing

(defun asm-blox--saved-lines (text)
  "Return the lines of TEXT as they go into a file, without trailing space."
  (mapcar (lambda (line) (string-trim-right line " +"))
          (split-string (string-trim-right (substring-no-properties text) "[ \n]+") "\n")))

(defun asm-blox--board-text (name cells)
  "Return the text of a save file with CELLS for the puzzle called NAME.
A line that is too wide for its box is kept whole."
  (let* ((puzzle (asm-blox--find-puzzle name))
         (banned (plist-get puzzle :banned))
         (grid (asm-blox--draw-grid
                (cl-map 'vector (lambda (text) (list :lines (asm-blox--saved-lines text))) cells)
                :ports puzzle :file t
                :heights (make-vector asm-blox--rows asm-blox--field-count))))
    (substring-no-properties
     (concat (mapconcat (lambda (line) (string-pad line asm-blox--file-width)) grid "\n")
             ;; 0.4.1 knows a puzzle only by its exact name.
             "\n\n\n" (or (plist-get puzzle :name) name) ":\n"
             (asm-blox--decoration (or (plist-get puzzle :description) "")) "\n"
             (when (> (length banned) 0)
               (concat "\nBanned: " (asm-blox--decoration (string-join banned ", ")) "\n"))))))

(defun asm-blox--check-savable (text cell)
  "Signal `asm-blox-file-error' if a save file cannot hold TEXT in CELL."
  (let ((lines (asm-blox--saved-lines text))
        (odd (cl-find-if (lambda (character)
                           (or (memq character '(?│ ?\0 ?\t ?\r))
                               (not (asm-blox--unicode-p character))))
                         (string-to-multibyte text))))
    (when-let* ((cause
                 (cond (odd (format "the character U+%04X" odd))
                       ((> (length lines) asm-blox--field-count)
                        (format "more than %d lines" asm-blox--field-count))
                       ((cl-some (lambda (line) (> (length line) asm-blox--field-width)) lines)
                        (format "a line of more than %d characters" asm-blox--field-width)))))
      (asm-blox--signal 'asm-blox-file-error "Cell %d has %s, which a save file cannot hold"
                        cell cause))))

(defun asm-blox--write-file-atomically (file text)
  "Make TEXT, in UTF-8, the contents of FILE, creating its folder if need be.
If that fails, FILE stays as it was; signal `asm-blox-file-error'."
  (let (draft)
    (unwind-protect
        (condition-case failure
            (let* ((target (file-truename (expand-file-name file)))
                   (folder (file-name-directory target))
                   (coding-system-for-write 'utf-8-unix)
                   (write-region-annotate-functions nil))
              (make-directory folder t)
              (setq draft (make-temp-file (expand-file-name ".asm-blox-draft" folder)))
              (write-region text nil draft nil 'silent)
              (set-file-modes draft (or (file-modes target) (logand (default-file-modes) #o666)))
              (rename-file draft target t)
              (setq draft nil))
          (file-error (asm-blox--signal 'asm-blox-file-error "Cannot write %s: %s"
                                        file (error-message-string failure))))
      (when draft
        (delete-file draft)))))

(defun asm-blox-write-board (file name cells)
  "Write to FILE a board of the puzzle NAME with CELLS, a vector of 12 strings.
Signal `asm-blox-file-error' if a cell has more than 12 lines of 20
characters, a tab or a bar, or if FILE cannot be written.  FILE then
stays as it was."
  (asm-blox--check-file-name file)
  (asm-blox--check file (lambda (file) (not (directory-name-p file))) "a file, not a folder")
  (asm-blox--check name
                   (lambda (name)
                     (and (stringp name) (not (string-blank-p name))
                          (string-match-p (concat "\\`" asm-blox--name-regexp "\\'") name)))
                   "a puzzle's name, of letters, digits, spaces and hyphens")
  (asm-blox--check cells
                   (lambda (cells)
                     (and (vectorp cells) (= (length cells) asm-blox--cell-count)
                          (cl-every #'stringp cells)))
                   "a vector of 12 strings")
  (dotimes (cell asm-blox--cell-count)
    (asm-blox--check-savable (aref cells cell) cell))
  (asm-blox--write-file-atomically file (asm-blox--board-text name cells)))

(provide 'asm-blox-save-file)
;;; asm-blox-save-file.el ends here
