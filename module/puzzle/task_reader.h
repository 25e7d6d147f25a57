// Reads the part of a puzzle file that makes its cases: ports, rules and fixed cases.
#pragma once

#include "puzzle/problems.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

// Leaves the rules to be compiled.
void read_task(const Field& root, Puzzle& puzzle, Problems& problems);

}  // namespace asm_blox
