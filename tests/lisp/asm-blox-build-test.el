;;; asm-blox-build-test.el --- Tests of finding and building the module  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A module cannot be unloaded, so these tests run other Emacsen, on a copy
;; of the loader in a temporary package.  To be quick, that package's CMake
;; project copies the module that is already built.  .ci/install compiles.

;;; Code:

(require 'ert)
(require 'asm-blox-native-load)

(defvar asm-blox-build-test--root nil
  "The temporary folder, which holds package/ and cache/.")

(defun asm-blox-build-test--file (name)
  "Return the file NAME of the temporary folder."
  (expand-file-name name asm-blox-build-test--root))

(defun asm-blox-build-test--write (name text)
  "Add TEXT to the file NAME of the temporary folder."
  (let ((file (asm-blox-build-test--file name)))
    (make-directory (file-name-directory file) t)
    (write-region text nil file t 'quiet)))

(defun asm-blox-build-test--make-package ()
  "Fill the temporary package."
  (asm-blox--require-native-module)
  (make-directory (asm-blox-build-test--file "package/lisp") t)
  (dolist (library '("core" "native-cache" "native-build" "native-load"))
    (copy-file (asm-blox--package-file (format "lisp/asm-blox-%s.el" library))
               (asm-blox-build-test--file "package/lisp/")))
  (asm-blox-build-test--write
   "package/module/CMakeLists.txt"
   (format "cmake_minimum_required(VERSION 3.16)
project(copy NONE)
add_custom_target(asm-blox-native
  ${CMAKE_COMMAND} -E copy %S asm-blox-native${ASM_BLOX_MODULE_SUFFIX})\n"
           asm-blox--native-module-file)))

(defmacro asm-blox-build-test--with-package (&rest body)
  "Run BODY with a temporary package."
  (declare (indent 0) (debug t))
  `(let ((asm-blox-build-test--root (make-temp-file "asm-blox é " t)))
     (unwind-protect
         (progn (asm-blox-build-test--make-package) ,@body)
       (delete-directory asm-blox-build-test--root t))))

(defun asm-blox-build-test--start (&rest forms)
  "Start an Emacs that prints the value of FORMS, or the text of their error."
  (let ((default-directory (file-name-as-directory asm-blox-build-test--root)))
    (make-process
     :name "emacs" :buffer (generate-new-buffer "emacs") :sentinel #'ignore
     :connection-type 'pipe :stderr (get-buffer-create " *asm-blox-build-test*")
     :command (list (expand-file-name invocation-name invocation-directory)
                    "-Q" "--batch" "-L" "package/lisp" "-l" "asm-blox-native-load" "--eval"
                    (prin1-to-string
                     `(progn (setq asm-blox-cache-directory (expand-file-name "cache"))
                             (prin1 (condition-case failure (progn ,@forms)
                                      (asm-blox-error (cadr failure))))))))))

(defun asm-blox-build-test--result (process)
  "Wait for PROCESS, from `asm-blox-build-test--start', and return what it printed."
  (while (accept-process-output process))
  (unwind-protect
      (with-current-buffer (process-buffer process)
        (read (buffer-string)))
    (kill-buffer (process-buffer process))))

(defun asm-blox-build-test--run (&rest forms)
  "Return the value of FORMS in another Emacs, or the text of their error."
  (asm-blox-build-test--result (apply #'asm-blox-build-test--start forms)))

(defconst asm-blox-build-test--load
  '(progn (asm-blox--require-native-module)
          (and (featurep 'asm-blox--native) (file-relative-name asm-blox--native-module-file)))
  "A form that returns where the module was loaded from.")

(defun asm-blox-build-test--load (&rest forms)
  "Evaluate FORMS in another Emacs, and return where its module then comes from."
  (asm-blox-build-test--run `(progn ,@forms) asm-blox-build-test--load))

(defun asm-blox-build-test--cached ()
  "Return the names in the temporary cache."
  (directory-files (asm-blox-build-test--file "cache") nil "\\`[^.]"))

(defun asm-blox-build-test--prebuild (folder)
  "Put the module into FOLDER of the temporary folder, and return its name."
  (let ((name (concat folder (asm-blox--native-module-name))))
    (make-directory (asm-blox-build-test--file folder) t)
    (copy-file asm-blox--native-module-file (asm-blox-build-test--file name))
    name))

;;;; Finding

(ert-deftest asm-blox-build-require-neither-loads-nor-builds ()
  (asm-blox-build-test--with-package
    (should (equal (asm-blox-build-test--run
                    `(add-to-list 'load-path ,(file-name-directory asm-blox--library))
                    '(require 'asm-blox)
                    '(list (featurep 'asm-blox--native) (process-list) (file-exists-p "cache")))
                   '(nil nil nil)))))

(ert-deftest asm-blox-build-prefers-a-prebuilt-module ()
  (asm-blox-build-test--with-package
    (should (equal (asm-blox-build-test--prebuild "package/lisp/") (asm-blox-build-test--load)))))

(ert-deftest asm-blox-build-uses-a-checkouts-module-until-it-is-stale ()
  (asm-blox-build-test--with-package
    (let ((built (asm-blox-build-test--prebuild "package/build/")))
      (should (equal (asm-blox-build-test--load) built))
      (set-file-times (asm-blox-build-test--file built) (time-subtract nil 60))
      (should (string-prefix-p "cache/" (asm-blox-build-test--load))))))

;;;; Building

(ert-deftest asm-blox-build-happens-once-for-the-same-sources ()
  (asm-blox-build-test--with-package
    (let ((first (asm-blox-build-test--load)))
      (should (string-prefix-p "cache/" first))
      (asm-blox-build-test--write "package/module/CMakeLists.txt~" "A backup")
      (should (equal (asm-blox-build-test--load '(setq exec-path nil)) first))
      (asm-blox-build-test--write "package/module/vm/new.hpp" "// An upgrade")
      (let ((second (asm-blox-build-test--load)))
        (should (string-prefix-p "cache/" second))
        (should-not (equal second first))))))

(ert-deftest asm-blox-build-in-two-emacsen-at-once ()
  (asm-blox-build-test--with-package
    (let ((files (mapcar #'asm-blox-build-test--result
                         (list (asm-blox-build-test--start asm-blox-build-test--load)
                               (asm-blox-build-test--start asm-blox-build-test--load)))))
      (should (equal (mapcar (lambda (name) (concat "cache/" name)) (asm-blox-build-test--cached))
                     (delete-dups files))))))

(ert-deftest asm-blox-build-lets-commands-return-and-then-carries-on ()
  (asm-blox-build-test--with-package
    (should (equal (asm-blox-build-test--run
                    '(let ((noninteractive nil) (events nil))
                       (dolist (name '("one" "two"))
                         (with-current-buffer (get-buffer-create name)
                           (asm-blox--with-native-module
                            (lambda () (push (and (featurep 'asm-blox--native) (buffer-name))
                                             events)))))
                       (push (length (process-list)) events)
                       (with-selected-window (get-buffer-window "*asm-blox build*")
                         (push major-mode events))
                       (with-timeout (60)
                         (while (< (length events) 4) (accept-process-output nil 0.05)))
                       (reverse events)))
                   '(1 compilation-mode "one" "two")))))

(ert-deftest asm-blox-build-can-be-stopped-and-tried-again ()
  (asm-blox-build-test--with-package
    (should (equal (asm-blox-build-test--run
                    '(let ((build (asm-blox--start-build (asm-blox--find-native-module)))
                           (kill-buffer-query-functions nil))
                       (kill-buffer "*asm-blox build*")
                       (ignore-error asm-blox-module-error (asm-blox--await-build build))
                       (asm-blox--require-native-module)
                       (asm-blox--build-outcome build)))
                   "Building asm-blox was interrupted"))
    (should (= (length (asm-blox-build-test--cached)) 1))))

(ert-deftest asm-blox-build-carries-on-after-g-in-a-failed-build ()
  (asm-blox-build-test--with-package
    (should (equal (asm-blox-build-test--run
                    '(let ((noninteractive nil) (called nil))
                       (let ((asm-blox-cmake-options '("-G" "No such generator")))
                         (asm-blox--with-native-module (lambda () (setq called 'called))))
                       (list (car (condition-case failure
                                      (asm-blox--await-build asm-blox--running-build)
                                    (error failure)))
                             (with-current-buffer "*asm-blox build*"
                               (call-interactively (key-binding "g"))
                               (with-timeout (60)
                                 (while (not called) (accept-process-output nil 0.05)))
                               called))))
                   '(asm-blox-module-error called)))))

(ert-deftest asm-blox-build-asks-for-a-restart-after-an-upgrade ()
  (asm-blox-build-test--with-package
    (should (string-prefix-p "cache/" (asm-blox-build-test--load '(asm-blox--require-native-module)
                                                                 '(load "asm-blox-native-load"))))
    (should (string-match-p
             "Restart Emacs"
             (asm-blox-build-test--load '(asm-blox--require-native-module)
                                        '(write-region "" nil "package/module/new.hpp")
                                        '(load "asm-blox-native-load"))))))

;;;; Failing

(ert-deftest asm-blox-build-names-what-stands-in-its-way ()
  (pcase-dolist (`(,form ,expected)
                 '(((setq module-file-suffix nil) "cannot load modules.*--with-modules")
                   ((setq exec-path nil) "needs CMake.*install cmake")
                   ((delete-directory "package/module" t) "module/ was not installed")
                   ((write-region "" nil "cache") "Cannot write to .*asm-blox-cache-directory")
                   ((write-region "text" nil (concat "package/" (asm-blox--native-module-name)))
                    "Cannot load .*asm-blox-native")
                   ((write-region "message(FATAL_ERROR Oops)" nil "package/module/CMakeLists.txt" t)
                    "failed:\\(.\\|\n\\)*Oops")))
    (asm-blox-build-test--with-package
      (should (string-match-p expected (asm-blox-build-test--load form))))))

(ert-deftest asm-blox-build-names-what-the-real-project-misses ()
  (asm-blox-build-test--with-package
    (delete-directory (asm-blox-build-test--file "package/module") t)
    (copy-directory (asm-blox--native-module-sources) (asm-blox-build-test--file "package/module"))
    (pcase-dolist (`(,package . ,options)
                   '(("g++" "-DCMAKE_CXX_COMPILER=no-such-compiler")
                     ("emacs-common" "-UEMACS_MODULE_INCLUDE_DIR" "-DCMAKE_FIND_ROOT_PATH=/nowhere"
                      "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY")
                     ("nlohmann-json3-dev" "-DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON")
                     ("libyaml-cpp-dev" "-DCMAKE_DISABLE_FIND_PACKAGE_yaml-cpp=ON")))
      (should (string-search (format "install %s (Debian)" package)
                             (asm-blox-build-test--load `(setq asm-blox-cmake-options ',options)))))
    (should-not (asm-blox-build-test--cached))))

;;; asm-blox-build-test.el ends here
