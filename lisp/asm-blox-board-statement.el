;;; asm-blox-board-statement.el --- The text that goes with a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The statement has two parts.  The brief (live score, title, description,
;; bans and hints) stays on a small screen.  The details (ports and example)
;; may scroll off.

;;; Code:

(require 'asm-blox-api-puzzle)
(require 'asm-blox-board-state)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-layout)

(defcustom asm-blox-live-score t
  "Non-nil means that a board is judged whenever you pause in typing.
The verdict stands above the puzzle's text.  Nothing is saved or recorded."
  :type 'boolean
  :group 'asm-blox)

(defconst asm-blox--prose-width 79
  "The width beyond which a paragraph gets hard to read.")

(defvar-local asm-blox--hints-shown 0
  "How many of the puzzle's hints the player has asked for.")

(defvar-local asm-blox--hidden-code nil
  "What a hidden copy holds for this empty board, as (KIND . CELLS), or nil.")

(defvar-local asm-blox--example nil
  "The latest (PUZZLE . LINES) of the worked example.")

(defun asm-blox--decoration-lines (text)
  "Return the lines of TEXT, which is from a puzzle."
  (split-string (string-trim-right (asm-blox--decoration text)) "\n"))

(defun asm-blox--wrap (paragraph width)
  "Return PARAGRAPH as lines that are broken at spaces so as to fit WIDTH.
An indented one stays so, and the item of a list hangs."
  (let ((indent (if (string-match "\\` +\\(?:\\(?:[0-9]+\\.\\|-\\) \\)?" paragraph)
                    (min (match-end 0) (/ width 2))
                  0))
        (start 0)
        (lines nil))
    (while start
      (let* ((room (if lines (- width indent) width))
             (end (if (<= (- (length paragraph) start) room)
                      (length paragraph)
                    (or (cl-position ?\s paragraph :from-end t :start (1+ start)
                                     :end (+ start room 1))
                        (+ start room)))))
        (push (concat (and lines (asm-blox--blank indent)) (substring paragraph start end)) lines)
        (setq start (string-match-p "[^ ]" paragraph end))))
    (nreverse lines)))

(defun asm-blox--labelled (label text)
  "Return TEXT after LABEL."
  (concat (propertize (concat label ":") 'face 'asm-blox-heading) " " text))

(defun asm-blox--hints ()
  "Return the list of the hints of this board's puzzle."
  (append (plist-get asm-blox--shown-puzzle :hints) nil))

(defun asm-blox--offered-code ()
  "Return `asm-blox--hidden-code' if the board is still empty."
  (and asm-blox--hidden-code (asm-blox--blank-cells-p asm-blox--cells) asm-blox--hidden-code))

(defun asm-blox--offer-text ()
  "Return the offer to restore the code of a hidden copy, or nil."
  (when-let* ((offer (asm-blox--offered-code)))
    (format (substitute-command-keys
             "This board is empty, but its %s copy has code: \\[asm-blox-restore-code] restores it")
            (car offer))))

(defun asm-blox--judged-live-p ()
  "Return non-nil if this board is to have a live score."
  (and asm-blox-live-score (plist-get asm-blox--shown-puzzle :goal)))

(defun asm-blox--finding-text (finding missing)
  "Return the text of FINDING, or if that is out of date, why it is MISSING."
  (or (plist-get (asm-blox--if-current finding) :text)
      (propertize (if-let* ((cell (seq-find #'asm-blox--broken-p asm-blox--cell-numbers)))
                      (format "%s: cell %d has an error" missing cell)
                    (concat missing " yet"))
                  'face 'shadow)))

(defun asm-blox--status-texts ()
  "Return a list of the live score and the legend of the counts, if they are on."
  (delq nil (list (and (asm-blox--judged-live-p)
                       (asm-blox--finding-text asm-blox--verdict "not judged"))
                  (and asm-blox--counts-wanted
                       (asm-blox--finding-text asm-blox--counts "not counted")))))

(defun asm-blox--status-lines (width)
  "Return `asm-blox--status-texts' as lines that fit WIDTH.
A short text is padded to the lines that a usual one takes, so that the
cells stay where they are when it changes."
  (mapcan (lambda (text)
            (let ((lines (asm-blox--wrap text width)))
              (if (and (not (cdr lines)) (< width asm-blox--prose-width))
                  (list (car lines) "")
                lines)))
          (asm-blox--status-texts)))

(defun asm-blox--statement-brief ()
  "Return the title, description, bans and hints, as a list of paragraphs."
  (let* ((puzzle asm-blox--shown-puzzle)
         (author (plist-get puzzle :author))
         (hints (asm-blox--hints))
         (banned (plist-get puzzle :banned))
         (offer (asm-blox--offer-text)))
    (mapcan (lambda (text) (and text (asm-blox--decoration-lines text)))
            `(,(and offer (propertize offer 'face 'warning))
              ,(concat (propertize (plist-get puzzle :title) 'face 'asm-blox-heading)
                       (and author (concat ", by " author)))
              ,(plist-get puzzle :description)
              ,(and (> (length banned) 0) (asm-blox--labelled "Banned" (string-join banned ", ")))
              ,@(cl-loop for hint in hints
                         for number from 1 to asm-blox--hints-shown
                         collect (asm-blox--labelled (format "Hint %d of %d" number (length hints))
                                                     hint))))))

(defun asm-blox--port-text (port)
  "Return the name of PORT, and where it is."
  (let ((row (plist-get port :row))
        (column (plist-get port :col)))
    (format "%s %s cell %d" (asm-blox--decoration (plist-get port :name))
            (cond ((< row 0) "above") ((< column 0) "left of")
                  ((= row asm-blox--rows) "below") (t "right of"))
            (asm-blox--cell-number (min (max row 0) (1- asm-blox--rows))
                                   (min (max column 0) (1- asm-blox--columns))))))

(defun asm-blox--example-lines ()
  "Return the lines of the worked example of this board's puzzle."
  (unless (eq (car asm-blox--example) asm-blox--shown-puzzle)
    (let ((example (asm-blox--puzzle-example asm-blox--shown-puzzle)))
      (setq asm-blox--example
            (cons asm-blox--shown-puzzle
                  (unless (string-blank-p example)
                    (asm-blox--decoration-lines example))))))
  (cdr asm-blox--example))

(defun asm-blox--shorten-row (line width)
  "Return LINE of an example, with no more of its values than fit WIDTH."
  (if (<= (string-width line) width)
      line
    (concat (string-trim-right (truncate-string-to-width line (max 0 (- width 3))) " +[^ ]*")
            " ...")))

(defun asm-blox--statement-details (width)
  "Return the ports and the worked example, as lines that fit WIDTH."
  (let ((puzzle asm-blox--shown-puzzle)
        (example (asm-blox--example-lines)))
    (nconc (cl-loop for (label . ports)
                    in `(("In" . ,(plist-get puzzle :inputs))
                         ("Out" . ,(plist-get puzzle :outputs))
                         ("Screen" . ,(delq nil (list (plist-get puzzle :screen)))))
                    when (> (length ports) 0)
                    nconc (asm-blox--wrap
                           (asm-blox--labelled label (mapconcat #'asm-blox--port-text ports ", "))
                           width))
           (and example (list (propertize "Example:" 'face 'asm-blox-heading)))
           (mapcar (lambda (line) (asm-blox--shorten-row line width)) example))))

(defun asm-blox--prose (line)
  "Return a copy of LINE in which all has a face, and so is not dim like a border."
  (let ((copy (copy-sequence line)))
    (font-lock-fillin-text-property 0 (length copy) 'face 'default copy)
    copy))

(defun asm-blox--statement (width)
  "Return (BRIEF . LINES) for a statement of WIDTH.
BRIEF is how many of the LINES it takes to show the brief."
  (let* ((narrowest 44)
         (details-width (apply #'max narrowest (mapcar #'string-width (asm-blox--example-lines))))
         (column (min (- width details-width 3) asm-blox--prose-width))
         (beside (>= column narrowest))
         (details (asm-blox--statement-details (if beside details-width width)))
         (status (asm-blox--status-lines width))
         (brief nil))
    (dolist (paragraph (asm-blox--statement-brief))
      ;; Below the details, a long description has the whole width.
      (let ((room (cond ((not beside) (min width asm-blox--prose-width))
                        ((< (length brief) (length details)) column)
                        (t (+ column 3 details-width)))))
        (setq brief (nconc brief (asm-blox--wrap paragraph room)))))
    (cons (+ (length status) (length brief))
          (mapcar #'asm-blox--prose
                  (append status (if beside
                                     (asm-blox--join-columns brief details (+ column 3))
                                   (append brief details)))))))

(provide 'asm-blox-board-statement)
;;; asm-blox-board-statement.el ends here
