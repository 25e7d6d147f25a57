;;; asm-blox-save-file.el --- Read and write save files  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A save file is a picture of the board, in the format of asm-blox 0.4.1.
;; The native module reads that, and the short form that messages carry.
;; This file turns files into text for it, and draws the picture.

;;; Code:

(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-language)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-grid)
(require 'asm-blox-native-load)

(defconst asm-blox--name-regexp "[[:alnum:] -]+"
  "What a save file can hold as the name of a puzzle.")

(defun asm-blox--hidden-copy (file kind)
  "Return the name of the hidden copy of the board FILE that is of KIND."
  (concat (file-name-directory file) "." (file-name-nondirectory file) "." kind ".txt"))

(defun asm-blox--win-file (file)
  "Return the name of the copy that is made when the board FILE wins."
  (asm-blox--hidden-copy file "win"))

(defun asm-blox--backup-file (file)
  "Return the name of the copy that asm-blox 0.4.1 made at each run of FILE."
  (asm-blox--hidden-copy file "backup"))

(defun asm-blox--name-file (file)
  "Return the hidden file with the player's name for the board FILE.
A name inside the board would be lost when an older release saves it."
  (asm-blox--hidden-copy file "name"))

(defun asm-blox--board-name (file)
  "Return the name that the player has given the board FILE, or nil."
  (when (and file (file-regular-p (asm-blox--name-file file)))
    (with-temp-buffer
      (let ((coding-system-for-read 'utf-8-with-signature))
        (ignore-error file-error (insert-file-contents (asm-blox--name-file file) nil 0 1000)))
      (asm-blox--tidy-name (buffer-string)))))

(defun asm-blox--tidy-name (text)
  "Return TEXT as the name of a board: one short line, or nil if it is blank."
  (unless (string-blank-p text)
    (truncate-string-to-width
     (string-clean-whitespace (asm-blox--printable (asm-blox--plain-text text))) 40)))

(defun asm-blox--board-files-below (folder)
  "Return the board files anywhere below FOLDER, sorted."
  ;; The lock file of a board that is being edited starts with .#
  (sort (directory-files-recursively
         folder "\\`\\(?:[^.]\\|\\.[^#]\\)[^/]*\\.[aA][sS][bB][xX]\\'" nil t)
        #'string<))

(defun asm-blox--check-file-name (file)
  "Signal an `asm-blox-error' unless FILE can be the name of a file."
  (asm-blox--check file (lambda (name) (and (stringp name) (string-match-p "\\`[^\0]+\\'" name)))
                   "a file name"))

;;;; Reading

(defun asm-blox--size-problem (bytes)
  "Return what `asm-blox--parse-text' would if BYTES is too large for a board."
  (let ((limit (asm-blox--limit "file-bytes")))
    (when (> bytes limit)
      (list :line 1 :problem (format "the file is too large for a board: over %d bytes"
                                     limit)))))

(defun asm-blox--plain-text (text)
  "Return TEXT in Unicode, with Unix line ends and spaces for its tabs.
A raw byte is taken for the character that it is in Windows-1252."
  ;; To fold the case of so wide a range, Emacs would visit each of its characters.
  (let ((case-fold-search nil))
    (setq text (replace-regexp-in-string
                "[^\0-\ud7ff\ue000-\U0010ffff]"
                (lambda (odd)
                  (let ((character (aref (decode-coding-string odd 'windows-1252) 0)))
                    (string (if (asm-blox--unicode-p character) character ?\ufffd))))
                ;; Decoding leaves the carriage returns of a file with mixed line ends.
                (string-replace "\r\n" "\n" (string-to-multibyte text)) t t)))
  (if (string-search "\t" text)
      (with-temp-buffer
        (insert text)
        (let ((tab-width 8))
          (untabify (point-min) (point-max)))
        (buffer-string))
    text))

(defun asm-blox--parse-text (text &optional coding)
  "Return the board in TEXT, a picture or a short form that CODING decoded.
The result is (:puzzle NAME :cells CELLS :line LINE :places PLACES), where
NAME is as LINE spells it, and perhaps has :assisted and :name.  Or else
it is (:line LINE :problem CAUSE)."
  ;; A board is in Unicode, though one stray byte makes Emacs guess otherwise.
  (when (and coding (not (memq (coding-system-type coding) '(utf-8 utf-16 undecided))))
    (setq text (decode-coding-string (encode-coding-string text coding) 'utf-8)))
  (setq text (asm-blox--plain-text text))
  (or (asm-blox--size-problem (string-bytes text))
      (and (string-blank-p text)
           (list :line 1 :problem "this is empty; M-x asm-blox starts a new board"))
      (asm-blox--native read-board text)))

(defun asm-blox--with-known-puzzle (board)
  "Return BOARD with its puzzle's true name and fixed cells, or else a problem."
  (if (plist-get board :problem)
      board
    (condition-case failure
        (let ((puzzle (asm-blox--puzzle (plist-get board :puzzle))))
          (plist-put (plist-put board :puzzle (copy-sequence (plist-get puzzle :name)))
                     :cells (asm-blox--with-fixed-cells puzzle (plist-get board :cells))))
      (asm-blox-puzzle-error
       (list :line (plist-get board :line) :problem (asm-blox--error-text failure))))))

(defun asm-blox--parse-buffer ()
  "Return the board in this buffer, as `asm-blox--parse-board-file' would."
  (save-restriction
    (widen)
    (or (asm-blox--size-problem (buffer-size))
        (asm-blox--with-known-puzzle
         (asm-blox--parse-text (buffer-substring-no-properties (point-min) (point-max))
                               buffer-file-coding-system)))))

(defun asm-blox--parse-bytes (bytes)
  "Parse BYTES, the contents of a file, with `asm-blox--parse-text'."
  (or (asm-blox--size-problem (length bytes))
      (let ((text (decode-coding-string bytes 'prefer-utf-8)))
        (asm-blox--parse-text text last-coding-system-used))))

(defun asm-blox--parse-board-bytes (bytes)
  "Return what `asm-blox--parse-board-file' would for a file with BYTES."
  (asm-blox--with-known-puzzle (asm-blox--parse-bytes bytes)))

(defun asm-blox--parse-file (file)
  "Parse FILE with `asm-blox--parse-text'."
  (if (not (file-regular-p file))
      (list :line 1 :problem (if (file-exists-p file)
                                 "this is not a regular file"
                               "there is no such file"))
    (condition-case failure
        (asm-blox--parse-bytes
         (with-temp-buffer
           (set-buffer-multibyte nil)
           (insert-file-contents-literally file nil 0 (1+ (asm-blox--limit "file-bytes")))
           (buffer-string)))
      (file-error (list :line 1 :problem (error-message-string failure))))))

(defun asm-blox--parse-board-file (file)
  "Return the board in FILE, which must be of a known puzzle, or its problem.
See `asm-blox--parse-text' for the result."
  (asm-blox--with-known-puzzle (asm-blox--parse-file file)))

(defun asm-blox--board-problem-text (file board)
  "Return the message for BOARD, which was read from FILE and has a problem."
  (asm-blox--printable
   (format "%s:%d: %s" file (plist-get board :line) (plist-get board :problem))))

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

(defun asm-blox--assisted-p (file)
  "Return non-nil if FILE is a board that is marked as assisted."
  (and file (plist-get (asm-blox--parse-file file) :assisted)))

(defun asm-blox--file-position (board cell line column)
  "Return where the file of BOARD has CELL's LINE and COLUMN, counted from 0.
BOARD is from `asm-blox--read-board'.  The result is (LINE . COLUMN),
counted from 1."
  (let* ((places (aref (plist-get board :places) cell))
         (index (min (* 2 line) (- (length places) 2))))
    ;; A short form has no line for an empty cell.
    (if (< index 0)
        (cons (plist-get board :line) 1)
      (cons (aref places index) (+ (aref places (1+ index)) column)))))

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

(defun asm-blox--saved-cells (cells)
  "Return CELLS as they would come back from a file."
  (cl-map 'vector (lambda (text) (string-join (asm-blox--saved-lines text) "\n")) cells))

(defun asm-blox--cells-p (value)
  "Return non-nil if VALUE is a vector of 12 strings."
  (and (vectorp value) (= (length value) asm-blox--cell-count) (cl-every #'stringp value)))

(defun asm-blox--same-code-p (a b)
  "Return non-nil if the cells A and B would be the same in a file."
  (or (equal a b)
      (cl-every (lambda (left right)
                  (or (equal left right)
                      (equal (asm-blox--saved-lines left) (asm-blox--saved-lines right))))
                a b)))

(defun asm-blox--board-text (name cells &optional assisted)
  "Return the text of a save file with CELLS for the puzzle called NAME.
ASSISTED non-nil marks the board as not all the player's own work.
A line that is too wide for its box is kept whole."
  (let* ((puzzle (asm-blox--find-puzzle name))
         (banned (plist-get puzzle :banned))
         (grid (asm-blox--draw-grid
                (cl-map 'vector (lambda (text) (list :lines (asm-blox--saved-lines text))) cells)
                :ports puzzle :file t
                :heights (make-vector asm-blox--rows asm-blox--field-count))))
    (substring-no-properties
     (concat (mapconcat (lambda (line) (string-pad line asm-blox--file-width)) grid "\n")
             "\n" (and assisted "(assisted, so its wins set no records)") "\n\n"
             ;; 0.4.1 knows a puzzle only by its exact name.
             (or (plist-get puzzle :name) name) ":\n"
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
        (ignore-error file-error (delete-file draft))))))

(defun asm-blox-write-board (file name cells &optional assisted)
  "Write to FILE a board of the puzzle NAME with CELLS, a vector of 12 strings.
ASSISTED non-nil marks it as a board whose wins set no records.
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
  (asm-blox--check cells #'asm-blox--cells-p "a vector of 12 strings")
  (dotimes (cell asm-blox--cell-count)
    (asm-blox--check-savable (aref cells cell) cell))
  (asm-blox--write-file-atomically file (asm-blox--board-text name cells assisted)))

(defun asm-blox-solution-text (name cells &rest options)
  "Return the short form of CELLS, a board of the puzzle NAME.
It has the scores if the board passes.  OPTIONS may give the board's
:name, and mark it as :assisted.  `asm-blox-read-board' reads this form."
  (asm-blox--native short-form (asm-blox--puzzle-handle name) cells options))

(provide 'asm-blox-save-file)
;;; asm-blox-save-file.el ends here
