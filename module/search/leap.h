// One large move on a board: to a netlist, through a rewrite, and back onto the grid.
#pragma once

#include <optional>

#include "search/rewrites.h"

namespace asm_blox::search {

struct Leap {
  bool (*rewrite)(Draft&);
  std::array<double, kMeasures.size()> weights;  // How often to try it, for each measure.
  int tries;                                     // Of which the best is taken.
};

const Leap& pick_leap(Measure measure, Dice& dice);

// The design must have its profile, and be the board that `observer` watches.
std::optional<Design> make_leap(const Leap& leap, const Design& design, Measure measure,
                                const Vocabulary& vocabulary, Observer& observer, Dice& dice);

}  // namespace asm_blox::search
