;;; asm-blox-draw-view.el --- What the read-only views have in common  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The puzzle list, the run view and the score view share their faces, their
;; buttons and the way that their keys hold under Evil.

;;; Code:

(require 'button)
(require 'asm-blox-core)
(require 'asm-blox-draw-glyphs)

(defconst asm-blox--view-width 79
  "The columns that text in a view takes, unless it is fitted to a window.")

(defface asm-blox-success '((t :inherit success))
  "Face for right answers, solved puzzles and scores that reach par."
  :group 'asm-blox-faces)

(defface asm-blox-failure '((t :inherit error))
  "Face for the explanation of a failure."
  :group 'asm-blox-faces)

(defface asm-blox-waiting '((t :inherit warning :weight normal))
  "Face for a cell that waits, and for a score that misses par."
  :group 'asm-blox-faces)

(defface asm-blox-focus '((t :inherit highlight))
  "Face for the next value of a port, a heap's address and an editor's point."
  :group 'asm-blox-faces)

(defface asm-blox-mismatch '((t :inherit error :inverse-video t))
  "Face for the place where an answer first differs from the right one."
  :group 'asm-blox-faces)

(defun asm-blox--view-keymap (parent bindings)
  "Return a keymap with BINDINGS on top of PARENT.
Each of BINDINGS is (KEY . COMMAND), with KEY as for `kbd'."
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map parent)
    ;; Evil puts a map with this entry above its own.  Its users move by h.
    (define-key map [override-state] 'all)
    (define-key map "h" nil)
    (pcase-dolist (`(,key . ,command) bindings)
      (define-key map (kbd key) command))
    map))

(defun asm-blox--set-up-machine-view (restart release)
  "Set this buffer up to show a machine at work.
Reverting it calls RESTART.  Killing it, or leaving its mode, calls RELEASE."
  (setq-local truncate-lines t
              revert-buffer-function (lambda (&rest _) (funcall restart))
              show-trailing-whitespace nil
              bidi-paragraph-direction 'left-to-right)
  (asm-blox--use-displayable-glyphs)
  (asm-blox--show-errors-plainly)
  (buffer-disable-undo)
  (add-hook 'kill-buffer-hook release nil t)
  (add-hook 'change-major-mode-hook release nil t))

(defun asm-blox--button (label function data &rest properties)
  "Return LABEL as a button, whose action is to call FUNCTION with DATA.
PROPERTIES are more text properties for it."
  (apply #'propertize label 'button '(t) 'category 'default-button 'follow-link t
         'action function 'button-data data properties))

(defun asm-blox--offers (choices)
  "Return a line of buttons for CHOICES, each of which is (KEY LABEL COMMAND)."
  (mapconcat (pcase-lambda (`(,key ,label ,command))
               (asm-blox--button (format "[%s %s]" key label) #'call-interactively command
                                 'help-echo "mouse-1, RET: do this"))
             choices " "))

(defun asm-blox--sentence (text)
  "Return TEXT with a capital at its start and a stop at its end."
  (concat (upcase (substring text 0 1)) (substring text 1)
          (unless (string-match-p "[.?!]\\'" text) ".")))

(defun asm-blox--puzzle-title (puzzle)
  "Return the title of PUZZLE, fit to be shown on one line."
  (asm-blox--one-line (plist-get puzzle :title)))

(defun asm-blox--one-line (text)
  "Return TEXT without control characters, and with spaces for newlines."
  (if (string-match-p "[^ -~]" text)
      (subst-char-in-string ?\n ?\s (asm-blox--printable text))
    text))

(defun asm-blox--fill-words (words width)
  "Return the strings WORDS as lines that fit WIDTH, with spaces between them."
  (let (lines)
    (dolist (word words (nreverse lines))
      (if (and lines (< (+ (length (car lines)) (length word)) width))
          (setcar lines (concat (car lines) " " word))
        (push word lines)))))

(defun asm-blox--paragraph (text &optional face width)
  "Return TEXT as lines in FACE that fit WIDTH, by default that of a view."
  (mapcar (lambda (line) (propertize line 'face face))
          (asm-blox--fill-words (split-string (asm-blox--printable text) "[ \n]" t)
                                (or width asm-blox--view-width))))

(defun asm-blox--offer-lines (choices width)
  "Return the buttons of `asm-blox--offers' for CHOICES, as lines that fit WIDTH."
  (asm-blox--fill-words (mapcar (lambda (choice) (asm-blox--offers (list choice))) choices) width))

(defun asm-blox--keep-scrolling (redraw &optional renumber)
  "Call REDRAW, and have each window on this buffer start at the line that it did.
RENUMBER is a function from the old number of such a line to its new one."
  (let ((tops (mapcar (lambda (window) (cons window (line-number-at-pos (window-start window))))
                      (get-buffer-window-list nil nil t))))
    (funcall redraw)
    (pcase-dolist (`(,window . ,line) tops)
      (set-window-point window (point))
      (save-excursion
        (goto-char (point-min))
        (set-window-start window (line-beginning-position (funcall (or renumber #'identity) line))
                          t)))))

(provide 'asm-blox-draw-view)
;;; asm-blox-draw-view.el ends here
