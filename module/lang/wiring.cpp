#include "lang/wiring.h"

#include <algorithm>

#include "lang/flow.h"

namespace asm_blox {

const Port* port_on(const std::vector<Port>& ports, Side side) {
  const auto port =
      std::find_if(ports.begin(), ports.end(), [&](const Port& each) { return each.side == side; });
  return port != ports.end() ? &*port : nullptr;
}

std::optional<Side> facing(Side side) {
  const std::optional<CellId> neighbour = side.cell.neighbour(side.direction);
  return neighbour ? std::optional(Side{*neighbour, opposite(side.direction)}) : std::nullopt;
}

Wiring::Wiring(const Board& board, const CompileContext& context)
    : board_(board), context_(context) {
  for (CellId id : kAllCells) {
    const Cell& cell = board.cells[id];
    const InstructionSet runs = reachable(cell.program, InstructionSet(cell.program.size()));
    for (std::size_t index = 0; index < cell.program.size(); ++index) {
      const Instruction& instruction = cell.program[index];
      if (!runs[index]) continue;
      if (instruction.opcode == Opcode::kSend) gives_[id][instruction.direction] = true;
      if (instruction.opcode == Opcode::kReceive) takes_[id][instruction.direction] = true;
    }
    if (!cell.module || cell.kind == CellKind::kIdle) continue;
    for (const ModulePort& port : cell.module->ports) {
      (port.shows() ? gives_ : takes_)[id][port.direction] = true;
    }
  }
}

bool Wiring::has_reader(Side side) const {
  const std::optional<Side> other = facing(side);
  return other ? takes(*other) && !is_hidden(side) : port_on(context_.outputs, side) != nullptr;
}

bool Wiring::has_source(Side side) const {
  if (const std::optional<Side> other = facing(side)) return gives(*other) && !is_hidden(*other);
  return !board_.cells[side.cell].module && port_on(context_.inputs, side) != nullptr;
}

bool Wiring::is_hidden(Side from) const {
  const std::optional<Side> to = facing(from);
  if (!to || to->cell.index() > from.cell.index() || !board_.cells[from.cell].module) return false;
  const std::optional<ModuleSpec>& reader = board_.cells[to->cell].module;
  // Only a seek port takes a value before the links settle.
  return reader &&
         std::any_of(reader->ports.begin(), reader->ports.end(), [&](const ModulePort& port) {
           return port.direction == to->direction && !port.shows() && port.key->key != Key::kSeek;
         });
}

}  // namespace asm_blox
