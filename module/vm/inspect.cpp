#include "vm/inspect.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "lang/flow.h"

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
  const Instruction& instruction = *step.source;
  const StackFault fault = stack_fault(instruction, step.depth);
  if (fault != StackFault::kNone) return describe_fault(fault, instruction);
  return concat("Division by zero in ", quote(instruction.info->name));
}

Failure explain_runtime_error(const Machine& machine) {
  const CellId cell = machine.fault().cell;
  const Step* step = machine.step_of(cell);
  if (step == nullptr) return {machine.fault().message, cell};
  return {concat(fault_text(*step), "; ", stack_text(machine.stack_of(cell))), cell,
          instruction_of(machine, cell)};
}

// An output takes a value in the tick in which it is sent, so the sender has moved on by one.
std::optional<std::size_t> last_instruction_of(const Machine& machine, CellId cell) {
  const std::optional<std::size_t> next = instruction_of(machine, cell);
  if (!next) return std::nullopt;
  return (*next > 0 ? *next : machine.board().cells[cell].program.size()) - 1;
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
          .instruction = last_instruction_of(machine, port.side.cell),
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

// What a cell waits for.
struct Partner {
  std::string name;
  std::string_view clause = {};  // To follow the name in a sentence.
  std::string_view remark = {};  // The same, short enough for a table.
  Blame blame = Blame::kPartnerNeverAnswers;
};

const Step* waiting_step(const Machine& machine, CellId cell) {
  const Step* step = machine.step_of(cell);
  return step != nullptr && machine.must_wait(*step) ? step : nullptr;
}

Partner input_awaited(const Machine& machine, std::size_t index) {
  const Case& task = machine.task();
  const std::string name = concat("input ", task.inputs[index].port.name);
  const bool more_to_come = machine.io().taken(index) < task.inputs[index].values.size() ||
                            (task.frames && task.frames->live && task.frames->input == index);
  if (!more_to_come) return {name, "which is used up", "used up", Blame::kInputUsedUp};
  return {name, "which waits for this frame's answers before it starts the next frame",
          "until the next frame", Blame::kInputUsedUp};
}

// A wait at the edge, but not for an input's value, can only be a mistake.
Partner edge_awaited(const Case& task, Side side, WaitsFor what) {
  for (const Input& input : task.inputs) {
    if (input.port.side != side) continue;
    return {concat("input ", input.port.name), "which takes no values", "takes no values"};
  }
  for (const Port& outlet : task.outlets()) {
    if (outlet.side != side || what != WaitsFor::kValue) continue;
    return {concat("output ", outlet.name), "which gives no values", "gives no values"};
  }
  return {"the edge", "where nothing answers", "no port"};
}

Partner partner_of(const Machine& machine, CellId cell, const Step& step) {
  const Direction direction = step.source->direction;
  if (step.waits_for == WaitsFor::kInput) return input_awaited(machine, step.input);
  const std::optional<CellId> neighbour = cell.neighbour(direction);
  if (!neighbour) return edge_awaited(machine.task(), {cell, direction}, step.waits_for);
  const std::string name = concat("cell ", neighbour->index());
  const Cell& other = machine.board().cells[*neighbour];
  if (other.kind == CellKind::kIdle) return {name, "which is idle", "idle"};
  if (other.module) return {.name = name, .remark = info_of(other.module->kind).name};
  // A neighbour that waits on this very cell is the other half of the knot.
  const Step* waits = waiting_step(machine, *neighbour);
  const bool elsewhere = waits != nullptr && waits->source->direction != opposite(direction);
  return {.name = name, .blame = elsewhere ? Blame::kPartnerWaits : Blame::kPartnerNeverAnswers};
}

Failure explain_deadlock(const Machine& machine) {
  Failure failure;
  std::string waits;
  Blame worst = Blame::kInputUsedUp;
  for (CellId cell : kAllCells) {
    const Step* step = waiting_step(machine, cell);
    if (step == nullptr) continue;
    const Partner partner = partner_of(machine, cell, *step);
    waits += concat(waits.empty() ? "" : "; ", "cell ", cell.index(), " waits to ",
                    step->waits_for == WaitsFor::kRoom ? "send to " : "read from ", partner.name,
                    partner.clause.empty() ? "" : ", ", partner.clause, " (",
                    name_of(step->source->direction), ")");
    failure.waiting.push_back(cell);
    if (failure.cell && partner.blame <= worst) continue;
    worst = partner.blame;
    failure.cell = cell;
    failure.instruction = instruction_of(machine, cell);
  }
  failure.message = concat("Deadlock: ", waits.empty() ? "nothing on the board can change" : waits,
                           shortfall(machine));
  return failure;
}

Wait wait_of(const Machine& machine, CellId cell) {
  const Step& step = *machine.step_of(cell);
  const Partner partner = partner_of(machine, cell, step);
  return {cell, activity_of(machine, cell), step.source->direction,
          partner.remark.empty() ? partner.name : concat(partner.name, " (", partner.remark, ")")};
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

std::vector<Direction> holding_links(const Machine& machine, CellId cell) {
  const Cell& source = machine.board().cells[cell];
  LinkSet filled = 0;
  for (const Instruction& each : source.program) {
    if (each.opcode == Opcode::kSend) filled |= Link::out_of({cell, each.direction}).bit();
  }
  if (source.module) {
    for (const ModulePort& port : source.module->ports) filled |= link_of(cell, port).bit();
  }
  std::vector<Direction> directions;
  std::ranges::copy_if(kDirections, std::back_inserter(directions), [&](Direction direction) {
    return (Link::out_of({cell, direction}).bit() & filled & ~machine.io().outlet_links()) != 0;
  });
  return directions;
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

std::vector<std::vector<Wait>> wait_chains(const Machine& machine) {
  PerCell<bool> unlisted;
  PerCell<bool> awaited;
  for (CellId cell : kAllCells) {
    const Step* step = waiting_step(machine, cell);
    if (step == nullptr) continue;
    unlisted[cell] = true;
    if (const auto neighbour = cell.neighbour(step->source->direction)) awaited[*neighbour] = true;
  }
  std::vector<std::vector<Wait>> chains;
  // What is left after the first round waits in circles.
  for (bool start_at_awaited : {false, true}) {
    for (CellId start : kAllCells) {
      if (!unlisted[start] || awaited[start] != start_at_awaited) continue;
      std::vector<Wait>& chain = chains.emplace_back();
      for (std::optional<CellId> cell = start; cell && std::exchange(unlisted[*cell], false);
           cell = cell->neighbour(chain.back().direction)) {
        chain.push_back(wait_of(machine, *cell));
      }
    }
  }
  return chains;
}

}  // namespace asm_blox
