// Turns seeds into the cases of a puzzle, reusing one case's buffers.
#pragma once

#include <cstddef>

#include "puzzle/puzzle.h"
#include "rules/evaluator.h"

namespace asm_blox {

class Dealer {
 public:
  // The puzzle must outlive the dealer.
  explicit Dealer(const Puzzle& puzzle)
      : puzzle_(puzzle), evaluator_(puzzle.rules), case_(puzzle.blank) {}

  // Makes current() the case of `seed`. Throws BadPuzzle if a rule fails.
  const Case& deal(Seed seed);
  const Case& current() const { return case_; }
  // How many rule steps the last deal took.
  std::size_t effort() { return evaluator_.space().steps_spent(); }

 private:
  void draw_until_condition_holds(Seed seed);
  void fill_case();
  Text editor_text(RuleId rule);
  void check_frames() const;

  const Puzzle& puzzle_;
  Evaluator evaluator_;
  Case case_;
  bool same_for_all_seeds_ = false;
};

// The case of a seed, ready for a player's keys: it has none yet, and no right answers.
Case live_case(const Puzzle& puzzle, Seed seed);

}  // namespace asm_blox
