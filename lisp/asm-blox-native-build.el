;;; asm-blox-native-build.el --- Build the native module into a cache  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A build is two calls of CMake, one after the other, shown in a compilation
;; buffer.  No shell is involved, and nothing is written to the package's own
;; folder.

;;; Code:

(require 'cl-lib)
(require 'seq)
(require 'subr-x)
(require 'asm-blox-core)
(require 'asm-blox-native-cache)

(declare-function compilation-mode "compile" (&optional name-of-mode))

(defcustom asm-blox-cmake-options nil
  "More arguments for CMake when it configures the build of the module.
An example is \"-DCMAKE_PREFIX_PATH=/opt/local\"."
  :type '(repeat string)
  :group 'asm-blox)

(defconst asm-blox--requirements
  '(("CMAKE_MAKE_PROGRAM" "Make" "make" "make")
    ("CMAKE_CXX_COMPILER\\|variable CXX\\|C\\+\\+ compiler" "a C++20 compiler" "g++" "llvm")
    ("emacs-module\\.h" "Emacs's header emacs-module.h" "emacs-common" "emacs")
    ("nlohmann_json" "the library nlohmann/json" "nlohmann-json3-dev" "nlohmann-json")
    ("yaml-cpp" "the library yaml-cpp" "libyaml-cpp-dev" "yaml-cpp"))
  "What the build needs, each as (REGEXP NAME DEBIAN HOMEBREW).
REGEXP matches CMake's complaint about its absence, and the last two are
the packages that have it.")

(defconst asm-blox--build-buffer-name "*asm-blox build*"
  "The name of the buffer that shows the build.")

(cl-defstruct (asm-blox--build (:constructor asm-blox--make-build) (:copier nil))
  "A build of the module FILE, which works in FOLDER and logs to BUFFER.
COMMANDS are those that have not started, and CALLBACKS wait for success.
OUTCOME is nil while it runs, then t or the message of its failure."
  file folder buffer commands callbacks outcome)

(defvar asm-blox--running-build nil
  "The build that is under way in this Emacs, if any.")

(defvar-local asm-blox--failed-build nil
  "The build that this buffer shows, if it has failed.")

(defvar asm-blox--build-keys
  (let ((map (make-sparse-keymap)))
    (define-key map [remap recompile] #'asm-blox--retry-build)
    map)
  "What the buffer of a build changes in the keys of `compilation-mode'.")

;;;; Names and places

(defun asm-blox--native-module-name (&optional tag)
  "Return the file name of the module, with TAG before its suffix."
  (unless module-file-suffix
    (asm-blox--signal
     'asm-blox-module-error
     "This Emacs cannot load modules; install one built --with-modules, as Debian's is"))
  (concat "asm-blox-native" tag module-file-suffix))

(defun asm-blox--native-module-sources ()
  "Return the folder of the module's sources."
  (file-name-directory
   (or (asm-blox--package-file "module/CMakeLists.txt")
       (asm-blox--signal
        'asm-blox-module-error
        "The folder module/ was not installed; add it to the :files of asm-blox's recipe"))))

(defun asm-blox--cached-native-module ()
  "Return the file in the cache for the module of these sources and this machine."
  (let ((hash (asm-blox--hash-files (asm-blox--files-below (asm-blox--native-module-sources))))
        (processor (car (split-string system-configuration "-"))))
    (expand-file-name (asm-blox--native-module-name (format "-%s-%s" processor hash))
                      asm-blox-cache-directory)))

(defun asm-blox--header-directory ()
  "Return the folder of the running Emacs's emacs-module.h, or nil."
  (seq-find (lambda (folder) (file-exists-p (expand-file-name "emacs-module.h" folder)))
            (list (expand-file-name "../include" invocation-directory)
                  (expand-file-name "../../../../include" data-directory)
                  ;; A macOS application, and an Emacs that runs where it was built.
                  (expand-file-name "../Resources/include" invocation-directory)
                  invocation-directory)))

;;;; Explaining a failure

(defun asm-blox--missing-text (name debian homebrew)
  "Say that NAME is missing, and is in the packages DEBIAN and HOMEBREW."
  (format "Building asm-blox needs %s: install %s (Debian) or %s (Homebrew), then try again"
          name debian homebrew))

(defun asm-blox--explain-build (build)
  "Return the reason why BUILD failed, as a message."
  (with-current-buffer (asm-blox--build-buffer build)
    (let* ((log (buffer-string))
           (complaint (and (string-match "^CMake Error.*\\(?:\n .*\\)*" log)
                           (match-string 0 log)))
           (missing (and complaint
                         (seq-find (lambda (row) (string-match-p (car row) complaint))
                                   asm-blox--requirements))))
      (cond (missing (apply #'asm-blox--missing-text (cdr missing)))
            (noninteractive (concat "Building asm-blox failed:\n" log))
            (t (format "Building asm-blox failed; see the buffer %s" (buffer-name)))))))

;;;; Running the build

(defun asm-blox--cmake-commands (cmake sources folder)
  "Return the CMAKE commands that build the module from SOURCES in FOLDER."
  (let ((include (asm-blox--header-directory)))
    `((,cmake "-S" ,sources "-B" ,folder
              ,(concat "-DASM_BLOX_MODULE_SUFFIX=" module-file-suffix)
              ,@(and include (list (concat "-DEMACS_MODULE_INCLUDE_DIR=" include)))
              ,@asm-blox-cmake-options)
      (,cmake "--build" ,folder "--config" "Release" "--target" "asm-blox-native"
              "--parallel" ,(number-to-string (num-processors))))))

(defun asm-blox--prepare-build-buffer (folder)
  "Return the buffer for a build in FOLDER, emptied."
  (require 'compile)
  (with-current-buffer (get-buffer-create asm-blox--build-buffer-name)
    (let ((inhibit-read-only t))
      (erase-buffer))
    (setq default-directory (file-name-directory folder))
    (compilation-mode)
    (setq-local window-point-insertion-type t)
    (use-local-map (make-composed-keymap asm-blox--build-keys (current-local-map)))
    (setq mode-line-process ":run")
    (current-buffer)))

(defun asm-blox--log-build (build text)
  "Add TEXT to the log of BUILD."
  (when (buffer-live-p (asm-blox--build-buffer build))
    (with-current-buffer (asm-blox--build-buffer build)
      (let ((inhibit-read-only t))
        (goto-char (point-max))
        (insert text)))))

(defun asm-blox--start-build (file)
  "Start building the module FILE, unless that is under way, and return the build."
  (unless asm-blox--running-build
    (let* ((cmake (or (executable-find "cmake")
                      (asm-blox--signal 'asm-blox-module-error "%s"
                                        (asm-blox--missing-text "CMake on `exec-path'"
                                                                "cmake" "cmake"))))
           (sources (asm-blox--native-module-sources))
           (folder (asm-blox--make-work-folder))
           (build (asm-blox--make-build
                   :file file :folder folder
                   :buffer (asm-blox--prepare-build-buffer folder)
                   :commands (asm-blox--cmake-commands cmake sources folder))))
      (asm-blox--run-next-command build)
      (setq asm-blox--running-build build)))
  (message "Building the native module of asm-blox; this is done once...")
  (unless noninteractive
    (display-buffer (asm-blox--build-buffer asm-blox--running-build)))
  asm-blox--running-build)

(defun asm-blox--run-next-command (build)
  "Start the next command of BUILD."
  (let ((command (pop (asm-blox--build-commands build)))
        (default-directory (file-name-as-directory (asm-blox--build-folder build))))
    (asm-blox--log-build build (concat (combine-and-quote-strings command) "\n"))
    (make-process :name "asm-blox build"
                  :buffer (asm-blox--build-buffer build)
                  :command command
                  :connection-type 'pipe
                  :filter (lambda (_process text) (asm-blox--log-build build text))
                  :sentinel (lambda (process _event)
                              (unless (process-live-p process)
                                (asm-blox--command-ended build process))))))

(defun asm-blox--command-ended (build process)
  "Carry on with BUILD, whose PROCESS has ended."
  (condition-case failure
      (cond ((or (eq (process-status process) 'signal)
                 (not (buffer-live-p (asm-blox--build-buffer build))))
             (asm-blox--end-build build "Building asm-blox was interrupted"))
            ((/= (process-exit-status process) 0)
             (asm-blox--end-build build (asm-blox--explain-build build)))
            ((asm-blox--build-commands build)
             (asm-blox--run-next-command build))
            (t
             (asm-blox--keep-in-cache
              (expand-file-name (asm-blox--native-module-name) (asm-blox--build-folder build))
              (asm-blox--build-file build))
             (asm-blox--end-build build t)))
    (error (asm-blox--end-build build (error-message-string failure)))))

(defun asm-blox--end-build (build outcome)
  "End BUILD with OUTCOME, which is t or the message of a failure."
  (setq asm-blox--running-build nil)
  (setf (asm-blox--build-outcome build) outcome)
  ;; An interrupted compiler may still write here; a later build clears up.
  (ignore-error file-error
    (delete-directory (asm-blox--build-folder build) t))
  (let ((text (if (stringp outcome) outcome "Building the native module of asm-blox...done")))
    (asm-blox--log-build build (concat "\n" text "\n"))
    ;; In batch, whoever waits signals the failure.
    (unless (and noninteractive (stringp outcome))
      (message "%s" text)))
  (when (buffer-live-p (asm-blox--build-buffer build))
    (with-current-buffer (asm-blox--build-buffer build)
      (if (stringp outcome)
          (setq asm-blox--failed-build build
                mode-line-process ":failed, g tries again")
        (setq mode-line-process ":done")
        (quit-windows-on (current-buffer)))))
  (when (eq outcome t)
    (mapc #'asm-blox--call-when-free (asm-blox--build-callbacks build))))

(defun asm-blox--retry-build ()
  "Start the failed build of this buffer again, for the commands that it held up."
  (interactive nil compilation-mode)
  (let ((failed (or asm-blox--failed-build (user-error "The build has not failed"))))
    (setf (asm-blox--build-callbacks (asm-blox--start-build (asm-blox--build-file failed)))
          (asm-blox--build-callbacks failed))))

;;;; Waiting for it

(defun asm-blox--call-when-free (function)
  "Call FUNCTION soon, but not while the user is typing in the minibuffer."
  (run-at-time 0.1 nil (lambda ()
                         (if (active-minibuffer-window)
                             (asm-blox--call-when-free function)
                           (funcall function)))))

(defun asm-blox--after-build (build function)
  "Call FUNCTION, without arguments, if BUILD succeeds."
  (setf (asm-blox--build-callbacks build)
        (append (asm-blox--build-callbacks build) (list function))))

(defun asm-blox--await-build (build)
  "Wait until BUILD has ended, and signal `asm-blox-module-error' if it failed.
Quitting ends the wait, and lets the build go on."
  (while (not (asm-blox--build-outcome build))
    (accept-process-output nil 0.1)
    (redisplay))
  (when (stringp (asm-blox--build-outcome build))
    (asm-blox--signal 'asm-blox-module-error "%s" (asm-blox--build-outcome build))))

(provide 'asm-blox-native-build)
;;; asm-blox-native-build.el ends here
