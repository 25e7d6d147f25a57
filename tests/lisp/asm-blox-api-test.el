;;; asm-blox-api-test.el --- The Lisp API and its boundary  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The shapes of the public data, and what comes of bad arguments.

;;; Code:

(require 'asm-blox-test-support)

(defconst asm-blox-api-case
  '(:inputs [(:name "A" :row -1 :col 0 :values [3 1])]
            :outputs [(:name "O" :row 0 :col -1 :values [3 2])])
  "A case around cell 0, whose second value `asm-blox-api-echo' gets wrong.")

(defun asm-blox-api-echo ()
  "Return a board that hands values from above cell 0 to its left."
  (asm-blox-test-cells 0 "(send left (up))"))

(defun asm-blox-api-busy ()
  "Return a board that never ends."
  (make-vector 12 "(drop (const 1))"))

(defun asm-blox-api-refusal (function &rest arguments)
  "Return the message of the `asm-blox-error' that FUNCTION gives for ARGUMENTS."
  (ert-info ((format "%s" function))
    (cadr (should-error (apply function arguments) :type 'asm-blox-error))))

(ert-deftest asm-blox-api-diagnostics ()
  (should (equal (asm-blox-compile (asm-blox-test-cells 5 "; é\n  (mul)") ["MUL"])
                 [(:severity error :cell 5 :line 1 :column 3 :length 3
                             :message "\"mul\" is banned in this puzzle")]))
  (let ((failure (should-error (asm-blox-machine (asm-blox-test-cells 2 "(") asm-blox-api-case)
                               :type 'asm-blox-compile-error)))
    (should (= (plist-get (aref (nth 2 failure) 0) :cell) 2))))

(ert-deftest asm-blox-api-snapshots ()
  (let ((machine (asm-blox-machine (asm-blox-test-cells 0 "(send right (up))\n(send left (up))")
                                   asm-blox-api-case)))
    (should (eq (asm-blox-step machine 3) 'running))
    (should (equal (aref (plist-get (asm-blox-state machine) :cells) 0)
                   '(:stack [1] :offers (:right 3) :kind code :activity running :instruction 3)))
    (should (eq (asm-blox-step machine 99) 'wrong-output))
    (let ((state (asm-blox-state machine)))
      (should (equal (mapcar (lambda (key) (plist-get state key)) '(:tick :taken :received))
                     '(4 [2] [[1]])))
      (should (equal (plist-get state :error)
                     '(:cell 0 :message "Output O, value 1: expected 3, but received 1"
                             :instruction 3 :output 0 :position 0 :expected 3 :received 1))))
    (should (eq (asm-blox-step-back machine) 'running))
    (should (equal (asm-blox-machine-case machine) asm-blox-api-case))))

(ert-deftest asm-blox-api-reports ()
  (should (equal (asm-blox-verify "identity" (asm-blox-test-solution "Identity"))
                 '(:puzzle "Identity" :status passed :cases 100 :total-ticks 9000
                           :score (:ticks 90 :cells 6 :instructions 12))))
  (let ((report (asm-blox-verify "Identity" (asm-blox-test-cells) :seed 5)))
    (should (eq (plist-get report :status) 'deadlock))
    (should (equal (seq-take (plist-get report :failure) 4) '(:seed 5 :tick 1)))))

(ert-deftest asm-blox-api-cases-survive-json-and-a-machine ()
  (dolist (name (asm-blox-puzzle-names))
    (let ((case (json-parse-string (json-serialize (asm-blox-puzzle-case name 3))
                                   :object-type 'plist)))
      (should (equal (asm-blox-machine-case (asm-blox-machine (asm-blox-test-cells) case))
                     (asm-blox-puzzle-case name 3))))))

(ert-deftest asm-blox-api-refuses-every-wrong-argument ()
  (asm-blox-test-with-folder
    (let* ((cells (asm-blox-api-echo))
           (machine (asm-blox-machine cells (asm-blox-live-case "Jump" 1)))
           (circle (list :cases 1))
           (junk (list 1.5 (expt 2 70) -1000 'symbol '(1 . 2) circle [[1]] (make-vector 13 nil)
                       (make-hash-table) (current-buffer) (make-bool-vector 12 t)
                       (asm-blox--puzzle-handle "Identity"))))
      (setcdr (cdr circle) circle)
      (pcase-dolist (`(,function . ,good)
                     `((asm-blox-puzzle-info "Jump")
                       (asm-blox-puzzle-case "Jump" 1)
                       (asm-blox-live-case "Jump" 1)
                       (asm-blox-check-puzzle "x.json")
                       (asm-blox-write-board "x.asbx" "Jump" ,cells)
                       (asm-blox-read-board "x.asbx")
                       (asm-blox-compile ,cells ["mul"])
                       (asm-blox-verify "Jump" ,cells :cases 1 :seed 1 :max-ticks 1 :jobs 1)
                       (asm-blox-machine ,cells ,asm-blox-api-case)
                       (asm-blox-step ,machine 1)
                       (asm-blox-step-back ,machine 1)
                       (asm-blox-goto-tick ,machine 1)
                       (asm-blox-run ,machine :max-ticks 9 :ticks 1 :until output)
                       (asm-blox-set-breakpoints ,machine [(:cell 0 :instruction 1)])
                       (asm-blox-state ,machine)
                       (asm-blox-profile ,machine 1)
                       (asm-blox-feed ,machine 1)
                       (asm-blox-scene "Jump" ,machine 0)
                       (asm-blox-machine-case ,machine)
                       (asm-blox-release ,machine)))
        (dotimes (place (length good))
          (dolist (value junk)
            (let ((arguments (copy-sequence good)))
              (setf (nth place arguments) value)
              (should (string-match-p "\\`Expected .+, but got ."
                                      (apply #'asm-blox-api-refusal function arguments))))))
        (apply function good))
      (asm-blox-release machine)
      (should (string-search "released" (asm-blox-api-refusal #'asm-blox-step machine))))))

(ert-deftest asm-blox-api-refuses-text-that-is-not-unicode ()
  (dolist (text (list "\377" (string #xd800) (string #x3fff80) (string #x200000)))
    (should (string-search "text of cell 3"
                           (asm-blox-api-refusal #'asm-blox-compile (asm-blox-test-cells 3 text))))
    (asm-blox-api-refusal #'asm-blox-puzzle-case text 1))
  (should (= (length (asm-blox-compile (asm-blox-test-cells 3 "(nop)\0"))) 1)))

(ert-deftest asm-blox-api-refuses-bad-cases ()
  (pcase-dolist (`(,cause . ,case)
                 '(("with :outputs" :inputs [])
                   ("a value for each key" :outputs)
                   ("a port with :name" :outputs [(:row 3 :col 0)])
                   ("not on the edge" :outputs [(:name "O" :row 1 :col 1)])
                   ("share a place" :outputs [(:name "O" :row 3 :col 1) (:name "P" :row 3 :col 1)])
                   ("from -999 to 999" :outputs [(:name "O" :row 3 :col 1 :values [1000])])
                   ("a vector" :outputs [(:name "O" :row 3 :col 1 :values (1))])
                   ("with :target" :editor (:text ""))
                   ("code over 999" :editor (:text "→" :target ""))
                   ("must be 4 colours"
                    :screen (:name "S" :row 3 :col 0 :width 2 :height 2 :target [1]))
                   ("needs an input" :outputs [] :frames (:input 0 :ticks 1))))
    (should (string-search cause (asm-blox-api-refusal #'asm-blox-machine (asm-blox-api-echo) case))))
  (should (string-search "did you mean \"Identity\""
                         (asm-blox-api-refusal #'asm-blox-puzzle-case "Idenity" 1)))
  (should (string-search "not a game" (asm-blox-api-refusal #'asm-blox-live-case "Identity" 1))))

(ert-deftest asm-blox-api-limits ()
  (let ((cells (asm-blox-test-solution "Identity"))
        (machine (asm-blox-machine (asm-blox-api-echo) asm-blox-api-case)))
    (pcase-dolist (`(,limit . ,call)
                   `(("jobs" . ,(lambda (n) (asm-blox-verify "Identity" cells :cases 2000 :jobs n)))
                     ("count" . ,(lambda (n) (asm-blox-verify "Identity" cells :max-ticks n)))
                     ("count" . ,(lambda (n) (asm-blox-puzzle-case "Identity" n)))
                     ("count" . ,(lambda (n) (asm-blox-step machine n)))
                     ("timeline-columns" . ,(lambda (n) (asm-blox-profile machine n)))
                     ("file-bytes"
                      . ,(lambda (n) (asm-blox-compile (asm-blox-test-cells 0 (make-string n ?\()))))))
      (should (funcall call (asm-blox--limit limit)))
      (should (string-search (number-to-string (asm-blox--limit limit))
                             (asm-blox-api-refusal call (1+ (asm-blox--limit limit))))))))

(defun asm-blox-api-eval-apart (form)
  "Return the value of FORM in another Emacs.
That one is spared the module assertions, which make many values slow."
  (with-temp-buffer
    (call-process (expand-file-name invocation-name invocation-directory) nil '(t nil) nil
                  "-Q" "--batch" "-L" (file-name-directory asm-blox--library) "-l" "asm-blox"
                  "--eval" (format "(prin1 %S)" form))
    (read (buffer-string))))

(ert-deftest asm-blox-api-values-of-a-port-have-a-limit ()
  (should (equal (asm-blox-api-eval-apart
                  '(mapcar (lambda (excess)
                             (let ((values (make-vector (+ (asm-blox--limit "port-values") excess) 0)))
                               (condition-case nil
                                   (asm-blox-step
                                    (asm-blox-machine
                                     (make-vector 12 "")
                                     `(:outputs [(:name "O" :row 3 :col 0 :values ,values)])))
                                 (asm-blox-error 'refused))))
                           '(0 1)))
                 '(deadlock refused))))

(ert-deftest asm-blox-api-dropped-machines-do-not-pile-up ()
  ;; With Lisp's own collections held off, 100,000 of these would take over 2 GB.
  (let ((kilobytes
         (asm-blox-api-eval-apart
          `(let ((gc-cons-threshold most-positive-fixnum)
                 (size (lambda () (alist-get 'rss (process-attributes (emacs-pid))))))
             (let ((before (funcall size)))
               (dotimes (_ 100000)
                 (asm-blox-machine ,(asm-blox-api-busy) ',asm-blox-api-case))
               (- (funcall size) before))))))
    (should (< kilobytes 100000))))

(ert-deftest asm-blox-api-endless-calls-can-be-quit ()
  (let ((machine `(asm-blox-machine ,(asm-blox-api-busy) ',asm-blox-api-case))
        (forever (asm-blox--limit "count")))
    (dolist (call `((asm-blox-step ,machine ,forever)
                    (asm-blox-run ,machine :max-ticks ,forever :until 'output)
                    (asm-blox-verify "Identity" ,(asm-blox-api-busy) :max-ticks ,forever :jobs 2)))
      ;; A batch Emacs has no C-g, but this signal sets the same flag, and calls the debugger.
      (should (eq (asm-blox-api-eval-apart
                   `(let ((debugger (lambda (&rest _) (throw 'stopped 'quit))))
                      (asm-blox-puzzle-names)
                      (catch 'stopped
                        (start-process "signal" nil "sh" "-c" "sleep 0.2; kill -USR2 $PPID")
                        (condition-case nil ,call (quit 'quit)))))
                  'quit)))))

(provide 'asm-blox-api-test)
;;; asm-blox-api-test.el ends here
