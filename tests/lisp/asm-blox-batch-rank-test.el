;;; asm-blox-batch-rank-test.el --- The command rank  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Folders of good and bad boards, and the tables that they make.

;;; Code:

(require 'asm-blox-batch-support)

(ert-deftest asm-blox-batch-ranks-folders-past-bad-files ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (up))")
    (copy-file "e.asbx" "twin.asbx")
    (asm-blox-write-board "ann/slow.asbx" "Parrot"
                          (asm-blox-test-cells 0 asm-blox-batch-test-slow-echo))
    (asm-blox-write-board "bob/helped.asbx" "Identity" (asm-blox-test-solution "Identity")
                          'assisted)
    (should (equal (asm-blox-test-batch "rank" ".")
                   '(0 "Parrot
   ticks  cells  instructions  board
      20      1             2  ./e.asbx, tied with ./twin.asbx
" "./bob/helped.asbx: left out, as it is assisted")))
    (asm-blox-write-board "bob/wrong.asbx" "Parrot" (asm-blox-test-cells))
    (should (= (car (asm-blox-test-batch "rank" ".")) 1))
    (asm-blox-test-write "ann/broken.asbx" "no board")
    (pcase-let ((`(,status ,output ,messages) (asm-blox-test-batch "rank" "--json" "ann" "bob")))
      (should (= status 2))
      (should (string-match-p
               "ann/broken.asbx:1:1: error\\(?:.\\|\n\\)*bob/wrong.asbx: Parrot: " messages))
      (should (string-prefix-p
               "{\"puzzle\":\"Parrot\",\"frontier\":[{\"file\":\"ann/slow.asbx\",\"reliable\":true,"
               output)))))

(ert-deftest asm-blox-batch-rank-marks-an-unreliable-board ()
  (asm-blox-test-with-folder
    (asm-blox-test-add-puzzle "Rare" "(random 0 999 1)" "A")
    (asm-blox-write-board "r.asbx" "Rare"
                          (asm-blox-test-cells 0 "(rem (up)\n(const 999))\n(send left)"))
    (should (string-match-p "r.asbx (unreliable: fails [0-9]+ of [0-9]+ cases, first seed [0-9]+)"
                            (cadr (asm-blox-test-batch "rank" "r.asbx"))))
    (should (string-search "\"reliable\":false"
                           (cadr (asm-blox-test-batch "rank" "--json" "r.asbx"))))))

(ert-deftest asm-blox-batch-rank-keeps-a-file-name-inside-its-table-cell ()
  (asm-blox-test-with-folder
    (asm-blox-batch-test-echo "(send left (up))")
    (rename-file "e.asbx" "a|`b`= [[c]] .asbx")
    (should (string-suffix-p "|            2 | `` ./a\\|`b`= [[c]] .asbx `` |\n"
                             (cadr (asm-blox-test-batch "rank" "--format" "markdown" "."))))
    (should (equal (cadr (asm-blox-test-batch "rank" "--format" "org" "."))
                   "* Parrot

|  ticks | cells | instructions | board |
|--------+-------+--------------+-------|
|     20 |     1 |            2 | =./a= \\vert{} =`b`= \\equal{} =[[c]] .asbx= |
"))))

(provide 'asm-blox-batch-rank-test)
;;; asm-blox-batch-rank-test.el ends here
