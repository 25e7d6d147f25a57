;;; asm-blox-progress-test.el --- Tests of the progress file  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Merging, damage, and writes that fail or are cut short.

;;; Code:

(require 'asm-blox-run-support)

(defun asm-blox-test-progress (name score &optional text)
  "Return the progress file's records of SCORE, a list of three, for NAME.
TEXT is in cell 0."
  (cl-mapcar (lambda (measure figure)
               (list :puzzle name :measure measure :score figure
                     :cells (asm-blox-test-cells 0 (or text ""))))
             '("ticks" "cells" "instructions") score))

(defun asm-blox-test-record (name ticks cells instructions &optional text)
  "Record TICKS, CELLS and INSTRUCTIONS for the puzzle NAME, with TEXT in cell 0."
  (asm-blox--save-progress (asm-blox-test-progress name (list ticks cells instructions) text)))

(defun asm-blox-test-scores (name)
  "Return the three best scores of the puzzle NAME."
  (mapcar (lambda (measure) (plist-get (asm-blox-test-best name measure) :score))
          '(:ticks :cells :instructions)))

(defun asm-blox-test-start-emacs (form)
  "Return the process of another Emacs, which is to run FORM on this save folder."
  (start-process "emacs" nil (expand-file-name invocation-name invocation-directory)
                 "-Q" "--batch" "-L" (file-name-directory (locate-library "asm-blox-save-progress"))
                 "-l" "asm-blox-save-progress" "--eval"
                 (prin1-to-string `(let ((asm-blox-save-directory-name
                                          ,asm-blox-save-directory-name))
                                     ,form))))

(defun asm-blox-test-await (process)
  "Wait for the end of PROCESS, and return its status."
  (while (process-live-p process)
    (accept-process-output process 0.05))
  (process-exit-status process))

(ert-deftest asm-blox-progress-keeps-the-best-board-for-each-score ()
  (asm-blox-test-with-folder
    (asm-blox-test-record "Identity" 90 6 12 "; \"é\\\n(nop)")
    (asm-blox-test-record "identity" 80 6 13 "; fast")
    (should (equal (asm-blox-test-scores "Identity") '(80 6 12)))
    (should (equal (mapcar (lambda (measure)
                             (aref (plist-get (asm-blox-test-best "Identity" measure) :cells) 0))
                           '(:ticks :instructions))
                   '("; fast" "; \"é\\\n(nop)")))
    (should (equal (directory-files "." nil "[^.]") '("progress.json")))))

(ert-deftest asm-blox-progress-of-version-1-stays-readable ()
  (dolist (coding '(utf-8-unix utf-8-with-signature-dos))
    (asm-blox-test-with-folder
      (asm-blox-test-write "progress.json" "{\"version\":1,\"records\":[
{\"puzzle\":\"Gone\",\"measure\":\"ticks\",\"score\":7,\"note\":\"mine\",
 \"cells\":[\"; é\",\"\",\"\",\"\",\"\",\"\",\"\",\"\",\"\",\"\",\"\",\"\"]}]}\n" coding)
      (asm-blox-test-record "Identity" 90 6 12)
      (should (equal (asm-blox-test-best "Gone" :ticks)
                     (list :puzzle "Gone" :measure "ticks" :score 7 :note "mine"
                           :cells (asm-blox-test-cells 0 "; é")))))))

(ert-deftest asm-blox-progress-merges-what-other-processes-write ()
  (asm-blox-test-with-folder
    (let ((writers (mapcar (lambda (writer)
                             (asm-blox-test-start-emacs
                              `(mapc #'asm-blox--save-progress
                                     ',(cl-loop for number below 15
                                                collect (asm-blox-test-progress
                                                         (format "%s %d" writer number)
                                                         '(1 1 1))))))
                           '("A" "B"))))
      (should (equal (mapcar #'asm-blox-test-await writers) '(0 0)))
      (should (= (length (asm-blox--read-progress)) (* 2 15 3))))))

(ert-deftest asm-blox-progress-that-is-damaged-or-newer-is-reported-and-kept ()
  (pcase-dolist (`(,text ,cause)
                 '(("" "damaged") ("{\"version\":1,\n\"records\":[{" "damaged")
                   ("[1]" "no version") ("{\"version\":\"1\"}" "no version")
                   ("{\"version\":2,\"records\":[]}" "newer")
                   ("{\"version\":1}" "no list")
                   ("{\"version\":1,\"records\":[{\"puzzle\":\"%s\"}]}" "Record 1")))
    (asm-blox-test-with-board "Identity" (asm-blox-test-identity)
      (asm-blox-test-write "progress.json" text)
      (dolist (keys '("C-c C-v" "L g"))
        (asm-blox-test-keys keys)
        (should (string-match-p (concat "progress.json .*" cause)
                                (string-replace "\n" " " (asm-blox-test-text)))))
      (asm-blox-test-shows "^✓.* Identity .* 90\\>")
      (should (equal (asm-blox-test-file-text "progress.json") text)))))

(ert-deftest asm-blox-progress-survives-a-full-disk-and-a-read-only-folder ()
  (asm-blox-test-with-folder
    (asm-blox-test-record "Identity" 90 6 12)
    (cl-letf* ((write (symbol-function 'write-region))
               ((symbol-function 'write-region)
                (lambda (text _end file &rest _)
                  (funcall write (substring text 0 20) nil file nil 'silent)
                  (signal 'file-error '("Write error" "No space left on device")))))
      (should-error (asm-blox-test-record "Identity" 1 1 1) :type 'asm-blox-file-error))
    (cl-letf (((symbol-function 'make-directory)
               (lambda (&rest _) (signal 'file-error '("Creating" "Read-only file system")))))
      (should-error (asm-blox-test-record "Identity" 1 1 1) :type 'asm-blox-file-error))
    (should (equal (asm-blox-test-scores "Identity") '(90 6 12)))
    (should (equal (directory-files "." nil "[^.]") '("progress.json")))))

(ert-deftest asm-blox-progress-survives-a-kill-during-a-write ()
  (asm-blox-test-with-folder
    (asm-blox-test-record "Identity" 90 6 12)
    (asm-blox-test-await
     (asm-blox-test-start-emacs
      `(progn
         (advice-add 'write-region :around
                     (lambda (write text _end file &rest _)
                       (funcall write (substring text 0 20) nil file)
                       (signal-process (emacs-pid) 'kill)))
         (asm-blox--save-progress ',(asm-blox-test-progress "Identity" '(1 1 1))))))
    (should (file-exists-p "progress.json.lock"))
    (should (equal (asm-blox-test-scores "Identity") '(90 6 12)))
    (let ((asm-blox--lock-patience 0))
      (asm-blox-test-record "Identity" 80 6 12))
    (should (equal (asm-blox-test-scores "Identity") '(80 6 12)))
    (should-not (file-exists-p "progress.json.lock"))))

(provide 'asm-blox-progress-test)
;;; asm-blox-progress-test.el ends here
