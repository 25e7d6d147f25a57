;;; asm-blox-run-ports.el --- The values of ports and modules in the run view  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A lane is a line with a label and a stretch of the values of an input, an
;; output, a stack or a heap.  The text property `asm-blox-lane' tells which.

;;; Code:

(require 'asm-blox-draw-faces)
(require 'asm-blox-draw-picture)
(require 'asm-blox-draw-view)
(require 'asm-blox-run-boxes)
(require 'asm-blox-run-data)

(cl-defstruct (asm-blox--lanes (:constructor asm-blox--make-lanes) (:copier nil))
  "The measures that some lanes share."
  (margin nil :documentation "The columns before the values.")
  (name-width nil :documentation "The first of those, which have the name of a port.")
  (digits nil :documentation "The columns of a value.")
  (length nil :documentation "How many values a lane holds.")
  (whole nil :documentation "Non-nil to show all values, and not only those at hand."))

(defconst asm-blox--lane-lines 100
  "The most lanes of one port or module.  They redraw quickly.")

(defun asm-blox--measure-lanes (width margin digits whole &optional name-width)
  "Return the measures of lanes of WIDTH, given the others.
Those are MARGIN, DIGITS, WHOLE and NAME-WIDTH."
  (asm-blox--make-lanes :margin margin :digits digits :whole whole :name-width name-width
                        :length (max 1 (/ (- width margin 2) (1+ digits)))))

(defun asm-blox--lane-starts (lanes count focus)
  "Return the first index of each of the LANES for COUNT values.
That is the one with the index FOCUS, and maybe those around it."
  (let* ((length (asm-blox--lanes-length lanes))
         (whole (asm-blox--lanes-whole lanes))
         (page (if whole (* length asm-blox--lane-lines) length))
         (last (max 0 (1- count)))
         (start (* page (/ (max 0 (min focus last)) page))))
    (if whole
        (number-sequence start (min last (+ start page -1)) length)
      (list (max 0 (min start (- count length)))))))

(defun asm-blox--lane (lanes label owner values start &rest faces)
  "Return one of LANES, with LABEL and the VALUES from the index START.
OWNER is (:input INDEX), (:output INDEX) or (:cell NUMBER).  Each of
FACES is (FROM TO FACE), for the indices from FROM and below TO."
  (let* ((margin (asm-blox--lanes-margin lanes))
         (step (1+ (asm-blox--lanes-digits lanes)))
         (end (max start (min (length values) (+ start (asm-blox--lanes-length lanes)))))
         (pattern (format " %%%dd" (1- step)))
         (line (concat (asm-blox--fit label (1- margin))
                       (if (> start 0) "…" " ")
                       (apply #'format (apply #'concat (make-list (- end start) pattern))
                              (cl-loop for index from start below end
                                       collect (aref values index)))
                       (and (< end (length values)) " …"))))
    (cl-flet ((column (index)
                      ;; A wrong value may be too wide, but it is the last of its lane.
                      (if (and (>= index end) (= end (length values)))
                          (length line)
                        (+ margin (* step (- (min index end) start))))))
      (put-text-property margin (column end) 'asm-blox-lane (list owner start end step) line)
      (pcase-dolist (`(,from ,to ,face) faces)
        (when (< (max from start) (min to end))
          (put-text-property (1+ (column (max from start))) (column to) 'face face line))))
    line))

(defun asm-blox--lane-value-at-point ()
  "Return the owner of the value at point in a lane, with its :position; or nil."
  (pcase (get-text-property (point) 'asm-blox-lane)
    (`(,owner ,start ,end ,step)
     (let ((first (previous-single-property-change (1+ (point)) 'asm-blox-lane)))
       (append owner (list :position (min (1- end) (+ start (/ (- (point) first) step)))))))))

;;;; Ports

(defun asm-blox--port-label (lanes port role &optional done total)
  "Return the label in LANES of PORT in ROLE, with DONE of TOTAL values."
  (concat (propertize (string-pad (if port (plist-get port :name) "")
                                  (asm-blox--lanes-name-width lanes))
                      'face 'asm-blox-heading)
          (format " %-9s" role)
          (cond ((and total (< total 1000)) (format "%d/%d" done total))
                (done (number-to-string done)))))

(defun asm-blox--input-lines (lanes port index taken)
  "Return the LANES of PORT, the input numbered INDEX, after TAKEN values."
  (let ((values (plist-get port :values)))
    (mapcar (lambda (start)
              (asm-blox--lane lanes (asm-blox--port-label lanes port "input" taken (length values))
                              (list :input index) values start
                              `(0 ,taken shadow) `(,taken ,(1+ taken) asm-blox-focus)))
            (asm-blox--lane-starts lanes (length values) taken))))

(defun asm-blox--output-lines (lanes port index received wrong)
  "Return the LANES of PORT, the output numbered INDEX, with what it has RECEIVED.
WRONG non-nil means that the last of those is a wrong answer."
  (let* ((expected (plist-get port :values))
         (count (length received))
         (owner (list :output index))
         (mismatch (if wrong `(,(1- count) ,count asm-blox-mismatch) '(0 0 nil))))
    (mapcan
     (lambda (start)
       (if expected
           (list (asm-blox--lane lanes (asm-blox--port-label lanes port "expected") owner
                                 expected start
                                 (if wrong mismatch `(,count ,(1+ count) asm-blox-focus)))
                 (asm-blox--lane lanes
                                 (asm-blox--port-label lanes nil "received" count (length expected))
                                 owner received start `(0 ,count asm-blox-success) mismatch))
         (list (asm-blox--lane lanes (asm-blox--port-label lanes port "received" count) owner
                               received start))))
     (asm-blox--lane-starts lanes (max count (length expected)) (1- count)))))

(defun asm-blox--input-panel (lanes port index)
  "Return the panel with the LANES of PORT, the input numbered INDEX."
  (asm-blox--panel (lambda (state) (aref (plist-get state :taken) index))
                   (lambda (taken) (asm-blox--input-lines lanes port index taken))))

(defun asm-blox--output-panel (lanes port index)
  "Return the panel with the LANES of PORT, the output numbered INDEX."
  (asm-blox--panel (lambda (state)
                     (cons (aref (plist-get state :received) index)
                           (eql (plist-get (plist-get state :error) :output) index)))
                   (pcase-lambda (`(,received . ,wrong))
                     (asm-blox--output-lines lanes port index received wrong))))

(defun asm-blox--widest (measure items)
  "Return the most that MEASURE gives for any of ITEMS, and at least 1."
  (cl-reduce #'max items :key measure :initial-value 1))

(defun asm-blox--port-panels (run width whole)
  "Return the panels of WIDTH for the inputs and the outputs of RUN.
WHOLE non-nil shows all values, and not only those that are at hand."
  (let* ((inputs (plist-get (asm-blox--run-case run) :inputs))
         (outputs (plist-get (asm-blox--run-case run) :outputs))
         (ports (vconcat inputs outputs))
         (name-width (asm-blox--widest (lambda (port) (length (plist-get port :name))) ports))
         (short (seq-every-p (lambda (port) (< 0 (length (plist-get port :values)) 100)) ports))
         (margin (+ name-width (length (if short " expected 99/99 " " expected 999/999 "))))
         (digits (asm-blox--widest (lambda (value) (length (number-to-string value)))
                                   (apply #'vconcat (mapcar (lambda (port) (plist-get port :values))
                                                            ports))))
         (known (asm-blox--measure-lanes width margin digits whole name-width))
         (open (asm-blox--measure-lanes width margin asm-blox--number-width whole name-width)))
    (append (seq-map-indexed (apply-partially #'asm-blox--input-panel known) inputs)
            (seq-map-indexed (lambda (port index)
                               (asm-blox--output-panel (if (plist-get port :values) known open)
                                                       port index))
                             outputs))))

;;;; Modules

(defun asm-blox--module-lines (lanes cell module)
  "Return the LANES of MODULE, the state of the stack or heap in CELL."
  (let* ((contents (plist-get module :contents))
         (focus (or (plist-get module :address) (1- (length contents)))))
    (mapcar (lambda (start)
              (asm-blox--lane lanes
                              (format "%s %-6s@%d"
                                      (propertize (format "cell %-2d" cell) 'face 'asm-blox-heading)
                                      (plist-get module :kind) start)
                              (list :cell cell) contents start
                              `(,focus ,(1+ focus) asm-blox-focus)))
            (asm-blox--lane-starts lanes (length contents) focus))))

(defun asm-blox--module-panels (run width whole)
  "Return the panels of WIDTH for the stacks and the heaps of RUN.
WHOLE is as for `asm-blox--port-panels'."
  (let ((lanes (asm-blox--measure-lanes width (length "cell 10 stack @999 ")
                                        asm-blox--number-width whole)))
    ;; It is easier to count from a round address.
    (when (> (asm-blox--lanes-length lanes) 5)
      (cl-decf (asm-blox--lanes-length lanes) (% (asm-blox--lanes-length lanes) 5)))
    (mapcar (lambda (cell)
              (asm-blox--panel (lambda (state) (asm-blox--cell-state state cell))
                               (apply-partially #'asm-blox--module-lines lanes cell)))
            (seq-filter (lambda (cell) (memq (asm-blox--cell-kind run cell) '(stack heap)))
                        (asm-blox--cells-in-use run)))))

(provide 'asm-blox-run-ports)
;;; asm-blox-run-ports.el ends here
