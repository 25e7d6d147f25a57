;;; asm-blox-arcade-mode.el --- Show an animation at a steady pace  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The clock, the keys and the buffer of an animation.  A key only notes its value;
;; the clock alone moves the board.  The game's rules are all in the player's
;; code, and its looks in the puzzle file.

;;; Code:

(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-arcade-animation)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-launch)
(require 'asm-blox-run-status)
(require 'asm-blox-score-win)

(defconst asm-blox--frame-time 0.05
  "The seconds from one frame of an animation to the next.")

(defconst asm-blox--frame-rest 0.005
  "The fewest seconds between two frames, in which Emacs reads keys and redisplays.")

(defconst asm-blox--longest-delay 0.15
  "The most seconds that an animation makes up for, as after a garbage collection.")

(defconst asm-blox--largest-zoom 8
  "The most columns that a pixel of an animation takes.")

(defvaralias 'asm-blox--reel 'asm-blox--animation)

(defvar-local asm-blox--animation nil
  "The animation in this buffer.")

(defvar-local asm-blox--animation-timer nil
  "The timer of the next frame, unless the animation is paused or over.")

(defvar-local asm-blox--animation-keys nil
  "Each (EVENT . VALUE) that the game in this buffer binds.")

(defun asm-blox--current-animation ()
  "Return the animation of the current buffer."
  (or asm-blox--animation (user-error "No game or animation is in this buffer")))

;;;; Drawing

(defun asm-blox--zoomed-line (picture top bottom zoom)
  "Return the row TOP over the row BOTTOM of PICTURE, with ZOOM columns a pixel.
Like pixels share one stretch of text, which is much the faster to display."
  (let ((width (plist-get picture :width))
        (pixels (plist-get picture :pixels))
        (stretches nil))
    (dotimes (x width)
      (let ((pair (aref (aref asm-blox--pixel-pairs (aref pixels (+ (* top width) x)))
                        (if (< bottom (plist-get picture :height))
                            (aref pixels (+ (* bottom width) x))
                          0))))
        (if (eq pair (caar stretches))
            (cl-incf (cdar stretches) zoom)
          (push (cons pair zoom) stretches))))
    (mapconcat (pcase-lambda (`(,pair . ,columns))
                 (propertize (make-string columns (aref pair 0))
                             'face (get-text-property 0 'face pair)))
               (nreverse stretches) "")))

(defun asm-blox--zoomed-lines (picture columns lines)
  "Return the lines of PICTURE, as large as fits in COLUMNS and LINES."
  (let* ((width (plist-get picture :width))
         (height (plist-get picture :height))
         (zoom (max 1 (min asm-blox--largest-zoom (/ columns width) (/ (* 2 lines) height)))))
    ;; A line shows two half-lines, and most lines of a large picture repeat.
    (cl-loop for half below (* height zoom) by 2
             for above = nil then rows
             for rows = (cons (/ half zoom) (/ (1+ half) zoom))
             for line = (if (equal rows above)
                            line
                          (asm-blox--zoomed-line picture (car rows) (cdr rows) zoom))
             collect line)))

(defun asm-blox--animation-caption (animation)
  "Return the line above the picture of ANIMATION."
  (let ((puzzle (asm-blox--animation-puzzle animation)))
    (string-join
     `(,(propertize (asm-blox--puzzle-title puzzle) 'face 'asm-blox-heading)
       ,(format "frame %d" (asm-blox--animation-frame animation))
       ,@(cond ((asm-blox--animation-over animation)
                (list (pcase (asm-blox-step (asm-blox--animation-machine animation) 0)
                        ((or 'running 'suspended) "the end")
                        (status (asm-blox--status-text status)))))
               ((not asm-blox--animation-timer) (list (propertize "paused" 'face 'asm-blox-waiting))))
       ,@(seq-mapn (lambda (port value) (format "%s %-3d" (plist-get port :name) value))
                   (plist-get puzzle :outputs)
                   (plist-get (asm-blox--animation-picture animation) :outputs)))
     " · ")))

(defun asm-blox--draw-animation ()
  "Fill the current buffer with the latest picture of its animation."
  (when-let* ((animation asm-blox--animation)
              (window (get-buffer-window nil t)))
    (with-silent-modifications
      (erase-buffer)
      (insert (asm-blox--animation-caption animation))
      (when-let* ((picture (asm-blox--animation-picture animation)))
        (dolist (line (asm-blox--zoomed-lines
                       picture (window-max-chars-per-line window)
                       (1- (/ (window-body-height window t) (window-font-height window)))))
          (insert "\n" line))))
    (goto-char (point-min))))

;;;; The clock

(defun asm-blox--stop-clock ()
  "Cancel the next frame of the current buffer."
  (when asm-blox--animation-timer
    (cancel-timer asm-blox--animation-timer)
    (setq asm-blox--animation-timer nil)))

(defun asm-blox--set-clock (last)
  "Set the timer for the frame after the one that was due at the time LAST.
Counting from then keeps the pace steady.  A repeating timer would too,
but it makes up for a long delay with a burst of frames."
  (let* ((due (time-add last asm-blox--frame-time))
         (soonest (time-add (current-time) asm-blox--frame-rest))
         (delay (float-time (time-subtract soonest due))))
    (setq asm-blox--animation-timer
          (run-at-time (if (> delay 0) soonest due) nil #'asm-blox--next-frame (current-buffer)
                       (if (> delay asm-blox--longest-delay) soonest due)))))

(defun asm-blox--debug-animation (animation)
  "Open the run view on ANIMATION, at the tick that it has reached."
  (let ((machine (asm-blox--animation-machine animation)))
    (asm-blox--open-run (asm-blox--animation-puzzle animation) (asm-blox--animation-cells animation)
                        (asm-blox-machine-case machine)
                        :seed (and (not (asm-blox--animation-live-p animation)) (asm-blox--animation-seed animation))
                        :tick (plist-get (asm-blox-state machine) :tick)
                        :board (asm-blox--animation-board animation))))

(defun asm-blox--next-frame (buffer due)
  "Show the frame of BUFFER that is DUE, and set the clock for the next.
An animation that nobody sees pauses.  If a live board fails, the run view
takes its place."
  (with-current-buffer buffer
    (asm-blox--stop-clock)
    (when-let* ((animation asm-blox--animation)
                (window (get-buffer-window buffer t)))
      (condition-case failure
          (with-local-quit
            (asm-blox--advance-animation animation)
            (unless (asm-blox--animation-over animation)
              (asm-blox--set-clock due)))
        (asm-blox-error (message "%s" (asm-blox--error-text failure))))
      (if (not (and (asm-blox--animation-over animation) (asm-blox--animation-live-p animation)))
          (asm-blox--draw-animation)
        (with-selected-window window
          (asm-blox--debug-animation animation))
        (kill-buffer buffer)))))

(defun asm-blox--close-animation ()
  "Free the timer and the machine of the current buffer."
  (asm-blox--stop-clock)
  (when asm-blox--animation
    (asm-blox--release-animation asm-blox--animation)
    (setq asm-blox--animation nil)))

;;;; Commands of an animation

(defun asm-blox-play-press ()
  "Give the board the value of this key, in the next frame.
Of several keys within one frame, the last counts."
  (interactive nil asm-blox-play-mode)
  (when asm-blox--animation-timer
    (setf (asm-blox--animation-key asm-blox--animation) (alist-get last-command-event asm-blox--animation-keys))))

(defun asm-blox-play-restart ()
  "Start again from the first frame."
  (interactive nil asm-blox-play-mode)
  (asm-blox--stop-clock)
  (asm-blox--rewind-animation (asm-blox--current-animation))
  (asm-blox--next-frame (current-buffer) (current-time)))

(defun asm-blox-play-toggle-pause ()
  "Stop the clock, or let it go on.  After the end, start again."
  (interactive nil asm-blox-play-mode)
  (cond ((asm-blox--animation-over (asm-blox--current-animation)) (asm-blox-play-restart))
        (asm-blox--animation-timer (asm-blox--stop-clock))
        (t (asm-blox--set-clock (current-time))))
  (asm-blox--draw-animation))

(defun asm-blox-play-next-seed ()
  "Start again, with the inputs of the next seed."
  (interactive nil asm-blox-play-mode)
  (let* ((animation (asm-blox--current-animation))
         (seed (1+ (or (asm-blox--animation-seed animation) 0))))
    (unless (asm-blox--animation-live-p animation)
      (setf (asm-blox--animation-case animation) (asm-blox-puzzle-case (asm-blox--animation-name animation) seed)))
    (setf (asm-blox--animation-seed animation) seed)
    (message "Seed %d" seed)
    (asm-blox-play-restart)))

(defun asm-blox-play-debug ()
  "Pause, and open the run view at this tick, with all the keys so far."
  (interactive nil asm-blox-play-mode)
  (asm-blox--stop-clock)
  (asm-blox--draw-animation)
  (asm-blox--debug-animation (asm-blox--current-animation)))

(defun asm-blox-play-quit ()
  "End this game or animation, and kill its buffer."
  (interactive nil asm-blox-play-mode)
  (asm-blox--current-animation)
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
    ["Pause" asm-blox-play-toggle-pause :style toggle :selected (not asm-blox--animation-timer)]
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

(defun asm-blox--game-keys (animation)
  "Return the list of the keys of ANIMATION, as in `asm-blox-puzzle-info'."
  (and (asm-blox--animation-live-p animation)
       (append (plist-get (asm-blox--animation-game animation) :keys) nil)))

(defun asm-blox--bind-game-keys (keys)
  "Bind KEYS, those of a game, in the current buffer, and list them in its header."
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
                              (format "%s %s  "
                                      (propertize (mapconcat (lambda (key) (plist-get key :key))
                                                             alike " ")
                                                  'face 'help-key-binding)
                                      (asm-blox--one-line label)))
                            (seq-group-by (lambda (key) (plist-get key :label)) keys) "")
                 (substitute-command-keys "\\[asm-blox-play-toggle-pause] pause  \
\\[asm-blox-play-restart] restart  \\[asm-blox-play-quit] quit  \
\\[asm-blox-play-next-seed] next seed  \\[asm-blox-play-debug] debug")))))

(defun asm-blox--open-animation (animation)
  "Select a buffer for ANIMATION, and start its clock.
It replaces an earlier animation of the same board."
  (let ((keys (asm-blox--game-keys animation))
        (board (asm-blox--animation-board animation)))
    (asm-blox--rewind-animation animation)
    (asm-blox--close-score-view)
    (pop-to-buffer-same-window
     (format "*asm-blox %s: %s*" (if (asm-blox--animation-live-p animation) "play" "watch")
             (if (buffer-live-p board) (buffer-name board) (asm-blox--animation-name animation))))
    (asm-blox-play-mode)
    (setq asm-blox--animation animation)
    (asm-blox--bind-game-keys keys)
    (asm-blox--next-frame (current-buffer) (current-time))))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-play-mode)
(provide 'asm-blox-arcade-mode)
;;; asm-blox-arcade-mode.el ends here
