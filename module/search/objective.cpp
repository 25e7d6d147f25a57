#include "search/objective.h"

#include <algorithm>
#include <cmath>

namespace asm_blox::search {
namespace {

// clang-format off
constexpr auto kExactObjectives = std::to_array<Objective>({
  //                       ticks  load  cells    instructions  temperature
  {Measure::kTicks,        1,     0,    0.0004,  0.00002,      0.01},
  {Measure::kCells,        0.1,   0,    1,       0.00002,      0.002},
  {Measure::kInstructions, 0.01,  0,    0.00002, 0.05,         0.02},
});
constexpr auto kGuidedObjectives = std::to_array<Objective>({
  {Measure::kTicks,        1,     0.25, 0.002,   0.0004,       0.012},
  {Measure::kCells,        0.01,  0,    0.15,    0.02,         0.01},
  {Measure::kInstructions, 0.01,  0,    0.002,   0.05,         0.025},
});
// clang-format on

}  // namespace

Estimate sizes_of(const Design& design, const CompileContext& context) {
  Estimate sizes;
  for (CellId cell : kAllCells) {
    if (design[cell].is_idle() || context.fixed[cell]) continue;
    ++sizes.cells;
    sizes.instructions += design[cell].instructions();
  }
  return sizes;
}

Objective Objective::exact(Measure measure) { return kExactObjectives[static_cast<int>(measure)]; }
Objective Objective::guided(Measure measure) {
  return kGuidedObjectives[static_cast<int>(measure)];
}

double Objective::of(const Estimate& estimate) const {
  // Boards with no code have no load, and a floor keeps them from gaining without end by it.
  const double eased = std::max(estimate.load, estimate.ticks / 4);
  return ticks * std::log(estimate.ticks) + load * std::log(eased) + cells * estimate.cells +
         instructions * estimate.instructions;
}

}  // namespace asm_blox::search
