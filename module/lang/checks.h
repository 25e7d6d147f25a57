// Finds the mistakes of a board that show without running it: in its wiring, and in its stacks.
#pragma once

#include <functional>

#include "lang/board.h"

namespace asm_blox {

struct Goal {
  bool exists = true;  // In a sandbox, an output need not be reached.
  // Whether the board meets it. If so, what looks like a fault is its way to halt, or would come
  // after the end of the run, and gets only a note. This is asked at most once, and only about a
  // board that compiles, reaches its outputs and has such a fault.
  std::function<bool()> is_met = [] { return false; };
};

// All the diagnostics of `board`, which was compiled from `text` in `context`, in the order of the
// cells and of their texts. A cell with errors is checked no further, and its neighbours get the
// benefit of the doubt.
Diagnostics check_board(const Board& board, const BoardText& text, const CompileContext& context,
                        const Goal& goal = {});

}  // namespace asm_blox
