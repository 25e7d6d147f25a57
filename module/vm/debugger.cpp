#include "vm/debugger.h"

#include <algorithm>
#include <utility>

namespace asm_blox {

Debugger::Debugger(Board board, Case task)
    : board_(std::move(board)), task_(std::move(task)), machine_(board_, task_) {}

Status Debugger::step(Ticks ticks, const Poll& poll) {
  for (; machine_.run(std::min(ticks, kSliceTicks)) == Status::kRunning && ticks > kSliceTicks;
       ticks -= kSliceTicks) {
    poll();
  }
  return machine_.status();
}

Status Debugger::go_to(Ticks tick, const Poll& poll) {
  // A fresh machine has no tick limit, so a timeout is forgotten too.
  if (tick < machine_.tick() || machine_.status() == Status::kTimeout) machine_.restart();
  return step(tick - machine_.tick(), poll);
}

Status Debugger::run(const RunLimits& limits, const Poll& poll) {
  const Ticks last = std::min(limits.tick_limit, machine_.tick() + limits.ticks);
  if (stops_.breakpoints.empty() && limits.until == Until::kEnd) {
    step(std::max<Ticks>(last - machine_.tick(), 0), poll);
  }
  const Event stop = stops_;
  const BoardIo& io = machine_.io();
  const std::size_t deliveries = io.deliveries();
  const Text text(io.editor().text());
  const auto has_output = [&] {
    return io.deliveries() != deliveries || io.editor().text() != text;
  };
  while (machine_.status() == Status::kRunning && machine_.tick() < last) {
    if (step_watching(machine_, stop) || (limits.until == Until::kOutput && has_output())) break;
    if (machine_.tick() % kSliceTicks == 0) poll();
  }
  if (machine_.status() == Status::kRunning && machine_.tick() >= limits.tick_limit) {
    machine_.time_out();
  }
  return machine_.status();
}

void Debugger::set_breakpoints(std::vector<Breakpoint> breakpoints) {
  for (const Breakpoint& point : breakpoints) {
    if (point.instruction < board_.cells[point.cell].program.size()) continue;
    throw BadRequest(
        concat("Cell ", point.cell.index(), " has no instruction ", point.instruction));
  }
  stops_.breakpoints = std::move(breakpoints);
}

Status Debugger::feed(Value key, const Poll& poll) {
  if (!task_.frames || !task_.frames->live) throw BadRequest("Only a live case can be fed keys");
  // After going back in time, there are old keys to answer first.
  if (step(kMaxCount, poll) != Status::kSuspended) return machine_.status();
  Values& keys = task_.inputs[task_.frames->input].values;
  if (std::ssize(keys) >= kPortValues) {
    throw BadRequest(concat("A game ends after ", kPortValues, " frames"));
  }
  keys.push_back(key);
  machine_.resume();
  return step(kMaxCount, poll);
}

PerCell<CellProfile> Debugger::profile(Ticks stretches, const Poll& poll) const {
  const Ticks ticks = machine_.tick();
  stretches = std::min(stretches, ticks);
  PerCell<CellProfile> profile;
  for (CellId cell : kAllCells) {
    profile[cell].counts.resize(board_.cells[cell].program.size());
    profile[cell].timeline.resize(static_cast<std::size_t>(stretches));
  }
  const Case task = task_;  // Polling runs Lisp, which may feed the original.
  Machine replay(board_, task);
  for (Ticks tick = 0; tick < ticks; ++tick) {
    const auto stretch = static_cast<std::size_t>(tick * stretches / ticks);
    for (CellId cell : kAllCells) {
      const Activity activity = activity_of(replay, cell);
      ++profile[cell].total[activity];
      ++profile[cell].timeline[stretch][activity];
      const std::optional<std::size_t> instruction = instruction_of(replay, cell);
      if (instruction && activity == Activity::kRunning) ++profile[cell].counts[*instruction];
    }
    replay.run(1);
    if (replay.tick() % kSliceTicks == 0) poll();
  }
  return profile;
}

}  // namespace asm_blox
