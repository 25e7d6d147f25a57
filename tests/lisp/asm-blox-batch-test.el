;;; asm-blox-batch-test.el --- The command line  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The commands run in this Emacs; the launcher's tests start real processes.

;;; Code:

(require 'asm-blox-batch-support)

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
                 "mul)" (substring (nth (1- line)
                                        (split-string (asm-blox-test-file-text "x.asbx") "\n"))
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
                   ("--seconds and --candidates do not" "improve" "--candidates=1" "--seconds=1"
                    "x")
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
    (asm-blox-test-add-puzzle "Parrot" "(random 0 9 5)" "A" :title "Écho %s")
    (asm-blox-test-write "puzzles/Broken.json" "{\n  \"name\" 1}")
    (rename-file "puzzles" "mine")
    (pcase-let ((`(,status ,output) (asm-blox-test-batch "check-puzzle" "mine/Bad.json"
                                                         "mine/Broken.json" "mine/Parrot.json")))
      (should (= status 2))
      (should (string-match-p (rx bos "mine/Bad.json:1:185: error: outputs[0].values: " (* nonl)
                                  "zero" (* nonl) "\nmine/Broken.json:2:10: error: " (* nonl)
                                  "\nmine/Parrot.json: ok\n" eos)
                              output)))
    (pcase-let ((`(,_ ,output ,messages) (asm-blox-test-batch "list" "--json" "--puzzles" "mine")))
      (should (string-search "Broken.json" messages))
      (should (equal (last (asm-blox-batch-test-values :title (asm-blox-batch-test-json output)) 2)
                     '("Bad" "Écho %s"))))
    (asm-blox-write-board "e.asbx" "Parrot" (asm-blox-test-cells 0 "(send left (up))"))
    (should (= (car (asm-blox-test-batch "verify" "e.asbx")) 2))
    (should (= (car (asm-blox-test-batch "verify" "--puzzles" "mine" "e.asbx")) 0))))

(defun asm-blox-batch-test-shell (input &rest words)
  "Run the command line WORDS in another Emacs, with the text INPUT piped to it.
Return (STATUS OUTPUT)."
  (with-temp-buffer
    (insert input)
    (let ((coding-system-for-write 'utf-8-unix)
          (coding-system-for-read 'utf-8-unix))
      (list (apply #'call-process-region nil nil
                   (expand-file-name invocation-name invocation-directory)
                   t '(t nil) nil "-Q" "--batch" "-L" (file-name-directory asm-blox--library)
                   "-l" "asm-blox-batch" "-f" "asm-blox-batch" words)
            (buffer-string)))))

(ert-deftest asm-blox-batch-reads-a-short-form-from-a-file-or-standard-input ()
  (asm-blox-test-with-folder
    (let ((text (asm-blox-solution-text "Identity" (asm-blox-test-solution "Identity"))))
      (should (equal (asm-blox-batch-test-shell text "verify" "-")
                     '(0 "-: passed 100 cases of Identity: 90 ticks, 6 cells, 12 instructions\n")))
      (asm-blox-test-write "chat.txt" text)
      (dolist (command '("verify" "trace" "rank"))
        (should (= (car (asm-blox-test-batch command "chat.txt")) 0))))
    (pcase-let ((`(,status ,output)
                 (asm-blox-batch-test-shell (make-string (ash 1 21) ?x) "verify" "-")))
      (should (= status 2))
      (should (string-search "too large" output)))))

(provide 'asm-blox-batch-test)
;;; asm-blox-batch-test.el ends here
