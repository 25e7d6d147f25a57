;;; asm-blox-packages-test.el --- Boards under other editing packages  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; With each package, a cell must answer keys as a plain buffer does.  A test
;; is skipped if its package is not installed.

;;; Code:

(require 'asm-blox-test-editing)

(declare-function company-mode "ext:company")
(declare-function evil-local-mode "ext:evil-core")
(declare-function paredit-mode "ext:paredit")
(declare-function turn-on-undo-tree-mode "ext:undo-tree")
(declare-function undo-tree-mode "ext:undo-tree")
(defvar corfu-mode)
(defvar evil-redo-function)
(defvar evil-undo-function)
(defvar evil-undo-system)
(defvar undo-tree-auto-save-history)

(ert-deftest asm-blox-cell-works-with-electric-pair ()
  (asm-blox-test-compare
   #'electric-pair-local-mode "(loop\n ^)"
   '("(" "( a )" "( DEL" "( ( ) ) )" "( RET" "a C-SPC C-b (" "( a C-/"))
  (asm-blox-test-with-cell "^"
    (electric-pair-local-mode)
    (asm-blox-test-type "(add")
    (should (equal (asm-blox-test-cell) "(add^)"))))

(ert-deftest asm-blox-cell-works-with-delete-selection ()
  (unwind-protect
      (asm-blox-test-compare #'delete-selection-mode "(^add)\n(neg)"
                                      '("C-SPC C-n x" "M-d C-SPC C-n C-y"))
    (delete-selection-mode -1)))

(ert-deftest asm-blox-cell-works-with-paredit ()
  (asm-blox-test-require 'paredit)
  (asm-blox-test-compare
   'paredit-mode "(loop\n (i^nc 0)\n (neg))"
   '("(" ")" "C-k" "C-e DEL" "C-d" "M-d" "M-s" "C-M-u M-r" "C-M-u M-(" "M-S" "C-}" "C-M-f C-M-f"
     "C-M-u C-M-u C-}" "C-j" "C-k C-/")))

(ert-deftest asm-blox-paredit-leaves-the-board-its-keys ()
  (asm-blox-test-require 'paredit)
  (asm-blox-test-with-cell "(a^dd)"
    (paredit-mode 1)
    (asm-blox-test-keys "TAB")
    (should (eql (asm-blox--cell-at-point) 6))))

(ert-deftest asm-blox-cell-works-with-evil ()
  (asm-blox-test-require 'evil)
  (asm-blox-test-compare
   'evil-local-mode "(loop\n (^inc 0)\n (neg))"
   '("x" "3 x" "d d" "d d p" "y y P" "x p" "o a b <escape>" "O a <escape>" "c w u p <escape>"
     "c w u p <escape> u" "x x u" "d d u" "o a <escape> u" "$" "$ x" "G" "g g"
     "j j k" "w w b e" "0 %" "A ; <escape>" "I x <escape>" "D" "J" "r z" "~" "v j d" "V j d"
     "v e y $ p" "C-v j d" "d i (" "c i w z <escape>" "f 0 x" "m a G ` a"
     "i RET <escape>" "d G")
   '("d w j ." "q a x q @ a" "C-v j I x <escape>" "/ n e g RET" ": s / i n c / d e c RET")))

(ert-deftest asm-blox-evil-has-redo-and-tab ()
  (asm-blox-test-require 'evil)
  (asm-blox-test-with-cell "(^inc 0)"
    (evil-local-mode 1)
    (asm-blox-test-live-keys "x x u u C-r")
    (should (equal (aref asm-blox--cells 5) "(nc 0)"))
    (asm-blox-test-live-keys "TAB i TAB")
    (should (eql (asm-blox--cell-at-point) 7))))

(ert-deftest asm-blox-cell-works-with-company ()
  (asm-blox-test-require 'company)
  (asm-blox-test-with-cell "(neg)\n(^"
    (company-mode 1)
    (local-set-key (kbd "<f5>") 'company-complete)
    (asm-blox-test-live-keys "b <f5> r M-n RET")
    (asm-blox-test-check-picture)
    (should (equal (asm-blox-test-cell) "(neg)\n(br_if^"))))

(ert-deftest asm-blox-evil-undoes-when-it-is-set-to-undo-tree ()
  (asm-blox-test-require 'evil)
  (asm-blox-test-require 'undo-tree)
  (dolist (turn-on (list #'turn-on-undo-tree-mode #'undo-tree-mode))
    (let ((evil-undo-system 'undo-tree)
          (evil-undo-function 'undo-tree-undo)
          (evil-redo-function 'undo-tree-redo)
          (undo-tree-auto-save-history nil))
      (asm-blox-test-with-cell "(^inc 0)"
        (evil-local-mode 1)
        (funcall turn-on)
        (asm-blox-test-live-keys "x x TAB 0 x u u u C-r")
        (should (equal (seq-subseq asm-blox--cells 5 7) ["(nc 0)" "(inc 0)\n(dec 0)"]))
        (asm-blox-test-check-picture)))))

;;;; Completion that comes by itself

(defun asm-blox-packages-test-screen (&optional as-it-is)
  "Return the lines of this board as they are on the screen, overlays and all.
First prepare for redisplay, unless AS-IT-IS is non-nil."
  (unless as-it-is
    (asm-blox--add-display-overlays))
  (cl-flet ((strings (position property edge)
              (cl-loop for overlay in (seq-sort-by (lambda (overlay)
                                                     (or (overlay-get overlay 'priority) 0))
                                                   #'> (overlays-in (1- position) (1+ position)))
                       when (= (funcall edge overlay) position)
                       concat (overlay-get overlay property))))
    (split-string (cl-loop for position from (point-min) to (point-max)
                           concat (strings position 'before-string #'overlay-start)
                           concat (strings position 'after-string #'overlay-end)
                           unless (or (= position (point-max))
                                      (get-char-property position 'display))
                           concat (string (char-after position)))
                  "\n")))

(defun asm-blox-packages-test-widths ()
  "Return the width of each line of `asm-blox-packages-test-screen'."
  (mapcar #'string-width (asm-blox-packages-test-screen)))

(ert-deftest asm-blox-board-gives-corfu-what-it-relies-on ()
  (asm-blox-test-with-cell "(neg)\n(^"
    (setq-local corfu-mode t)
    (cl-flet ((state () (list (buffer-chars-modified-tick) (point)
                              (car (asm-blox--board-completion)))))
      (let (noted)
        ;; Its timer completes only if nothing has changed since its hook ran.
        (add-hook 'post-command-hook (lambda () (setq noted (state))) 10 t)
        (asm-blox-test-live-keys "b")
        (should (equal (state) noted))
        ;; Its popup keeps the word's start as a number, and asks where that is shown.
        (let* ((completion-in-region-mode t)
               (start (nth 2 noted))
               (completion-in-region--data (list start)))
          (asm-blox-test-live-keys "r C-b C-d DEL")
          (should (eql (nth 2 (state)) start))
          (cl-letf (((symbol-function 'posn-at-point)
                     (lambda (_) (car (last (asm-blox-packages-test-screen 'as-it-is))))))
            (should (string-match-p "(drop).*│(\\'" (car (asm-blox--place-popup '(nil)))))))))
    (asm-blox-test-live-keys "C-b")
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-preview-leaves-the-border-in-place ()
  (pcase-dolist (`(,marked ,shown) '(("(blo^" "(block ") ("(neg) (neg) (neg) (^" "(neg) (c")))
    (dolist (show (list #'ignore #'asm-blox--open-cell))
      (asm-blox-test-with-cell marked
        (funcall show)
        (let ((widths (asm-blox-packages-test-widths))
              (preview (make-overlay (point) (point))))
          (overlay-put preview 'after-string "ck")
          (should (equal (asm-blox-packages-test-widths) widths))
          (should (string-search shown (string-join (asm-blox-packages-test-screen))))
          (asm-blox--open-cell)
          (should (equal (overlay-get preview 'after-string) "ck")))))))

(ert-deftest asm-blox-cell-works-with-completion-preview ()
  (skip-unless (fboundp 'completion-preview-mode))
  (asm-blox-test-with-cell "(neg)\n(^"
    (funcall (intern "completion-preview-mode"))
    ;; It shows nothing while more keys wait.
    (cl-letf (((symbol-function 'input-pending-p) #'ignore))
      (asm-blox-test-live-keys "b l o TAB ) C-b"))
    (should (equal (asm-blox-test-cell) "(neg)\n(block^)"))
    (asm-blox-test-check-picture)))

(ert-deftest asm-blox-open-cell-lends-no-face-to-the-backdrop ()
  (asm-blox-test-with-cell "(^"
    (asm-blox--open-cell)
    (asm-blox--add-display-overlays)
    (should (eq (get-char-property 1 'face) 'asm-blox-error))
    (should-not (get-text-property 1 'face))))

(ert-deftest asm-blox-click-finds-its-cell-while-completion-holds-one-open ()
  (asm-blox-test-with-cell "^"
    (setq-local corfu-mode t)
    (asm-blox-test-live-keys "x")
    (cl-letf (((symbol-function 'posn-at-x-y)
               (lambda (&rest _) (list (selected-window) (asm-blox--drawn-position 6 2)))))
      (dolist (type '(down-mouse-1 mouse-movement drag-mouse-1))
        (let ((last-command-event (list type (list (selected-window) 2 '(50 . 9) 0))))
          (asm-blox--before-command)
          (should (equal (asm-blox--place (posn-point (event-start last-command-event)))
                         '(6 . 2))))))))

(provide 'asm-blox-packages-test)
;;; asm-blox-packages-test.el ends here
