;;; asm-blox-frontier-test.el --- Tests of the frontier view, rivals and sharing  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Looking at boards, naming, comparing and passing them on.

;;; Code:

(require 'asm-blox-score-support)

(ert-deftest asm-blox-frontier-has-a-table-and-plots-that-lead-to-boards ()
  (asm-blox-test-with-relay (:par (:ticks 14 :cells 1 :instructions 2))
    (asm-blox-test-win (asm-blox-test-relay 2))
    (asm-blox-test-win (asm-blox-test-relay 0 5))
    (asm-blox-test-keys "f")
    (asm-blox-test-shows "^1 you +10 +2 +7 *\n2 you +18 +1 +4 *\nP par +14 +1 +2")
    (asm-blox-test-shows "^   7 │1 +2 │1 +$")
    (asm-blox-test-shows "^   2 │ \\{15\\}P +1 │ \\{15\\}P \\{14\\}2$")
    (asm-blox-test-keys "n RET")
    (should (equal (buffer-name) "Relay-1.asbx"))
    (asm-blox-show-frontier)
    (asm-blox-test-find "│\\(1\\)")
    (asm-blox-test-keys "RET")
    (should (equal (buffer-name) "Relay-2.asbx"))))

(ert-deftest asm-blox-frontier-of-an-unsolved-puzzle-says-so ()
  (asm-blox-test-with-folder
    (asm-blox-test-list-at "Identity")
    (asm-blox-test-keys "f")
    (asm-blox-test-shows "no board that passes")
    (should-error (asm-blox-test-keys "RET") :type 'user-error)
    (asm-blox-test-list-at "^  Sandbox")
    (should-error (asm-blox-test-keys "f") :type 'user-error)))

(ert-deftest asm-blox-frontier-of-one-point-has-no-plot ()
  (asm-blox-test-with-relay (:par (:ticks 10 :cells 1 :instructions 2))
    (asm-blox-test-win (asm-blox-test-relay 0))
    (asm-blox-test-keys "f")
    (asm-blox-test-shows "^P par +10 +1 +2")
    (should-not (string-search "│" (buffer-string)))))

(ert-deftest asm-blox-each-view-of-scores-lists-its-keys ()
  (asm-blox-test-with-relay ()
    (asm-blox-test-win (asm-blox-test-relay 0))
    (pcase-dolist (`(,keys . ,line) '(("?" . "x +Next Puzzle") ("f ?" . "RET +Open Board")
                                      ("L ?" . "C-y +Yank a Board")))
      (asm-blox-test-keys keys)
      (with-current-buffer "*Help*"
        (asm-blox-test-shows line)
        (asm-blox-test-shows "o +Ask the Coach")))))

(ert-deftest asm-blox-a-name-stays-with-a-board-and-its-record ()
  (asm-blox-test-with-relay ()
    (asm-blox-test-win (asm-blox-test-relay 0))
    (asm-blox-test-keys "f r 50%s SPC ../é RET")
    (asm-blox-test-shows "^1 you .* 50%s \\.\\./é")
    (asm-blox-test-list-at "\\[1 50%s \\.\\./é\\]")
    (cl-letf (((symbol-function 'y-or-n-p) #'always))
      (asm-blox-test-keys "D f RET"))
    (should (equal (buffer-name) "Relay-2.asbx"))
    (should (equal (asm-blox--board-name buffer-file-name) "50%s ../é"))
    (asm-blox-name-board " ")
    (should-not (directory-files asm-blox-save-directory-name nil "name"))
    (should-not (plist-get (car (asm-blox--read-records)) :name))))

(ert-deftest asm-blox-two-boards-are-compared-cell-by-cell ()
  (asm-blox-test-with-relay ()
    (asm-blox-test-win (asm-blox-test-relay 1))
    (asm-blox-test-win (asm-blox-test-relay 0 1))
    (asm-blox-test-keys "= RET")
    (should (equal (mapcar #'string-trim-right (split-string (asm-blox-test-text) "\n"))
                   '("Relay-2                 Relay-1"
                     "10/2/3                  14/1/3"
                     "Cell 0"
                     "  (send left (up))        (send left (up))"
                     "                        + (nop)"
                     "Cell 5"
                     "- (nop)                   (empty)")))))

(ert-deftest asm-blox-a-solution-travels-as-text-and-its-scores-are-not-trusted ()
  (asm-blox-test-with-relay ()
    (asm-blox-test-win (asm-blox-test-relay 1))
    (asm-blox-test-keys "r slow RET w L")
    (should (equal (current-kill 0) "```
asm-blox | Relay
    name | slow
   score | 14 ticks, 1 cell, 3 instructions
       0 | (send left (up))
       0 | (nop)
     end |
```
"))
    (kill-new (replace-regexp-in-string "^" "> " (string-replace "14 ticks" "1 tick" (current-kill 0))))
    (asm-blox-test-keys "C-y")
    (should (equal (buffer-name) "Relay-2.asbx"))
    (should (equal asm-blox--cells (asm-blox-test-relay 1)))
    (should (equal (asm-blox--board-name buffer-file-name) "slow"))
    (asm-blox-test-keys "C-c C-v")
    (should (equal (asm-blox-test-frontier) '("14/1/3")))))

(ert-deftest asm-blox-yanking-takes-a-picture-and-refuses-what-is-no-board ()
  (asm-blox-test-with-folder
    (asm-blox)
    (pcase-dolist (`(,text ,complaint) '(("(send up)" "neither")
                                         ("asm-blox | Identity\n0 | (up)\n" "Line 2 .* cut short")))
      (kill-new text)
      (should (string-match-p complaint
                              (cadr (should-error (asm-blox-test-keys "C-y") :type 'user-error)))))
    (should-not (directory-files "." nil "[^.]"))
    (asm-blox-test-keys
     (vector (list 'xterm-paste (asm-blox-test-file-text (asm-blox-test-board-file "Identity")))))
    (should (equal asm-blox--cells (asm-blox-test-identity)))))

(defmacro asm-blox-test-as (player &rest body)
  "Run BODY as PLAYER, who has a save folder and shares through league/."
  (declare (indent 1) (debug t))
  `(let* ((root asm-blox-save-directory-name)
          (asm-blox-puzzle-directories (list (asm-blox--own-puzzle-folder)))
          (asm-blox-share-directory (concat root "league/" ,player))
          (asm-blox-rival-directories (list (concat root "league/*")))
          (asm-blox-save-directory-name (concat root "saves-" ,player)))
     ,@body))

(ert-deftest asm-blox-two-save-folders-compete-through-a-shared-one ()
  (asm-blox-test-with-relay ()
    (asm-blox-test-as "ann"
      (asm-blox-test-win (asm-blox-test-relay 0 5))
      (should (equal (directory-files asm-blox-share-directory nil "[^.]") '("Relay 10-2-7.asbx")))
      (let ((default-directory (file-name-as-directory asm-blox-share-directory)))
        (asm-blox-test-write "broken.asbx" "no board")
        (asm-blox-test-write "boast.asbx" "asm-blox | Relay score | 1 tick 0 | (nop) end |")
        (asm-blox-write-board "helped.asbx" "Relay" (asm-blox-test-relay 0) t)))
    (asm-blox-test-as "bob"
      (asm-blox-test-win (asm-blox-test-relay 2))
      (asm-blox-test-catch-up)
      (asm-blox-test-score-shows "^ann +█+.? 10 +█+.? 2 +█+.? 7")
      (asm-blox-test-keys "L")
      (asm-blox-test-shows "^✓ Relay .* 18 +1 +4 +10/2/7 \\[1\\]")
      (should (equal (mapcar #'car (seq-drop tabulated-list-format 6)) '("ann" "Boards")))
      (asm-blox-test-find "^✓ Relay")
      (asm-blox-test-keys "f")
      (asm-blox-test-shows "^a ann +10 +2 +7 *\n1 you +18")
      (should-not (string-search "(send" (asm-blox-test-text)))
      (should (looking-at-p "1 you"))
      (cl-letf (((symbol-function 'y-or-n-p) #'ignore))
        (asm-blox-test-keys "p RET"))
      (should (derived-mode-p 'asm-blox-frontier-mode))
      (cl-letf (((symbol-function 'y-or-n-p) #'always))
        (asm-blox-test-keys "RET"))
      (should (equal asm-blox--cells (asm-blox-test-relay 0 5)))
      (should (equal (asm-blox--board-name buffer-file-name) "ann"))
      (asm-blox-test-keys "C-c C-v")
      (should (equal (asm-blox-test-frontier) '("18/1/4"))))
    (asm-blox-test-as "ann"
      (asm-blox)
      (asm-blox-test-catch-up)
      (asm-blox-test-shows "^✓ Relay .* 10 +2 +7 +18/1/4 ")
      (delete-file (concat root "league/bob/Relay 18-1-4.asbx"))
      (asm-blox-test-keys "g")
      (asm-blox-test-catch-up)
      (asm-blox-test-shows "^✓ Relay .* 10 +2 +7 +\\[1\\]"))))

(ert-deftest asm-blox-records-are-shared-on-request ()
  (asm-blox-test-with-relay ()
    (asm-blox-test-win (asm-blox-test-relay 2))
    (asm-blox-test-win (asm-blox-test-relay 0 5))
    (let ((folder (concat asm-blox-save-directory-name "out")))
      (asm-blox-share-records folder)
      (should (equal (directory-files folder nil "[^.]") '("Relay 10-2-7.asbx" "Relay 18-1-4.asbx"))))))

(ert-deftest asm-blox-no-bound-is-above-a-puzzles-par-or-best ()
  (dolist (name (asm-blox-puzzle-names))
    (let ((puzzle (asm-blox-puzzle-info name)))
      (when (and (plist-get puzzle :par) (not (plist-get puzzle :game)))
        (let ((bounds (asm-blox-puzzle-bounds name))
              (reached (or (plist-get puzzle :best) (plist-get puzzle :par))))
          (dolist (measure asm-blox--measures)
            (should (or (<= (plist-get bounds measure) (plist-get reached measure))
                        (ert-fail (list name bounds reached))))))))))

(provide 'asm-blox-frontier-test)
;;; asm-blox-frontier-test.el ends here
