#include "judge/simplest_failure.h"

#include <algorithm>
#include <cstdlib>

namespace asm_blox {
namespace {

// Work is counted in ticks of one cell, or steps of a rule, which take about as long.
// All of it takes about a tenth of a second.
constexpr std::int64_t kWork = 25'000'000;
constexpr std::int64_t kWorkOfDraw = 10;
constexpr std::int64_t kWorkOfBatch = 60;
constexpr std::int64_t kWorkOfCandidate = 200;

// 0, 1, -1, 2, -2 and so on come in this order.
std::int64_t size_of(std::int64_t number) { return 2 * std::abs(number) - (number > 0 ? 1 : 0); }

std::int64_t work_of_copying(const Draws& draws) {
  std::int64_t work = kWorkOfCandidate;
  for (const auto& [site, batches] : draws) {
    for (const Batch& batch : batches) work += kWorkOfBatch + kWorkOfDraw * std::ssize(batch);
  }
  return work;
}

}  // namespace

SimplestFailure::SimplestFailure(const Puzzle& puzzle, const Board& board, Seed seed,
                                 Ticks tick_limit, const Poll& poll)
    : seed_(seed),
      tick_limit_(tick_limit),
      poll_(poll),
      cells_(std::max(1, static_cast<int>(std::count_if(
                             board.cells.begin(), board.cells.end(),
                             [](const Cell& cell) { return cell.kind != CellKind::kIdle; })))),
      dealer_(puzzle),
      machine_(board, dealer_.deal(seed)),
      complexity_{.tick = tick_limit} {
  DrawLog log;
  consider(log);
  work_left_ = kWork;
}

bool SimplestFailure::offer(const Draws& script) {
  work_left_ -= work_of_copying(script);
  if (script == draws_) return false;
  DrawLog log(&script);
  return consider(log);
}

bool SimplestFailure::consider(DrawLog& log) {
  poll_();
  const bool dealt = dealer_.deal_through(log, seed_);
  work_left_ -= static_cast<std::int64_t>(dealer_.effort());
  if (!dealt || !fails_within(complexity_.tick)) return false;
  const Complexity complexity = measure(log.draws());
  if (task_ && complexity >= complexity_) return false;
  task_ = dealer_.current();
  draws_ = log.draws();
  complexity_ = complexity;
  return true;
}

bool SimplestFailure::fails_within(Ticks ticks) {
  machine_.restart();
  while (machine_.status() == Status::kRunning && machine_.tick() < ticks) {
    if (machine_.tick() > 0) poll_();
    machine_.run(std::min(kSliceTicks, ticks - machine_.tick()));
  }
  work_left_ -= machine_.tick() * cells_;
  if (machine_.status() == Status::kRunning) return machine_.tick() == tick_limit_;
  return machine_.status() != Status::kPassed;
}

SimplestFailure::Complexity SimplestFailure::measure(const Draws& draws) const {
  Complexity result{.tick = machine_.tick()};
  const Case& task = dealer_.current();
  for (const Input& input : task.inputs) {
    result.input_length += std::ssize(input.values);
    for (Value value : input.values) result.input_size += size_of(value);
  }
  if (task.editor) result.input_length += std::ssize(task.editor->text);
  for (const auto& [site, batches] : draws) {
    for (const Batch& batch : batches) {
      result.draw_count += std::ssize(batch);
      for (const Draw& draw : batch) {
        result.draws_not_plain += draw.excess() != 0 ? 1 : 0;
        result.draw_size += size_of(draw.excess());
      }
    }
  }
  return result;
}

}  // namespace asm_blox
