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

(provide 'asm-blox-packages-test)
;;; asm-blox-packages-test.el ends here
