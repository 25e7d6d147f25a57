;;; asm-blox-arcade-mode.el --- The keys of a game or an animation  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; In real time a key only notes its value, and the clock alone moves the
;; board.  In a turn-based game each key brings a frame at once.

;;; Code:

(require 'asm-blox-api-puzzle)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-arcade-clock)
(require 'asm-blox-draw-view)
(require 'asm-blox-score-view)

(defvar-local asm-blox--animation-keys nil
  "Each (EVENT . VALUE) that the game in this buffer binds.")

(defun asm-blox--current-animation ()
  "Return the animation of the current buffer."
  (or asm-blox--shown-animation (user-error "No game or animation is in this buffer")))

(defun asm-blox--abandon-animation ()
  "Return the animation of the current buffer, which is about to be given up.
Ask first in the middle of a turn-based game, where a slip costs much."
  (let ((animation (asm-blox--current-animation)))
    (when (and (asm-blox--animation-waits-p animation)
               (> (asm-blox--animation-frame animation) 1)
               (not (asm-blox--animation-over animation))
               (not (y-or-n-p "Give up this game? ")))
      (user-error "The game goes on"))
    animation))

(defun asm-blox--start-again (animation)
  "Start ANIMATION, that of the current buffer, from its first frame."
  (setf (asm-blox--animation-practice animation) nil)
  (asm-blox--rewind-animation animation)
  (asm-blox--start-animation))

;;;; Commands

(defun asm-blox-play-press ()
  "Give the board the value of this key, in the next frame.
Of several keys within one frame, the last counts."
  (interactive nil asm-blox-play-mode)
  (let* ((animation (asm-blox--current-animation))
         (value (alist-get last-command-event asm-blox--animation-keys))
         (blocked (seq-find (lambda (key) (eql (plist-get key :value) value))
                            (plist-get (asm-blox--animation-picture animation) :blocked))))
    (cond ((or (asm-blox--animation-over animation)
               (> (asm-blox--animation-countdown animation) 0)))
          (blocked (message "%s" (asm-blox--one-line (plist-get blocked :reason))))
          (asm-blox--animation-timer (setf (asm-blox--animation-key animation) value))
          ((asm-blox--animation-waits-p animation)
           (setf (asm-blox--animation-key animation) value)
           (asm-blox--next-frame (current-buffer) (current-time))))))

(defun asm-blox-play-restart ()
  "Start again from the first frame."
  (interactive nil asm-blox-play-mode)
  (asm-blox--start-again (asm-blox--abandon-animation)))

(defun asm-blox-play-toggle-pause ()
  "Stop the clock, or let it go on.  After the end of a replay, start again."
  (interactive nil asm-blox-play-mode)
  (let ((animation (asm-blox--current-animation)))
    ;; A player may still be pressing keys when a game ends, and should see its result.
    (cond ((asm-blox--animation-result animation))
          ((asm-blox--animation-over animation) (asm-blox-play-restart))
          (asm-blox--animation-timer (asm-blox--stop-clock))
          (t (asm-blox--set-clock (current-time)))))
  (asm-blox--draw-animation))

(defun asm-blox-play-next-seed ()
  "Start again, with the inputs of the next seed."
  (interactive nil asm-blox-play-mode)
  (let* ((animation (asm-blox--abandon-animation))
         (seed (1+ (or (asm-blox--animation-seed animation) 0))))
    (unless (asm-blox--animation-live-p animation)
      (setf (asm-blox--animation-case animation)
            (asm-blox-puzzle-case (asm-blox--animation-name animation) seed)))
    (setf (asm-blox--animation-seed animation) seed)
    (message "Seed %d" seed)
    (asm-blox--start-again animation)))

(defun asm-blox-play-debug ()
  "Pause, and open the run view at this tick, with all the keys so far.
There, `asm-blox-play' resumes the game."
  (interactive nil asm-blox-play-mode)
  (asm-blox--stop-clock)
  (asm-blox--draw-animation)
  (asm-blox--debug-animation (asm-blox--current-animation)))

(defun asm-blox-play-quit ()
  "End this game or animation, and kill its buffer."
  (interactive nil asm-blox-play-mode)
  (asm-blox--abandon-animation)
  (quit-window t))

;;;; The mode

(defvar asm-blox-play-mode-map
  (asm-blox--view-keymap special-mode-map
                         '(("SPC" . asm-blox-play-toggle-pause)
                           ("p" . asm-blox-play-toggle-pause)
                           ("g" . asm-blox-play-restart)
                           ("n" . asm-blox-play-next-seed)
                           ("C-c C-c" . asm-blox-play-debug)
                           ("q" . asm-blox-play-quit)))
  "Keymap of `asm-blox-play-mode'.  A game puts its own keys on top.")

(easy-menu-define asm-blox--play-menu asm-blox-play-mode-map
  "Menu of a game or an animation."
  '("Arcade"
    ["Pause" asm-blox-play-toggle-pause :style toggle :selected (not asm-blox--animation-timer)
     :visible (not (and asm-blox--shown-animation
                        (asm-blox--animation-waits-p asm-blox--shown-animation)))]
    ["Restart" asm-blox-play-restart]
    ["Next Seed" asm-blox-play-next-seed]
    ["Debug This Frame" asm-blox-play-debug]
    ["Quit" asm-blox-play-quit]))

(define-derived-mode asm-blox-play-mode special-mode "Arcade"
  "Major mode for playing the game that a board runs, or watching a run.
The header line shows the keys of the game.

\\{asm-blox-play-mode-map}"
  :interactive nil
  (asm-blox--set-up-machine-view #'asm-blox-play-restart #'asm-blox--close-animation)
  (setq cursor-type nil
        line-spacing 0)
  (add-hook 'window-configuration-change-hook #'asm-blox--draw-animation nil t))

(defun asm-blox--keys-text (keys)
  "Return the names of KEYS in brief, as in \"up/k\" and \"1-7\"."
  (let* ((names (mapcar (lambda (key) (plist-get key :key)) keys))
         (first (string-to-char (car names))))
    (propertize (if (and (cddr names)
                         (equal names (mapcar #'string (number-sequence
                                                        first (+ first (length names) -1)))))
                    (format "%s-%s" (car names) (car (last names)))
                  (replace-regexp-in-string "<\\([a-z]+\\)>" "\\1" (string-join names "/")))
                'face 'help-key-binding)))

(defun asm-blox--bind-game-keys (animation)
  "Bind the keys of ANIMATION in the current buffer, and list them in its header."
  (let ((keys (and (asm-blox--animation-live-p animation)
                   (append (plist-get (asm-blox--animation-game animation) :keys) nil))))
    (use-local-map (asm-blox--view-keymap
                    asm-blox-play-mode-map
                    (mapcar (lambda (key) (cons (plist-get key :key) #'asm-blox-play-press)) keys)))
    (setq asm-blox--animation-keys
          (mapcar (lambda (key) (cons (aref (kbd (plist-get key :key)) 0) (plist-get key :value)))
                  keys))
    (setq header-line-format
          (string-replace
           "%" "%%"
           (concat (mapconcat (pcase-lambda (`(,label . ,alike))
                                (format "%s %s  " (asm-blox--keys-text alike)
                                        (asm-blox--one-line label)))
                              (seq-group-by (lambda (key) (plist-get key :label)) keys) "")
                   (substitute-command-keys
                    (concat (unless (asm-blox--animation-waits-p animation)
                              "\\[asm-blox-play-toggle-pause] pause  ")
                            "\\[asm-blox-play-restart] again  \\[asm-blox-play-quit] quit  "
                            (when (asm-blox--animation-seed-matters-p animation)
                              "\\[asm-blox-play-next-seed] seed  ")
                            "\\[asm-blox-play-debug] debug")))))))

(defun asm-blox--open-animation (animation &optional played)
  "Select a buffer for ANIMATION, and start it.
With PLAYED, a live case, start after its keys.
It replaces an earlier animation of the same board."
  (let ((board (asm-blox--animation-board animation)))
    (asm-blox--rewind-animation animation played)
    (asm-blox--close-score-view)
    (pop-to-buffer-same-window
     (format "*asm-blox %s: %s*" (if (asm-blox--animation-live-p animation) "play" "watch")
             (if (buffer-live-p board) (buffer-name board) (asm-blox--animation-name animation))))
    (asm-blox-play-mode)
    (setq asm-blox--shown-animation animation)
    (asm-blox--bind-game-keys animation)
    (asm-blox--start-animation)))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-play-mode)
(provide 'asm-blox-arcade-mode)
;;; asm-blox-arcade-mode.el ends here
