;;; asm-blox-batch-verify.el --- Verify and trace boards in batch  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The commands verify and trace.  Results go to standard output, and all
;; else to standard error.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-api-judge)
(require 'asm-blox-api-language)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-core)
(require 'asm-blox-draw-grid)
(require 'asm-blox-save-file)

;;;; Printing

(defun asm-blox--print (format &rest arguments)
  "Print a line of FORMAT and ARGUMENTS on standard output."
  (princ (asm-blox--printable (apply #'format format arguments)))
  (terpri))

(defun asm-blox--json-data (data)
  "Return DATA as `json-serialize' takes it: symbols become their names."
  (cond ((vectorp data) (cl-map 'vector #'asm-blox--json-data data))
        ((consp data) (mapcar #'asm-blox--json-data data))
        ;; A file's name may hold bytes that are no Unicode.
        ((stringp data) (concat (mapcar (lambda (each) (if (asm-blox--unicode-p each) each ?\ufffd))
                                        (string-to-multibyte data))))
        ((and (symbolp data) (not (booleanp data)) (not (keywordp data))) (symbol-name data))
        (t data)))

(defun asm-blox--print-json (plist)
  "Print PLIST as a line of JSON."
  (asm-blox--print "%s" (decode-coding-string (json-serialize (asm-blox--json-data plist)) 'utf-8)))

(defun asm-blox--diagnostic-line (file board diagnostic)
  "Return DIAGNOSTIC of BOARD at its place in FILE, as compilers write it."
  (let ((place (asm-blox--file-position board (plist-get diagnostic :cell)
                                        (plist-get diagnostic :line)
                                        (plist-get diagnostic :column))))
    (format "%s:%d:%d: %s: %s" file (car place) (cdr place)
            (plist-get diagnostic :severity) (plist-get diagnostic :message))))

(defun asm-blox--failure-line (status tick failure)
  "Return a line for the FAILURE that ended a run with STATUS at TICK."
  (format "%s at tick %d%s: %s" status tick
          (if-let* ((cell (plist-get failure :cell))) (format ", cell %d" cell) "")
          (string-remove-prefix "Deadlock: " (plist-get failure :message))))

(defun asm-blox--print-diagnostics (file board diagnostics)
  "Print the DIAGNOSTICS of BOARD from FILE.  Only errors are results."
  (seq-doseq (diagnostic diagnostics)
    (let ((line (asm-blox--diagnostic-line file board diagnostic)))
      (if (asm-blox--error-p diagnostic)
          (asm-blox--print "%s" line)
        (message "%s" (asm-blox--printable line))))))

;;;; verify

(defun asm-blox--progress-meter (file cases)
  "Return a function to show on a terminal how far FILE is through its CASES.
Called with nil, it wipes what it has shown."
  (let ((shown nil))
    (lambda (done)
      (when (and (or done shown) (equal (getenv "ASM_BLOX_PROGRESS") "1"))
        (setq shown done)
        (princ (concat "\r\e[K"
                       (when done
                         (format "%3d%% %s" (/ (* 100 done) cases)
                                 (asm-blox--printable (file-name-nondirectory file)))))
               #'external-debugging-output)))))

(defun asm-blox--verify-in-batch (file board options)
  "Return the report on BOARD, from FILE, under the command line's OPTIONS."
  (let ((meter (asm-blox--progress-meter
                file (or (plist-get options :cases) (asm-blox--limit "default-cases")))))
    (unwind-protect
        (apply #'asm-blox-verify (plist-get board :puzzle) (plist-get board :cells)
               :progress meter
               (mapcan (lambda (key) (list key (plist-get options key)))
                       '(:cases :seed :max-ticks :jobs)))
      (funcall meter nil))))

(defun asm-blox--print-report (file board report)
  "Print the REPORT on BOARD, which was read from FILE."
  (asm-blox--print-diagnostics file board (plist-get report :diagnostics))
  (let ((failure (plist-get report :failure))
        (score (plist-get report :score)))
    (pcase (plist-get report :status)
      ('compile-error)
      ('bad-file (asm-blox--print "%s:%d:1: error: %s" file (or (plist-get failure :line) 1)
                                  (plist-get failure :message)))
      ('passed (asm-blox--print "%s: passed %s of %s: %s" file
                                (asm-blox--count (plist-get report :cases) "case")
                                (plist-get report :puzzle) (asm-blox--score-text score)))
      (status (asm-blox--print "%s: seed %d of %s: %s" file (plist-get failure :seed)
                               (plist-get report :puzzle)
                               (asm-blox--failure-line status (plist-get failure :tick) failure))))))

(defun asm-blox--verify-file (file options)
  "Verify FILE, print the result as OPTIONS say, and return the exit status."
  (let* ((board (if (file-directory-p file)
                    (list :problem "no .asbx file can be read below this folder")
                  (asm-blox--parse-board-file file)))
         (report
          (condition-case failure
              (if-let* ((problem (plist-get board :problem)))
                  `(:status bad-file
                            :failure (:message ,problem :line ,(or (plist-get board :line) 1)))
                (asm-blox--verify-in-batch file board options))
            (asm-blox-error
             `(:status bad-file :failure (:message ,(asm-blox--error-text failure)))))))
    (if (plist-get options :json)
        (asm-blox--print-json (append (list :file file) report))
      (asm-blox--print-report file board report))
    (pcase (plist-get report :status) ('passed 0) ('bad-file 2) (_ 1))))

(defun asm-blox--boards-at (name)
  "Return the board files that NAME stands for; just NAME if it has none below it."
  (or (and (file-accessible-directory-p name)
           ;; The lock file of a board that is being edited starts with .#
           (sort (directory-files-recursively
                  name "\\`\\(?:[^.]\\|\\.[^#]\\).*\\.[aA][sS][bB][xX]\\'" nil t)
                 #'string<))
      (list name)))

(defun asm-blox--batch-verify (options names)
  "Verify the files and folders NAMES, as OPTIONS say; return the exit status."
  (let ((status 0))
    (dolist (file (mapcan #'asm-blox--boards-at names) status)
      (setq status (max status (asm-blox--verify-file file options))))))

;;;; trace

(defun asm-blox--trace-cell (number cell)
  "Return the words for the state of CELL, which has this NUMBER."
  (append (unless (seq-empty-p (plist-get cell :stack))
            (list (format "%d=%s" number (mapconcat #'number-to-string (plist-get cell :stack) ","))))
          (cl-loop for (direction value) on (plist-get cell :offers) by #'cddr
                   collect (format "%d%c:%d" number (aref (symbol-name direction) 1) value))))

(defun asm-blox--trace-line (state)
  "Return the snapshot STATE as one line."
  (let ((editor (plist-get state :editor)))
    (string-join
     `(,(format "%d:" (plist-get state :tick))
       ,@(cl-loop for cell across (plist-get state :cells) for number from 0
                  append (asm-blox--trace-cell number cell))
       ,@(mapcar (lambda (count) (format "<%d" count)) (plist-get state :taken))
       ,@(mapcar (lambda (values) (format ">%d" (length values))) (plist-get state :received))
       ,@(when editor
           (list (format "@%d/%d" (plist-get editor :point) (length (plist-get editor :text))))))
     " ")))

(defun asm-blox--trace-machine (machine options)
  "Run MACHINE to its end, printing as OPTIONS say, and return its last state."
  (let (state)
    (while (progn
             (asm-blox-run machine :ticks 1 :max-ticks (plist-get options :max-ticks))
             (setq state (asm-blox-state machine))
             (if (plist-get options :json)
                 (asm-blox--print-json state)
               (asm-blox--print "%s" (asm-blox--trace-line state)))
             (eq (plist-get state :status) 'running)))
    state))

(defun asm-blox--batch-trace (options files)
  "Trace the one board of FILES, as OPTIONS say, and return the exit status."
  (let* ((board (asm-blox--read-board (car files)))
         (name (plist-get board :puzzle))
         (cells (plist-get board :cells))
         (diagnostics (cl-loop with puzzle = (asm-blox--puzzle name)
                               for text across cells for cell from 0
                               vconcat (plist-get (asm-blox--analyze-cell text cell puzzle)
                                                  :diagnostics)))
         (broken (seq-some #'asm-blox--error-p diagnostics)))
    (if (and broken (plist-get options :json))
        (asm-blox--print-json (list :status 'compile-error :diagnostics diagnostics))
      (asm-blox--print-diagnostics (car files) board diagnostics))
    (if broken
        1
      (let* ((case (asm-blox-puzzle-case name (or (plist-get options :seed) 1)))
             (state (asm-blox--trace-machine (asm-blox-machine cells case) options))
             (failure (plist-get state :error)))
        (message "%s" (if failure
                          (asm-blox--failure-line (plist-get state :status) (plist-get state :tick)
                                                  failure)
                        (format "passed at tick %d" (plist-get state :tick))))
        (if failure 1 0)))))

(provide 'asm-blox-batch-verify)
;;; asm-blox-batch-verify.el ends here
