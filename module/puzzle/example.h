// The worked example that a player reads below a puzzle's description.
#pragma once

#include <string>

#include "puzzle/puzzle.h"

namespace asm_blox {

// The start of the first case, in a few short lines.
std::string worked_example(const Puzzle& puzzle);

}  // namespace asm_blox
