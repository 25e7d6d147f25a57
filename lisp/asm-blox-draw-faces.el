;;; asm-blox-draw-faces.el --- The faces of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Every face inherits from a standard one, so any theme suits the game.

;;; Code:

(require 'asm-blox-core)


(defgroup asm-blox-faces nil
  "Faces of asm-blox."
  :group 'asm-blox
  :group 'faces)

;;;; Code in a cell

(defface asm-blox-code '((t :inherit default))
  "Face for code that has no other face.")

(defface asm-blox-comment '((t :inherit font-lock-comment-face))
  "Face for comments.")

(defface asm-blox-instruction '((t :inherit font-lock-function-name-face))
  "Face for the names of instructions.")

(defface asm-blox-control '((t :inherit font-lock-keyword-face))
  "Face for blocks, loops and branches.")

(defface asm-blox-direction '((t :inherit font-lock-variable-name-face))
  "Face for directions.")

(defface asm-blox-number '((t :inherit font-lock-constant-face))
  "Face for numbers and characters.")

(defface asm-blox-module '((t :inherit font-lock-type-face))
  "Face for the kind of a module.")

(defface asm-blox-key '((t :inherit font-lock-builtin-face))
  "Face for the keys of a module.")

(define-obsolete-face-alias 'asm-blox-error-face 'asm-blox-error "1.0")

(defface asm-blox-error '((t :inherit error :underline t))
  "Face for code that has an error.")

(defface asm-blox-warning '((t :inherit warning :underline t))
  "Face for code that has a warning.")

(defface asm-blox-breakpoint '((t :inherit error :inverse-video t))
  "Face for the name of an instruction that has a breakpoint.")

(defface asm-blox-branch-target '((t :inherit secondary-selection :extend nil))
  "Face for the block or loop that the branch at point targets.")

;;;; Around the cells

(define-obsolete-face-alias 'asm-blox-frame 'asm-blox-border "1.1")
(defface asm-blox-border '((t :inherit shadow))
  "Face for borders, and for the links that are not in use.")

(defface asm-blox-link '((t :inherit (bold lazy-highlight)))
  "Face for the arrow of a link that is in use.")

(defface asm-blox-hidden '((t :inherit (bold font-lock-keyword-face)))
  "Face for the marks that show where a window hides something.")

(defface asm-blox-given '((t :inherit font-lock-type-face))
  "Face for the title of a cell that the puzzle has damaged or fixed.")

(defface asm-blox-current-border '((t :inherit (bold default)))
  "Face for the border of the cell that is being edited.")

(defface asm-blox-error-border '((t :inherit error))
  "Face for the border of a cell that has an error.")

(defface asm-blox-warning-border '((t :inherit warning))
  "Face for the border of a cell that has a warning.")

(defface asm-blox-port '((t :inherit (bold font-lock-string-face)))
  "Face for the names of inputs and outputs.")

(defface asm-blox-value '((t :inherit (bold font-lock-constant-face)))
  "Face for a value on a link.")

(defface asm-blox-heading '((t :inherit bold))
  "Face for the title of a puzzle, and for the headings below it.")

(defun asm-blox--token-face (kind)
  "Return the face for a token of KIND, as `asm-blox--analyze-cell' names it."
  (pcase kind
    ('comment 'asm-blox-comment)
    ('instruction 'asm-blox-instruction)
    ('control 'asm-blox-control)
    ('direction 'asm-blox-direction)
    ('number 'asm-blox-number)
    ('module 'asm-blox-module)
    ('key 'asm-blox-key)))

(defun asm-blox--highlight-tokens (tokens origin &optional string)
  "Give faces to the TOKENS of `asm-blox--analyze-cell'.
Their text starts at ORIGIN in STRING, or else in the current buffer."
  (dotimes (token (/ (length tokens) 3))
    (let ((index (* 3 token)))
      (put-text-property (+ origin (aref tokens index))
                         (+ origin (aref tokens (+ index 1)))
                         'face (asm-blox--token-face (aref tokens (+ index 2)))
                         string))))

(defun asm-blox--highlight (text analysis)
  "Return a copy of TEXT with faces for the tokens of its ANALYSIS."
  (let ((copy (propertize text 'face 'asm-blox-code)))
    (asm-blox--highlight-tokens (plist-get analysis :tokens) 0 copy)
    copy))

(provide 'asm-blox-draw-faces)
;;; asm-blox-draw-faces.el ends here
