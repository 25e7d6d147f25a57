// Two more readings of a puzzle: a check for its author, and an example for its player.
#pragma once

#include <string>
#include <vector>

#include "base/poll.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

// Deals the first kCheckedSeeds cases, and returns the first problem of each key.
std::vector<Problem> check_puzzle(const Puzzle& puzzle, const Poll& poll);

// The start of the first case, in a few short lines.
std::string worked_example(const Puzzle& puzzle);

}  // namespace asm_blox
