;;; asm-blox-run-case.el --- Choose the case of a run  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The commands that put a run on another case: that of a seed, the simplest
;; one that fails, or one with the player's own input.

;;; Code:

(require 'asm-blox-api-puzzle)
(require 'asm-blox-core)
(require 'asm-blox-run-data)
(require 'asm-blox-run-ports)
(require 'asm-blox-run-view)

(defvar asm-blox--input-history nil
  "The values that have been typed for inputs.")

(defun asm-blox-execution-set-seed (seed)
  "Start again on the case of SEED.
Interactively, that is the prefix, or asked for."
  (interactive (list (asm-blox--read-count "Seed: ")) asm-blox-execution-mode)
  (asm-blox--load-seed seed))

(defun asm-blox-execution-debug-failure ()
  "Switch to the case that failed the verification, at the tick of its failure."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--load-failure))

(defun asm-blox-execution-shrink ()
  "Switch to the simplest failing case that can be made of this seed's.
It fails as early as can be found, and has the plainest values."
  (interactive nil asm-blox-execution-mode)
  (let* ((run (asm-blox--current-run))
         (seed (asm-blox--run-seed run)))
    (when (or (not seed) (eq (asm-blox--run-variant run) 'own))
      (user-error "Only the case of a seed can be simplified"))
    (asm-blox--load-case (or (asm-blox-shrink (asm-blox--run-name run)
                                              (asm-blox--run-cells run) seed)
                             (user-error "Seed %d passes, so there is no failure to simplify" seed))
                         :seed seed :variant 'shrunk :tick (asm-blox--tick-limit))))

;;;; The player's own input

(defun asm-blox--choose-port (kind)
  "Return the index of a port of the current run.  KIND is :input or :output.
That is the one at point, or the only one, or else the player is asked."
  (let* ((input (eq kind :input))
         (names (mapcar (lambda (port) (plist-get port :name))
                        (plist-get (asm-blox--run-case (asm-blox--current-run))
                                   (if input :inputs :outputs)))))
    (cond ((not names) (user-error "This puzzle has no %s" (if input "input" "output")))
          ((plist-get (asm-blox--lane-value-at-point) kind))
          ((not (cdr names)) 0)
          (t (seq-position names (completing-read
                                  (format-prompt (if input "Input" "Output") (car names))
                                  names nil t nil nil (car names)))))))

(defun asm-blox--parse-values (text)
  "Return a vector of the integers in TEXT, between its spaces and commas."
  (vconcat (mapcar (lambda (word)
                     (unless (string-match-p "\\`[-+]?[0-9]+\\'" word)
                       (user-error "\"%s\" is not a whole number" word))
                     (string-to-number word))
                   (split-string text "[][,[:space:]]+" t))))

(defun asm-blox-execution-edit-input (index values)
  "Start again with VALUES, a vector, for the input numbered INDEX.
The puzzle works out the right answers, where its rules can.
Interactively, edit the values of the input at point, or ask which."
  (interactive
   (let* ((index (asm-blox--choose-port :input))
          (port (aref (plist-get (asm-blox--run-case asm-blox--run) :inputs) index)))
     (list index (asm-blox--parse-values
                  (read-string (format "Values of %s: " (plist-get port :name))
                               (asm-blox--values-text (plist-get port :values))
                               'asm-blox--input-history))))
   asm-blox-execution-mode)
  (let* ((run (asm-blox--current-run))
         (seed (or (asm-blox--run-seed run) 1))
         (inputs (copy-tree (plist-get (asm-blox--run-case run) :inputs) t)))
    (setf (plist-get (aref inputs index) :values) values)
    (asm-blox--load-case (asm-blox--blaming-player
                           (asm-blox-puzzle-case (asm-blox--run-name run) seed :inputs inputs))
                         :seed seed :variant 'own)))

(provide 'asm-blox-run-case)
;;; asm-blox-run-case.el ends here
