;;; asm-blox-checks-test.el --- Mistakes show before a run  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Holds `asm-blox-check-board' to the judge, on the reference boards and on
;; boards that differ from one of them by a direction or an instruction.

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

(defun asm-blox-checks-edited (edits)
  "Return (NAME . CELLS) for the reference boards, each with one edit.
EDITS is a function that lists those of a cell's text."
  (let (boards)
    (dolist (board (asm-blox-checks-references) boards)
      (dotimes (cell 12)
        (let ((old (aref (plist-get board :cells) cell)))
          (pcase-dolist (`(,start ,end ,new) (funcall edits old))
            (let ((cells (copy-sequence (plist-get board :cells)))
                  (text (concat (substring old 0 start) new (substring old end))))
              (aset cells cell (or (plist-get (asm-blox--fit-text text 0) :text) text))
              (push (cons (plist-get board :puzzle) cells) boards))))))))

(defun asm-blox-checks-share-caught (edits failure warning)
  "Return the share of broken boards that get a warning which matches WARNING.
They are those of `asm-blox-checks-edited' with EDITS whose first case
fails with a message that matches FAILURE.  No board that passes it may
be warned of a fault of its stack, or of a read."
  (let ((broken 0)
        (caught 0))
    (pcase-dolist (`(,name . ,cells) (asm-blox-checks-edited edits))
      (let ((report (asm-blox-verify name cells :cases 1 :max-ticks 5000))
            (warnings (string-join (asm-blox-checks-warnings name cells) "\n")))
        (cond ((eq (plist-get report :status) 'passed)
               (should-not (string-match-p "Stack\\|slot\\|feeds this read" warnings)))
              ((string-match-p failure (plist-get (plist-get report :failure) :message))
               (cl-incf broken)
               (when (string-match-p warning warnings)
                 (cl-incf caught))))))
    (should (> broken 100))
    (message "Caught %d of %d" caught broken)
    (/ (float caught) broken)))

(ert-deftest asm-blox-checks-leave-the-reference-boards-alone ()
  (dolist (board (asm-blox-checks-references))
    (let ((name (plist-get board :puzzle)))
      (should (equal (cons name (asm-blox-checks-warnings name (plist-get board :cells)))
                     (list name))))))

(ert-deftest asm-blox-checks-catch-the-deadlocks-of-a-wrong-direction ()
  (should (>= (asm-blox-checks-share-caught #'asm-blox-checks-other-directions "^Deadlock"
                                            "^Nothing")
              0.95)))

(ert-deftest asm-blox-checks-catch-the-stack-errors-of-a-missing-instruction ()
  (let ((fault "^Stack \\(under\\|over\\)flow\\|^No slot"))
    (should (>= (asm-blox-checks-share-caught #'asm-blox-checks-removals fault fault) 0.85))))

(ert-deftest asm-blox-checks-survey-tells-which-links-are-in-use ()
  (let ((survey (asm-blox--survey-board
                 (asm-blox--puzzle "Identity")
                 (asm-blox-test-cells 0 "(send right (up))" 1 "(send down (left))"))))
    (should (equal (seq-take (plist-get survey :sends) 3) [[right] [] []]))
    (should (equal (seq-take (plist-get survey :reads) 3) [[up] [left] []]))
    (should (equal (plist-get survey :diagnostics)
                   [(:severity warning :cell 1 :line 0 :column 1 :length 4
                               :message "Nothing reads this: cell 5 is idle")
                    (:severity warning :cell 11 :line 0 :column 0 :length 0
                               :message "Nothing reaches output X: cell 11 must send down")]))))

(ert-deftest asm-blox-checks-edits-cross-to-lisp-whole ()
  (let ((puzzle (asm-blox--puzzle "Identity"))
        (cells (asm-blox-test-cells 0 "(send right (up))")))
    (should (equal (asm-blox--stack-depth "; é\n(up)" 8) '(1 . 1)))
    (should (equal (asm-blox--fit-text "(const ?é) (const ?é)" 21)
                   '(:text "(const ?é)\n(const ?é)" :point 21)))
    (should (equal (asm-blox-format-cell "; é\n(up)\n(send  down)") "; é\n(send down (up))"))
    (should (equal (asm-blox-format-cell "(sen  down)") "(sen  down)"))
    (should (equal (plist-get (asm-blox--misfit-of "" "é中") :offset) 1))
    (should (equal (aref (plist-get (asm-blox--turn-cell puzzle cells 0 'clockwise) :cells) 0)
                   "(send down (right))"))
    (should (eq (plist-get (asm-blox-verify
                            "Identity" (plist-get (asm-blox--lay-pipe puzzle cells 0 "X") :cells))
                           :status)
                'passed))
    (should-error (asm-blox--fit-text "" 1) :type 'asm-blox-error)
    (should-error (asm-blox--turn-cell puzzle cells 0 'sideways) :type 'asm-blox-error)
    (should-error (asm-blox--move-cell puzzle cells 0 12) :type 'asm-blox-error)))

(provide 'asm-blox-checks-test)
;;; asm-blox-checks-test.el ends here
