;;; asm-blox-api-improve.el --- Search for a better board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The public face of the optimiser.  A search runs on threads of the module,
;; which end when it is stopped or collected as garbage.

;;; Code:

(require 'cl-lib)
(require 'asm-blox-api-catalog)
(require 'asm-blox-core)
(require 'asm-blox-native-load)

(defvar asm-blox--searches (make-hash-table :test #'eq :weakness 'key)
  "A table whose keys are the searches that have been started.")

(defun asm-blox--stop-searches ()
  "End the threads of every search.  Emacs collects no garbage as it exits."
  (maphash (lambda (search _) (asm-blox--native stop-search search)) asm-blox--searches))

(defun asm-blox--start-search (puzzle cells options)
  "Start to improve CELLS, a board of PUZZLE, and return the search.
OPTIONS are those of `asm-blox-improve'."
  (add-hook 'kill-emacs-hook #'asm-blox--stop-searches)
  (let ((search (asm-blox--native start-search (plist-get puzzle :handle) cells options)))
    (puthash search t asm-blox--searches)
    search))

(defun asm-blox--improvement (puzzle search options &rest keys)
  "Return the result so far of SEARCH, for PUZZLE and with OPTIONS.
KEYS are what to add to it of the search's state."
  (let ((state (asm-blox--native search-state search)))
    `(:puzzle ,(plist-get puzzle :name) :measure ,(or (plist-get options :measure) 'ticks)
              ,@(cl-loop for key in `(:before :after :cells :candidates ,@keys)
                         append (list key (plist-get state key))))))

(defun asm-blox-improve (name cells &rest options)
  "Search for a better solution of the puzzle NAME than CELLS, which must pass.
OPTIONS are these keywords, each followed by its value.

:measure     what to lower: `ticks' (the default), `cells' or
             `instructions'; the other two break ties
:seconds     how long to search (10, or no limit if :candidates is given);
             the last check of a result on fresh cases may run past it
:candidates  how many boards to try at most
:seed        the seed of the search (1); with :candidates, one job and
             no :seconds, a seed always gives the same result
:jobs        how many cores to use (all)
:progress    a function, called about ten times a second with the result
             so far, to which the :seconds spent are added

Return (:puzzle NAME :measure MEASURE :before SCORE :after SCORE
:cells CELLS :candidates N).  If nothing better was found, the cells are
as given, and the two scores are equal."
  (let* ((puzzle (asm-blox--puzzle name))
         (search (asm-blox--start-search puzzle cells options))
         (progress (plist-get options :progress)))
    (unwind-protect
        (progn
          (asm-blox--check (or progress #'ignore) #'functionp "a function for :progress")
          (while (not (asm-blox--native await-search search))
            (let ((result (and progress (asm-blox--improvement puzzle search options :seconds))))
              (when (plist-get result :before)
                (funcall progress result))))
          (asm-blox--improvement puzzle search options))
      (asm-blox--native stop-search search))))

(provide 'asm-blox-api-improve)
;;; asm-blox-api-improve.el ends here
