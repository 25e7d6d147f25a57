// A puzzle's goal, as the checks of a board ask about it.
#pragma once

#include "lang/checks.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

// The board is tried on the first case, in a run that is short enough for the time between two
// keys. The puzzle and the board must outlive the result.
Goal goal_of(const Puzzle& puzzle, const Board& board);

}  // namespace asm_blox
