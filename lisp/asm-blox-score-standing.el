;;; asm-blox-score-standing.el --- Where the player stands  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; How the player's records compare with a puzzle's par and best, and how that
;; adds up over many puzzles.  Nothing here runs a board.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-core)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-folder)
(require 'asm-blox-save-progress)
(require 'asm-blox-save-records)

(defface asm-blox-best '((t :inherit (bold font-lock-keyword-face)))
  "Face for a score that equals the best known."
  :group 'asm-blox-faces)

(defface asm-blox-past-best '((t :inherit asm-blox-best :inverse-video t))
  "Face for a score that beats the best known."
  :group 'asm-blox-faces)

;;;; Levels

(defconst asm-blox--levels
  '((solved "·" asm-blox-waiting "solved")
    (par "☆" asm-blox-success "at par")
    (best "★" asm-blox-best "at best")
    (past "◆" asm-blox-past-best "past best")
    (unreliable "?" asm-blox-failure "unreliable"))
  "What a score can have reached, each as (LEVEL MARK FACE WORDS).")

(defun asm-blox--level (puzzle measure record)
  "Return the one of `asm-blox--levels' that RECORD reaches on PUZZLE by MEASURE."
  (let ((figure (asm-blox--figure record measure))
        (par (plist-get (plist-get puzzle :par) measure))
        (best (plist-get (plist-get puzzle :best) measure)))
    (cond ((not (asm-blox--reliable-p record)) 'unreliable)
          ((and best (< figure best)) 'past)
          ((eql figure best) 'best)
          ((and par (<= figure par)) 'par)
          (t 'solved))))

(defun asm-blox--level-face (level)
  "Return the face of LEVEL."
  (nth 2 (assq level asm-blox--levels)))

(defun asm-blox--level-words (level)
  "Return LEVEL in words, and in its face."
  (propertize (nth 3 (assq level asm-blox--levels)) 'face (asm-blox--level-face level)))

(defun asm-blox--level-mark (level)
  "Return the character that stands for LEVEL, as a string in its face."
  (propertize (nth 1 (assq level asm-blox--levels)) 'face (asm-blox--level-face level)))

(defun asm-blox--level-legend ()
  "Return a line with the mark and the meaning of each level."
  (mapconcat (lambda (level)
               (concat (asm-blox--level-mark (car level)) " " (asm-blox--level-words (car level))))
             asm-blox--levels "  "))

;;;; Standings

(cl-defstruct (asm-blox--standing (:constructor asm-blox--make-standing) (:copier nil))
  "What the player has done about one puzzle."
  puzzle solved saves
  (leaders nil :documentation "For each measure, the record that leads, or nil.")
  (levels nil :documentation "For each measure, the level of its leader, or nil."))

(defun asm-blox--leaders (puzzle records)
  "Return for each measure the one of RECORDS that leads on PUZZLE, or nil.
Until they are judged, those of the progress file are taken at their word."
  (let ((frontier (asm-blox--frontier puzzle records)))
    (mapcar (lambda (measure)
              (or (asm-blox--leader measure frontier)
                  (seq-find (lambda (record)
                              (and (not (plist-get record :rules))
                                   (asm-blox--figure record measure)))
                            records)))
            asm-blox--measures)))

(defun asm-blox--standing (puzzle records saves)
  "Return the standing on PUZZLE, given its RECORDS.
SAVES are its files in the save folder."
  (let ((leaders (and records (asm-blox--leaders puzzle records))))
    (asm-blox--make-standing
     :puzzle puzzle :saves saves :leaders leaders
     :solved (and (plist-get puzzle :goal)
                  (if records
                      (cl-notevery (lambda (record) (asm-blox--lapsed-p record puzzle)) records)
                    (cl-find 'win saves :key #'asm-blox--save-kind)))
     :levels (cl-mapcar (lambda (measure leader)
                          (and leader (asm-blox--level puzzle measure leader)))
                        asm-blox--measures leaders))))

(defun asm-blox--standings (puzzles)
  "Return the standing on each of PUZZLES."
  (let ((records (asm-blox--record-table))
        (saves (asm-blox--save-table)))
    (mapcar (lambda (puzzle)
              (let ((key (downcase (plist-get puzzle :name))))
                (asm-blox--standing puzzle (gethash key records) (gethash key saves))))
            puzzles)))

(defun asm-blox--standing-chapter (standing)
  "Return the chapter of the puzzle of STANDING."
  (plist-get (asm-blox--standing-puzzle standing) :chapter))

(defun asm-blox--next-puzzle (name standings)
  "Return the first unsolved puzzle of STANDINGS after the one called NAME, or nil.
After the last puzzle the search goes on from the first."
  (let ((rest (cl-member name standings
                         :test #'asm-blox--same-name-p
                         :key (lambda (each) (plist-get (asm-blox--standing-puzzle each) :name)))))
    (cl-loop for standing in (append rest standings)
             for puzzle = (asm-blox--standing-puzzle standing)
             when (and (plist-get puzzle :goal) (not (eq standing (car rest)))
                       (not (asm-blox--standing-solved standing)))
             return puzzle)))

;;;; Totals

(defun asm-blox--count-puzzles (key standings)
  "Return how many puzzles of STANDINGS have KEY, such as :par."
  (cl-loop for each in standings count (plist-get (asm-blox--standing-puzzle each) key)))

(defun asm-blox--solved-text (standings)
  "Return in words how many of STANDINGS are solved."
  (format "%d/%d solved" (cl-loop for each in standings count (asm-blox--standing-solved each))
          (asm-blox--count-puzzles :goal standings)))

(defun asm-blox--totals-text (standings)
  "Return the totals of STANDINGS in words.  Each puzzle has three scores to count."
  (cl-flet ((total (level key levels)
                   (let ((most (* 3 (asm-blox--count-puzzles key standings)))
                         (count (cl-loop for standing in standings
                                         when (plist-get (asm-blox--standing-puzzle standing) key)
                                         sum (cl-loop for each in (asm-blox--standing-levels standing)
                                                      count (memq each levels)))))
                     (cond ((eq level 'past)
                            (and (> count 0) (format ", %d %s" count (asm-blox--level-words level))))
                           ((> most 0)
                            (format ", %d/%d %s" count most (asm-blox--level-words level)))))))
    (when (> (asm-blox--count-puzzles :goal standings) 0)
      (concat (asm-blox--solved-text standings)
              (total 'par :par '(par best past))
              (total 'best :best '(best past))
              (total 'past :best '(past))))))

;;;; Bounds

(defvar asm-blox--known-bounds (make-hash-table :test #'eq :weakness 'key)
  "For each puzzle, a score that no board can beat by any measure.")

(defun asm-blox--bounds (puzzle)
  "Return a score that no board of PUZZLE can beat, or nil if its rules fail."
  (or (gethash puzzle asm-blox--known-bounds)
      (puthash puzzle (ignore-error asm-blox-puzzle-error
                        (asm-blox-puzzle-bounds (plist-get puzzle :name)))
               asm-blox--known-bounds)))

(defun asm-blox--optimal-lines (puzzle &optional score)
  "Return lines that say which figures of PUZZLE's best, or of SCORE, are optimal."
  (when-let* ((reached (delq nil (list score (plist-get puzzle :best))))
              (bounds (asm-blox--bounds puzzle))
              (proofs
               (cl-loop for measure in asm-blox--measures
                        for reason in '("a tick for each value" "the shortest routes"
                                        "the fewest that move the values")
                        for bound = (plist-get bounds measure)
                        when (eql bound (seq-min (mapcar (lambda (each) (plist-get each measure))
                                                         reached)))
                        collect (concat (asm-blox--figure-text bound measure)
                                        (and (> bound 0) (format " (%s)" reason))))))
    (asm-blox--paragraph (format "Proven optimal: %s." (string-join proofs ", ")) 'asm-blox-best)))

;;;; Words

(defun asm-blox--figure-text (figure measure)
  "Return FIGURE, a score by MEASURE, as in \"1 cell\"."
  (asm-blox--count figure (substring (asm-blox--measure-name measure) 0 -1)))

(defun asm-blox--short-score (score)
  "Return SCORE as in \"90/6/12\"."
  (mapconcat (lambda (measure) (number-to-string (plist-get score measure)))
             asm-blox--measures "/"))

(provide 'asm-blox-score-standing)
;;; asm-blox-score-standing.el ends here
