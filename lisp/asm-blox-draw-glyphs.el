;;; asm-blox-draw-glyphs.el --- Draw with what the display can show  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Views are drawn with lines, arrows and blocks that are one column wide.  An
;; ASCII terminal cannot show those, and a CJK language environment counts
;; them double.  There, a display table shows an ASCII stand-in for each.  The
;; text of the buffer is the same everywhere, and `string-width' goes by the
;; table, so the code that draws need not know.

;;; Code:

(require 'disp-table)

(defconst asm-blox--stand-ins
  '((?- . "─–—") (?| . "│▏▎▍") (?+ . "┌┐└┘├┤┬┴┼☆")
    (?^ . "↑▲") (?v . "↓▼") (?< . "←◄") (?> . "→►↳")
    (?# . "█▌▋▊▉▇▆■◆") (?= . "▄▅") (?_ . "▁▂▃") (?\" . "▀") (?/ . "░")
    (?. . "·") (?~ . "…") (?x . "×✓") (?* . "★●") (?o . "○◇"))
  "Each ASCII character, with the characters of views that it stands in for.")

(defun asm-blox--glyph-p (character)
  "Return non-nil if CHARACTER takes one column in the selected frame."
  (and (eql (aref char-width-table character) 1) (char-displayable-p character)))

(defun asm-blox--glyph-table ()
  "Return a display table for the selected frame, or nil if it needs none."
  (let ((table (make-display-table))
        (needed nil))
    (set-char-table-parent table standard-display-table)
    ;; An escape such as \u00E9 in a comment would push the borders aside.
    (unless (or (char-displayable-p ?é) (char-displayable-p ?─))
      (set-char-table-range table (cons #xa0 (max-char)) [??]))
    (pcase-dolist (`(,stand-in . ,characters) asm-blox--stand-ins)
      (mapc (lambda (character)
              (unless (asm-blox--glyph-p character)
                (setq needed (aset table character (vector stand-in)))))
            characters))
    (and needed table)))

(defun asm-blox--update-glyphs (window)
  "Choose the glyphs of the buffer of WINDOW for the frame of WINDOW."
  (with-selected-window window
    (setq buffer-display-table (asm-blox--glyph-table))))

(defun asm-blox--use-displayable-glyphs ()
  "Show the current buffer with ASCII for what its display cannot show.
A mode calls this before it draws."
  (setq buffer-display-table (asm-blox--glyph-table))
  ;; One Emacs may have frames on several kinds of terminal.
  (add-hook 'window-buffer-change-functions #'asm-blox--update-glyphs nil t))

(provide 'asm-blox-draw-glyphs)
;;; asm-blox-draw-glyphs.el ends here
