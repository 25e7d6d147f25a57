;;; asm-blox-score-frontier.el --- A puzzle's frontier, as a table and a plot  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The player's boards that no other of theirs beats on all three scores, beside
;; par, the best known and the rivals.  The table and the plots are both drawn
;; from a list of entries.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-keys)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-records)
(require 'asm-blox-score-background)
(require 'asm-blox-score-rivals)
(require 'asm-blox-score-standing)
(require 'asm-blox-score-verdict)
(require 'asm-blox-score-view)

(cl-defstruct (asm-blox--entry (:constructor asm-blox--make-entry (kind mark owner record))
                               (:copier nil))
  "A row of the table, and a point of the plots."
  (kind nil :documentation "One of `own', `rival' and `target'.")
  (mark nil :documentation "The character that stands for it, as a string.")
  owner record)

(defconst asm-blox--plot-size '(31 . 6)
  "The columns and lines inside the axes of a plot.")

(defvar-local asm-blox--frontier-puzzle nil
  "The name of the puzzle whose frontier is shown.")

(defun asm-blox--frontier-entries (puzzle records)
  "Return the entries of PUZZLE, for which the player has RECORDS.
The player's come first, as they are the ones to show where points meet."
  (cl-flet ((mark (marks index face)
                  (propertize (string (aref marks (min index (1- (length marks))))) 'face face)))
    (append
     (cl-loop for record in (asm-blox--frontier puzzle records)
              for index from 0
              collect (asm-blox--make-entry 'own (mark "123456789+" index 'asm-blox-success)
                                            "you" record))
     (cl-loop for (name . frontier) in (asm-blox--rival-frontiers puzzle)
              for index from 0
              for mark = (mark "abcdefghijklmnopqrstuvwxyz*" index 'asm-blox-rival)
              append (cl-loop for record in frontier
                              collect (asm-blox--make-entry 'rival mark name record)))
     (cl-loop for (key owner mark face) in '((:best "best" "B" asm-blox-best)
                                             (:par "par" "P" asm-blox-heading))
              for score = (plist-get puzzle key)
              when score
              collect (asm-blox--make-entry 'target (mark mark 0 face) owner
                                            (list :score score))))))

(defun asm-blox--entry-figure (entry measure)
  "Return the score of ENTRY by MEASURE."
  (asm-blox--figure (asm-blox--entry-record entry) measure))

;;;; The table

(defconst asm-blox--frontier-row-format "%s %s %7s %6s %7s  %s"
  "The format of a row: its mark, its owner, three scores and a note.")

(defun asm-blox--frontier-row (puzzle entry)
  "Return the row of ENTRY in the table of PUZZLE."
  (let* ((record (asm-blox--entry-record entry))
         (face (pcase (asm-blox--entry-kind entry) ('rival 'asm-blox-rival) ('target 'shadow))))
    (cl-flet ((figure (measure)
                      (propertize (format "%s" (or (asm-blox--figure record measure) "-")) 'face
                                  (or face (and (plist-get record :score)
                                                (asm-blox--level-face
                                                 (asm-blox--level puzzle measure record)))))))
      (asm-blox--entry-line
       entry
       (format asm-blox--frontier-row-format (asm-blox--entry-mark entry)
               (propertize (truncate-string-to-width (asm-blox--entry-owner entry) 10 nil ?\s t)
                           'face face)
               (figure :ticks) (figure :cells) (figure :instructions)
               (asm-blox--record-note record))))))

(defun asm-blox--record-note (record)
  "Return the name of RECORD, and what else there is to say of it."
  (let ((sample (plist-get record :reliability))
        (name (plist-get record :name)))
    (concat (and name (concat (asm-blox--one-line name) "  "))
            (cond ((not (plist-get record :score))
                   (propertize "no longer passes" 'face 'asm-blox-failure))
                  ((not (asm-blox--reliable-p record))
                   (propertize (format "unreliable: fails %d of %d, seed %d"
                                       (plist-get sample :failed) (plist-get sample :cases)
                                       (plist-get sample :seed))
                               'face 'asm-blox-failure))))))

(defun asm-blox--entry-line (entry text)
  "Return TEXT as something that leads to the board of ENTRY, if it has one."
  (if (eq (asm-blox--entry-kind entry) 'target)
      text
    (propertize text 'asm-blox--entry entry 'mouse-face 'highlight 'follow-link t
                'help-echo "mouse-1, RET: open this board")))

(defun asm-blox--frontier-table (puzzle entries records)
  "Return the table of ENTRIES, and of those RECORDS that no longer pass PUZZLE."
  (let* ((targets (seq-filter (lambda (entry) (eq (asm-blox--entry-kind entry) 'target)) entries))
         (boards (seq-sort-by #'asm-blox--entry-record #'asm-blox--faster-p
                              (seq-difference entries targets #'eq)))
         (lapsed (cl-loop for record in records
                          when (asm-blox--lapsed-p record puzzle)
                          collect (asm-blox--make-entry 'own " " "you" record))))
    (cons (propertize (format asm-blox--frontier-row-format " " (string-pad "" 10)
                              "Ticks" "Cells" "Instrs" "")
                      'face 'asm-blox-heading)
          (mapcar (lambda (entry) (asm-blox--frontier-row puzzle entry))
                  (append boards targets lapsed)))))

;;;; The plots

(defun asm-blox--axis (entries measure size)
  "Return (LEAST MOST . PLACES) for ENTRIES by MEASURE, on an axis of SIZE places."
  (let* ((figures (mapcar (lambda (entry) (asm-blox--entry-figure entry measure)) entries))
         (least (seq-min figures))
         (most (seq-max figures)))
    `(,least ,most ,@(mapcar (lambda (figure)
                               (round (* (- figure least) (1- size)) (max 1 (- most least))))
                             figures))))

(defun asm-blox--plot-lines (entries measure)
  "Return a plot of ENTRIES, with their ticks across and their MEASURE upward."
  (pcase-let* ((`(,width . ,height) asm-blox--plot-size)
               (`(,left ,right . ,columns) (asm-blox--axis entries :ticks width))
               (`(,bottom ,top . ,rows) (asm-blox--axis entries measure height))
               (points (cl-mapcar (lambda (row column entry) (cons (cons row column) entry))
                                  rows columns entries)))
    `(,(propertize (capitalize (asm-blox--measure-name measure)) 'face 'asm-blox-heading)
      ,@(cl-loop for row from (1- height) downto 0
                 for label = (cond ((= row 0) bottom) ((and (= row (1- height)) (> top bottom)) top))
                 collect (concat
                          (propertize (format "%4s │" (or label "")) 'face 'shadow)
                          (cl-loop for column below width
                                   for entry = (cdr (assoc (cons row column) points))
                                   concat (if entry
                                              (asm-blox--entry-line entry (asm-blox--entry-mark entry))
                                            " "))))
      ,(propertize (concat "     └" (make-string width ?─)) 'face 'shadow)
      ,(propertize (let ((end (if (> right left) (format "%d ticks" right) "ticks")))
                     (concat "      " (asm-blox--fit (number-to-string left) (- width (length end)))
                             end))
                   'face 'shadow))))

;;;; The view

(defun asm-blox--frontier-lines (puzzle)
  "Return the lines of the frontier view of PUZZLE."
  (let* ((records (asm-blox--records puzzle))
         (entries (asm-blox--frontier-entries puzzle records))
         (frontier (asm-blox--frontier puzzle records)))
    `(,(propertize (asm-blox--puzzle-title puzzle) 'face 'asm-blox-heading)
      ,@(unless frontier '("You have no board that passes yet."))
      ,@(asm-blox--frontier-table puzzle entries records)
      ,@(asm-blox--optimal-lines puzzle (asm-blox--leading-score frontier))
      ""
      ,@(when (cdr (seq-uniq (mapcar (lambda (entry) (plist-get (asm-blox--entry-record entry) :score))
                                     entries)))
          (asm-blox--side-by-side (asm-blox--plot-lines entries :instructions)
                                  (asm-blox--plot-lines entries :cells) 40)))))

(defun asm-blox--draw-frontier ()
  "Draw the frontier view in this buffer."
  (when-let* ((puzzle (asm-blox--find-puzzle asm-blox--frontier-puzzle)))
    (asm-blox--show-lines (asm-blox--frontier-lines puzzle))))

(defun asm-blox--refresh-frontier (&rest _)
  "Draw the frontier view, if there is one, and have its scores brought up to date."
  (when-let* ((buffer (get-buffer "*asm-blox frontier*")))
    (with-current-buffer buffer
      (when asm-blox--frontier-puzzle
        (asm-blox--draw-frontier)
        (asm-blox--catch-up #'asm-blox--draw-frontier)))))

(defun asm-blox--entry-at-point ()
  "Return the entry at point, or else that of its row."
  (or (get-text-property (point) 'asm-blox--entry)
      (get-text-property (line-beginning-position) 'asm-blox--entry)
      (user-error "There is no board on this line")))

(defun asm-blox--frontier-board ()
  "Return the board at point in the frontier view.  A rival's has the rival's name."
  (pcase-let (((cl-struct asm-blox--entry kind owner record) (asm-blox--entry-at-point)))
    (if (eq kind 'rival)
        (asm-blox--board-of-record `(:name ,owner ,@record) t)
      (asm-blox--board-of-record record))))

(defun asm-blox-frontier-open (&optional event)
  "Open the board at point, or at the mouse EVENT.
A rival's is shown only after a question, and as an assisted board."
  (interactive (list last-nonmenu-event) asm-blox-frontier-mode)
  (when (mouse-event-p event)
    (posn-set-point (event-end event)))
  (pcase-let (((cl-struct asm-blox--entry kind owner record) (asm-blox--entry-at-point)))
    (cond ((eq kind 'own) (asm-blox--visit-record record))
          ((y-or-n-p (format "Show the code of %s? " owner))
           (asm-blox--visit-record `(:name ,owner ,@record) t)))))

(defconst asm-blox--frontier-commands
  `(("Frontier"
     (asm-blox-frontier-open "Open Board" ("RET" "<mouse-2>"))
     (next-line "Next Row" ("n"))
     (previous-line "Previous Row" ("p"))
     (revert-buffer "Refresh" ("g"))
     (asm-blox "Puzzle List" ("L"))
     (quit-window "Quit" ("q")))
    ,asm-blox--board-at-hand-commands)
  "The commands of the frontier view.")

(defvar asm-blox-frontier-mode-map
  (asm-blox--score-keymap asm-blox--frontier-commands special-mode-map)
  "Keymap of `asm-blox-frontier-mode'.")

(define-derived-mode asm-blox-frontier-mode special-mode "Frontier"
  "Major mode for the boards of a puzzle that no other of yours beats.
In the plots, lower and further left is better.

\\{asm-blox-frontier-mode-map}"
  :interactive nil
  (asm-blox--set-up-score-view asm-blox--frontier-commands)
  (setq-local revert-buffer-function #'asm-blox--refresh-frontier)
  (setq header-line-format (asm-blox--header-line
                            '((asm-blox-frontier-open "open") (asm-blox-compare-boards "compare")
                              (asm-blox-name-board "name") (asm-blox-copy-solution "copy as text")
                              (asm-blox-coach "coach") (quit-window "close"))
                            'asm-blox-score-help)
        asm-blox--board-function #'asm-blox--frontier-board
        asm-blox--puzzle-function (lambda () (asm-blox--puzzle asm-blox--frontier-puzzle)))
  (add-hook 'asm-blox--saves-change-hook #'asm-blox--refresh-frontier))

(defun asm-blox-show-frontier ()
  "Show this puzzle's boards that no other of yours beats on all three scores.
Par, the best known scores and those of your rivals stand beside them."
  (interactive nil asm-blox-mode asm-blox-puzzle-selection-mode asm-blox-score-mode)
  (let ((puzzle (asm-blox--puzzle-at-hand)))
    (asm-blox--require-goal puzzle)
    (asm-blox--close-score-view)
    (pop-to-buffer-same-window "*asm-blox frontier*")
    (asm-blox-frontier-mode)
    (setq asm-blox--frontier-puzzle (plist-get puzzle :name))
    (asm-blox--refresh-frontier)
    ;; A hasty key must not show a rival's code.
    (goto-char (point-min))
    (when (re-search-forward "^1 you " nil t)
      (beginning-of-line))))

(provide 'asm-blox-score-frontier)
;;; asm-blox-score-frontier.el ends here
