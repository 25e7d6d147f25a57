;;; asm-blox-api-language.el --- What the module knows of the language  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Lisp never parses a player's code.  It asks the module, through here.

;;; Code:

(require 'asm-blox-native-load)

(defvar asm-blox--reference nil
  "The module's tables, once they have been fetched.  They never change.")

(defun asm-blox--reference (table)
  "Return the module's TABLE, a vector whose rows have these shapes.

:instructions  (:name \"add\" :usage \"(add ...)\" :effect \"a b -- a+b\"
                :summary TEXT :operand KIND); KIND is `none', `number',
                `slot', `slot-or-direction', `direction' or `depth'
:directions    \"up\"
:modules       (:name \"stack\" :yaml-name \"Stack\" :summary TEXT :keys KEYS);
                a key is (:name \":size\" :yaml-name \"size\" :usage \":size N\"
                :summary TEXT :value KIND); KIND is `direction',
                `directions', `size' or `numbers'
:rules         (:name \"sum\" :usage \"(sum LIST)\" :summary TEXT)
:limits        (:name \"typed-lines\" :value 11 :summary TEXT)"
  (plist-get (or asm-blox--reference
                 (setq asm-blox--reference (asm-blox--native reference)))
             table))

(defun asm-blox--limit (name)
  "Return the value of the limit called NAME, such as \"typed-columns\"."
  (catch 'found
    (mapc (lambda (limit)
            (when (equal (plist-get limit :name) name)
              (throw 'found (plist-get limit :value))))
          (asm-blox--reference :limits))
    (error "No limit is called %s" name)))

(defun asm-blox--tick-limit-of (seed)
  "Return the tick at which the case of SEED times out.
SEED is nil for a game that was played live, which may be of any length."
  (asm-blox--limit (if seed "default-ticks" "count")))

(defun asm-blox--analyze-cell (text cell &optional puzzle)
  "Return the compiler's analysis of TEXT in the cell numbered CELL.
PUZZLE, from `asm-blox--puzzle', brings its bans and its wiring.
START and END count characters of TEXT from 0.  The result has:

:kind          `idle', `code', `stack', `heap', `controller' or `invalid'
:diagnostics   as from `asm-blox-compile'; a span may cross lines
:tokens        [START END KIND START END KIND ...], in the text's order; KIND
               is `comment', `instruction', `control', `direction',
               `number', `module' or `key'
:instructions  in running order, each (:start :end :name-start :name-end),
               the spans of its form and its name.  A branch also has
               :target-start and :target-end, the form of its block or
               loop.  In code with errors, those that could be compiled."
  (asm-blox--native analyze-cell text cell (plist-get puzzle :handle)))

(defun asm-blox--with-fixed-cells (puzzle cells)
  "Return CELLS, with the given code in each blank cell that PUZZLE fixes.
The judge reads such a cell so, but a machine knows nothing of the puzzle."
  (asm-blox--native with-fixed-cells (plist-get puzzle :handle) cells))

(defun asm-blox--error-p (diagnostic)
  "Return non-nil if DIAGNOSTIC is an error, and not a warning or a note."
  (eq (plist-get diagnostic :severity) 'error))

(provide 'asm-blox-api-language)
;;; asm-blox-api-language.el ends here
