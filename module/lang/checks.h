// Finds the mistakes of a board that show without running it: in its wiring, and in its stacks.
#pragma once

#include <functional>
#include <optional>

#include "lang/board.h"

namespace asm_blox {

// How a board fares on one case of its puzzle.
struct Outcome {
  bool passed = false;
  std::optional<CellId> crashed = {};  // The cell that had a runtime error.
};

struct Goal {
  bool exists = true;  // In a sandbox, an output need not be reached.
  // The text cannot tell whether a run ends before a fault comes, so in doubt the checks ask for
  // this. They do so at most once, and only about a board that compiles.
  std::function<Outcome()> try_board = [] { return Outcome(); };
};

// All the diagnostics of `board`, which was compiled from `text` in `context`, in the order of the
// cells and of their texts. A cell with errors is checked no further, and its neighbours get the
// benefit of the doubt.
Diagnostics check_board(const Board& board, const BoardText& text, const CompileContext& context,
                        const Goal& goal = {});

}  // namespace asm_blox
