#include "judge/goal.h"

#include "puzzle/dealer.h"
#include "vm/machine.h"

namespace asm_blox {
namespace {

// More than the par of any built-in puzzle, and about a millisecond.
constexpr Ticks kShortRun = 30'000;

Outcome try_first_case(const Puzzle& puzzle, const Board& board) {
  try {
    Dealer dealer(puzzle);
    Machine machine(board, dealer.deal(1));
    const Status status = machine.run(kShortRun);
    if (status == Status::kRuntimeError) return {.crashed = machine.fault().cell};
    return {.passed = status == Status::kPassed};
  } catch (const BadPuzzle&) {
    // Running or verifying the board will report that.
    return {};
  }
}

}  // namespace

Goal goal_of(const Puzzle& puzzle, const Board& board) {
  return {puzzle.has_goal, [&puzzle, &board] { return try_first_case(puzzle, board); }};
}

}  // namespace asm_blox
