;;; asm-blox-board-visit.el --- Visit, save and revert the file of a board  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Emacs's own commands visit, save and revert a board.  A buffer that holds
;; the text of a file is loaded into a board.  Whenever it is written, the
;; full picture stands in for its text.  Before it changes to another mode it
;; is unloaded, so that it holds what the file would.

;;; Code:

(require 'asm-blox-api-catalog)
(require 'asm-blox-api-language)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-overlays)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-board-windows)
(require 'asm-blox-core)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-save-file)

(defvar-local asm-blox--past nil
  "The (SNAPSHOT . UNDO-LIST) of the board that was unloaded from this buffer.")
(put 'asm-blox--past 'permanent-local t)

(defvar-local asm-blox--assisted nil
  "Non-nil if the coach had a hand in this board.")

;;;; Loading

(defun asm-blox--find-hidden-code (name)
  "Return (KIND . CELLS) if a hidden copy has code for the puzzle NAME."
  (when buffer-file-name
    (cl-loop for (kind . file) in `(("winning" . ,(asm-blox--win-file buffer-file-name))
                                    ("backup" . ,(asm-blox--backup-file buffer-file-name)))
             for copy = (asm-blox--parse-board-file file)
             when (and (equal (plist-get copy :puzzle) name)
                       (not (asm-blox--blank-cells-p (plist-get copy :cells))))
             return (cons kind (plist-get copy :cells)))))

(defun asm-blox--load-board (board)
  "Replace the text of the buffer with BOARD, which was parsed from it."
  (pcase-let* ((puzzle (asm-blox--puzzle (plist-get board :puzzle)))
               (cells (or (ignore-error asm-blox-error
                            (asm-blox--with-fixed-cells puzzle (plist-get board :cells)))
                          (plist-get board :cells)))
               (`(,snapshot . ,undo-list) asm-blox--past)
               (`(,old-cells ,breakpoints ,cell ,offset) snapshot)
               (same (equal cells old-cells)))
    (setq asm-blox--shown-puzzle puzzle
          asm-blox--assisted (plist-get board :assisted)
          asm-blox--cells (if same old-cells cells)
          asm-blox--cells-on-disk (and (not (buffer-modified-p)) cells)
          asm-blox--breakpoints (if same breakpoints (make-vector asm-blox--cell-count nil))
          asm-blox--analyses (make-vector asm-blox--cell-count nil)
          asm-blox--hidden-code (and (asm-blox--blank-cells-p cells)
                                     (asm-blox--find-hidden-code (plist-get board :puzzle)))
          asm-blox--backdrops nil
          asm-blox--past nil
          buffer-file-coding-system 'utf-8-unix
          buffer-undo-list undo-list)
    (asm-blox--redrawing
      (erase-buffer))
    (asm-blox--show-cell (or cell (cl-position-if-not #'asm-blox--lock asm-blox--cell-numbers) 0)
                         (or offset 0))
    (when (and snapshot (not same))
      (undo-boundary)
      (asm-blox--record-change snapshot)
      (undo-boundary))
    (asm-blox--close-cell))
  (when-let* ((offer (asm-blox--offer-text)))
    (message "%s" offer)))

(defun asm-blox--unload-board ()
  "Replace the board with the plain text of its file, keeping its history."
  (when asm-blox--cells
    ;; `recover-file' has put a file in place of the board by now.
    (let ((replaced (save-restriction
                      (widen)
                      (if asm-blox--spans
                          (not (get-text-property (point-min) 'read-only))
                        (string-search "│" (buffer-string))))))
      (if replaced
          (asm-blox--disarm-undo 'merge)
        (asm-blox--open-cell))
      (setq asm-blox--past (cons (asm-blox--snapshot (and replaced 1)) buffer-undo-list))
      (unless replaced
        (let ((text (asm-blox--file-text)))
          (asm-blox--redrawing
            (erase-buffer)
            (save-excursion (insert text))))))
    (asm-blox--remove-display-overlays)
    (asm-blox--forget-backdrop)
    (setq asm-blox--window-places nil)
    (mapc #'delete-overlay asm-blox--breakpoint-overlays)
    (setq asm-blox--cells nil
          buffer-undo-list nil)))

(defun asm-blox--before-revert ()
  "Unload the board, unless there is no file to revert it to."
  (when (file-readable-p buffer-file-name)
    (asm-blox--unload-board)))

(defun asm-blox--go-to-reported-place (message _position)
  "Go to the place in this board's file that the line at the marker MESSAGE names.
This is for `compilation-mode', as the picture on show is not the file's."
  (let ((report (with-current-buffer (marker-buffer message)
                  (buffer-substring message (asm-blox--newline-after message))))
        (board (asm-blox--parse-board-file buffer-file-name)))
    (pcase (and asm-blox--cells
                (plist-get board :places)
                (string-match ":\\([0-9]+\\):\\([0-9]+\\):" report)
                (asm-blox--cell-place board (string-to-number (match-string 1 report))
                                      (string-to-number (match-string 2 report))))
      (`(,cell ,line ,column)
       (asm-blox--goto-cell cell (asm-blox--offset (aref asm-blox--cells cell) line column))))))

;;;; Saving

(defun asm-blox--file-text ()
  "Return the text of the file of this board."
  (asm-blox--board-text (plist-get asm-blox--shown-puzzle :name) (asm-blox--latest-cells)
                        asm-blox--assisted))

(defun asm-blox--write-picture (start _end)
  "Have `write-region' write the board's file in place of the buffer's text.
START is nil when it writes the whole buffer, as auto-saving does."
  (when (and asm-blox--cells (not start))
    (let ((text (asm-blox--file-text)))
      (set-buffer (get-buffer-create " *asm-blox file*" t))
      (erase-buffer)
      (insert text)
      (setq buffer-file-coding-system 'utf-8-unix)))
  nil)

(defvar-local asm-blox--opened-to-save nil
  "Non-nil if the backdrop was taken off for the save that is under way.")

(defun asm-blox--before-save ()
  "Open the current cell, for the hooks that tidy a buffer before it is saved."
  (when (setq asm-blox--opened-to-save (and asm-blox--spans t))
    (asm-blox--open-cell)))

(defun asm-blox--write-visited-file ()
  "Save the board as a new file in place of the old, and return non-nil.
Emacs can do that too, but leaves the new file behind if it fails.
Where no new file can be made, return nil, and let Emacs do the saving."
  (when asm-blox--opened-to-save
    (asm-blox--close-cell))
  (when (and asm-blox--cells buffer-file-name
             (let ((folder (file-name-directory (file-truename buffer-file-name))))
               (and (file-directory-p folder) (file-writable-p folder))))
    (unless (or (file-writable-p buffer-file-name)
                (yes-or-no-p (format "File %s is write-protected; save anyway? "
                                     (file-name-nondirectory buffer-file-name))))
      (user-error "The board is not saved"))
    (let ((backup-by-copying t))
      (backup-buffer))
    (asm-blox--write-file-atomically buffer-file-name (asm-blox--file-text))
    (set-visited-file-modtime)
    (set-buffer-modified-p nil)
    (unless (or save-silently noninteractive)
      (message "Wrote %s" buffer-file-name))
    ;; Emacs gives the buffer the coding that was used last.
    (setq last-coding-system-used 'utf-8-unix)))

(defun asm-blox--after-save ()
  "Note that the file has the board as it is now."
  (when asm-blox--cells
    (setq asm-blox--cells-on-disk (asm-blox--latest-cells))))

(defun asm-blox--save-board-quietly ()
  "Save this board if it needs that, and return non-nil if its file has it.
Never ask or signal: if it cannot be saved, say why and return nil."
  (let ((obstacle
         (cond ((not buffer-file-name) "it has no file")
               ((and (not (buffer-modified-p)) (file-exists-p buffer-file-name)) nil)
               ((not (file-writable-p buffer-file-name)) "its file cannot be written")
               ((and (file-exists-p buffer-file-name) (not (verify-visited-file-modtime)))
                "its file has changed on disk")
               (t (condition-case failure
                      (let ((save-silently t))
                        (save-buffer)
                        nil)
                    (error (asm-blox--error-text failure)))))))
    (when obstacle
      (message "The board is not saved: %s" obstacle))
    (not obstacle)))

(defvar save-place-mode)

(defun asm-blox--set-up-file ()
  "Make Emacs's own saving and reverting work on the board in this buffer."
  (add-hook 'write-region-annotate-functions #'asm-blox--write-picture nil t)
  (add-hook 'before-save-hook #'asm-blox--before-save -90 t)
  (add-hook 'write-contents-functions #'asm-blox--write-visited-file nil t)
  (add-hook 'after-save-hook #'asm-blox--after-save nil t)
  (add-hook 'before-revert-hook #'asm-blox--before-revert nil t)
  (add-hook 'change-major-mode-hook #'asm-blox--unload-board nil t)
  (setq-local require-final-newline nil
              save-place-mode nil))

(provide 'asm-blox-board-visit)
;;; asm-blox-board-visit.el ends here
