;;; asm-blox-board-command-loop.el --- Run every command on the current cell alone  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The one mechanism behind editing.  Before a command the cell at point is
;; opened; after it the draft is committed and the backdrop drawn again.  No
;; command has to know, since each sees an ordinary small buffer.

;;; Code:

(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-overlays)
(require 'asm-blox-board-packages)
(require 'asm-blox-board-state)
(require 'asm-blox-board-windows)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-layout)

(defvar asm-blox--open-boards nil
  "Each (BUFFER DEPTH MACRO) whose cell a command has opened.
DEPTH was the `recursion-depth', and MACRO says if a keyboard macro ran.
A command may end in any buffer, so this cannot be local.")

(defvar-local asm-blox--cells-before-command nil
  "What `asm-blox--cells' was when the latest command began.")

(defvar-local asm-blox--pressed-while-open nil
  "Where a button of the mouse was last pressed, if the cell was open then.")

(defun asm-blox--scrolling-p ()
  "Return non-nil if this command scrolls the window."
  ;; Not all of them have the property, and those of Evil do not.
  (and (symbolp this-command)
       (or (get this-command 'scroll-command)
           (string-match-p "scroll\\|recenter" (symbol-name this-command)))))

(defun asm-blox--pointing-p ()
  "Return non-nil if this command is about a place in the picture.
A click on an overlay's string that has keys of its own is not."
  (when-let* (((consp last-command-event))
              (place (event-start last-command-event))
              ((posnp place)))
    (pcase (posn-string place)
      (`(,string . ,index) (or (posn-area place) (not (get-text-property index 'keymap string))))
      (_ t))))

(defun asm-blox--close-for-mouse ()
  "Put the backdrop on, and have the event of this command point into it.
An event that was made while the cell was open has a position from then.
So has the release of a button that was pressed at that time."
  (let* ((place (event-start last-command-event))
         (pixel (posn-x-y place))
         (outdated (or (not asm-blox--spans) (equal pixel asm-blox--pressed-while-open))))
    (when (memq 'down (event-modifiers last-command-event))
      (setq asm-blox--pressed-while-open (and outdated pixel)))
    (asm-blox--close-cell)
    (when (and outdated (not (posn-area place)) (windowp (posn-window place))
               (eq (window-buffer (posn-window place)) (current-buffer)))
      (setcar (cdr last-command-event)
              (posn-at-x-y (car pixel)
                           (+ (cdr pixel) (window-header-line-height) (window-tab-line-height))
                           (posn-window place))))))

(defun asm-blox--held-open-p ()
  "Return non-nil if something that spans commands has positions in the cell."
  (or isearch-mode
      (asm-blox--popup-p)
      (when-let* ((window (get-buffer-window "*Completions*" 0)))
        (eq (buffer-local-value 'completion-reference-buffer (window-buffer window))
            (current-buffer)))))

(defun asm-blox--nearest-offset (cell position)
  "Return the offset in CELL that is nearest to POSITION in the drawn board."
  (let ((text (aref asm-blox--cells cell))
        (place (asm-blox--place position))
        (field (save-excursion (goto-char position) (asm-blox--field-in-line cell))))
    (cond ((eql (car place) cell) (cdr place))
          (field (asm-blox--offset text (get-text-property field 'asm-blox-line)
                                   (if (< position field) 0 (length text))))
          ((< position (asm-blox--drawn-position cell 0)) 0)
          (t (length text)))))

(defun asm-blox--follow-window ()
  "Go to the place that the selected window has, if that is in another cell."
  (when-let* (((eq (window-buffer) (current-buffer)))
              (place (asm-blox--forget-window-place (selected-window))))
    ;; In a cell that is drawn, point is there already, or where a click put it.
    (unless (and asm-blox--spans (asm-blox--place (point)))
      (asm-blox--goto-cell (car place) (cdr place)))))

(defun asm-blox--follow-point ()
  "Make the cell at point current, and put point into its text.
An active region stays in the cell of its mark.  Return nil, having done
nothing, if there is no such cell.  The backdrop must be on."
  (let ((anchor (if (and (region-active-p) (mark)) (mark) (point))))
    (or (and (asm-blox--in-current-cell-p anchor) (asm-blox--in-current-cell-p (point)))
        (pcase (asm-blox--place anchor)
          (`(,cell . ,mark)
           (let ((offset (asm-blox--nearest-offset cell (point)))
                 (active (region-active-p))
                 (style transient-mark-mode))
             (asm-blox--with-open-cell
               (asm-blox--show-cell cell offset)
               (when active
                 (set-mark (1+ mark))
                 (setq-local transient-mark-mode style))))
           t)))))

(defun asm-blox--open-for-command ()
  "Open the current cell until this command is over."
  (asm-blox--open-cell)
  (setq asm-blox--cells-before-command asm-blox--cells)
  (unless (assq (current-buffer) asm-blox--open-boards)
    (push (list (current-buffer) (recursion-depth) executing-kbd-macro) asm-blox--open-boards)
    (add-hook 'post-command-hook #'asm-blox--finish-other-boards 90)
    ;; An error ends a macro without running `post-command-hook'.
    (add-hook 'kbd-macro-termination-hook #'asm-blox--after-macro)))

(defun asm-blox--forget-open-board (buffer)
  "Take BUFFER off `asm-blox--open-boards'."
  (unless (setq asm-blox--open-boards (assq-delete-all buffer asm-blox--open-boards))
    (remove-hook 'post-command-hook #'asm-blox--finish-other-boards)
    (remove-hook 'kbd-macro-termination-hook #'asm-blox--after-macro)))

(defun asm-blox--finish-board (buffer)
  "Commit the draft of BUFFER, and close its cell unless it is still in use."
  (pcase-let ((`(,_ ,depth ,_) (assq buffer asm-blox--open-boards))
              (current (eq buffer (current-buffer))))
    (cond ((not (and (buffer-live-p buffer) (buffer-local-value 'asm-blox--cells buffer)))
           (asm-blox--forget-open-board buffer))
          ;; Deeper, as at a prompt, the command that opened it is not over.
          ((or current (<= (recursion-depth) depth))
           (with-current-buffer buffer
             (if (and (not asm-blox--spans)
                      (or executing-kbd-macro
                          (> (recursion-depth) depth)
                          (asm-blox--held-open-p)
                          (and current (asm-blox--completes-later-p)
                               (not (eq asm-blox--cells asm-blox--cells-before-command)))))
                 (asm-blox--commit)
               (asm-blox--forget-open-board buffer)
               (asm-blox--close-cell)))))))

(defun asm-blox--finish-other-boards ()
  "Finish the open boards that the command has left."
  (dolist (buffer (remq (current-buffer) (mapcar #'car asm-blox--open-boards)))
    (asm-blox--finish-board buffer)))

(defun asm-blox--after-macro ()
  "Finish the boards that were opened by a keyboard macro, which has ended."
  (unless executing-kbd-macro
    (pcase-dolist (`(,buffer ,_ ,macro) (copy-sequence asm-blox--open-boards))
      (when macro
        (asm-blox--finish-board buffer)))))

(defun asm-blox--before-command ()
  "Open the cell at point, unless this command needs the whole picture."
  (asm-blox--follow-window)
  (cond ((not asm-blox--cells))
        ((and (asm-blox--scrolling-p) (not (asm-blox--held-open-p)))
         (asm-blox--close-cell)
         (when (and (not asm-blox--scrolled-from) (asm-blox--in-current-cell-p (point)))
           (setq asm-blox--scrolled-from (cdr (asm-blox--place (point))))))
        ((and (asm-blox--pointing-p) (not (asm-blox--held-open-p)))
         (setq asm-blox--scrolled-from nil)
         (asm-blox--close-for-mouse))
        (t
         ;; Scrolling drags point along, but the player has not left the cell.
         (when-let* ((offset (prog1 asm-blox--scrolled-from (setq asm-blox--scrolled-from nil))))
           (goto-char (asm-blox--position offset)))
         (when (or (not asm-blox--spans) (asm-blox--follow-point))
           (asm-blox--open-for-command)))))

(defun asm-blox--settle-draft ()
  "Commit the draft, so that the hooks of other packages see the text that stays."
  (when (and asm-blox--cells (not asm-blox--spans))
    (asm-blox--commit)))

(defun asm-blox--after-command ()
  "Draw the board again, and follow point if the command ran on the picture."
  (asm-blox--follow-window)
  (when (and asm-blox--spans (not (asm-blox--scrolling-p)))
    (asm-blox--follow-point))
  (when (assq (current-buffer) asm-blox--open-boards)
    (asm-blox--finish-board (current-buffer))))

(defun asm-blox--scroll-to-top (window)
  "Scroll WINDOW to the top of its board."
  (set-window-start window (with-current-buffer (window-buffer window) (point-min)) 'noforce))

(defun asm-blox--before-redisplay (window)
  "Get the board ready to be shown in WINDOW."
  (when asm-blox--cells
    (let ((size (asm-blox--measure-window (or (get-buffer-window) window))))
      (unless (equal size asm-blox--window-size)
        (setq asm-blox--window-size size
              asm-blox--backdrops nil)
        (when asm-blox--spans
          ;; Emacs may have scrolled to keep point in view, which the new layout does.
          (mapc #'asm-blox--scroll-to-top (get-buffer-window-list nil nil t))
          (asm-blox--redraw-board))))
    (asm-blox--add-display-overlays)))

(defun asm-blox--set-up-loop ()
  "Make commands in this buffer act on the current cell."
  ;; Other packages' hooks run between these two, and see the cell alone.
  (add-hook 'pre-command-hook #'asm-blox--before-command -90 t)
  (add-hook 'post-command-hook #'asm-blox--settle-draft -90 t)
  (add-hook 'post-command-hook #'asm-blox--after-command 90 t)
  (add-hook 'pre-redisplay-functions #'asm-blox--before-redisplay 90 t)
  ;; The start that a window remembers was taken while the backdrop was off.
  (add-hook 'window-buffer-change-functions #'asm-blox--scroll-to-top nil t)
  (add-function :around (local 'filter-buffer-substring-function) #'asm-blox--filter-substring)
  ;; Line motion must not see the overlays that imitate the backdrop.
  (setq-local line-move-visual nil
              line-move-ignore-invisible nil
              undo-limit most-positive-fixnum
              undo-strong-limit most-positive-fixnum))

(provide 'asm-blox-board-command-loop)
;;; asm-blox-board-command-loop.el ends here
