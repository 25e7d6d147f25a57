// What a search is about, and does not change while it runs: the puzzle, the player's board and
// the cases. It also has the last word on results.
#pragma once

#include <chrono>
#include <optional>

#include "judge/runner.h"
#include "search/design.h"

namespace asm_blox::search {

// Each use of fresh cases has seeds of its own, far from those that a player tries.
inline constexpr Seed kSeedsApart = 1'000'000'000;

class Assignment {
 public:
  // Throws BadRequest unless the board passes. The puzzle must outlive the assignment.
  Assignment(const Puzzle& puzzle, const BoardText& text, const Poll& poll);

  const Puzzle& puzzle() const { return puzzle_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const BoardText& text() const { return text_; }
  const Design& original() const { return original_; }
  const Score& score() const { return score_; }
  // Those that decide the score; fewer, if they would take too much memory.
  const CaseSet& standard_cases() const { return standard_; }
  // Other cases, all of which the original passes. Half are rare ones, of extremes and repeats.
  const CaseSet& screening_cases() const { return screening_; }

  // Cells that are as in the original keep their text. Nothing if a cell cannot be typed.
  std::optional<BoardText> text_of(const Design& design) const;

  struct Ruling {
    std::optional<Score> score = {};          // If it passed.
    std::optional<Case> counterexample = {};  // A case that it fails and the original passes.
  };

  // How many fresh cases a result must pass, if each takes about `ticks`.
  std::int64_t fresh_cases(Ticks ticks) const;
  std::chrono::duration<double> time_per_deal() const { return time_per_deal_; }
  // The first of these seeds' cases that the board fails and the original passes.
  std::optional<Case> find_counterexample(const Board& board, Seed first, std::int64_t count,
                                          const Poll& poll) const;
  // Judges a board on the standard cases, and on fresh ones that differ for each `round`.
  Ruling confirm(const BoardText& text, int round, int jobs, const Poll& poll) const;

 private:
  const Puzzle& puzzle_;
  BoardText text_;
  Board board_;
  Score score_;
  Vocabulary vocabulary_;
  Design original_;
  Ticks dealing_work_;
  CaseSet standard_;
  CaseSet screening_;
  std::chrono::duration<double> time_per_deal_ = {};
};

}  // namespace asm_blox::search
