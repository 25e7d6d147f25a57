// What a search is about, and does not change while it runs: the puzzle, the player's board and
// the cases. It also has the last word on results.
#pragma once

#include <optional>

#include "judge/runner.h"
#include "search/design.h"

namespace asm_blox::search {

class Assignment {
 public:
  // Throws BadRequest unless the board passes. The puzzle must outlive the assignment.
  Assignment(const Puzzle& puzzle, const BoardText& text, const Poll& poll);

  const Puzzle& puzzle() const { return puzzle_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Design& original() const { return original_; }
  const Score& score() const { return score_; }
  // Those that decide the score; fewer, if they would take too much memory.
  const CaseSet& standard_cases() const { return standard_; }
  // Other cases, all of which the original passes.
  const CaseSet& screening_cases() const { return screening_; }

  // Cells that are as in the original keep their text. Nothing if a cell cannot be typed.
  std::optional<BoardText> text_of(const Design& design) const;

  struct Ruling {
    std::optional<Score> score = {};          // If it passed.
    std::optional<Case> counterexample = {};  // A case that it fails and the original passes.
  };

  // How many fresh cases a result must pass, if each takes about `ticks`.
  std::int64_t fresh_cases(Ticks ticks) const;
  // Judges a board on the standard cases, and on fresh ones that differ for each `round`.
  Ruling confirm(const BoardText& text, int round, int jobs, const Poll& poll) const;

 private:
  const Puzzle& puzzle_;
  BoardText text_;
  Board board_;
  Score score_;
  Vocabulary vocabulary_;
  Design original_;
  CaseSet standard_;
  CaseSet screening_;
};

}  // namespace asm_blox::search
