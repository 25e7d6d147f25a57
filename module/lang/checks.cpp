#include "lang/checks.h"

#include <algorithm>

#include "lang/flow.h"
#include "lang/wiring.h"

namespace asm_blox {
namespace {

class Checker {
 public:
  Checker(const Board& board, const CompileContext& context, const Goal& goal)
      : board_(board), context_(context), goal_(goal), wiring_(board, context) {}

  Diagnostics check(CellId id, std::string_view text) {
    const Cell& cell = board_.cells[id];
    if (cell.kind == CellKind::kInvalid) return cell.diagnostics;
    source_ = {id, decode_utf8(text), cell.diagnostics};
    if (cell.kind == CellKind::kCode) check_code(cell.program);
    if (cell.module && cell.kind != CellKind::kIdle) check_ports(*cell.module);
    if (goal_.exists) check_outputs();
    std::stable_sort(source_.diagnostics.begin(), source_.diagnostics.end(),
                     [](const auto& a, const auto& b) { return a.span.start < b.span.start; });
    return std::move(source_.diagnostics);
  }

 private:
  Side side(Direction direction) const { return {source_.cell, direction}; }

  void note(Span span, std::string message) {
    source_.report(Severity::kNote, span, std::move(message));
  }

  // The player is free to leave a fixed cell unused.
  void warn(Span span, std::string message) {
    const bool fixed = board_.cells[source_.cell].fixed;
    source_.report(fixed ? Severity::kNote : Severity::kWarning, span, std::move(message));
  }

  const Outcome& outcome() {
    if (!outcome_)
      outcome_ = first_error(board_.diagnostics) == nullptr ? goal_.try_board() : Outcome();
    return *outcome_;
  }

  bool passes() {
    const auto is_reached = [this](const Port& output) { return wiring_.gives(output.side); };
    return goal_.exists &&
           std::all_of(context_.outputs.begin(), context_.outputs.end(), is_reached) &&
           outcome().passed;
  }

  // Warns of what would keep the board from passing. If it passes, that was its way to halt, or
  // would have come after the end of the run.
  void foretell(Span span, const std::string& message) {
    if (passes()) return note(span, message + ". The board passes all the same");
    warn(span, message);
  }

  bool is_in_doubt(Direction direction) const {
    const std::optional<CellId> neighbour = source_.cell.neighbour(direction);
    return neighbour && board_.cells[*neighbour].kind == CellKind::kInvalid;
  }

  bool lacks_reader(Direction direction) const {
    return !wiring_.has_reader(side(direction)) && !is_in_doubt(direction);
  }

  bool lacks_source(Direction direction) const {
    return !wiring_.has_source(side(direction)) && !is_in_doubt(direction);
  }

  // Why nothing on that side answers a cell that gives values, or one that takes them.
  std::string silence(Direction direction, bool gives) const {
    const std::optional<Side> other = facing(side(direction));
    if (!other) {
      const Port* port = port_on(gives ? context_.inputs : context_.outputs, side(direction));
      if (port == nullptr)
        return concat("there is no ", gives ? "output" : "input", " on that side");
      return concat(port->name, gives ? " is an input" : " is an output");
    }
    const std::string name = concat("cell ", other->cell.index());
    const Cell& neighbour = board_.cells[other->cell];
    if (context_.damaged[other->cell]) return concat(name, " is damaged");
    if (neighbour.kind == CellKind::kIdle) return concat(name, " is idle");
    if (gives ? wiring_.takes(*other) : wiring_.gives(*other)) {
      return "a module never sees what one with a higher number shows, but on a seek port";
    }
    const std::string_view never = gives              ? " never reads from "
                                   : neighbour.module ? " shows nothing toward "
                                                      : " never sends ";
    return concat(name, never, name_of(other->direction));
  }

  void check_ports(const ModuleSpec& spec) {
    for (const ModulePort& port : spec.ports) {
      // The compiler has warned of a port that reads an input.
      if (!port.shows() && port_on(context_.inputs, side(port.direction)) != nullptr) continue;
      if (!(port.shows() ? lacks_reader(port.direction) : lacks_source(port.direction))) continue;
      warn(port.span, concat("Nothing ", port.shows() ? "reads" : "feeds",
                             " this port: ", silence(port.direction, port.shows())));
    }
  }

  void check_outputs() {
    for (const Port& output : context_.outputs) {
      if (output.side.cell != source_.cell || wiring_.gives(output.side)) continue;
      warn({}, concat("Nothing reaches output ", output.name, ": cell ", source_.cell.index(),
                      " must send ", name_of(output.side.direction)));
    }
  }

  void check_code(const Program& program) {
    InstructionSet halts(program.size());
    const InstructionSet runs = reachable(program, halts);
    check_dead_code(program, runs);
    for (std::size_t index = 0; index < program.size(); ++index) {
      const Instruction& instruction = program[index];
      const Direction direction = instruction.direction;
      if (!runs[index]) continue;
      if (instruction.opcode == Opcode::kSend && lacks_reader(direction)) {
        warn(instruction.name_span, concat("Nothing reads this: ", silence(direction, true)));
      } else if (instruction.opcode == Opcode::kReceive && lacks_source(direction)) {
        halts[index] = is_halt(program, index);
        if (halts[index]) {
          note(instruction.span, concat("The cell halts here: ", silence(direction, false)));
        } else {
          foretell(instruction.span,
                   concat("Nothing feeds this read: ", silence(direction, false)));
        }
      }
    }
    if (const auto found = find_stack_fault(program, halts)) report_fault(program, *found);
  }

  void report_fault(const Program& program, const FoundFault& found) {
    const Instruction& instruction = program[found.instruction];
    const Span span = instruction.name_span;
    std::string text = describe_fault(found.fault, instruction);
    if (found.fault != StackFault::kOverflow) {
      text += concat("; the stack ", found.depth == 0 ? "is empty" : concat("holds ", found.depth));
    }
    if (!found.is_certain) return note(span, text + ". That depends on the data");
    if (found.fault != StackFault::kOverflow || !found.after_restart) {
      return foretell(span,
                      found.is_only ? text : text + ". Any other way through the cell fails too");
    }
    // With a loop, the first pass may do the whole job, and leave nothing for a second to read.
    const bool loops = std::any_of(program.begin(), program.end(),
                                   [](const Instruction& each) { return each.loops; });
    if (loops && outcome().crashed != source_.cell) {
      return note(span, text + " if the cell ran on, as each pass leaves some behind");
    }
    foretell(span, text + ", as each pass through the cell leaves some behind");
  }

  // A read from nowhere is a way to halt if the cell has sent something by then, and no code is
  // there just to use the value.
  static bool is_halt(const Program& program, std::size_t read) {
    InstructionSet stops(program.size());
    stops[read] = true;
    const InstructionSet runs = reachable(program, stops);
    bool sends = false;
    for (std::size_t index = 0; index < program.size(); ++index) {
      sends |= runs[index] && program[index].opcode == Opcode::kSend;
    }
    std::size_t next = read + 1;
    if (next < program.size() && program[next].opcode == Opcode::kDrop) ++next;
    next %= program.size();
    const bool reads_again = program[next].opcode == Opcode::kBr && program[next].target == read;
    return sends && (runs[next] || reads_again);
  }

  // A stretch of instructions gets one warning.
  void check_dead_code(const Program& program, const InstructionSet& runs) {
    for (std::size_t index = 0; index < program.size(); ++index) {
      if (runs[index]) continue;
      const std::size_t branch_end = program[index - 1].span.end;
      Span span = program[index].span;
      for (; index < program.size() && !runs[index]; ++index) {
        // A form that holds the branch has started before it, so only a part of it is dead.
        const Span& form = program[index].span;
        if (form.start >= branch_end) span = {std::min(span.start, form.start), form.end};
      }
      warn(span, "This code can never run: the branch before it is always taken");
    }
  }

  const Board& board_;
  const CompileContext& context_;
  const Goal& goal_;
  Wiring wiring_;
  Source source_;  // Of the cell that is being checked.
  std::optional<Outcome> outcome_;
};

}  // namespace

Diagnostics check_board(const Board& board, const BoardText& text, const CompileContext& context,
                        const Goal& goal) {
  const BoardText whole = with_fixed_cells(text, context);
  Checker checker(board, context, goal);
  Diagnostics all;
  for (CellId cell : kAllCells) {
    const Diagnostics found = checker.check(cell, whole[cell]);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

}  // namespace asm_blox
