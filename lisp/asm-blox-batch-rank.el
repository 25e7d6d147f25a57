;;; asm-blox-batch-rank.el --- Rank boards in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The command rank, which makes a leaderboard of a folder.  File names come
;; from strangers, so in Markdown and Org they are written as code.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-judge)
(require 'asm-blox-batch-board)
(require 'asm-blox-batch-print)
(require 'asm-blox-draw-view)

;;;; Tables

(defun asm-blox--markdown-code (text)
  "Return TEXT as code, for a cell of a Markdown table."
  (let ((fence "`"))
    (while (string-search fence text)
      (setq fence (concat fence "`")))
    (format (if (equal fence "`") "%1$s%2$s%1$s" "%1$s %2$s %1$s")
            fence (string-replace "|" "\\|" text))))

(defun asm-blox--org-code (text)
  "Return TEXT as code, for a cell of an Org table."
  ;; A bar would end the cell, and an equals sign the code, so those stand outside it.
  (mapconcat (lambda (between-bars)
               (mapconcat (lambda (part)
                            (if (string-blank-p part) part (concat "=" (string-trim part) "=")))
                          (split-string between-bars "=") " \\equal{} "))
             (split-string text "|") " \\vert{} "))

(defconst asm-blox--table-formats
  '(("text" "%s" identity "  " "  " "" nil)
    ("markdown" "## %s\n" asm-blox--markdown-code "| " " | " " |" ":|")
    ("org" "* %s\n" asm-blox--org-code "| " " | " " |" "-+"))
  "How rank prints, each as (NAME HEADING CODE START BETWEEN END JOINT).
HEADING formats a puzzle's name, and the function CODE a file's.  The
next three frame the cells of a row.  JOINT, if any, follows each score's
column in the rule under the column names.")

(defun asm-blox--frontier-boards-text (entry code)
  "Return the boards of the frontier's ENTRY in words, with their names from CODE."
  (let ((sample (plist-get entry :reliability)))
    (cl-flet ((name (file) (funcall code (asm-blox--one-line file))))
      (concat (name (plist-get entry :file))
              (unless (plist-get entry :reliable)
                (format " (unreliable: fails %d of %d cases, first seed %d)"
                        (plist-get sample :failed) (plist-get sample :cases)
                        (plist-get sample :seed)))
              (unless (seq-empty-p (plist-get entry :ties))
                (concat ", tied with "
                        (asm-blox--ties-text (mapcar #'name (plist-get entry :ties)))))))))

(defun asm-blox--ties-text (names)
  "Return the first few of NAMES, and how many more there are."
  (let ((shown 3))
    (concat (string-join (seq-take names shown) ", ")
            (when (> (length names) shown)
              (format " and %d more" (- (length names) shown))))))

(defun asm-blox--print-frontier (frontier format)
  "Print FRONTIER, from `asm-blox-rank', as a table in FORMAT.
That is a row of `asm-blox--table-formats'."
  (pcase-let* ((`(,_ ,heading ,code ,start ,between ,end ,joint) format)
               (row (concat start (string-join '("%6s" "%5s" "%12s" "%s") between) end)))
    (asm-blox--print heading (plist-get frontier :puzzle))
    (asm-blox--print row "ticks" "cells" "instructions" "board")
    (when joint
      (asm-blox--print "|-------%1$s------%1$s-------------%1$s-------|" joint))
    (seq-doseq (entry (plist-get frontier :frontier))
      (let ((score (plist-get entry :score)))
        (asm-blox--print row (plist-get score :ticks) (plist-get score :cells)
                         (plist-get score :instructions)
                         (asm-blox--frontier-boards-text entry code))))))

(defun asm-blox--print-frontier-json (frontier)
  "Print FRONTIER, from `asm-blox-rank', as a line of JSON."
  (asm-blox--print-json
   (list :puzzle (plist-get frontier :puzzle)
         :frontier (cl-map 'vector
                           (lambda (entry)
                             (plist-put entry :reliable (or (plist-get entry :reliable) :false)))
                           (plist-get frontier :frontier)))))

;;;; The command

(defun asm-blox--rank-boards (boards options)
  "Judge BOARDS, print their frontiers as OPTIONS say, and return the exit status."
  (let* ((count (length boards))
         (ranking (asm-blox--call-with-meter
                   (lambda (meter)
                     (asm-blox-rank
                      boards :jobs (plist-get options :jobs)
                      :progress (lambda (done) (funcall meter "Judged %d of %d" done count))))))
         (format (or (plist-get options :format) (car asm-blox--table-formats))))
    (seq-doseq (failure (plist-get ranking :failures))
      (asm-blox--print-aside "%s: %s: %s" (plist-get failure :file) (plist-get failure :puzzle)
                             (plist-get failure :message)))
    (seq-do-indexed (lambda (frontier index)
                      (if (plist-get options :json)
                          (asm-blox--print-frontier-json frontier)
                        (when (> index 0)
                          (terpri))
                        (asm-blox--print-frontier frontier format)))
                    (plist-get ranking :frontiers))
    (if (seq-empty-p (plist-get ranking :failures)) 0 1)))

(defun asm-blox--batch-rank (options names)
  "Rank the boards that NAMES stand for, as OPTIONS say; return the exit status."
  (let* ((boards nil)
         (status (asm-blox--for-each-board
                  names
                  (lambda (board)
                    (cond ((plist-get board :problem)
                           (asm-blox--print-aside
                            "%s" (asm-blox--bad-file-text
                                  board (plist-get (asm-blox--bad-file-report board) :failure))))
                          ((plist-get board :assisted)
                           (asm-blox--print-aside "%s: left out, as it is assisted"
                                                  (plist-get board :file)))
                          (t (push board boards)))
                    (if (plist-get board :problem) 2 0)))))
    (max status (asm-blox--rank-boards (nreverse boards) options))))

(provide 'asm-blox-batch-rank)
;;; asm-blox-batch-rank.el ends here
