// Turns seeds into the cases of a puzzle, reusing one case's buffers.
#pragma once

#include <cstddef>
#include <cstdint>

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
  // Deals through `log`, and tells whether there is a case. There is none if a rule fails, or if
  // the log's script does not meet the puzzle's condition.
  bool deal_through(DrawLog& log, Seed seed);
  // Deals a case that the puzzle could deal, but rarely would: its draws lean toward their bounds
  // and toward repeats, differently for each seed. Tells whether there is one.
  bool deal_skewed(Seed seed);
  const Case& current() const { return case_; }
  // How many rule steps the last deal took.
  std::size_t effort() { return static_cast<std::size_t>(evaluator_.space().budget.spent()); }

 private:
  bool try_to_deal(DrawLog& log, Seed seed, std::int64_t most_draws);
  bool draw_case(Seed seed, std::int64_t most_draws);
  void begin_draw(Seed seed, std::int64_t draw);
  void fill_case();

  const Puzzle& puzzle_;
  Evaluator evaluator_;
  Case case_;
  bool same_for_all_seeds_ = false;
};

// These work out one part of a case, or throw a Problem. The inputs of `task` come first.
void deal_output(const Puzzle& puzzle, Evaluator& evaluator, std::size_t index, Case& task);
void deal_editor(const Puzzle& puzzle, Evaluator& evaluator, EditorTask& editor);
void deal_screen(const Puzzle& puzzle, Evaluator& evaluator, ScreenTask& screen);

// The case of a seed, ready for a player's keys: it has none yet, and no right answers.
Case live_case(const Puzzle& puzzle, Seed seed);

}  // namespace asm_blox
