// Reads what a puzzle file says of the board: bans, and damaged, fixed and starter cells.
#pragma once

#include "puzzle/problems.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

void read_cells(const Field& root, Puzzle& puzzle, Problems& problems);

}  // namespace asm_blox
