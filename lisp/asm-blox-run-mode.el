;;; asm-blox-run-mode.el --- The keys of the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; `asm-blox-execution-mode' is the debugger: it steps a board through one
;; case, forward and back.

;;; Code:

(require 'easymenu)
(require 'asm-blox-draw-keys)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-case)
(require 'asm-blox-run-commands)
(require 'asm-blox-run-data)
(require 'asm-blox-run-layout)
(require 'asm-blox-run-search)
(require 'asm-blox-run-view)

(defconst asm-blox--run-commands
  '(("Move in Time"
     (asm-blox-execution-step "Step" ("n"))
     (asm-blox-execution-step-back "Step Back" ("p"))
     (asm-blox-execution-multi-step "Several Steps" ("N"))
     (asm-blox-execution-run "Run" ("r"))
     (asm-blox-execution-next-output "Run to Next Output" ("o"))
     (asm-blox-execution-goto-tick "Go to Tick..." ("t"))
     (asm-blox-execution-restart "Restart" ("g"))
     (asm-blox-execution-toggle-play "Animate" ("SPC") :style toggle :selected asm-blox--step-timer)
     (asm-blox-execution-faster "Faster" ("+" "="))
     (asm-blox-execution-slower "Slower" ("-")))
    ("Follow a Value"
     (asm-blox-execution-origin "Where Is It From?" ("w"))
     (asm-blox-execution-last-send "Who Sent It?" ("W"))
     (asm-blox-execution-goto-value "Go to This Port's Value" ("RET"))
     (asm-blox-execution-goto-output "Go to an Output's Value..." ("O"))
     (asm-blox-execution-search-forward "Find It on a Link..." ("/"))
     (asm-blox-execution-search-backward "Find It There Earlier..." ("\\"))
     (asm-blox-execution-jump-back "Undo the Jump" ("u")))
    ("Choose a Case"
     (asm-blox-execution-shrink "Simplest Failing Case" ("S"))
     (asm-blox-execution-set-seed "Pick a Seed..." ("s"))
     (asm-blox-execution-edit-input "Edit an Input..." ("I"))
     (asm-blox-execution-debug-failure "The Case That Failed" ("d")))
    ("Look at the Cells"
     (asm-blox-execution-next-cell "Next Cell" ("TAB"))
     (asm-blox-execution-prev-cell "Previous Cell" ("<backtab>"))
     (asm-blox-execution-toggle-breakpoint "Toggle Breakpoint" ("b" "C-c C-b"))
     (asm-blox-execution-run-back "Run Back to a Breakpoint" ("R"))
     (asm-blox-execution-toggle-profile "Profile" ("f")
                                        :style toggle :selected asm-blox--show-profile)
     (asm-blox-execution-toggle-values "All Values" ("i")
                                       :style toggle :selected asm-blox--show-all-values))
    ("Go On"
     (asm-blox-execution-edit "Go to the Code" ("e"))
     (asm-blox-execution-verify "Verify and Record" ("v"))
     (asm-blox-play "Play the Game" ("P") :visible (asm-blox--game-run-p))
     (asm-blox-watch "Watch the Game" ("A") :visible (asm-blox--game-run-p))
     (asm-blox-execution-next-puzzle "Next Puzzle" ("x"))
     (asm-blox-score-list-puzzles "Puzzle List" ("L"))
     (asm-blox-execution-help "Keys" ("?" "<remap> <describe-mode>"))
     (asm-blox-execution-quit "Quit" ("q"))))
  "The commands of a run view, as a table for `asm-blox--bind-commands'.")

(defvar asm-blox-execution-mode-map
  (asm-blox--bind-commands asm-blox--run-commands (asm-blox--view-keymap special-mode-map nil))
  "Keymap of `asm-blox-execution-mode'.")

(easy-menu-define asm-blox--execution-menu asm-blox-execution-mode-map
  "Menu of the run view."
  (asm-blox--command-menu "Run" asm-blox--run-commands))

(defun asm-blox--game-run-p ()
  "Return non-nil if the puzzle of the current run is a game."
  (and asm-blox--run (plist-get (asm-blox--run-puzzle asm-blox--run) :game)))

(defun asm-blox-execution-help ()
  "Show the keys of the run view, grouped by task."
  (interactive nil asm-blox-execution-mode)
  (asm-blox--show-keys asm-blox--run-commands asm-blox-execution-mode-map "\
See also `asm-blox-execution-mode', and Info node `(asm-blox)Debugging'."))

(define-derived-mode asm-blox-execution-mode special-mode "Run"
  "Major mode for stepping an asm-blox board through a case, forward and back.
Under its code, each cell shows its stack, with the top at the right,
and what it is doing.  The values beside the arrows are on their way.

\\{asm-blox-execution-mode-map}"
  :interactive nil
  (asm-blox--set-up-machine-view #'asm-blox-execution-restart #'asm-blox--release-run)
  (add-hook 'pre-redisplay-functions #'asm-blox--fit-run-view nil t)
  (setq mode-line-process '(:eval (asm-blox--run-mode-line))
        header-line-format (asm-blox--header-line '((asm-blox-execution-step "step")
                                                    (asm-blox-execution-step-back "back")
                                                    (asm-blox-execution-run "run")
                                                    (asm-blox-execution-toggle-play "animate")
                                                    (asm-blox-execution-toggle-breakpoint "break")
                                                    (asm-blox-execution-toggle-profile "profile")
                                                    (asm-blox-execution-edit "edit")
                                                    (asm-blox-execution-quit "quit"))
                                                  'asm-blox-execution-help)))

;; Init files may wait for this file under its former name.
(provide 'asm-blox-execution)
(provide 'asm-blox-run-mode)
;;; asm-blox-run-mode.el ends here
