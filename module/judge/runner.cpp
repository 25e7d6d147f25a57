#include "judge/runner.h"

#include <algorithm>

#include "puzzle/dealer.h"

namespace asm_blox {
namespace {

// What a case takes in memory, counted in values.
std::size_t size_of(const Case& task) {
  std::size_t values = sizeof(Case);
  for (const Input& input : task.inputs) values += input.values.size();
  for (const Output& output : task.outputs) values += output.values ? output.values->size() : 0;
  if (task.editor) values += task.editor->text.size() + task.editor->target.size();
  if (task.screen) values += task.screen->size.pixels();
  return values;
}

}  // namespace

CaseSet deal_cases(const Puzzle& puzzle, Seed first, std::int64_t count, std::size_t most_values,
                   const Poll& poll, Luck luck) {
  Dealer dealer(puzzle);
  CaseSet cases;
  std::size_t values = 0;
  for (Seed seed = first; seed < first + count && values < most_values; ++seed) {
    poll();
    try {
      if (luck == Luck::kSkewed && !dealer.deal_skewed(seed)) continue;
      values +=
          size_of(cases.emplace_back(luck == Luck::kFair ? dealer.deal(seed) : dealer.current()));
    } catch (const BadPuzzle&) {
      continue;  // That is no fault of a board.
    }
  }
  return cases;
}

std::optional<Ticks> Runner::run(const Case& task, Ticks budget) {
  machine_.restart(task);
  while (machine_.run(std::min(kSliceTicks, budget - machine_.tick())) == Status::kRunning &&
         machine_.tick() < budget) {
    poll_();
  }
  return machine_.status() == Status::kPassed ? std::optional(machine_.tick()) : std::nullopt;
}

}  // namespace asm_blox
