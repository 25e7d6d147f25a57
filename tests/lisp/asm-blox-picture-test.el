;;; asm-blox-picture-test.el --- Tests of pixels and charts  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The block characters, without a board.

;;; Code:

(require 'ert)
(require 'asm-blox-draw-picture)

(ert-deftest asm-blox-picture-zooms-a-small-screen ()
  (should (equal (asm-blox--picture-lines 3 2 [1 0 0 0 0 7]) '("██    " "    ██"))))

(ert-deftest asm-blox-picture-packs-two-rows-of-a-large-screen-into-a-line ()
  (let ((pixels (make-vector (* 20 3) 0)))
    (pcase-dolist (`(,index ,colour) '((0 1) (21 2) (2 1) (22 3) (40 5)))
      (aset pixels index colour))
    (let ((lines (asm-blox--picture-lines 20 3 pixels)))
      (should (equal (mapcar #'string-trim-right lines) '("▀▄▀" "▀")))
      (should (equal (get-text-property 2 'face (car lines))
                     '(:foreground "#ff0000" :background "#ffff00"))))))

(ert-deftest asm-blox-picture-is-squares-of-colour-in-a-graphical-frame ()
  (should (equal (mapcar (lambda (row)
                           (cl-loop for at below (length row)
                                    for space = (cdr (get-text-property at 'display row))
                                    collect (list (cadr (get-text-property at 'face row))
                                                  (car (plist-get space :width))
                                                  (car (plist-get space :height)))))
                         (asm-blox--seamless-lines 3 2 [1 1 0 7 7 7] 5))
                 '((("#ff0000" 10 5) ("#000000" 5 5))
                   (("#ffffff" 15 5))))))

(ert-deftest asm-blox-picture-draws-bars-to-an-eighth ()
  (should (equal (mapcar (lambda (value) (asm-blox--bar value 1000 2)) '(0 1 750 1000))
                 '("" "▏" "█▌" "██")))
  (should (equal (asm-blox--bar 0 0 2) "")))

(ert-deftest asm-blox-picture-draws-a-histogram ()
  (should (equal (asm-blox--histogram-lines '(0 1 50 75 100) 2) '("   ▄█" " ▁███"))))

(provide 'asm-blox-picture-test)
;;; asm-blox-picture-test.el ends here
