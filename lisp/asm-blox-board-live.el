;;; asm-blox-board-live.el --- Judge a board whenever the player pauses  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; An idle timer finds out how the board does, and how often its lines run if
;; that is asked for.  It saves nothing and records nothing, and it gives way
;; to the next key.  The statement shows what it has found.

;;; Code:

(require 'asm-blox-api-judge)
(require 'asm-blox-api-machine)
(require 'asm-blox-api-puzzle)
(require 'asm-blox-board-backdrop)
(require 'asm-blox-board-edit)
(require 'asm-blox-board-state)
(require 'asm-blox-board-statement)
(require 'asm-blox-core)
(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-geometry)
(require 'asm-blox-draw-view)
(require 'asm-blox-save-records)

(defconst asm-blox--live-delay 0.4
  "The seconds without a key after which a board is judged.")

(defvar-local asm-blox--live-timer nil
  "The idle timer of this board.")

;;;; The verdict

(defun asm-blox--figures (label score)
  "Return LABEL and the three figures of SCORE, or nil if there is no SCORE."
  (when score
    (format "%s %s/%s/%s" label (plist-get score :ticks) (plist-get score :cells)
            (plist-get score :instructions))))

(defun asm-blox--pass-text (score)
  "Return the verdict on a board that passes with SCORE."
  (let* ((par (plist-get asm-blox--shown-puzzle :par))
         (best (ignore-error asm-blox-error
                 (asm-blox--best-score (plist-get asm-blox--shown-puzzle :name))))
         (marks (delq nil (list (asm-blox--figures "par" par)
                                (asm-blox--figures "your best" best)))))
    (concat (propertize "passes:" 'face 'asm-blox-success) " "
            (mapconcat (pcase-lambda (`(,measure . ,noun))
                         (let ((figure (plist-get score measure)))
                           (propertize (asm-blox--count figure noun) 'face
                                       (cond ((not par) 'default)
                                             ((<= figure (plist-get par measure)) 'asm-blox-success)
                                             (t 'asm-blox-waiting)))))
                       '((:ticks . "tick") (:cells . "cell") (:instructions . "instruction"))
                       ", ")
            (and marks (format " (%s)" (string-join marks ", "))))))

(defun asm-blox--failure-text (failure)
  "Return the verdict on a board with FAILURE, which is from a report."
  (let ((seed (plist-get failure :seed))
        (waits (plist-get failure :waits))
        (message (plist-get failure :message)))
    (cond ((not seed) message)
          ((> (length waits) 1)
           (format "seed %d: deadlock at tick %d: cells %s wait" seed (plist-get failure :tick)
                   (mapconcat #'number-to-string waits ", ")))
          (t (format "seed %d: %c%s" seed (downcase (aref message 0)) (substring message 1))))))

(defun asm-blox--abridge (text)
  "Return TEXT on one line.  If that is too long, return only its first sentence."
  (let ((line (asm-blox--one-line text)))
    (truncate-string-to-width
     (if (> (length line) asm-blox--prose-width) (car (split-string line "\\. ")) line)
     asm-blox--prose-width nil nil "...")))

(defun asm-blox--warned-p ()
  "Return non-nil if there is a warning about this board."
  (seq-some (lambda (diagnostic) (eq (plist-get diagnostic :severity) 'warning))
            (plist-get (asm-blox--survey) :diagnostics)))

(defun asm-blox--failure-mark (failure)
  "Return a diagnostic for the place that FAILURE blames, or nil if it has none.
A board that is half written deadlocks, but its warnings tell better why."
  (when-let* (((not (and (plist-get failure :waits) (asm-blox--warned-p))))
              (cell (plist-get failure :cell)))
    (let* ((index (plist-get failure :instruction))
           (instructions (append (plist-get (asm-blox--analysis cell) :instructions) nil))
           (instruction (and index (nth index instructions)))
           (start (or (plist-get instruction :name-start) 0))
           (place (asm-blox--line-and-column (aref asm-blox--cells cell) start)))
      (list :severity 'failure :cell cell :line (car place) :column (cdr place)
            :length (- (or (plist-get instruction :name-end) 0) start)
            :message (asm-blox--failure-text failure)))))

(defun asm-blox--judge-live ()
  "Return a finding with the judge's :report on this board, put into words.
If the board has been judged, only the words are new, as a record may be."
  (let* ((report (or (plist-get (asm-blox--if-current asm-blox--verdict) :report)
                     (condition-case failure
                         (asm-blox-verify (plist-get asm-blox--shown-puzzle :name) asm-blox--cells
                                          :jobs 1)
                       (asm-blox-error `(:failure (:message ,(asm-blox--error-text failure)))))))
         (failure (plist-get report :failure)))
    (asm-blox--finding
     (list :report report :failure (asm-blox--failure-mark failure)
           :text (if failure
                     (propertize (asm-blox--abridge (asm-blox--failure-text failure))
                                 'face 'asm-blox-failure)
                   (asm-blox--pass-text (plist-get report :score)))))))

;;;; How often lines run

(defun asm-blox--count-note (count)
  "Return COUNT, which may be nil, as a note of at most five columns."
  (propertize (cond ((not count) "")
                    ((< count 10000) (format "%5d" count))
                    (t (format "%4dk" (/ count 1000))))
              'face (if (eql count 0) 'asm-blox-waiting 'asm-blox-value)))

(defun asm-blox--line-notes (cell counts)
  "Return a note for each line of CELL, whose instructions ran COUNTS times.
A line ran as often as the busiest instruction that is named on it."
  (let* ((text (aref asm-blox--cells cell))
         (lines (make-vector (asm-blox--line-count text) nil)))
    (seq-mapn (lambda (instruction count)
                (let ((line (car (asm-blox--line-and-column
                                  text (plist-get instruction :name-start)))))
                  (aset lines line (max count (or (aref lines line) 0)))))
              (plist-get (asm-blox--analysis cell) :instructions) counts)
    (mapcar #'asm-blox--count-note lines)))

(defun asm-blox--profile-board (seed)
  "Return `asm-blox-profile' of a whole run of this board on the case SEED.
It also has the :status in which the run ended."
  (let ((machine (asm-blox-machine
                  asm-blox--cells
                  (asm-blox-puzzle-case (plist-get asm-blox--shown-puzzle :name) seed))))
    (unwind-protect
        (cl-list* :status (asm-blox-run machine) (asm-blox-profile machine 1))
      (asm-blox-release machine))))

(defun asm-blox--profile-finding (profile seed)
  "Return a finding to show PROFILE, which is of the case SEED."
  (let* ((usages (plist-get profile :cells))
         (busy (mapcar (lambda (usage)
                         (and (> (length (plist-get usage :counts)) 0)
                              (round (* 100 (plist-get usage :running))
                                     (max 1 (plist-get profile :ticks)))))
                       usages))
         ;; In a run that breaks down, the busiest cell is just the one that got furthest.
         (bottleneck (and (memq (plist-get profile :status) '(passed timeout))
                          (cl-position (apply #'max 1 (remq nil busy)) busy))))
    (asm-blox--finding
     (list :text (concat (format "Beside each line: times run on seed %d." seed)
                         (and bottleneck
                              (format "  Cell %d, the busiest, is the bottleneck." bottleneck)))
           :boxes (cl-loop for usage across usages
                           for share in busy
                           for cell from 0
                           collect
                           (list :notes (asm-blox--line-notes cell (plist-get usage :counts))
                                 :status (cond ((eql cell bottleneck)
                                                (propertize (format " bottleneck: busy %d%% " share)
                                                            'face 'asm-blox-waiting))
                                               (share (format " busy %d%% " share)))))))))

(defun asm-blox--count-live ()
  "Return a finding of how often lines run: on the case that fails, or else on 1."
  (or (asm-blox--if-current asm-blox--counts)
      (let* ((report (plist-get (asm-blox--if-current asm-blox--verdict) :report))
             (seed (or (plist-get (plist-get report :failure) :seed) 1)))
        (condition-case failure
            (asm-blox--profile-finding (asm-blox--profile-board seed) seed)
          (asm-blox-error (asm-blox--finding (list :text (asm-blox--error-text failure))))))))

;;;; The timer

(defun asm-blox--update-findings ()
  "Bring the verdict and the counts of this board up to date, until a key comes."
  (unless (or (seq-some #'asm-blox--broken-p asm-blox--cell-numbers)
              (asm-blox--blank-cells-p asm-blox--cells))
    (let ((before (asm-blox--status-texts))
          ;; Emacs loses keys that arrive together if it has this list to look through.
          (while-no-input-ignore-events nil))
      (while-no-input
        (when (asm-blox--judged-live-p)
          (setq asm-blox--verdict (asm-blox--judge-live)))
        (when asm-blox--counts-wanted
          (setq asm-blox--counts (asm-blox--count-live))))
      (unless (equal (asm-blox--status-texts) before)
        (asm-blox--redraw-board)))))

(defun asm-blox--at-rest-p ()
  "Return non-nil if this board can be redrawn without disturbing the player."
  (and asm-blox--cells
       ;; Point leaves the cell when the player scrolls, and a redraw would bring it back.
       (eql (asm-blox--cell-at-point) asm-blox--cell)
       ;; A command such as `query-replace' may be waiting amid its edits.
       (equal (asm-blox--text-in-buffer) (aref asm-blox--cells asm-blox--cell))
       (not (bound-and-true-p company-candidates))))

(defun asm-blox--on-pause (board)
  "Update the findings of the buffer BOARD, if it is on show."
  (when (and (buffer-live-p board) (get-buffer-window board 'visible))
    (with-current-buffer board
      (when (asm-blox--at-rest-p)
        ;; Its author may have changed the puzzle.
        (asm-blox--board-puzzle)
        (asm-blox--update-findings)))))

(defun asm-blox--stop-live-score ()
  "Cancel the timer of this board."
  (when asm-blox--live-timer
    (cancel-timer asm-blox--live-timer)))

(defun asm-blox--set-up-live-score ()
  "Have this board judged at each pause."
  (setq asm-blox--live-timer
        (run-with-idle-timer asm-blox--live-delay t #'asm-blox--on-pause (current-buffer)))
  (add-hook 'kill-buffer-hook #'asm-blox--stop-live-score nil t)
  (add-hook 'change-major-mode-hook #'asm-blox--stop-live-score nil t))

(defun asm-blox-toggle-counts ()
  "Show or hide how often each line is run, and how busy each cell is.
The counts are of the case that the board fails, or else of seed 1.
They follow your edits."
  (interactive nil asm-blox-mode)
  (asm-blox--with-open-cell
    (setq asm-blox--counts-wanted (not asm-blox--counts-wanted))
    (asm-blox--update-findings)
    (asm-blox--redraw-board)))

(provide 'asm-blox-board-live)
;;; asm-blox-board-live.el ends here
