#include "vm/inspect.h"

#include <algorithm>

namespace asm_blox {
namespace {

// A module is busy when a value is about to enter or leave it.
bool module_is_busy(const Machine& machine, CellId cell, const ModuleSpec& spec) {
  return std::any_of(spec.ports.begin(), spec.ports.end(), [&](const ModulePort& port) {
    const Link link = link_of(cell, port);
    if (!machine.links().is_offered(link)) return machine.links().is_busy(link);
    const std::optional<CellId> neighbour = cell.neighbour(port.direction);
    const Step* step = neighbour ? machine.step_of(*neighbour) : nullptr;
    return !port.shows() || (step != nullptr && step->link.bit() == link.bit());
  });
}

std::string stack_text(std::span<const Value> stack) {
  std::string text;
  for (Value value : stack) text += concat(" ", value);
  return stack.empty() ? "the stack is empty" : concat("the stack holds", text);
}

std::string fault_text(const Step& step) {
  const InstructionInfo& info = *step.source->info;
  switch (step.fault) {
    case Fault::kUnderflow:
      return concat("Stack underflow: ", quote(info.name), " needs ", count_of(info.pops, "value"));
    case Fault::kOverflow:
      return concat("Stack overflow: ", quote(info.name), " would make more than ", kStackDepth,
                    " values");
    case Fault::kNoSuchSlot:
      return concat("No slot ", step.source->operand, " for ", quote(info.name));
    default:
      return concat("Division by zero in ", quote(info.name));
  }
}

Failure explain_runtime_error(const Machine& machine) {
  const CellId cell = machine.fault().cell;
  const Step* step = machine.step_of(cell);
  if (step == nullptr) return {machine.fault().message, cell};
  return {concat(fault_text(*step), "; ", stack_text(machine.stack_of(cell))), cell,
          instruction_of(machine, cell)};
}

Failure explain_wrong_output(const Machine& machine, WrongValue wrong) {
  const Case& task = machine.task();
  const Port port = task.outlets()[wrong.outlet];
  const std::size_t count = machine.io().received_count(wrong.outlet);
  Mismatch mismatch{wrong.outlet, count - 1, wrong.value, std::nullopt};
  std::string wanted = concat("a colour from 0 to ", kColours - 1);
  if (wrong.outlet < task.outputs.size()) {
    const Values expected = task.outputs[wrong.outlet].values.value_or(Values());
    if (count <= expected.size()) mismatch.expected = expected[count - 1];
    wanted = mismatch.expected ? concat(*mismatch.expected) : "no more values";
  }
  return {.message = concat("Output ", port.name, ", value ", count, ": expected ", wanted,
                            ", but received ", wrong.value),
          .cell = port.side.cell,
          .mismatch = mismatch};
}

// What the board still owes, as a sentence to follow another.
std::string shortfall(const Machine& machine) {
  const Case& task = machine.task();
  const BoardIo& io = machine.io();
  Names debts;
  for (std::size_t index = 0; index < task.outputs.size(); ++index) {
    const Output& output = task.outputs[index];
    if (!output.values || io.received_count(index) == output.values->size()) continue;
    debts.push_back(concat("output ", output.port.name, " has ", io.received_count(index), " of ",
                           count_of(std::ssize(*output.values), "value")));
  }
  if (const auto difference = io.editor().first_difference()) {
    debts.push_back(concat("the text differs from the target at point ", *difference + 1));
  }
  if (task.screen && task.screen->target && !io.screen().matches_target()) {
    debts.push_back(concat("the screen has ", count_of(io.screen().wrong_pixels(), "wrong pixel")));
  }
  return debts.empty() ? "" : concat(". So far ", enumerate(debts, "and"));
}

// How likely a wait is to be the cause of a deadlock, rather than its effect.
enum class Blame : std::uint8_t { kInputUsedUp, kPartnerWaits, kPartnerNeverAnswers };

struct Wait {
  std::string partner;
  Blame blame;
};

Wait describe_wait(const Machine& machine, CellId cell, const Step& step) {
  if (step.waits_for == WaitsFor::kInput) {
    const Input& input = machine.task().inputs[step.input];
    const bool used_up = machine.io().taken(step.input) == input.values.size();
    return {concat("input ", input.port.name,
                   used_up ? ", which is used up" : ", which waits for this frame's answers"),
            Blame::kInputUsedUp};
  }
  const std::optional<CellId> partner = cell.neighbour(step.source->direction);
  if (!partner) return {"the edge, where nothing answers", Blame::kPartnerNeverAnswers};
  const std::string name = concat("cell ", partner->index());
  if (machine.board().cells[*partner].kind == CellKind::kIdle) {
    return {name + ", which is idle", Blame::kPartnerNeverAnswers};
  }
  // A partner that waits on this very cell is the other half of the knot.
  const Step* other = machine.step_of(*partner);
  const bool waits_elsewhere = other != nullptr && machine.must_wait(*other) &&
                               other->source->direction != opposite(step.source->direction);
  return {name, waits_elsewhere ? Blame::kPartnerWaits : Blame::kPartnerNeverAnswers};
}

Failure explain_deadlock(const Machine& machine) {
  Failure failure;
  std::string waits;
  Blame worst = Blame::kInputUsedUp;
  for (CellId cell : kAllCells) {
    const Step* step = machine.step_of(cell);
    if (step == nullptr || !machine.must_wait(*step)) continue;
    const Wait wait = describe_wait(machine, cell, *step);
    waits += concat(waits.empty() ? "" : "; ", "cell ", cell.index(), " waits to ",
                    step->waits_for == WaitsFor::kRoom ? "send to " : "read from ", wait.partner,
                    " (", name_of(step->source->direction), ")");
    failure.waiting.push_back(cell);
    if (failure.cell && wait.blame <= worst) continue;
    worst = wait.blame;
    failure.cell = cell;
    failure.instruction = instruction_of(machine, cell);
  }
  failure.message = concat("Deadlock: ", waits.empty() ? "nothing on the board can change" : waits,
                           shortfall(machine));
  return failure;
}

Failure explain_timeout(const Machine& machine) {
  const std::optional<Frames>& frames = machine.task().frames;
  if (frames && machine.frame_overran()) {
    return {concat("Frame ", machine.io().frames_answered() + 1, " was not answered in its ",
                   count_of(frames->ticks, "tick"))};
  }
  return {concat("Not done after ", count_of(machine.tick(), "tick"), shortfall(machine))};
}

}  // namespace

Activity activity_of(const Machine& machine, CellId cell) {
  if (const Step* step = machine.step_of(cell)) {
    if (!machine.must_wait(*step)) return Activity::kRunning;
    return step->waits_for == WaitsFor::kRoom ? Activity::kSending : Activity::kReading;
  }
  const std::optional<ModuleSpec>& spec = machine.board().cells[cell].module;
  const bool busy =
      spec && machine.module_of(cell) != nullptr && module_is_busy(machine, cell, *spec);
  return busy ? Activity::kRunning : Activity::kIdle;
}

std::optional<std::size_t> instruction_of(const Machine& machine, CellId cell) {
  const Step* step = machine.step_of(cell);
  if (step == nullptr) return std::nullopt;
  return static_cast<std::size_t>(step->source - machine.board().cells[cell].program.data());
}

std::optional<Failure> explain_failure(const Machine& machine) {
  if (const auto& wrong = machine.io().wrong()) return explain_wrong_output(machine, *wrong);
  switch (machine.status()) {
    case Status::kRuntimeError:
      return explain_runtime_error(machine);
    case Status::kDeadlock:
      return explain_deadlock(machine);
    case Status::kTimeout:
      return explain_timeout(machine);
    default:
      return std::nullopt;
  }
}

}  // namespace asm_blox
