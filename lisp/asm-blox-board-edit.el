;;; asm-blox-board-edit.el --- Keep, refuse and undo the edits of a cell  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; While the backdrop is off, the buffer's text is a draft of the current cell.
;; To commit it is to store it in the board, with its lines broken anew if
;; it needs that; if it cannot be made to fit, the old text is put back.
;; Undo works on snapshots of the whole board, since Emacs's own records
;; would apply to whichever cell is current later.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-overlays)
(require 'asm-blox-board-state)
(require 'asm-blox-board-windows)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-save-folder)

(defvar-local asm-blox--before-draft nil
  "The (POINT MARK MARK-ACTIVE) from before the draft was changed.")

(defvar-local asm-blox--breakpoint-overlays nil
  "Overlays that carry the current cell's breakpoints through an edit.")

(defvar-local asm-blox--scrolled-from nil
  "The offset that point had in the current cell before the window was scrolled.")

(defvar asm-blox--backdrop-change-functions nil
  "Functions that wrap the backdrop's coming off or going on.
This is an abnormal hook.  Each function is called before the change,
and returns nil or a function to call after it.")

(defconst asm-blox--idle-undo-entry '(apply ignore)
  "An entry of `buffer-undo-list' that does nothing.")

;;;; Opening a cell

(defun asm-blox--begin-draft ()
  "Note what is needed to commit the next change."
  (setq asm-blox--before-draft (list (point) (mark t) mark-active))
  (mapc #'delete-overlay asm-blox--breakpoint-overlays)
  (setq asm-blox--breakpoint-overlays
        (mapcar (lambda (start)
                  (let ((overlay (make-overlay
                                  (1+ start) (1+ (asm-blox--name-end asm-blox--cell start))
                                  nil t)))
                    (overlay-put overlay 'evaporate t)
                    overlay))
                (aref asm-blox--breakpoints asm-blox--cell))))

(defun asm-blox--change-backdrop (change)
  "Call CHANGE, which takes the backdrop off or puts it on."
  (asm-blox--remove-display-overlays)
  (let (afterward)
    (run-hook-wrapped 'asm-blox--backdrop-change-functions
                      (lambda (function) (push (funcall function) afterward) nil))
    (funcall change)
    (mapc #'funcall (delq nil afterward))))

(defun asm-blox--open-cell ()
  "Leave only the text of the current cell in the buffer, and commit it."
  (when asm-blox--spans
    (asm-blox--change-backdrop #'asm-blox--take-backdrop-off)
    (setq asm-blox--before-draft (list (point) (mark t) mark-active)))
  (asm-blox--commit))

(defun asm-blox--close-cell ()
  "Commit the draft, if there is one, and draw the whole board."
  (unless asm-blox--spans
    (asm-blox--commit)
    (asm-blox--change-backdrop #'asm-blox--put-backdrop-on)))

(defun asm-blox--require-board ()
  "Signal a `user-error' unless the current buffer is a board."
  (unless asm-blox--cells
    (user-error "This buffer shows no asm-blox board")))

(defun asm-blox--call-with-open-cell (function)
  "Call FUNCTION as the body of `asm-blox--with-open-cell'."
  (asm-blox--require-board)
  (let ((closed asm-blox--spans))
    (asm-blox--open-cell)
    (unwind-protect
        (save-current-buffer (funcall function))
      (when (and closed asm-blox--cells)
        (asm-blox--close-cell)))))

(defmacro asm-blox--with-open-cell (&rest body)
  "Run BODY with only the text of the current cell in the buffer.
If the backdrop was on, draw it again afterward."
  (declare (indent 0) (debug t))
  `(asm-blox--call-with-open-cell (lambda () ,@body)))

(defun asm-blox--redraw-board ()
  "Draw the board again, after a change to anything but its cells."
  (asm-blox--with-open-cell
    (setq asm-blox--backdrops nil)))

(defun asm-blox--replace-text (text)
  "Make TEXT the text of the buffer, moving as few markers as possible."
  (let ((patience 0.1))
    (replace-region-contents (point-min) (point-max) (lambda () text) patience)))

(defun asm-blox--show-cell (cell offset)
  "Make CELL current, with its text in the buffer and point at OFFSET.
The backdrop must be off."
  (unless (= cell asm-blox--cell)
    (asm-blox--keep-window-places asm-blox--cell))
  (asm-blox--redrawing
    (if (and (= cell asm-blox--cell) (> (buffer-size) 0))
        (asm-blox--replace-text (aref asm-blox--cells cell))
      (erase-buffer)
      (insert (aref asm-blox--cells cell))))
  (unless (= cell asm-blox--cell)
    (deactivate-mark)
    (set-marker (mark-marker) nil)
    (setq mark-active nil mark-ring nil asm-blox--backdrops nil asm-blox--cell cell))
  (goto-char (1+ offset))
  (setq asm-blox--scrolled-from nil)
  (asm-blox--give-back-window-places cell)
  (asm-blox--begin-draft))

(defun asm-blox--goto-cell (cell &optional offset)
  "Move point to OFFSET in CELL, by default to the end of its text."
  (asm-blox--with-open-cell
    (asm-blox--show-cell cell (or offset (length (aref asm-blox--cells cell))))))

(defun asm-blox--cell-at-point ()
  "Return the number of the cell that point is in, or nil."
  (and asm-blox--cells (car (asm-blox--place (point)))))

;;;; Undo

(defun asm-blox--snapshot (&optional position)
  "Return the state of the board, with point at POSITION of the open cell."
  (list asm-blox--cells asm-blox--breakpoints asm-blox--cell (1- (or position (point)))))

(defun asm-blox--update-modified ()
  "Mark the buffer as modified if, and only if, the board differs from its file."
  (let ((modified (not (equal asm-blox--cells asm-blox--cells-on-disk))))
    (unless (eq modified (and (buffer-modified-p) t))
      (set-buffer-modified-p modified))))

(defun asm-blox--record-change (before)
  "Record that the board has changed since the snapshot BEFORE."
  (when (listp buffer-undo-list)
    (push (list 'apply #'asm-blox--undo-change before (asm-blox--snapshot)) buffer-undo-list))
  (asm-blox--update-modified))

(defun asm-blox--restore (snapshot)
  "Give the board the state of SNAPSHOT.  The backdrop must be off."
  (pcase-let ((`(,cells ,breakpoints ,cell ,offset) snapshot))
    ;; Breakpoints are no edits: in a cell that stays as it is, they stay too.
    (setq asm-blox--breakpoints
          (cl-map 'vector (lambda (old new kept restored) (if (eq old new) kept restored))
                  asm-blox--cells cells asm-blox--breakpoints breakpoints)
          asm-blox--cells cells
          asm-blox--backdrops nil)
    (asm-blox--show-cell cell offset)))

(defun asm-blox--begin-change ()
  "Tell Emacs that the board is about to change.  The backdrop must be off.
The board is drawn silently, so this makes a real edit and takes it back.
Emacs then does all that it does for an edit: it refuses one to a
read-only buffer, asks if the file has changed on disk, locks the file,
and auto-saves it later."
  (let ((buffer-undo-list t))
    (insert " ")
    (delete-region (1- (point)) (point))))

(defun asm-blox--undo-change (before after)
  "Undo the change that led from the snapshot BEFORE to the snapshot AFTER."
  (asm-blox--with-open-cell
    (asm-blox--begin-change)
    (asm-blox--restore before)
    (asm-blox--record-change after)))

(defun asm-blox--change-board (cells breakpoints cell offset)
  "Give the board CELLS and BREAKPOINTS, with point in CELL at OFFSET.
This is one step for undo."
  (asm-blox--with-open-cell
    (let ((before (asm-blox--snapshot)))
      (undo-boundary)
      (asm-blox--begin-change)
      (asm-blox--restore (list cells breakpoints cell offset))
      (setq asm-blox--breakpoints breakpoints)
      (asm-blox--begin-draft)
      (asm-blox--record-change before)
      (undo-boundary))))

(defun asm-blox--disarm-undo (merge)
  "Make the entries that Emacs recorded for the draft do nothing.
They stay in the list, since packages such as Evil keep pointers into it.
MERGE non-nil joins them to the step before, to leave no empty step.
Return non-nil if there were any."
  (let ((tail buffer-undo-list)
        (found nil))
    (while (and (consp tail)
                (pcase (car tail)
                  ('nil t)
                  ((or `(apply ,(or 'ignore 'asm-blox--undo-change) . ,_) (pred symbolp)) nil)
                  (_ (setq found (setcar tail asm-blox--idle-undo-entry)))))
      (pop tail))
    (when (and found merge)
      (if (not tail)
          (setq buffer-undo-list nil)
        (cl-loop for rest on buffer-undo-list until (eq rest tail)
                 do (setcar rest asm-blox--idle-undo-entry))
        ;; What could be redone before can still be redone.
        (when-let* ((redo (gethash tail undo-equiv-table)))
          (puthash buffer-undo-list redo undo-equiv-table))))
    found))

;;;; Committing

(defun asm-blox--surviving-breakpoints ()
  "Return the offsets of the breakpoints whose names are still in the draft."
  (cl-loop for overlay in asm-blox--breakpoint-overlays
           for start = (overlay-start overlay)
           when (and start (asm-blox--name-end asm-blox--cell (1- start)))
           collect (1- start)))

(defun asm-blox--accept (text)
  "Store TEXT, the draft, in the current cell."
  (let ((before (asm-blox--snapshot (car asm-blox--before-draft))))
    (setq asm-blox--cells (asm-blox--vector-with asm-blox--cells asm-blox--cell text))
    (when asm-blox--breakpoint-overlays
      (setq asm-blox--breakpoints (asm-blox--vector-with asm-blox--breakpoints asm-blox--cell
                                                         (asm-blox--surviving-breakpoints))))
    (asm-blox--disarm-undo nil)
    (asm-blox--record-change before)))

(defun asm-blox--refuse (reason)
  "Take back the draft, and show REASON."
  (pcase-let ((`(,point ,mark ,active) asm-blox--before-draft))
    (asm-blox--redrawing
      (asm-blox--replace-text (aref asm-blox--cells asm-blox--cell)))
    (goto-char point)
    (set-marker (mark-marker) mark)
    (setq mark-active (and mark active) deactivate-mark nil))
  (asm-blox--disarm-undo 'merge)
  (asm-blox--update-modified)
  ;; The next command must not build on this one, as `yank-pop' would on a
  ;; yank that is gone.  But it may go on from the yank before.
  (unless (and (eq this-command 'yank) (eq last-command 'yank))
    (setq this-command 'ignore))
  (message "%s" reason))

(defun asm-blox--inserted-text (old new)
  "Return the part of NEW that is between what it shares with OLD at both ends."
  (let ((start (length (fill-common-string-prefix old new))))
    (substring new start
               (- (length new) (length (fill-common-string-prefix
                                        (reverse (substring old start))
                                        (reverse (substring new start))))))))

(defun asm-blox--open-pasted-board (text)
  "If TEXT, which was put into a cell, is a whole board, open that as a new one.
Return a message if it is a board, even a broken one, and otherwise nil."
  (when (> (length text) asm-blox--field-width)
    (condition-case failure
        (and (save-current-buffer (asm-blox--import-board text))
             "That was a whole board, so it is opened as a new one")
      ((user-error asm-blox-error) (asm-blox--error-text failure)))))

(defun asm-blox--accept-or-refuse (old new)
  "Store the draft NEW of a cell that held OLD, if it can be made to fit."
  (let* ((fit (asm-blox--fit-draft old new (1- (point))))
         (text (plist-get fit :text)))
    (if-let* ((reason (or (asm-blox--open-pasted-board (asm-blox--inserted-text old new))
                          (asm-blox--lock asm-blox--cell)
                          (plist-get fit :message))))
        (asm-blox--refuse reason)
      (unless (eq text new)
        (asm-blox--redrawing
          (asm-blox--replace-text text))
        (goto-char (1+ (plist-get fit :point))))
      (asm-blox--accept text))))

(defun asm-blox--commit ()
  "Store the draft in the board if it can be made to fit, or else take it back."
  (asm-blox--remove-display-overlays)
  (let ((old (aref asm-blox--cells asm-blox--cell))
        (new (asm-blox--text-in-buffer)))
    (when (string-search "\t" new)
      (asm-blox--redrawing
        (untabify (point-min) (point-max)))
      (setq new (asm-blox--text-in-buffer)))
    (cond ((not (equal new old)) (asm-blox--accept-or-refuse old new))
          ((asm-blox--disarm-undo 'merge) (asm-blox--update-modified))))
  (asm-blox--begin-draft))

(defun asm-blox--latest-cells ()
  "Return the cells of the board, with the draft in them if it would be kept."
  (if-let* (((not (asm-blox--lock asm-blox--cell)))
            (text (plist-get (asm-blox--fit-draft (aref asm-blox--cells asm-blox--cell)
                                                  (asm-blox--text-in-buffer) 0)
                             :text)))
      (asm-blox--vector-with asm-blox--cells asm-blox--cell text)
    asm-blox--cells))

;;;; What other parts of the game ask of a board

(defun asm-blox--board-puzzle ()
  "Return the puzzle of this board, as it is in its file now."
  (asm-blox--require-board)
  (let ((puzzle (asm-blox--find-puzzle (plist-get asm-blox--shown-puzzle :name))))
    (when (and puzzle (not (eq puzzle asm-blox--shown-puzzle)))
      (setq asm-blox--shown-puzzle puzzle
            asm-blox--analyses (make-vector asm-blox--cell-count nil))
      (asm-blox--redraw-board))
    asm-blox--shown-puzzle))

(defun asm-blox--set-breakpoint (cell index on)
  "Give the instruction INDEX of CELL a breakpoint if ON, or else take it away."
  (asm-blox--with-open-cell
    (when-let* ((instruction (nth index (append (plist-get (asm-blox--analysis cell)
                                                           :instructions)
                                                nil)))
                (start (plist-get instruction :name-start))
                ((asm-blox--name-end cell start)))
      (let ((others (remq start (aref asm-blox--breakpoints cell))))
        (setq asm-blox--breakpoints (asm-blox--vector-with asm-blox--breakpoints cell
                                                           (if on (cons start others) others))
              asm-blox--backdrops nil))
      (asm-blox--begin-draft))))

(provide 'asm-blox-board-edit)
;;; asm-blox-board-edit.el ends here
