;;; asm-blox-batch-test.el --- The command line  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The commands run in this Emacs; the launcher's tests start real processes.

;;; Code:

(require 'asm-blox-test-support)

(defun asm-blox-batch-test-json (output)
  "Return the list of the plists on the lines of OUTPUT."
  (mapcar (lambda (line) (json-parse-string line :object-type 'plist))
          (split-string output "\n" t)))

(defun asm-blox-batch-test-values (key plists)
  "Return the value of KEY in each of PLISTS."
  (mapcar (lambda (plist) (plist-get plist key)) plists))

(ert-deftest asm-blox-batch-verifies-a-folder-past-bad-files ()
  (asm-blox-test-with-folder
    (asm-blox-write-board "a/z.asbx" "Identity" (asm-blox-test-solution "Identity"))
    (asm-blox-test-write "b \"é\".asbx" "not a board")
    (asm-blox-write-board "c.asbx" "Identity" (asm-blox-test-cells 11 "(const 11)\n(send down)"))
    (asm-blox-write-board "d.asbx" "Identity" (asm-blox-test-cells 0 "(x)"))
    (asm-blox-write-board "e.asbx" "Sandbox" (asm-blox-test-cells))
    (make-symbolic-link "nobody" ".#c.asbx")
    (pcase-let* ((`(,status ,output) (asm-blox-test-batch "verify" "--json" "."))
                 (reports (asm-blox-batch-test-json output)))
      (should (= status 2))
      (should (equal (asm-blox-batch-test-values :status reports)
                     '("passed" "bad-file" "wrong-output" "compile-error" "bad-file")))
      (should (equal (plist-get (nth 1 reports) :file) "./b \"é\".asbx"))
      (should (string-search "no board here"
                             (plist-get (plist-get (nth 1 reports) :failure) :message)))
      (should (equal (seq-take (plist-get (nth 2 reports) :failure) 6)
                     '(:seed 1 :tick 2 :cell 11))))
    (should (= (car (asm-blox-test-batch "verify" "a")) 0))
    (should (= (car (asm-blox-test-batch "verify" "c.asbx" "a")) 1))
    (should (= (car (asm-blox-test-batch "verify" "missing.asbx" "c.asbx")) 2))
    (make-directory "empty")
    (should (= (car (asm-blox-test-batch "verify" "empty")) 2))))

(ert-deftest asm-blox-batch-diagnostics-point-into-the-file ()
  (asm-blox-test-with-folder
    (asm-blox-write-board "x.asbx" "Signal Multiplier"
                          (asm-blox-test-cells 6 "(nop)\n  (mul)" 8 "(nop) stray"))
    (pcase-let ((`(,status ,output ,messages) (asm-blox-test-batch "verify" "x.asbx")))
      (should (= status 1))
      (should (string-search "warning: \"stray\"" messages))
      (should (string-match "\\`x.asbx:\\([0-9]+\\):\\([0-9]+\\): error: .*banned.*\n\\'" output))
      (let ((line (string-to-number (match-string 1 output)))
            (column (string-to-number (match-string 2 output))))
        (should (string-prefix-p
                 "mul)" (substring (nth (1- line) (split-string (asm-blox-test-file-text "x.asbx") "\n"))
                                   (1- column))))))
    (should (= (car (asm-blox-test-batch "trace" "x.asbx")) 1))
    (should (equal (asm-blox-batch-test-values
                    :status (asm-blox-batch-test-json
                             (cadr (asm-blox-test-batch "trace" "--json" "x.asbx"))))
                   '("compile-error")))))

(ert-deftest asm-blox-batch-takes-any-file-name-in-the-c-locale ()
  (asm-blox-test-with-folder
    (let ((process-environment (cons "LC_ALL=C" process-environment))
          (file-name-coding-system 'utf-8-unix)
          (coding-system-for-write 'utf-8-unix)
          (coding-system-for-read 'utf-8-unix))
      (make-directory "é")
      (dolist (name '("é/ü.asbx" "é/\x3fffff.asbx"))
        (copy-file (asm-blox-test-board-file "Identity") name))
      (should (equal (mapcar (lambda (line) (gethash "file" (json-parse-string line)))
                             (process-lines-ignore-status
                              (expand-file-name invocation-name invocation-directory)
                              "-Q" "--batch" "-L" (file-name-directory asm-blox--library)
                              "-l" "asm-blox" "-f" "asm-blox-batch" "verify" "--json" "é"))
                     '("é/ü.asbx" "é/\ufffd.asbx"))))))

(ert-deftest asm-blox-batch-bad-calls-name-their-cause ()
  (pcase-dolist (`(,cause . ,words)
                 '(("no command")
                   ("did you mean \"verify\"" "verfy")
                   ("did you mean \"--cases\"" "verify" "--case" "1" "x")
                   ("takes FILE-OR-FOLDER" "verify")
                   ("name is empty" "verify" "")
                   ("trace takes FILE" "trace" "a" "b")
                   ("--seed needs a value" "verify" "x" "--seed")
                   ("not \"0\"" "verify" "--cases=0" "x")
                   ("not \"1e3\"" "verify" "--cases" "1e3" "x")
                   ("from 1 to 256" "verify" "--jobs" "257" "x")
                   ("as in A=1,2,3" "trace" "--input" "1,2" "x")
                   ("from -999 to 999, not \"1000\"" "trace" "--input=A=1,1000" "x")
                   ("--input and --shrink do not" "verify" "--shrink" "--input" "A=1" "x")
                   ("--seconds and --candidates do not" "improve" "--candidates=1" "--seconds=1" "x")
                   ("above 0" "improve" "--seconds" "0" "x")
                   ("did you mean \"cells\"" "improve" "--measure" "cell" "x")
                   ("did you mean \"markdown\"" "rank" "--format" "mark" "x")
                   ("takes no value" "list" "--json=1")
                   ("nowhere is not a folder" "list" "--puzzles" "nowhere")))
    (pcase-let ((`(,status ,output ,messages) (apply #'asm-blox-test-batch words)))
      (should (equal (list status output) '(2 "")))
      (should (string-search cause messages)))))

(ert-deftest asm-blox-batch-help-explains-every-command-and-option ()
  (pcase-let ((`(,status ,output) (asm-blox-test-batch "--help")))
    (should (= status 0))
    (dolist (word '("verify" "trace" "list" "check-puzzle" "--cases" "--puzzles" "--json"
                    "improve" "rank" "--shrink" "--keep-going" "--input" "--output"))
      (should (string-search word output)))
    (should-not (string-match-p ".\\{80\\}" output))))

(ert-deftest asm-blox-batch-trace-prints-a-line-a-tick ()
  (let ((file (asm-blox-test-board-file "Identity")))
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "trace" "--seed" "7" file)))
      (should (= status 0))
      (should (= (length (split-string output "\n" t)) 90)))
    (should (equal (asm-blox-batch-test-values
                    :status (asm-blox-batch-test-json
                             (cadr (asm-blox-test-batch "trace" "--json" "--max-ticks=2" file))))
                   '("running" "timeout")))))

(ert-deftest asm-blox-batch-one-bad-puzzle-hides-no-other ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Bad" "(random 0 9)" "(/ 1 A)")
    (asm-blox-test-add-puzzle "Echo" "(random 0 9 5)" "A" :title "Écho %s")
    (asm-blox-test-write "puzzles/Broken.json" "{\n  \"name\" 1}")
    (rename-file "puzzles" "mine")
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "check-puzzle" "mine/Bad.json"
                                                         "mine/Broken.json" "mine/Echo.json")))
      (should (= status 2))
      (should (string-match-p (rx bos "mine/Bad.json:1:185: error: outputs[0].values: " (* nonl) "zero"
                                  (* nonl) "\nmine/Broken.json:2:10: error: " (* nonl)
                                  "\nmine/Echo.json: ok\n" eos)
                              output)))
    (pcase-let ((`(,_ ,output ,messages) (asm-blox-test-batch "list" "--json" "--puzzles" "mine")))
      (should (string-search "Broken.json" messages))
      (should (equal (last (asm-blox-batch-test-values :title (asm-blox-batch-test-json output)) 2)
                     '("Bad" "Écho %s"))))
    (asm-blox-write-board "e.asbx" "Echo" (asm-blox-test-cells 0 "(send left (up))"))
    (should (= (car (asm-blox-test-batch "verify" "e.asbx")) 2))
    (should (= (car (asm-blox-test-batch "verify" "--puzzles" "mine" "e.asbx")) 0))))

(defun asm-blox-batch-test-shell (input &rest words)
  "Run the command line WORDS in another Emacs, with the text INPUT piped to it.
Return (STATUS OUTPUT)."
  (with-temp-buffer
    (insert input)
    (let ((coding-system-for-write 'utf-8-unix)
          (coding-system-for-read 'utf-8-unix))
      (list (apply #'call-process-region nil nil (expand-file-name invocation-name invocation-directory)
                   t '(t nil) nil "-Q" "--batch" "-L" (file-name-directory asm-blox--library)
                   "-l" "asm-blox-batch" "-f" "asm-blox-batch" words)
            (buffer-string)))))

(defun asm-blox-batch-test-report (&rest words)
  "Run the command line WORDS with --json, and return the plist on its first line."
  (car (asm-blox-batch-test-json (cadr (apply #'asm-blox-test-batch (append words '("--json")))))))

(ert-deftest asm-blox-batch-reads-a-short-form-from-a-file-or-standard-input ()
  (asm-blox-test-with-folder
    (let ((text (asm-blox-solution-text "Identity" (asm-blox-test-solution "Identity"))))
      (should (equal (asm-blox-batch-test-shell text "verify" "-")
                     '(0 "-: passed 100 cases of Identity: 90 ticks, 6 cells, 12 instructions\n")))
      (asm-blox-test-write "chat.txt" text)
      (dolist (command '("verify" "trace" "rank"))
        (should (= (car (asm-blox-test-batch command "chat.txt")) 0))))
    (pcase-let ((`(,status ,output) (asm-blox-batch-test-shell (make-string (ash 1 21) ?x) "verify" "-")))
      (should (= status 2))
      (should (string-search "too large" output)))))

;;;; verify and trace

(defun asm-blox-batch-test-echo (code)
  "Write the puzzle Echo, and a board of it, e.asbx, with CODE in cell 0."
  (asm-blox-test-add-puzzle "Echo" "(random 0 99 10)" "A")
  (asm-blox-write-board "e.asbx" "Echo" (asm-blox-test-cells 0 code)))

(ert-deftest asm-blox-batch-a-failure-comes-with-the-checks ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (down))")
    (should (string-match-p "\\`e.asbx:[0-9]+:[0-9]+: warning: Nothing feeds this read: cell 4 is idle\\'"
                            (nth 2 (asm-blox-test-batch "verify" "e.asbx"))))
    (should (equal (asm-blox-batch-test-values
                    :column (plist-get (asm-blox-batch-test-report "verify" "e.asbx") :diagnostics))
                   '(11)))))

(ert-deftest asm-blox-batch-counts-failures-and-shrinks-one ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(rem (up)\n(const 95))\n(send left)")
    (let ((failed (cl-loop for seed from 1 to 100
                           count (> (seq-max (plist-get (aref (plist-get (asm-blox-puzzle-case "Echo" seed) :inputs) 0)
                                                        :values))
                                    94)))
          (failure (plist-get (asm-blox-batch-test-report "verify" "--shrink" "e.asbx") :failure)))
      (should (< 0 failed 100))
      (should (string-search (format "\ne.asbx: failed %d of 100 cases\n" failed)
                             (cadr (asm-blox-test-batch "verify" "--keep-going" "e.asbx"))))
      (should (equal (plist-get (aref (plist-get (plist-get failure :case) :inputs) 0) :values)
                     [95 0 0 0 0 0 0 0 0 0]))
      (should (= (plist-get (plist-get failure :shrunk) :tick) 4)))
    (should (string-match-p "simplest case: wrong-output at tick 4.*\n  input +A=95,0,.*\n  expected O=95,0,"
                            (cadr (asm-blox-test-batch "verify" "--shrink" "e.asbx"))))))

(ert-deftest asm-blox-batch-runs-ones-own-input-without-a-score ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left\n(abs (up)))")
    (let ((report (asm-blox-batch-test-report "verify" "--input" "A=7,8" "e.asbx")))
      (should (equal (plist-get report :status) "passed"))
      (should (equal (plist-get report :received) [[7 8]]))
      (should-not (plist-member report :score)))
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "verify" "--input" "A=7,-8" "e.asbx")))
      (should (= status 1))
      (should (string-search "expected -8, but received 8" output)))
    (should (equal (asm-blox-test-batch "trace" "--input=A=5" "e.asbx")
                   '(0 "1: 0=5 <1 >0\n2: 0=5 <1 >0\n3: <1 >1\n" "passed at tick 3")))
    (should (equal (asm-blox-test-batch "trace" "--input" "B=1" "e.asbx")
                   '(2 "" "asm-blox: --input: Echo has no input \"B\"; use A")))
    (asm-blox-test-add-puzzle "Inverse" "(random 1 9 5)" "(/ 100 A)")
    (asm-blox-write-board "i.asbx" "Inverse" (asm-blox-test-cells 0 "(send left (up))"))
    (should (equal (plist-get (asm-blox-batch-test-report "verify" "--input" "A=0" "i.asbx") :status)
                   "unjudged"))))

(ert-deftest asm-blox-batch-trace-takes-one-snapshot-however-long-the-run ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (up))")
    (let* ((snapshots 0)
           (state (symbol-function 'asm-blox-state)))
      (cl-letf (((symbol-function 'asm-blox-state)
                 (lambda (machine) (cl-incf snapshots) (funcall state machine))))
        (should (string-suffix-p "\n20: <10 >10\n" (cadr (asm-blox-test-batch "trace" "e.asbx")))))
      (should (= snapshots 1)))))

(ert-deftest asm-blox-batch-trace-fills-in-a-blank-fixed-cell ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Given" "(random 0 9 3)" "A" :fixed '(:1 ["(send left (left))"]))
    (asm-blox-write-board "g.asbx" "Given" (asm-blox-test-cells 0 "(send right (up))\n(send left (right))"))
    (should (= (car (asm-blox-test-batch "trace" "g.asbx")) 0))))

(ert-deftest asm-blox-batch-blames-a-puzzle-that-fails-on-a-late-seed ()
  (asm-blox-test-with-folder
    (let ((file (asm-blox-test-add-puzzle "Late" "(random 0 999 1)" "(+ A 1)")))
      (asm-blox-write-board "l.asbx" "Late" (asm-blox-test-cells 0 "(up) (inc 0)\n(send left)"))
      (should (= (car (asm-blox-test-batch "check-puzzle" "--cases" "10" file)) 0))
      (should (= (car (asm-blox-test-batch "check-puzzle" "--cases" "20000" file)) 2))
      (pcase-let ((`(,status ,output) (asm-blox-test-batch "verify" "--cases" "20000" "l.asbx")))
        (should (= status 2))
        (should (string-prefix-p (concat file ":1:") output))
        (should (string-suffix-p "the puzzle is at fault, not l.asbx\n" output))))))

(ert-deftest asm-blox-batch-a-warning-leaves-a-puzzle-good ()
  (asm-blox-test-with-folder
    (let ((file (asm-blox-test-add-puzzle "Same" [1 2] "A")))
      (pcase-let ((`(,status ,output ,messages) (asm-blox-test-batch "check-puzzle" file)))
        (should (equal (list status output) (list 0 (concat file ": ok\n"))))
        (should (string-search "warning:" messages)))
      (let ((report (asm-blox-batch-test-report "check-puzzle" file)))
        (should (equal (plist-get report :problems) []))
        (should (= (length (plist-get report :warnings)) 1))))))

;;;; rank and improve

(defconst asm-blox-batch-test-slow-echo "(nop) (nop)\n(send left (up))"
  "A solution of Echo that has two instructions to lose.")

(ert-deftest asm-blox-batch-ranks-folders-past-bad-files ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (up))")
    (copy-file "e.asbx" "twin.asbx")
    (asm-blox-write-board "ann/slow.asbx" "Echo" (asm-blox-test-cells 0 asm-blox-batch-test-slow-echo))
    (asm-blox-write-board "bob/helped.asbx" "Identity" (asm-blox-test-solution "Identity") 'assisted)
    (should (equal (asm-blox-test-batch "rank" ".")
                   '(0 "Echo
   ticks  cells  instructions  board
      20      1             2  ./e.asbx, tied with ./twin.asbx
" "./bob/helped.asbx: left out, as it is assisted")))
    (asm-blox-write-board "bob/wrong.asbx" "Echo" (asm-blox-test-cells))
    (should (= (car (asm-blox-test-batch "rank" ".")) 1))
    (asm-blox-test-write "ann/broken.asbx" "no board")
    (pcase-let ((`(,status ,output ,messages) (asm-blox-test-batch "rank" "--json" "ann" "bob")))
      (should (= status 2))
      (should (string-match-p "ann/broken.asbx:1:1: error\\(?:.\\|\n\\)*bob/wrong.asbx: Echo: " messages))
      (should (string-prefix-p "{\"puzzle\":\"Echo\",\"frontier\":[{\"file\":\"ann/slow.asbx\",\"reliable\":true,"
                               output)))))

(ert-deftest asm-blox-batch-rank-marks-an-unreliable-board ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Rare" "(random 0 999 1)" "A")
    (asm-blox-write-board "r.asbx" "Rare" (asm-blox-test-cells 0 "(rem (up)\n(const 999))\n(send left)"))
    (should (string-match-p "r.asbx (unreliable: fails [0-9]+ of [0-9]+ cases, first seed [0-9]+)"
                            (cadr (asm-blox-test-batch "rank" "r.asbx"))))
    (should (string-search "\"reliable\":false" (cadr (asm-blox-test-batch "rank" "--json" "r.asbx"))))))

(ert-deftest asm-blox-batch-rank-keeps-a-file-name-inside-its-table-cell ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (up))")
    (rename-file "e.asbx" "a|`b`= [[c]] .asbx")
    (should (string-suffix-p "|            2 | `` ./a\\|`b`= [[c]] .asbx `` |\n"
                             (cadr (asm-blox-test-batch "rank" "--format" "markdown" "."))))
    (should (equal (cadr (asm-blox-test-batch "rank" "--format" "org" "."))
                   "* Echo

|  ticks | cells | instructions | board |
|--------+-------+--------------+-------|
|     20 |     1 |            2 | =./a= \\vert{} =`b`= \\equal{} =[[c]] .asbx= |
"))))

(ert-deftest asm-blox-batch-improve-prints-the-cells-that-change ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo asm-blox-batch-test-slow-echo)
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "improve" "--candidates=300" "--jobs=1" "e.asbx")))
      (should (= status 0))
      (should (string-match-p (rx bos "e.asbx: Echo: 40 ticks, 1 cell, 4 instructions -> "
                                  "20 ticks, 1 cell, 2 instructions" (* nonl)
                                  "\n  cell 0:\n    (send left (up))\n" eos)
                              output)))
    (asm-blox-batch-test-echo "(send left (down))")
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "improve" "e.asbx")))
      (should (= status 1))
      (should (string-prefix-p "e.asbx: seed 1 of Echo: deadlock" output)))))

(ert-deftest asm-blox-batch-improve-overwrites-no-file ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo asm-blox-batch-test-slow-echo)
    (let ((before (asm-blox-test-file-text "e.asbx")))
      (pcase-dolist (`(,folder ,file) '(("new/boards" "new/boards/e.asbx") ("." "./e-improved.asbx")))
        (let ((result (asm-blox-batch-test-report "improve" "--candidates=300" "--jobs=1"
                                                  "--measure=instructions" "--output" folder "e.asbx")))
          (should (equal (plist-get result :output) file))
          (should (equal (plist-get (asm-blox-read-board file) :cells) (plist-get result :cells)))
          (should (= (plist-get (plist-get result :after) :instructions) 2))))
      (should (equal (asm-blox-test-file-text "e.asbx") before)))
    (should (= (car (asm-blox-test-batch "improve" "--output" "e.asbx" "e.asbx")) 2))))

(provide 'asm-blox-batch-test)
;;; asm-blox-batch-test.el ends here
