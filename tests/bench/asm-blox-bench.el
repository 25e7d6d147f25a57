;;; asm-blox-bench.el --- The benchmarks of asm-blox  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Run by bin/bench.  Each figure is the median of several runs, in CPU time
;; with garbage collection included, unless its line says otherwise.

;;; Code:

(require 'asm-blox-test-support)

(defconst asm-blox-bench-runs 5
  "How many runs a median is taken of.")

(defun asm-blox-bench-median (function)
  "Return the median of several results of FUNCTION."
  (nth (/ asm-blox-bench-runs 2)
       (sort (cl-loop repeat asm-blox-bench-runs collect (funcall function)) #'<)))

(defun asm-blox-bench-once (function &optional clock)
  "Return the seconds that FUNCTION takes by CLOCK, by default in CPU time."
  (let* ((clock (or clock #'get-internal-run-time))
         (gc-cons-threshold 800000)     ; Emacs's default; the tests' helpers raise it.
         (start (funcall clock)))
    (funcall function)
    (float-time (time-subtract (funcall clock) start))))

(defun asm-blox-bench-seconds (function &optional clock)
  "Return the median of the seconds that FUNCTION takes by CLOCK."
  (asm-blox-bench-median (lambda () (asm-blox-bench-once function clock))))

;;;; The judge

(defun asm-blox-bench-verify (file cases &optional jobs)
  "Verify FILE on CASES with JOBS, by default 1; return (SECONDS . REPORT).
If JOBS is given, the time is that of the wall clock."
  (let* ((board (asm-blox-read-board file))
         (report nil)
         (seconds (asm-blox-bench-seconds
                   (lambda ()
                     (setq report (asm-blox-verify (plist-get board :puzzle) (plist-get board :cells)
                                                   :cases cases :jobs (or jobs 1))))
                   (and jobs #'current-time))))
    (should (eq (plist-get report :status) 'passed))
    (cons seconds report)))

(defun asm-blox-bench-ticks-a-second (file cases)
  "Return how fast FILE is verified on CASES."
  (pcase-let ((`(,seconds . ,report) (asm-blox-bench-verify file cases)))
    (/ (plist-get report :total-ticks) seconds)))

(defun asm-blox-bench-classic-files ()
  "Return the first reference solution of each classic."
  (let ((records (expand-file-name "conformance/puzzles.jsonl" asm-blox-test-directory)))
    (delete-dups
     (mapcar (lambda (line)
               (expand-file-name (format "solutions/%s-1.asbx"
                                         (gethash "puzzle" (json-parse-string line)))
                                 asm-blox-test-directory))
             (split-string (asm-blox-test-file-text records) "\n" t)))))

(defun asm-blox-bench-classics ()
  "Return the geometric mean over the classics, in millions of ticks a second."
  (let ((files (asm-blox-bench-classic-files)))
    (exp (/ (cl-loop for file in files
                     for speed = (/ (asm-blox-bench-ticks-a-second file 10000) 1e6)
                     do (message "  %-28s %6.1f" (file-name-base file) speed)
                     sum (log speed))
            (length files)))))

(defun asm-blox-bench-pipeline ()
  "Return the cases a second of Diagnostic Test."
  (/ 100000 (car (asm-blox-bench-verify (asm-blox-test-board-file "Diagnostic Test") 100000))))

(defun asm-blox-bench-long-run ()
  "Return the millions of non-idle cells times ticks a second of Signal Divider."
  (pcase-let ((`(,seconds . ,report)
               (asm-blox-bench-verify (asm-blox-test-board-file "Signal Divider") 20000)))
    (/ (* (plist-get report :total-ticks) (plist-get (plist-get report :score) :cells))
       seconds 1e6)))

(defun asm-blox-bench-two-jobs ()
  "Return how many times as fast two jobs are as one."
  (let* ((file (asm-blox-test-board-file "Signal Divider"))
         (one (asm-blox-bench-verify file 50000 1))
         (two (asm-blox-bench-verify file 50000 2)))
    (should (equal (cdr one) (cdr two)))
    (/ (car one) (car two))))

(defun asm-blox-bench-step-back ()
  "Return the milliseconds of a step back from tick 100,000, with 12 busy cells."
  (let ((machine (asm-blox-machine (make-vector 12 "(drop (const 1))")
                                   (asm-blox-puzzle-case "Identity" 1))))
    (asm-blox-step machine 100000)
    (* 1000 (asm-blox-bench-seconds (lambda () (asm-blox-step-back machine))))))

;;;; Under the fingers

(defun asm-blox-bench-per-key (keys)
  "Return the milliseconds that each of KEYS takes.
Each is a keyboard macro of its own, as a board is redrawn only after one."
  (/ (* 1000 (asm-blox-bench-seconds
              (lambda () (mapc (lambda (key) (execute-kbd-macro (vector key))) keys))))
     (length keys)))

(defun asm-blox-bench-typing ()
  "Return the milliseconds of typing or deleting in a board's fullest cell."
  (let ((cells (asm-blox-test-solution "Signal Divider"))
        (text "(send up)"))
    (asm-blox-test-with-board "Signal Divider" cells
      (let ((fullest (car (cl-sort (copy-sequence (append cells nil)) #'> :key #'length))))
        (asm-blox--goto-cell (cl-position fullest cells) (length fullest))
        (asm-blox-test-type (concat "\n" text))
        (should (seq-contains-p asm-blox--cells (concat fullest "\n" text))))
      (asm-blox-bench-per-key
       (apply #'concat (make-list 20 (concat (make-string (length text) ?\d) text)))))))

(defun asm-blox-bench-stepping ()
  "Return the milliseconds of the key n in the run view."
  (asm-blox-test-with-board "Signal Divider" (asm-blox-test-solution "Signal Divider")
    (asm-blox-test-keys "C-c C-c")
    (asm-blox-bench-per-key (make-vector 200 ?n))))

(defun asm-blox-bench-opening (command &rest arguments)
  "Return the milliseconds in which COMMAND with ARGUMENTS opens a buffer."
  (* 100 (asm-blox-bench-seconds
          (lambda ()
            (dotimes (_ 10)
              (apply command arguments)
              (kill-buffer))))))

(defun asm-blox-bench-board ()
  "Return the milliseconds in which a board opens."
  (asm-blox-test-with-folder
    (asm-blox-bench-opening
     #'find-file
     (asm-blox-test-make-board "Signal Divider" (asm-blox-test-solution "Signal Divider")))))

(defun asm-blox-bench-list ()
  "Return the milliseconds in which the list opens, with a board for each puzzle."
  (asm-blox-test-with-folder
    (dolist (name (asm-blox-puzzle-names))
      (asm-blox-test-make-board name (asm-blox-test-cells)))
    (asm-blox-bench-opening #'asm-blox)))

;;;; Whole processes

(defun asm-blox-bench-emacs (&rest arguments)
  "Return the output of a batch Emacs with asm-blox, given ARGUMENTS."
  (with-temp-buffer
    (should (eq 0 (apply #'call-process (expand-file-name invocation-name invocation-directory)
                         nil '(t nil) nil "-Q" "--batch"
                         "-L" (file-name-directory asm-blox--library) "-l" "asm-blox" arguments)))
    (buffer-string)))

(defun asm-blox-bench-folder ()
  "Return the seconds in which a new Emacs verifies 1,000 solutions of classics."
  (asm-blox-test-with-folder
    (let ((files (asm-blox-bench-classic-files)))
      (dotimes (number 1000)
        (copy-file (nth (% number (length files)) files) (format "%d.asbx" number))))
    (asm-blox-bench-seconds
     (lambda () (asm-blox-bench-emacs "-f" "asm-blox-batch" "verify" "--jobs" "1" "."))
     #'current-time)))

(defun asm-blox-bench-peak (form)
  "Return the peak memory, in MB, of an Emacs given FORM.  This needs Linux."
  (let ((status (asm-blox-bench-emacs
                 "--eval" (prin1-to-string form) "--eval"
                 "(progn (insert-file-contents \"/proc/self/status\") (princ (buffer-string)))")))
    (should (string-match "VmHWM:\\s-*\\([0-9]+\\)" status))
    (/ (string-to-number (match-string 1 status)) 1024.0)))

(defun asm-blox-bench-memory (cases)
  "Return the peak memory, in MB, of verifying CASES, less that of Emacs."
  (- (asm-blox-bench-peak
      `(asm-blox-verify "Identity" ,(asm-blox-test-solution "Identity") :cases ,cases))
     (asm-blox-bench-peak nil)))

(defconst asm-blox-bench-figures
  '(("verifying the 36 classics" "%.1f million ticks/s" asm-blox-bench-classics)
    ("Diagnostic Test, a pipeline" "%.0f cases/s" asm-blox-bench-pipeline)
    ("Signal Divider, a long run" "%.0f million cell-ticks/s" asm-blox-bench-long-run)
    ("two jobs against one (wall clock)" "%.2fx" asm-blox-bench-two-jobs)
    ("a step back from tick 100,000" "%.1f ms" asm-blox-bench-step-back)
    ("a typed character" "%.2f ms" asm-blox-bench-typing)
    ("n with its redraw" "%.2f ms" asm-blox-bench-stepping)
    ("opening a board" "%.1f ms" asm-blox-bench-board)
    ("opening the list" "%.1f ms" asm-blox-bench-list)
    ("a folder of 1,000 boards (wall clock)" "%.2f s" asm-blox-bench-folder)
    ("memory for 1 million cases (one run)" "%.1f MB" asm-blox-bench-memory 1000000)
    ("memory for 10 million cases (one run)" "%.1f MB" asm-blox-bench-memory 10000000))
  "The benchmarks, each as (TITLE FORMAT FUNCTION . ARGUMENTS).")

(defun asm-blox-bench ()
  "Print the figures that the rest of the command line chooses, or all."
  (let ((words (remove "--" command-line-args-left)))
    (setq command-line-args-left nil)
    (pcase-dolist (`(,title ,format . ,call) asm-blox-bench-figures)
      (when (or (not words) (string-match-p (regexp-opt words) title))
        (princ (format "%-40s %s\n" title (format format (apply #'funcall call))))))))

(provide 'asm-blox-bench)
;;; asm-blox-bench.el ends here
