// Simple proofs that a puzzle cannot be solved with less.
#pragma once

#include "base/poll.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

// No board that passes every case of the puzzle is below this in any measure.
//
//   ticks         An output takes one value a tick.
//   cells         Cells must link each output to the inputs that it depends on.
//   instructions  Only code reads such an input, and it must then pass something on.
//
// Throws BadPuzzle if a rule fails.
Score lower_bounds(const Puzzle& puzzle, const Poll& poll);

}  // namespace asm_blox
