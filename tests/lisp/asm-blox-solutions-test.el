;;; asm-blox-solutions-test.el --- Tests of the shipped puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The boards in tests/solutions show that each puzzle can be solved, and
;; set its par.  NAME-1.asbx is the main solution of NAME; any others do
;; better on some score.

;;; Code:

(require 'asm-blox-test-support)

(defconst asm-blox-solutions-test-known-ticks
  '(("Constant Generator" . 80)
    ("Identity" . 90)
    ("Diagnostic Test" . 86)
    ("Signal Amplifier" . 88)
    ("Differential Converter" . 169)
    ("Signal Comparator" . 171)
    ("Number Addition" . 168)
    ("Number Filter" . 172)
    ("Number Sum" . 206)
    ("Number Chooser" . 395)
    ("Clock Hours" . 283)
    ("Upcase" . 254)
    ("Triangle Area" . 168)
    ("Editor Basics" . 23)
    ("Sequence Generator" . 76)
    ("Sequence Counter" . 220)
    ("Signal Edge Detector" . 243)
    ("Interrupt Handler" . 245)
    ("List Length" . 117)
    ("List Reverse" . 338)
    ("Increment Cout" . 242)
    ("Signal Pattern Detector" . 247)
    ("Sequence Peak Detector" . 295)
    ("Sequence Reverser" . 535)
    ("Signal Multiplier" . 580)
    ("Indentation I" . 315)
    ("Simple Graph" . 316)
    ("Merge Step" . 289)
    ("Meeting point" . 1052)
    ("Turing" . 293)
    ("Stack Machine" . 202)
    ("Delete Word" . 447)
    ("Signal Window Filter" . 797)
    ("Signal Divider" . 1286)
    ("Sequence Indexer" . 214)
    ("Sequence Sorter" . 3027))
  "The classic puzzles, each with the ticks of a known solution.")

(defconst asm-blox-solutions-test-folder
  (expand-file-name "solutions" asm-blox-test-directory)
  "The folder of the reference solutions.")

(defun asm-blox-solutions-test-goals ()
  "Return the names of the puzzles that have a goal."
  (seq-filter (lambda (name) (eq t (plist-get (asm-blox-puzzle-info name) :goal)))
              (asm-blox-puzzle-names)))

(defun asm-blox-solutions-test-files (name)
  "Return the files of the reference solutions of the puzzle NAME."
  (directory-files asm-blox-solutions-test-folder t
                   (concat "\\`" (regexp-quote name) "-[0-9]+\\.asbx\\'")))

(defun asm-blox-solutions-test-cells (file)
  "Return the cells of the board in FILE."
  (plist-get (asm-blox-read-board file) :cells))

(defun asm-blox-solutions-test-each (function)
  "Call FUNCTION with the puzzle's name and the cells of each solution."
  (dolist (name (asm-blox-solutions-test-goals))
    (dolist (file (asm-blox-solutions-test-files name))
      (ert-info (file)
        (funcall function name (asm-blox-solutions-test-cells file))))))

(defun asm-blox-solutions-test-score (name file)
  "Return the standard score of the board in FILE, which must solve NAME."
  (let ((report (asm-blox-verify name (asm-blox-solutions-test-cells file))))
    (should (eq (plist-get report :status) 'passed))
    (plist-get report :score)))

(defun asm-blox-solutions-test-should-fit (cells)
  "Check that a player could type each of CELLS."
  (seq-doseq (text cells)
    (let ((lines (split-string text "\n")))
      (should (<= (length lines) (asm-blox--limit "typed-lines")))
      (dolist (line lines)
        (should (<= (length line) (asm-blox--limit "typed-columns")))))))

(defun asm-blox-solutions-test-should-pass (name case)
  "Check that each solution of NAME passes CASE."
  (dolist (file (asm-blox-solutions-test-files name))
    (ert-info (file)
      (should (eq (asm-blox-run (asm-blox-machine (asm-blox-solutions-test-cells file) case))
                  'passed)))))

(defun asm-blox-solutions-test-should-answer (name input output)
  "Check that the solutions of NAME turn the values INPUT into OUTPUT.
The puzzle must have one port for each."
  (let* ((info (asm-blox-puzzle-info name))
         (port (lambda (kind values)
                 (vector (append (aref (plist-get info kind) 0)
                                 (list :values (vconcat values))))))
         (case (list :inputs (funcall port :inputs input)
                     :outputs (funcall port :outputs output))))
    (asm-blox-solutions-test-should-pass name case)))

(defun asm-blox-solutions-test-should-agree (name inputs outputs)
  "Check that the rules and the solutions of NAME turn INPUTS into OUTPUTS.
Each is a list with the values of every port, in the puzzle's order."
  (let* ((ports (cl-map 'vector
                        (lambda (port values)
                          (list :name (plist-get port :name) :values (vconcat values)))
                        (plist-get (asm-blox-puzzle-info name) :inputs) inputs))
         (case (asm-blox-puzzle-case name 1 :inputs ports)))
    (should (equal (mapcar (lambda (port) (plist-get port :values)) (plist-get case :outputs))
                   (mapcar #'vconcat outputs)))
    (asm-blox-solutions-test-should-pass name case)))

(defun asm-blox-solutions-test-unfixed (cells info)
  "Return CELLS without those that are fixed, by the puzzle's INFO.
A puzzle may give a module of a kind that it bans."
  (let ((own (copy-sequence cells)))
    (seq-doseq (cell (plist-get info :fixed))
      (aset own cell ""))
    own))

;;;; The solutions

(ert-deftest asm-blox-solutions-exist-for-every-goal ()
  (should-not (seq-remove #'asm-blox-solutions-test-files (asm-blox-solutions-test-goals))))

(ert-deftest asm-blox-solutions-are-named-after-their-puzzles ()
  (dolist (file (directory-files asm-blox-solutions-test-folder t "\\.asbx\\'"))
    (let ((name (plist-get (asm-blox-read-board file) :puzzle)))
      (should (member file (asm-blox-solutions-test-files name))))))

(ert-deftest asm-blox-solutions-could-be-typed ()
  (asm-blox-solutions-test-each
   (lambda (_name cells) (asm-blox-solutions-test-should-fit cells))))

(ert-deftest asm-blox-solutions-pass-1000-cases-without-warnings ()
  (asm-blox-solutions-test-each
   (lambda (name cells)
     (let ((report (asm-blox-verify name cells :cases 1000)))
       (should-not (plist-get report :failure))
       (should (= (plist-get report :cases) 1000))
       (should (seq-empty-p (plist-get report :diagnostics)))))))

(ert-deftest asm-blox-solutions-set-par ()
  (dolist (name (asm-blox-solutions-test-goals))
    (ert-info (name)
      (let ((scores (mapcar (lambda (file) (asm-blox-solutions-test-score name file))
                            (asm-blox-solutions-test-files name))))
        (should (equal (plist-get (asm-blox-puzzle-info name) :par)
                       (cl-loop for key in '(:ticks :cells :instructions)
                                collect key
                                collect (cl-loop for score in scores
                                                 minimize (plist-get score key)))))))))

(ert-deftest asm-blox-solutions-match-the-known-ticks ()
  (pcase-dolist (`(,name . ,ticks) asm-blox-solutions-test-known-ticks)
    (ert-info (name)
      (let ((file (car (asm-blox-solutions-test-files name))))
        (should (<= (plist-get (asm-blox-solutions-test-score name file) :ticks) ticks))))))

;;;; Inputs that the cases rarely or never draw

(ert-deftest asm-blox-solutions-interpret-other-turing-programs ()
  (asm-blox-solutions-test-should-answer "Turing" "+.>++.<+++.>>.<." '(1 2 4 0 2))
  (asm-blox-solutions-test-should-answer "Turing" ".>>>>>+.<<<<<+++." '(0 1 3)))

(ert-deftest asm-blox-solutions-handle-the-longest-run ()
  (let ((rising (append (number-sequence 62 100) '(0)))
        (falling (append (number-sequence 100 62 -1) '(0))))
    (asm-blox-solutions-test-should-answer "List Reverse" rising falling)
    (asm-blox-solutions-test-should-answer "Sequence Reverser" rising falling)
    (asm-blox-solutions-test-should-answer "Sequence Sorter" rising rising)
    (asm-blox-solutions-test-should-answer "Sequence Sorter" falling rising)))

(ert-deftest asm-blox-solutions-handle-the-most-runs ()
  (let ((runs (cl-loop for value from 1 to 20 append (list value 0))))
    (dolist (name '("List Reverse" "Sequence Reverser" "Sequence Sorter"))
      (asm-blox-solutions-test-should-answer name runs runs))))

(ert-deftest asm-blox-solutions-handle-the-extreme-totals ()
  (asm-blox-solutions-test-should-answer "Meeting point" (make-list 10 10) '(0))
  (asm-blox-solutions-test-should-answer "Meeting point" '(1 1 1 1 1 10 10 10 10 10) '(45))
  (asm-blox-solutions-test-should-answer
   "Clock Hours" (make-list 40 23) (cl-loop for n from 1 to 40 collect (mod (- n) 24))))

;;;; The Masters, on chosen inputs

(ert-deftest asm-blox-solutions-reduce-fractions ()
  (asm-blox-solutions-test-should-agree
   "Lowest Terms" '((1 999 610 12 998) (999 999 987 18 499)) '((1 1 610 2 2) (999 1 987 3 1))))

(ert-deftest asm-blox-solutions-route-values-that-look-like-headers ()
  (asm-blox-solutions-test-should-agree
   "Packet Router" '((0 2 7 1  5 3 0 -1 2  7 1 999  2 1 4)) '((0 -1 2 999) (999 4) (0 -1 2 999))))

(ert-deftest asm-blox-solutions-guess-every-secret ()
  (dotimes (part 9)
    (let ((secrets (number-sequence (1+ part) 999 9)))
      (asm-blox-solutions-test-should-agree "Higher or Lower" (list secrets) (list secrets)))))

(ert-deftest asm-blox-solutions-echo-after-the-longest-delay ()
  (asm-blox-solutions-test-should-agree
   "Echo" (list '(30) (number-sequence 1 70))
   (list (append (number-sequence 1 30) (number-sequence 32 110 2)))))

(ert-deftest asm-blox-solutions-unpack-overlapping-copies ()
  (asm-blox-solutions-test-should-agree
   "Back References" '((7 8 -2 3 -1 2 9 -7 1)) '((7 8 7 8 7 7 7 9 8)))
  (asm-blox-solutions-test-should-agree
   "Back References" (list (cons 5 (cl-loop repeat 23 append '(-1 6)))) (list (make-list 139 5))))

(ert-deftest asm-blox-solutions-multiply-the-extremes ()
  (asm-blox-solutions-test-should-agree
   "Wide Product" '((999 0 123 125 1) (999 999 456 8 999)) '((998 0 56 1 0) (1 0 88 0 999))))

(ert-deftest asm-blox-solutions-measure-circles-of-every-kind ()
  (asm-blox-solutions-test-should-agree
   "Gift Circles"
   (list (append (number-sequence 0 11) (number-sequence 1 11) '(0) '(11 1 4 2 3 6 5 8 9 10 7 0)))
   (list (append (make-list 12 1) '(12) '(2 1 3 2 4)))))

(ert-deftest asm-blox-solutions-judge-wins-and-draws ()
  (asm-blox-solutions-test-should-agree
   "Noughts and Crosses"
   '((0 3 1 4 2 5 6 7 8     ; Both players get a row.
      0 2 1 4 8 6 3 5 7     ; The second gets a diagonal.
      4 0 2 6 3 5 1 7 8))
   '((5 6 0))))

(ert-deftest asm-blox-solutions-fill-the-first-gap-that-fits ()
  (asm-blox-solutions-test-should-agree
   "First Fit" '((2 3 5 5 1 -3 4 -1 4 2 1 -11 5)) '((1 3 6 11 0 0 1 0 5 11))))

(ert-deftest asm-blox-solutions-run-loops-deeper-than-any-case ()
  (asm-blox-solutions-test-should-agree
   "Tape Loops" '("[[.].]++[>++[>++[>+<-]<-]<-.]>>>.\0") '((1 0 8))))

;;;; The puzzle files

(ert-deftest asm-blox-solutions-starters-compile-and-leave-work-to-do ()
  (dolist (name (asm-blox-puzzle-names))
    (ert-info (name)
      (let* ((info (asm-blox-puzzle-info name))
             (starter (plist-get info :starter)))
        (asm-blox-solutions-test-should-fit starter)
        (should (seq-empty-p (asm-blox-compile (asm-blox-solutions-test-unfixed starter info)
                                               (plist-get info :banned))))
        (when (eq t (plist-get info :goal))
          (should (plist-get (asm-blox-verify name starter) :failure)))))))

(ert-deftest asm-blox-solutions-puzzle-files-have-no-problems ()
  ;; From the folder, because the catalog leaves broken files out.
  (let ((files (directory-files-recursively (asm-blox--package-file "puzzles") "\\.json\\'")))
    (dolist (file files)
      (should (equal (asm-blox-check-puzzle file) [])))
    (should (= (length files) (length (asm-blox-puzzle-names))))))

;;;; Boards saved by asm-blox 0.4.1

(ert-deftest asm-blox-solutions-old-boards-verify ()
  (let ((files (directory-files (expand-file-name "boards" asm-blox-test-directory)
                                t "\\.asbx\\'")))
    (should files)
    (dolist (file files)
      (ert-info (file)
        (should (asm-blox-solutions-test-score
                 (plist-get (asm-blox-read-board file) :puzzle) file))))))

(ert-deftest asm-blox-solutions-old-boards-keep-their-ticks ()
  (pcase-dolist (`(,name . ,ticks) '(("Identity" . 90) ("Signal Comparator" . 171)))
    (let ((score (asm-blox-solutions-test-score name (asm-blox-test-board-file name))))
      (should (= (plist-get score :ticks) ticks)))))

(provide 'asm-blox-solutions-test)
;;; asm-blox-solutions-test.el ends here
