// How good a design is, and what the search makes of that.
#pragma once

#include "puzzle/score.h"
#include "search/design.h"

namespace asm_blox::search {

// A design's scores, from a few cases.
struct Estimate {
  double ticks = 1;
  // A soft maximum of the cells' busy ticks. It falls when any busy cell is eased.
  double load = 1;
  int cells = 0;
  int instructions = 0;

  Score score() const { return {static_cast<Ticks>(ticks), cells, instructions}; }
  Estimate slowed(double factor) const {
    return {ticks * factor, load * factor, cells, instructions};
  }
};

// The scores that need no run.
Estimate sizes_of(const Design& design, const CompileContext& context);

struct Candidate {
  Design design;
  Estimate estimate;
};

// What a design costs, as a weight for each part of its estimate. Lower is better.
struct Objective {
  Measure measure;
  double ticks;  // These two weigh the logarithm, so that a share counts the same at any speed.
  double load;
  double cells;
  double instructions;
  double temperature;  // How much a step may add to the cost, typically.

  // The measure alone, with the others to break ties.
  static Objective exact(Measure measure);
  // It also rewards what tends to pay later, such as easing one of two equally busy cells.
  static Objective guided(Measure measure);

  double of(const Estimate& estimate) const;
};

}  // namespace asm_blox::search
