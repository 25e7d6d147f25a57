;;; asm-blox-panel.el --- The text that goes with a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The panel has two parts.  The brief (title, description, hints and bans)
;; stays on a small screen; the details (ports and example) may scroll off.

;;; Code:

(require 'asm-blox-board)
(require 'asm-blox-puzzle)

(defconst asm-blox--prose-width 79
  "The width beyond which a paragraph gets hard to read.")

(defvar-local asm-blox--hints-shown 0
  "How many of the puzzle's hints the player has asked for.")

(defvar-local asm-blox--hidden-code nil
  "What a hidden copy holds for this empty board, as (KIND . CELLS), or nil.")

(defvar-local asm-blox--example nil
  "The latest (PUZZLE . LINES) of the worked example.")

(defun asm-blox--wrap (text width)
  "Return the lines of TEXT, broken at spaces so as to fit WIDTH."
  (mapcan
   (lambda (line)
     (let* ((indent (if (string-match "\\` +" line) (min (match-end 0) (/ width 2)) 0))
            (start 0)
            (lines nil))
       (while (let* ((room (if lines (- width indent) width))
                     (end (if (<= (- (length line) start) room)
                              (length line)
                            (or (cl-position ?\s line :from-end t :start (1+ start)
                                             :end (+ start room 1))
                                (+ start room)))))
                (push (concat (and lines (asm-blox--blank indent)) (substring line start end))
                      lines)
                (setq start (string-match-p "[^ ]" line end))))
       (nreverse lines)))
   (split-string (string-trim-right (asm-blox--decoration text)) "\n")))

(defun asm-blox--beside (left right width)
  "Return the lines LEFT, padded to WIDTH, with the lines RIGHT beside them."
  (let (lines)
    (while right
      (let ((line (or (pop left) "")))
        (push (concat line (asm-blox--blank (- width (string-width line))) (pop right))
              lines)))
    (nconc (nreverse lines) left)))

(defun asm-blox--labelled (label text width)
  "Return TEXT after LABEL, as lines that fit WIDTH."
  (asm-blox--wrap (concat (propertize (concat label ":") 'face 'asm-blox-heading) " " text)
                  width))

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

(defun asm-blox--panel-brief (width)
  "Return the title, description, hints and bans, as lines that fit WIDTH."
  (let* ((puzzle asm-blox--shown-puzzle)
         (hints (asm-blox--hints))
         (banned (plist-get puzzle :banned))
         (width (min width asm-blox--prose-width)))
    (nconc (when-let* ((offer (asm-blox--offer-text)))
             (asm-blox--wrap (propertize offer 'face 'warning) width))
           (asm-blox--wrap (propertize (or (plist-get puzzle :title) (plist-get puzzle :name))
                                       'face 'asm-blox-heading)
                           width)
           (asm-blox--wrap (plist-get puzzle :description) width)
           (when (> (length banned) 0)
             (asm-blox--labelled "Banned" (string-join banned ", ") width))
           (cl-loop for index below (min asm-blox--hints-shown (length hints))
                    nconc (asm-blox--labelled (format "Hint %d of %d" (1+ index) (length hints))
                                              (nth index hints) width)))))

(defun asm-blox--port-text (port)
  "Return the name of PORT, and where it is."
  (let ((row (plist-get port :row))
        (column (plist-get port :col)))
    (format "%s %s cell %d" (plist-get port :name)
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
                    (split-string (string-trim-right (asm-blox--decoration example)) "\n"))))))
  (cdr asm-blox--example))

(defun asm-blox--panel-details (width)
  "Return the ports, as lines that fit WIDTH, and the worked example."
  (let ((puzzle asm-blox--shown-puzzle)
        (example (asm-blox--example-lines)))
    (nconc (cl-loop for (label . ports)
                    in `(("In" . ,(plist-get puzzle :inputs))
                         ("Out" . ,(plist-get puzzle :outputs))
                         ("Screen" . ,(delq nil (list (plist-get puzzle :screen)))))
                    when (> (length ports) 0)
                    nconc (asm-blox--labelled
                           label (mapconcat #'asm-blox--port-text ports ", ") width))
           (and example (cons (propertize "Example:" 'face 'asm-blox-heading) example)))))

(defun asm-blox--prose (line)
  "Return a copy of LINE in which all has a face, and so is not dim like a border."
  (let ((copy (copy-sequence line)))
    (font-lock-fillin-text-property 0 (length copy) 'face 'default copy)
    copy))

(defun asm-blox--board-panel (width)
  "Return (BRIEF . LINES) for a panel of WIDTH.
BRIEF is how many of the LINES it takes to show the brief."
  (let* ((narrowest 44)
         (details-width (apply #'max narrowest (mapcar #'string-width (asm-blox--example-lines))))
         (brief-width (min (- width details-width 3) asm-blox--prose-width))
         (two-columns (>= brief-width narrowest))
         (brief (asm-blox--panel-brief (if two-columns brief-width width))))
    (cons (length brief)
          (mapcar #'asm-blox--prose
                  (if two-columns
                      (asm-blox--beside brief (asm-blox--panel-details details-width)
                                        (+ brief-width 3))
                    (append brief (asm-blox--panel-details width)))))))

(provide 'asm-blox-panel)
;;; asm-blox-panel.el ends here
