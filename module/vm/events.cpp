#include "vm/events.h"

#include "vm/inspect.h"

namespace asm_blox {
namespace {

std::optional<CellId> watch(Machine& machine, const event::InputTaken& taken) {
  const std::vector<Input>& inputs = machine.task().inputs;
  if (taken.input >= inputs.size()) throw BadRequest(concat("There is no input ", taken.input));
  const std::size_t before = machine.io().taken(taken.input);
  machine.run(1);
  if (before != taken.position || machine.io().taken(taken.input) == before) return std::nullopt;
  return inputs[taken.input].port.side.cell;
}

std::optional<CellId> watch(Machine& machine, const event::OutputReceived& received) {
  const std::vector<Output>& outputs = machine.task().outputs;
  const std::size_t outlet = received.outlet;
  if (outlet >= outputs.size()) throw BadRequest(concat("There is no output ", outlet));
  const std::size_t before = machine.io().received_count(outlet);
  machine.run(1);
  if (before != received.position || machine.io().received_count(outlet) == before) {
    return std::nullopt;
  }
  return outputs[outlet].port.side.cell;
}

// An output takes its value at once, but the link stays busy with it for a tick.
LinkSet links_holding(const Links& links, Value value) {
  LinkSet holding = 0;
  for (LinkSet busy = links.busy; busy != 0; busy &= busy - 1) {
    const Link link = Link::lowest_of(busy);
    if (links.value(link) == value) holding |= link.bit();
  }
  return holding;
}

std::optional<CellId> watch(Machine& machine, const event::ValueSent& sent) {
  const LinkSet before = links_holding(machine.links(), sent.value);
  machine.run(1);
  const LinkSet watched = sent.link ? Link::out_of(*sent.link).bit() : ~LinkSet{0};
  const LinkSet fresh = links_holding(machine.links(), sent.value) & ~before & watched;
  if (fresh == 0) return std::nullopt;
  return kAllCells[Link::lowest_of(fresh).index() / kDirections.size()];
}

// A cell that only goes on waiting at a breakpoint has not arrived there.
std::optional<CellId> watch(Machine& machine, const event::BreakpointReached& reached) {
  PerCell<Activity> before;
  for (const Breakpoint& point : reached.breakpoints) {
    before[point.cell] = activity_of(machine, point.cell);
  }
  machine.run(1);
  for (const Breakpoint& point : reached.breakpoints) {
    if (before[point.cell] == Activity::kRunning &&
        instruction_of(machine, point.cell) == point.instruction) {
      return point.cell;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<CellId> step_watching(Machine& machine, const Event& event) {
  return std::visit([&](const auto& each) { return watch(machine, each); }, event);
}

std::optional<Sighting> find_event(const Machine& machine, const Event& event, Occurrence which,
                                   Ticks from, Ticks to, const Poll& poll) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Case task = machine.task();  // Polling runs Lisp, which may feed the original.
  Machine replay(machine.board(), task);
  std::optional<Sighting> found;
  while (replay.status() == Status::kRunning && replay.tick() < to) {
    const std::optional<CellId> cell = step_watching(replay, event);
    if (cell && replay.tick() >= from) found = {replay.tick(), *cell};
    if (found && which == Occurrence::kFirst) break;
    if (replay.tick() % kSliceTicks == 0) poll();
  }
  return found;
}

}  // namespace asm_blox
