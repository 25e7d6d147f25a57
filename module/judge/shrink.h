// Turns a case that a board fails into one that it fails sooner, with plainer values.
//
// It changes the random numbers behind the case and deals again, as Hypothesis does. So the result
// is a case that the puzzle could have dealt, with the right answers, whatever its rules are.
#pragma once

#include <optional>

#include "base/poll.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

// Nothing, if the board passes the case of `seed`. The board must be free of errors.
// The work is bounded by a count and not by a clock, so the result is always the same.
std::optional<Case> shrink(const Puzzle& puzzle, const Board& board, Seed seed, Ticks tick_limit,
                           const Poll& poll);

}  // namespace asm_blox
