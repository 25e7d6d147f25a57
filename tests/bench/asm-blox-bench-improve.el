;;; asm-blox-bench-improve.el --- The benchmark of the optimiser  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Run by bin/bench-improve.  Each search has one job and 4 seconds of the
;; wall clock, so the machine should have nothing else to do.

;;; Code:

(require 'asm-blox-test-support)

(defconst asm-blox-bench-improve-seconds 4
  "How long each search may take.")

(defun asm-blox-bench-improve-file (name)
  "Return the file NAME of the test folder."
  (expand-file-name name asm-blox-test-directory))

(defun asm-blox-bench-improve-starting-files ()
  "Return the reference boards to start from, which must have their old scores."
  (cl-loop
   for line in (split-string (asm-blox-test-file-text
                              (asm-blox-bench-improve-file "bench/starting-boards.csv"))
                             "\n" t)
   for (name . score) = (split-string line ",")
   unless (string-prefix-p "#" line)
   collect (let* ((file (asm-blox-bench-improve-file (concat "solutions/" name)))
                  (board (asm-blox-read-board file))
                  (report (asm-blox-verify (plist-get board :puzzle) (plist-get board :cells))))
             (should (equal (seq-filter #'numberp (plist-get report :score))
                            (mapcar #'string-to-number score)))
             file)))

(defun asm-blox-bench-improve-search (file measure jobs)
  "Return the result of improving MEASURE of the board in FILE, with JOBS."
  (let ((board (asm-blox-read-board file)))
    (asm-blox-improve (plist-get board :puzzle) (plist-get board :cells)
                      :measure measure :jobs jobs :seconds asm-blox-bench-improve-seconds)))

(defun asm-blox-bench-improve-ratio (file measure)
  "Return MEASURE after over before for FILE.  A score of 0 counts as 1."
  (let* ((start (float-time))
         (result (asm-blox-bench-improve-search file measure 1))
         (key (intern (format ":%s" measure)))
         (before (plist-get (plist-get result :before) key))
         (after (plist-get (plist-get result :after) key)))
    (message "  %-28s %-12s %5d %5d %5.1f s" (file-name-base file) measure before after
             (- (float-time) start))
    (/ (float (max after 1)) (max before 1))))

(defun asm-blox-bench-improve-speed-up (file)
  "Return how many times the candidates of one job two jobs try for FILE."
  (/ (float (plist-get (asm-blox-bench-improve-search file 'ticks 2) :candidates))
     (plist-get (asm-blox-bench-improve-search file 'ticks 1) :candidates)))

(defun asm-blox-bench-improve-ratios (word)
  "Return the ratios whose mean is the figure that WORD names."
  (let ((files (asm-blox-bench-improve-starting-files)))
    (pcase word
      ((or "ticks" "cells" "instructions")
       (mapcar (lambda (file) (asm-blox-bench-improve-ratio file (intern word))) files))
      ("naive"
       (mapcar (lambda (file) (asm-blox-bench-improve-ratio file 'ticks))
               (directory-files (asm-blox-bench-improve-file "bench/naive") t "\\.asbx\\'")))
      ("jobs"
       (mapcar #'asm-blox-bench-improve-speed-up (mapcar #'car (seq-partition files 8))))
      (_ (error "There is no figure called %s" word)))))

(defun asm-blox-bench-improve ()
  "Print the figures that the rest of the command line names, or all."
  (let ((words (remove "--" command-line-args-left)))
    (setq command-line-args-left nil)
    (dolist (word (or words '("ticks" "cells" "instructions" "naive" "jobs")))
      (let ((ratios (asm-blox-bench-improve-ratios word)))
        (princ (format "%-14s %.3f, the geometric mean of %d boards\n" word
                       (exp (/ (apply #'+ (mapcar #'log ratios)) (length ratios)))
                       (length ratios)))))))

(provide 'asm-blox-bench-improve)
;;; asm-blox-bench-improve.el ends here
