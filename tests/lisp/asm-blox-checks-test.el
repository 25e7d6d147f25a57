;;; asm-blox-checks-test.el --- Mistakes show before a run  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Holds `asm-blox-check-board' to the judge, on the reference boards and on
;; every board that differs from one of them by a direction or an instruction.

;;; Code:

(require 'asm-blox-api-check)
(require 'asm-blox-api-edit)
(require 'asm-blox-test-support)

(defun asm-blox-checks-references ()
  "Return the reference boards, as from `asm-blox-read-board'."
  (mapcar #'asm-blox-read-board
          (directory-files (expand-file-name "solutions" asm-blox-test-directory) t "\\.asbx\\'")))

(defun asm-blox-checks-warnings (name cells)
  "Return the messages of the warnings about CELLS, as a board of the puzzle NAME."
  (cl-loop for diagnostic across (asm-blox-check-board name cells)
           when (eq (plist-get diagnostic :severity) 'warning)
           collect (plist-get diagnostic :message)))

(defun asm-blox-checks-other-directions (text)
  "Return (START END NEW) for each way to change one direction in TEXT."
  (cl-loop for (start end kind) on (append (plist-get (asm-blox--analyze-cell text 0) :tokens) nil)
           by #'cdddr
           when (eq kind 'direction)
           nconc (mapcar (lambda (new) (list start end new))
                         (remove (substring text start end) '("up" "right" "down" "left")))))

(defun asm-blox-checks-removals (text)
  "Return (START END NEW) for each way to remove one instruction from TEXT.
It turns into a block, which keeps its nested forms and the depths of branches."
  (mapcar (lambda (instruction)
            (string-match "\\(?:\\?.\\|[^();]\\)*" text (plist-get instruction :name-end))
            (list (plist-get instruction :name-start) (match-end 0) "block"))
          (plist-get (asm-blox--analyze-cell text 0) :instructions)))

(defun asm-blox-checks-share-caught (edits failure)
  "Return the share of broken boards that get a warning.
They are the reference boards with one of the EDITS of a cell's text,
whose first case fails with a message that matches FAILURE.  No board
that passes may be told of a fault of its stack, or of a starved read."
  (let ((broken 0) (caught 0))
    (dolist (board (asm-blox-checks-references))
      (let* ((name (plist-get board :puzzle))
             (case (asm-blox-puzzle-case name 1)))
        (dotimes (cell 12)
          (pcase-dolist (`(,start ,end ,new) (funcall edits (aref (plist-get board :cells) cell)))
            (let* ((cells (copy-sequence (plist-get board :cells)))
                   (text (concat (substring (aref cells cell) 0 start) new
                                 (substring (aref cells cell) end))))
              (aset cells cell (or (plist-get (asm-blox--fit-text text 0) :text) text))
              (when-let* ((machine (condition-case nil
                                       (asm-blox-machine cells case)
                                     (asm-blox-compile-error nil))))
                (let ((status (asm-blox-run machine :max-ticks 3000))
                      (warnings (string-join (asm-blox-checks-warnings name cells) "\n")))
                  (cond ((eq status 'passed)
                         (should-not (string-match-p "Stack\\|slot\\|feeds this read" warnings)))
                        ((string-match-p (car failure)
                                         (plist-get (plist-get (asm-blox-state machine) :error) :message))
                         (cl-incf broken)
                         (if (string-match-p (cdr failure) warnings) (cl-incf caught)
                           (when (getenv "SHOW") (message "%s %d: %s" name cell (replace-regexp-in-string ";.*\n\\|[ \n]+" " " text)))))))
                (asm-blox-release machine)))))))
    (should (> broken 500))
    (message "Caught %d of %d" caught broken)
    (/ (float caught) broken)))

(ert-deftest asm-blox-checks-leave-the-reference-boards-alone ()
  (dolist (board (asm-blox-checks-references))
    (let ((name (plist-get board :puzzle)))
      (when (getenv "SHOW") (message "%s %S" name (asm-blox-check-board name (plist-get board :cells))))
      (should (equal (cons name (asm-blox-checks-warnings name (plist-get board :cells)))
                     (list name))))))

(ert-deftest asm-blox-checks-catch-the-deadlocks-of-a-wrong-direction ()
  (should (>= (asm-blox-checks-share-caught #'asm-blox-checks-other-directions
                                            '("\\`Deadlock" . "^Nothing"))
              0.95)))

(ert-deftest asm-blox-checks-catch-the-stack-errors-of-a-missing-instruction ()
  (let ((stack "^Stack \\(under\\|over\\)flow\\|^No slot"))
    (should (>= (asm-blox-checks-share-caught #'asm-blox-checks-removals (cons stack stack))
                0.85))))

(provide 'asm-blox-checks-test)
;;; asm-blox-checks-test.el ends here
