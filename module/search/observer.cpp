#include "search/observer.h"

#include <algorithm>

namespace asm_blox::search {
namespace {

// Enough to see every entry of a table, and little enough to take under a millisecond.
constexpr int kMostCases = 40;
constexpr int kEnoughMoments = 5000;
constexpr Ticks kMostTicks = 20'000;

// Adds a value to each column. The first row decides how many columns there are.
bool add_row(std::vector<Values>& columns, std::span<const Value> row, bool is_first) {
  if (is_first) columns.resize(row.size());
  if (columns.size() != row.size()) return false;
  for (int column = 0; Value value : row) columns[column++].push_back(value);
  return true;
}

Value value_passed(const Op& op, const Moment& before, const Moment& after) {
  return op.sends() ? before.top() : after.top();
}

}  // namespace

const History& Observer::history_of(CellId cell) {
  if (histories_[cell]) return *histories_[cell];
  History& history = histories_[cell].emplace();
  Machine& machine = runner_.machine();
  const Instruction* first = runner_.board().cells[cell].program.data();
  Ticks ticks = 0;
  int moments = 0;
  for (const Case& task : std::span(cases_).first(std::min(size_of(cases_), kMostCases))) {
    if (history.size() >= 3 && (moments >= kEnoughMoments || ticks >= kMostTicks)) break;
    std::vector<Moment>& run = history.emplace_back();
    machine.restart(task);
    const Step* last = nullptr;
    do {
      const Step* step = machine.step_of(cell);
      if (step == std::exchange(last, step)) continue;
      run.push_back({static_cast<int>(step->source - first), step->depth, {}});
      std::copy_n(machine.stack_of(cell).begin(), step->depth, run.back().stack.begin());
    } while (machine.tick() < kMostTicks && machine.status() == Status::kRunning &&
             machine.run(1) != Status::kRuntimeError);
    ticks += machine.tick();
    moments += size_of(run);
  }
  return history;
}

std::vector<Values> values_passed(const History& history, const Code& code, const Op& op) {
  std::vector<Values> values;
  for (const std::vector<Moment>& run : history) {
    values.emplace_back();
    for (int at = 0; at + 1 < size_of(run); ++at) {
      if (code[run[at].index] == op)
        values.back().push_back(value_passed(op, run[at], run[at + 1]));
    }
  }
  return values;
}

std::optional<Values> common_sequence(const std::vector<Values>& sequences) {
  Values longest;
  for (const Values& each : sequences) {
    const auto [ours, theirs] =
        std::mismatch(longest.begin(), longest.end(), each.begin(), each.end());
    if (ours != longest.end() && theirs != each.end()) return std::nullopt;
    longest.insert(longest.end(), theirs, each.end());
  }
  return longest;
}

std::optional<Passes> passes_through(const History& history, const Code& code, Range range) {
  const int exit = range.to % size_of(code);
  Passes passes;
  int count = 0;
  Code talk;
  Values said;
  for (const std::vector<Moment>& run : history) {
    const int count_before = count;
    for (int at = 0; at < size_of(run);) {
      const Moment& first = run[at++];
      if (first.index != range.from) continue;
      talk.clear();
      said.clear();
      for (; at < size_of(run); ++at) {
        const Op& op = code[run[at - 1].index];
        if (op.talks()) {
          talk.push_back(op);
          said.push_back(value_passed(op, run[at - 1], run[at]));
        }
        if (run[at].index == exit || !range.contains(run[at].index)) break;
      }
      if (at == size_of(run)) break;  // The case ended in the middle of a pass.
      const Moment& last = run[at];
      const bool is_first = count++ == 0;
      if (is_first) passes.talk = talk;
      if (last.index != exit || talk != passes.talk || !add_row(passes.said, said, is_first) ||
          !add_row(passes.start, std::span(first.stack).first(first.depth), is_first) ||
          !add_row(passes.stack, std::span(last.stack).first(last.depth), is_first)) {
        return std::nullopt;
      }
    }
    passes.per_case.push_back(count - count_before);
  }
  return count > 0 ? std::optional(std::move(passes)) : std::nullopt;
}

}  // namespace asm_blox::search
