#include "judge/goal.h"

#include "puzzle/dealer.h"
#include "vm/machine.h"

namespace asm_blox {

Goal goal_of(const Puzzle& puzzle, const Board& board) {
  // More than the par of any built-in puzzle.
  constexpr Ticks kShortRun = 30'000;
  return {puzzle.has_goal, [&puzzle, &board] {
            try {
              Dealer dealer(puzzle);
              return Machine(board, dealer.deal(1)).run(kShortRun) == Status::kPassed;
            } catch (const BadPuzzle&) {
              // Running or verifying the board will report that.
              return false;
            }
          }};
}

}  // namespace asm_blox
