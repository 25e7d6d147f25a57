#include "cpp/plain_machine.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace asm_blox {
namespace {

Value in_range(Value value) {
  while (value > 999) value -= 1998;
  while (value < -999) value += 1998;
  return value;
}

Text without_trailing_space(const Text& text) {
  Text result;
  for (char32_t c : text) {
    if (c == '\n') result.erase(result.find_last_not_of(U" \t") + 1);
    result += c;
  }
  return result.erase(result.find_last_not_of(U" \t\n") + 1);
}

}  // namespace

PlainMachine::PlainMachine(const Board& board, const Case& task) : board_(board), task_(task) {
  state_.taken.resize(task.inputs.size());
  state_.received.resize(task.outputs.size());
  if (task.editor) state_.text = task.editor->text;
  for (CellId cell : kAllCells) {
    if (board.cells[cell].kind != CellKind::kHeap) continue;
    state_.cells[cell].values = board.cells[cell].module->data;
    state_.cells[cell].values.resize(static_cast<std::size_t>(board.cells[cell].module->size));
  }
}

void PlainMachine::step() {
  const State before = state_;
  ++tick_;
  try {
    for (CellId cell : kAllCells) {
      cell_ = cell;
      if (board_.cells[cell].kind == CellKind::kCode) run_code(board_.cells[cell].program);
    }
    for (int index = kCellCount - 1; index >= 0; --index) {
      cell_ = CellId(index);
      const Cell& cell = board_.cells[cell_];
      if (cell.kind == CellKind::kStack) run_stack(*cell.module);
      if (cell.kind == CellKind::kHeap) run_heap();
      if (cell.kind == CellKind::kController) run_controller();
    }
  } catch (const Crash&) {
    status_ = Status::kRuntimeError;
    return;
  }
  for (CellId cell : kAllCells) {
    for (Wire& wire : state_.cells[cell].wires) {
      if (wire.pending) wire.offered = std::exchange(wire.pending, std::nullopt);
      wire.busy = wire.offered.has_value();
    }
  }
  judge();
  if (status_ == Status::kRunning && state_ == before) status_ = Status::kDeadlock;
}

void PlainMachine::judge() {
  bool complete = !task_.editor || without_trailing_space(state_.text) ==
                                       without_trailing_space(task_.editor->target);
  for (std::size_t i = 0; i < task_.outputs.size(); ++i) {
    const std::optional<Values>& expected = task_.outputs[i].values;
    if (const auto value =
            std::exchange(outgoing(task_.outputs[i].port.side).offered, std::nullopt)) {
      const std::size_t position = state_.received[i]++;
      if (expected && (position >= expected->size() || (*expected)[position] != *value)) {
        status_ = Status::kWrongOutput;
      }
    }
    complete = complete && expected && state_.received[i] == expected->size();
  }
  if (complete && status_ == Status::kRunning) status_ = Status::kPassed;
}

PlainMachine::Wire& PlainMachine::outgoing(Side side) {
  return state_.cells[side.cell].wires[static_cast<std::size_t>(side.direction)];
}

PlainMachine::Wire* PlainMachine::incoming(Direction direction) {
  const std::optional<CellId> neighbour = cell_.neighbour(direction);
  return neighbour ? &outgoing({*neighbour, opposite(direction)}) : nullptr;
}

std::optional<Value> PlainMachine::receive(Direction direction) {
  Wire* wire = incoming(direction);
  return wire != nullptr ? std::exchange(wire->offered, std::nullopt) : std::nullopt;
}

void PlainMachine::push(Value value) {
  if (own().values.size() == 4) throw Crash{};
  own().values.push_back(in_range(value));
}

Value PlainMachine::pop() {
  const Value top = slot(-1);
  own().values.pop_back();
  return top;
}

Value& PlainMachine::slot(Value index) {
  const auto size = static_cast<Value>(own().values.size());
  if (index < -size || index >= size) throw Crash{};
  return own().values[static_cast<std::size_t>(index < 0 ? index + size : index)];
}

void PlainMachine::run_code(const Program& program) {
  const Instruction& instruction = program[own().instruction];
  if (instruction.opcode == Opcode::kBr || (instruction.opcode == Opcode::kBrIf && pop() != 0)) {
    own().instruction = instruction.target;
  } else if (run_instruction(instruction)) {
    own().instruction = (own().instruction + 1) % program.size();
  }
}

// Returns false if it has to wait.
bool PlainMachine::run_instruction(const Instruction& instruction) {
  using enum Opcode;
  const Value operand = instruction.operand;
  const Side side{cell_, instruction.direction};
  // clang-format off
  switch (instruction.opcode) {
    case kNop: case kBrIf: return true;
    case kConst: push(operand); return true;
    case kGet: push(slot(operand)); return true;
    case kSet: slot(operand) = slot(-1); pop(); return true;
    case kInc: slot(operand) = in_range(slot(operand) + 1); return true;
    case kDec: slot(operand) = in_range(slot(operand) - 1); return true;
    case kDup: for (Value value : Values(own().values)) push(value); return true;
    case kDrop: pop(); return true;
    case kClr: own().values.clear(); return true;
    case kSend:
      slot(-1);
      if (outgoing(side).busy) return false;
      outgoing(side) = {pop(), std::nullopt, true};
      return true;
    case kReceive: break;
    default: push(calculate(instruction.opcode)); return true;
  }
  // clang-format on
  std::optional<Value> value = receive(side.direction);
  for (std::size_t i = 0; i < task_.inputs.size(); ++i) {
    const Input& input = task_.inputs[i];
    if (input.port.side == side && state_.taken[i] < input.values.size()) {
      value = input.values[state_.taken[i]++];
    }
  }
  if (value) push(*value);
  return value.has_value();
}

Value PlainMachine::calculate(Opcode opcode) {
  using enum Opcode;
  const Value b = pop();
  if (b == 0 && (opcode == kDiv || opcode == kRem)) throw Crash{};
  // clang-format off
  switch (opcode) {
    case kNeg: return -b;
    case kAbs: return std::abs(b);
    case kEqz: return b == 0;
    case kGz: return b > 0;
    case kLz: return b < 0;
    case kAdd: return pop() + b;
    case kSub: return pop() - b;
    case kMul: return pop() * b;
    case kDiv: return pop() / b;
    case kRem: return pop() % b;
    case kEq: return pop() == b;
    case kNe: return pop() != b;
    case kLt: return pop() < b;
    case kLe: return pop() <= b;
    case kGt: return pop() > b;
    case kGe: return pop() >= b;
    case kAnd: return pop() != 0 && b != 0;
    default: return pop() != 0 || b != 0;
  }
  // clang-format on
}

std::optional<Direction> PlainMachine::port(Key key) const {
  for (const ModulePort& each : board_.cells[cell_].module->ports) {
    if (each.key->key == key) return each.direction;
  }
  return std::nullopt;
}

std::optional<Value> PlainMachine::take(Key key) {
  return port(key) ? receive(*port(key)) : std::nullopt;
}

void PlainMachine::show(Key key, Value value) {
  if (port(key)) outgoing({cell_, *port(key)}) = {value, std::nullopt, true};
}

void PlainMachine::run_stack(const ModuleSpec& spec) {
  Values& values = own().values;
  if (const auto top =
          std::exchange(outgoing({cell_, *port(Key::kOutput)}).offered, std::nullopt)) {
    values.push_back(*top);
  }
  for (const ModulePort& input : spec.ports) {
    if (const auto value = input.shows() ? std::nullopt : receive(input.direction))
      values.push_back(*value);
    if (std::ssize(values) > spec.size) throw Crash{};
  }
  show(Key::kCount, static_cast<Value>(values.size()));
  if (!values.empty()) show(Key::kOutput, pop());
}

void PlainMachine::run_heap() {
  Value& address = own().address;
  const auto inside = [&] { return address >= 0 && address < std::ssize(own().values); };
  const auto store = [&](Key key) {
    const std::optional<Value> value = take(key);
    if (!value) return false;
    if (address == -1) address = 0;
    if (!inside()) throw Crash{};
    slot(address) = *value;
    return true;
  };
  if (port(Key::kRead) && !outgoing({cell_, *port(Key::kRead)}).offered) {
    address = std::min(address + 1, 999);
  }
  if (Wire* seek = port(Key::kSeek) ? incoming(*port(Key::kSeek)) : nullptr) {
    address = seek->pending.value_or(seek->offered.value_or(address));
    seek->pending = seek->offered = std::nullopt;
  }
  if (store(Key::kWrite)) address = std::min(address + 1, 999);
  store(Key::kSet);
  show(Key::kOffset, address);
  show(Key::kRead, inside() ? slot(address) : -999);
  if (port(Key::kPeek) && address == -1) address = 0;
  show(Key::kPeek, inside() ? slot(address) : -999);
}

void PlainMachine::run_controller() {
  Text& text = state_.text;
  std::size_t& cursor = state_.cursor;
  if (const auto point = take(Key::kSetPoint)) {
    cursor = std::min(static_cast<std::size_t>(std::max(*point, 1) - 1), text.size());
  }
  const Value key = take(Key::kInput).value_or(0);
  if (key == 10 || (32 <= key && key <= 126)) text.insert(cursor++, 1, static_cast<char32_t>(key));
  if ((key == 8 || key == -1) && cursor > 0) text.erase(--cursor, 1);
  if (key == -2) text.erase(cursor, 1);
  if (text.size() > 998) throw Crash{};
  show(Key::kCharAt, cursor < text.size() ? static_cast<Value>(text[cursor]) : -999);
  show(Key::kPoint, static_cast<Value>(cursor) + 1);
}

std::string PlainMachine::trace() const {
  std::string line;
  for (CellId id : kAllCells) {
    const CellState& cell = state_.cells[id];
    for (std::size_t i = 0; board_.cells[id].kind == CellKind::kCode && i < cell.values.size();
         ++i) {
      line += concat(i == 0 ? concat(" ", id.index(), "=") : ",", cell.values[i]);
    }
    for (std::size_t i = 0; i < cell.wires.size(); ++i) {
      const std::optional<Value>& offer = cell.wires[i].offered;
      if (offer) line += concat(" ", id.index(), std::string(1, "urdl"[i]), ":", *offer);
    }
  }
  for (std::size_t count : state_.taken) line += concat(" <", count);
  for (std::size_t count : state_.received) line += concat(" >", count);
  if (task_.editor) line += concat(" @", state_.cursor + 1, "/", state_.text.size());
  return line.erase(0, 1);
}

}  // namespace asm_blox
