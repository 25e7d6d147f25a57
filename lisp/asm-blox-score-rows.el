;;; asm-blox-score-rows.el --- The rows of the list of puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The entries that `tabulated-list-mode' prints.  A button holds names and not
;; records, so that a row whose text has not changed needs no printing.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'tabulated-list)
(require 'text-property-search)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-file)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-records)
(require 'asm-blox-score-rivals)
(require 'asm-blox-score-standing)

(defconst asm-blox--list-buffer-name "*asm-blox*"
  "The name of the buffer that lists the puzzles.")

(defconst asm-blox--list-most-boards 12
  "How many boards a row has buttons for.")

(defface asm-blox-chapter '((t :inherit (bold font-lock-function-name-face)))
  "Face for the heading of a chapter in the list of puzzles."
  :group 'asm-blox-faces)

;;;; What the buttons do

(defun asm-blox--list-record (name measure)
  "Return the player's record by MEASURE for the puzzle NAME."
  (let ((puzzle (asm-blox--puzzle name)))
    (or (nth (seq-position asm-blox--measures measure)
             (asm-blox--leaders puzzle (asm-blox--records puzzle)))
        (user-error "That record does not count any more"))))

(defun asm-blox--list-open-record (place)
  "Visit the board of the record at PLACE, which is (NAME MEASURE)."
  (asm-blox--visit-record (apply #'asm-blox--list-record place)))

(defun asm-blox--list-go-to (name)
  "Move to the row of the puzzle NAME, unless point is on it."
  (unless (equal (tabulated-list-get-id) name)
    (when-let* ((row (save-excursion
                       (goto-char (point-min))
                       (text-property-search-forward 'tabulated-list-id name t))))
      (goto-char (prop-match-beginning row)))))

(defun asm-blox--list-call-on-row (call)
  "Move to the row of a puzzle and run a command there; CALL is (NAME COMMAND).
A click on a button does not move point by itself."
  (pop-to-buffer-same-window asm-blox--list-buffer-name)
  (asm-blox--list-go-to (car call))
  (call-interactively (cadr call)))

;;;; Rows

(defun asm-blox--list-button (label face help function &optional data)
  "Return LABEL as a button in FACE, with the tooltip HELP.
Its action is to call FUNCTION with DATA."
  (asm-blox--button label function (or data t) 'face face
                    'help-echo (propertize (concat "mouse-1, RET: " help)
                                           'help-echo-inhibit-substitution t)))

(defun asm-blox--list-score (puzzle measure leader level)
  "Return the figure of LEADER by MEASURE, which is of LEVEL, and PUZZLE's par."
  (let ((figure (asm-blox--figure leader measure))
        (par (plist-get (plist-get puzzle :par) measure)))
    (cond (figure (asm-blox--list-button (if par (format "%d/%d" figure par) (format "%d" figure))
                                         (asm-blox--level-face level) "open the board of this record"
                                         #'asm-blox--list-open-record (list (plist-get puzzle :name) measure)))
          (par (propertize (format "-/%d" par) 'face 'shadow))
          (t ""))))

(defun asm-blox--list-rival (puzzle folder)
  "Return the best figures for PUZZLE of the rival in FOLDER."
  (if-let* ((frontier (asm-blox--rival-frontier puzzle folder)))
      (asm-blox--list-button (concat (asm-blox--short-score (asm-blox--leading-score frontier))
                                     (unless (seq-some #'asm-blox--reliable-p frontier) "?"))
                             'asm-blox-rival "show the frontier" #'asm-blox--list-call-on-row
                             (list (plist-get puzzle :name) 'asm-blox-show-frontier))
    ""))

(defun asm-blox--list-boards (saves)
  "Return a button for each board of a puzzle.
SAVES are the puzzle's files in the save folder."
  (let* ((boards (asm-blox--boards-among saves))
         (hidden (- (length boards) asm-blox--list-most-boards)))
    (concat
     (when (> hidden 0)
       (concat (asm-blox--list-button (format "+%d" hidden) 'button "show the save folder"
                                      #'dired asm-blox-save-directory-name)
               " "))
     (mapconcat (lambda (save)
                  (let ((file (asm-blox--save-file save)))
                    (asm-blox--list-button
                     (format "[%s%s]"
                             (if (equal (asm-blox--save-stem save) (asm-blox--save-puzzle save))
                                 (asm-blox--save-number save)
                               (asm-blox--one-line (file-name-base file)))
                             (if-let* ((name (asm-blox--board-name file))) (concat " " name) ""))
                     'button "open this board" #'find-file file)))
                (nthcdr (max hidden 0) boards) " "))))

(defun asm-blox--list-row (standing rivals)
  "Return the entry of the puzzle of STANDING, with a column for each of RIVALS."
  (let ((puzzle (asm-blox--standing-puzzle standing))
        (levels (asm-blox--standing-levels standing)))
    (list (plist-get puzzle :name)
          (vconcat
           (list (if (asm-blox--standing-solved standing)
                     #("✓" 0 1 (face asm-blox-success help-echo "Solved"))
                   "")
                 (asm-blox--list-button (asm-blox--puzzle-title puzzle) 'default "play this puzzle"
                                        #'asm-blox--list-call-on-row
                                        (list (plist-get puzzle :name) 'asm-blox-list-continue)))
           (unless rivals
             (list (propertize (asm-blox--one-line (plist-get puzzle :difficulty)) 'face 'shadow)))
           (list (mapconcat (lambda (level) (if level (asm-blox--level-mark level) " ")) levels ""))
           (cl-loop for measure in asm-blox--measures
                    for index from 0
                    collect (asm-blox--list-score
                             puzzle measure (nth index (asm-blox--standing-leaders standing))
                             (nth index levels)))
           (mapcar (lambda (rival) (asm-blox--list-rival puzzle (cdr rival))) rivals)
           (list (asm-blox--list-boards (asm-blox--standing-saves standing)))))))

(defun asm-blox--list-format (rivals)
  "Return the value for `tabulated-list-format', with a column for each of RIVALS.
The level makes way for them.  Columns of scores are as narrow as their names."
  (vconcat `(("" 1 t) ("Puzzle" 23 t) ,@(unless rivals '(("Level" 8 t))) ("" 3 nil))
           (mapcar (lambda (name)
                     (let ((short (truncate-string-to-width name 10)))
                       ;; The header line would take a percent sign for a format.
                       (list (string-replace "%" "%%" short) (string-width short) nil
                             :right-align t)))
                   `("Ticks" "Cells" "Instrs" ,@(mapcar #'car rivals)))
           '(("Boards" 0 nil))))

(defun asm-blox--list-widen (entries)
  "Widen the columns of scores to fit ENTRIES, and return non-nil if any changed."
  (cl-loop for column across tabulated-list-format
           for index from 0
           for width = (and (memq :right-align column)
                            (cl-loop for (_ labels) in entries maximize (length (aref labels index))))
           when (and width (> width (cadr column)))
           collect (setf (cadr column) width)))

;;;; Lines between the rows

(defun asm-blox--list-line (text)
  "Return an entry that has no puzzle, and TEXT across the whole line."
  (list nil (vconcat (make-list (1- (length tabulated-list-format)) "") (list text))))

(defun asm-blox--list-heading (title standings)
  "Return the entry that heads the puzzles of STANDINGS with TITLE."
  (asm-blox--list-line (concat (propertize (asm-blox--one-line title) 'face 'asm-blox-chapter)
                               "  " (asm-blox--totals-text standings))))

(defun asm-blox--list-notice (file text)
  "Return entries that tell TEXT, as a button to FILE."
  (mapcar (lambda (line)
            (asm-blox--list-line
             (asm-blox--list-button line 'asm-blox-failure "open this file" #'find-file file)))
          (asm-blox--paragraph text)))

(defun asm-blox--list-print-entry (id columns)
  "Insert the COLUMNS of the puzzle ID, or the line that belongs to no puzzle."
  (cond (id (tabulated-list-print-entry id columns))
        ;; Sorting parts a heading from its rows.
        ((not tabulated-list-sort-key) (insert (aref columns (1- (length columns))) "\n"))))

(provide 'asm-blox-score-rows)
;;; asm-blox-score-rows.el ends here
