;;; asm-blox-layout-test.el --- What a board shows in its window  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A batch Emacs has no screen, so these tests read the lines that would fill one.

;;; Code:

(require 'asm-blox-test-editing)

(defun asm-blox-layout-test-screen ()
  "Return the part of this board in the window of `asm-blox-test-resize'."
  (pcase-let ((`(,width . ,height) asm-blox--window-size))
    (mapconcat (lambda (line) (truncate-string-to-width line width))
               (seq-take (split-string (substring-no-properties (buffer-string)) "\n") height)
               "\n")))

(defun asm-blox-layout-test-shows (text)
  "Check that each word of TEXT is on the screen."
  (let ((screen (asm-blox-layout-test-screen)))
    (should-not (seq-remove (lambda (word) (string-search word screen))
                            (split-string (asm-blox--decoration text))))))

(ert-deftest asm-blox-120x40-shows-all-of-a-short-board ()
  (dolist (name (asm-blox-puzzle-names))
    (ert-info (name)
      (asm-blox-test-with-board name (make-vector 12 "(neg)\n(abs)")
        (asm-blox-test-resize 120 40)
        (should (>= (cl-count ?┘ (asm-blox-layout-test-screen))
                    ;; The rules of a game may take the place of a row.
                    (if (plist-get asm-blox--shown-puzzle :game) 8 12)))
        (asm-blox-layout-test-shows (plist-get asm-blox--shown-puzzle :description))
        (asm-blox-layout-test-shows (asm-blox--puzzle-example asm-blox--shown-puzzle))))))

(ert-deftest asm-blox-80x24-shows-the-cell-and-the-description ()
  ;; The rules of a game fill such a screen by themselves.
  (dolist (name (seq-remove (lambda (name)
                              (equal (plist-get (asm-blox--puzzle name) :chapter) "Arcade"))
                            (asm-blox-puzzle-names)))
    (asm-blox-test-with-board name (vconcat (cl-loop for cell below 12
                                                     collect (format "first%d%slast%d" cell
                                                                     (make-string 10 ?\n) cell)))
      (asm-blox-test-resize 80 24)
      (dolist (cell '(0 6 11))
        (ert-info ((format "%s, cell %d" name cell))
          (asm-blox--goto-cell cell)
          (asm-blox-layout-test-shows (aref asm-blox--cells cell))
          (asm-blox-layout-test-shows (plist-get asm-blox--shown-puzzle :description))))
      (should-not (buffer-modified-p)))))

(ert-deftest asm-blox-170x60-shows-full-cells ()
  (asm-blox-test-with-board "Identity" (asm-blox-test-cells)
    (asm-blox-test-resize 170 60)
    (should (= (cl-count ?│ (asm-blox-layout-test-screen)) (* 12 11 2)))))

(ert-deftest asm-blox-tiny-window-can-be-edited ()
  (asm-blox-test-with-cell "^"
    (asm-blox-test-resize 2 5)
    (asm-blox-test-live-keys "a RET b TAB <backtab>")
    (should (equal (asm-blox-test-cell) "a\nb^"))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-scrolling-keeps-the-place-of-editing ()
  (asm-blox-test-with-cell "(a^dd)"
    (asm-blox-test-live-keys "C-v")
    (should-not (eql (asm-blox--cell-at-point) 5))
    (asm-blox-test-live-keys "x")
    (should (equal (asm-blox-test-cell) "(ax^dd)"))))

(ert-deftest asm-blox-header-shows-the-main-keys ()
  (asm-blox-test-with-cell "^"
    (should (string-match-p "C-c C-c run .*TAB next cell" header-line-format))
    (should (keymapp (lookup-key asm-blox-mode-map [menu-bar asm-blox])))))

(ert-deftest asm-blox-hints-come-one-at-a-time ()
  (let* ((name (seq-find (lambda (name) (> (length (plist-get (asm-blox--puzzle name) :hints)) 1))
                         (asm-blox-puzzle-names)))
         (count (length (plist-get (asm-blox--puzzle name) :hints))))
    (asm-blox-test-with-board name (asm-blox-test-cells)
      (dotimes (press (+ count 2))
        (should (= (count-matches "Hint [0-9]+ of" (point-min) (point-max)) (% press (1+ count))))
        (asm-blox-test-keys "C-c C-n"))
      (should-not (buffer-modified-p)))))

(defun asm-blox-layout-test-redisplay ()
  "Do what redisplay does first, and keep the layout."
  (cl-letf (((symbol-function 'asm-blox--measure-window) (lambda (_) asm-blox--window-size)))
    (asm-blox--before-redisplay (selected-window))))

(ert-deftest asm-blox-region-is-drawn-inside-the-cell ()
  (asm-blox-test-with-cell "(a^dd)\n(neg)\n(abs)"
    (let ((transient-mark-mode t))
      (asm-blox-test-live-keys "C-SPC C-n C-n")
      (funcall redisplay-highlight-region-function (mark) (point) (selected-window) nil)
      (asm-blox-layout-test-redisplay)
      (should (equal (cl-loop for position from (point-min) below (point-max)
                              when (eq (get-char-property position 'face) 'region)
                              concat (string (char-after position)))
                     "dd)(neg)(a"))
      (should (equal (funcall region-extract-function nil) "dd)\n(neg)\n(a")))))

(ert-deftest asm-blox-backdrop-stays-in-view-at-a-prompt ()
  (asm-blox-test-with-cell "(a^dd)\n\n(neg)"
    (let ((picture (buffer-string)))
      (asm-blox--with-open-cell
        (asm-blox-layout-test-redisplay)
        (should (equal (mapconcat (lambda (line)
                                    (concat (overlay-get line 'before-string)
                                            (buffer-substring (overlay-start line)
                                                              (overlay-end line))
                                            (overlay-get line 'after-string)))
                                  (seq-filter (lambda (line) (overlay-get line 'before-string))
                                              (reverse asm-blox--display-overlays))
                                  "\n")
                       picture))))))

(ert-deftest asm-blox-text-of-a-puzzle-stays-text ()
  (asm-blox-test-with-cell "^"
    (let ((text "%s %n \\[kill-emacs] │ \e[2J\nIdentity: `x'"))
      (setq asm-blox--shown-puzzle
            (append (list :title text :description text :hints (vector text))
                    asm-blox--shown-puzzle))
      (cl-letf (((symbol-function 'asm-blox--find-puzzle) (lambda (_) asm-blox--shown-puzzle)))
        (should (string-search "%s %n" (asm-blox-test-messages (asm-blox-test-keys "C-c C-n"))))
        (should (= (count-matches (regexp-quote "%s %n \\[kill-emacs] | ?[2J")
                                  (point-min) (point-max))
                   3))
        (asm-blox-test-keys "x C-x C-s"))
      (should (equal (plist-get (asm-blox-read-board buffer-file-name) :cells) asm-blox--cells)))))

(ert-deftest asm-blox-item-of-a-list-hangs-when-it-is-wrapped ()
  (should (equal (asm-blox--wrap "  1. Add one to it" 12) '("  1. Add one" "     to it"))))

(ert-deftest asm-blox-example-is-cut-between-its-values ()
  (asm-blox-test-with-board "Lowest Terms" (asm-blox-test-cells)
    (pcase-dolist (`(,width ,row) '((22 "in  A  846 568 576 ...") (21 "in  A  846 568 ...")))
      (should (member row (asm-blox--statement-details width))))))

(provide 'asm-blox-layout-test)
;;; asm-blox-layout-test.el ends here
