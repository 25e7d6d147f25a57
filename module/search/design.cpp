#include "search/design.h"

#include <algorithm>

#include "lang/printer.h"

namespace asm_blox::search {
namespace {

const KeyInfo* key_info(ModuleKind kind, Key key) {
  for (const KeyInfo& info : kModules[static_cast<std::size_t>(kind)].keys) {
    if (info.key == key) return &info;
  }
  return nullptr;
}

Part part_of(const Cell& cell) {
  Part part;
  if (cell.module && cell.kind != CellKind::kIdle) {
    part = {{}, cell.module->kind, cell.module->size, cell.module->data};
    for (const ModulePort& port : cell.module->ports) {
      // Whether a stack's inputs are written as a list depends only on how many there are.
      const Key key = port.key->key == Key::kInputs ? Key::kInput : port.key->key;
      part.ops.push_back(module_port(key, channel_of(port.direction)));
    }
  }
  for (const Instruction& instruction : cell.program) {
    Op op = Op::of(instruction.opcode, instruction.operand);
    if (op.branches()) op.operand = static_cast<int>(instruction.target);
    if (op.talks()) op.channel = channel_of(instruction.direction);
    part.ops.push_back(op);
  }
  return part;
}

void compile_module(const Part& part, ModuleKind kind, ModuleSpec& spec) {
  spec.kind = kind;
  spec.size = part.size;
  spec.data = part.data;
  spec.ports.clear();
  const bool lists_inputs =
      kind == ModuleKind::kStack &&
      std::count_if(part.ops.begin(), part.ops.end(), [](Op op) { return op.receives(); }) > 1;
  for (const Op& port : part.ops) {
    const Key key = lists_inputs && port.receives() ? Key::kInputs : key_of(port);
    spec.ports.push_back({key_info(kind, key), direction_of(port.channel), {}});
  }
}

}  // namespace

bool Part::is_relay() const {
  if (module)
    return module == ModuleKind::kStack && ops.size() == 2 && ops[0].sends() != ops[1].sends();
  for (int index = 0; index < size_of(ops); ++index) {
    if (index % 2 == 0 ? !ops[index].receives() : !ops[index].sends()) return false;
  }
  return !ops.empty() && ops.size() % 2 == 0;
}

std::uint64_t Part::hash() const {
  std::uint64_t hash = module ? 1 + static_cast<int>(*module) + 4 * size : 0;
  const auto mix = [&](int word) { hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15 + 1; };
  for (Op op : ops)
    mix((op.operand * 256 + index_of(op.channel)) * 64 + static_cast<int>(op.opcode));
  for (Value value : data) mix(value);
  return hash;
}

Op module_port(Key key, Channel channel) {
  const KeyInfo* info = nullptr;
  for (auto kind = kModules.begin(); info == nullptr; ++kind) info = key_info(kind->kind, key);
  return {info->role == KeyRole::kShows ? Opcode::kSend : Opcode::kReceive, channel, 0,
          static_cast<int>(key)};
}

Part stack_of(Code relay) {
  std::stable_partition(relay.begin(), relay.end(), [](Op op) { return op.receives(); });
  Code ports;
  for (const Op& op : relay) {
    const Op port = module_port(op.sends() ? Key::kOutput : Key::kInput, op.channel);
    if (std::find(ports.begin(), ports.end(), port) == ports.end()) ports.push_back(port);
  }
  return {std::move(ports), ModuleKind::kStack};
}

Part heap_of(Code ports, Values data) {
  const Value size = std::max(size_of(data), ModuleSpec::kDefaultSize);
  while (!data.empty() && data.back() == 0) data.pop_back();
  return {std::move(ports), ModuleKind::kHeap, size, std::move(data)};
}

Vocabulary::Vocabulary(CompileContext context, const Board& board) : context_(std::move(context)) {
  for (const InstructionInfo& info : kInstructionTable) {
    if (context_.bans.contains(info)) continue;
    others_[static_cast<int>(info.opcode)] = &info;
    // (get DIR) comes first in the table, so (DIR) replaces it unless that is banned.
    if (info.opcode == Opcode::kGet) receives_.fill(&info);
    if (const auto direction = direction_named(info.name)) {
      receives_[index_of(channel_of(*direction))] = &info;
    }
  }
  for (const Cell& cell : board.cells) {
    for (const Instruction& instruction : cell.program) {
      const bool known = std::count(numbers_.begin(), numbers_.end(), instruction.operand) > 0;
      if (instruction.opcode == Opcode::kConst && !known) numbers_.push_back(instruction.operand);
    }
  }
}

bool Vocabulary::allows(const Part& part) const {
  if (part.module) {
    return !context_.bans.contains(*part.module) && size_of(part.data) <= part.size &&
           part.size <= kModuleSize;
  }
  return size_of(part.ops) <= kMostOps &&
         std::all_of(part.ops.begin(), part.ops.end(), [&](Op op) { return spelling(op); });
}

Value Vocabulary::random_number(Dice& dice) const {
  const int kind = dice.below(10);
  if (kind < 5) return dice.pick(numbers_);
  if (kind < 7) return wrap(dice.one_of({1, -1}) * dice.pick(numbers_) + dice.between(-1, 1));
  if (kind < 9) return dice.between(-12, 12);
  return dice.percent(30) ? dice.one_of({kMaxValue, -kMaxValue}) : dice.between(-128, 128);
}

void Vocabulary::compile(const Part& part, Cell& cell) const {
  cell.program.clear();
  if (part.module && !part.is_idle()) {
    constexpr std::array kKinds = {CellKind::kStack, CellKind::kHeap, CellKind::kController};
    cell.kind = kKinds[static_cast<std::size_t>(*part.module)];
    compile_module(part, *part.module, cell.module ? *cell.module : cell.module.emplace());
    return;
  }
  cell.kind = part.is_idle() ? CellKind::kIdle : CellKind::kCode;
  cell.module.reset();
  for (const Op& op : part.ops) {
    // A fixed cell may use what is banned.
    const InstructionInfo* info = spelling(op) != nullptr ? spelling(op) : &info_of(op.opcode);
    cell.program.push_back({info, op.opcode, op.operand, direction_of(op.channel),
                            op.branches() ? static_cast<std::size_t>(op.operand) : 0});
  }
}

std::optional<std::string> Vocabulary::text_of(const Part& part, CellId id) const {
  Cell cell;
  compile(part, cell);
  auto text = cell.module ? print_module(*cell.module) : print_program(cell.program);
  if (text && !compile_cell(*text, id, context_).diagnostics.empty()) return std::nullopt;
  return text;
}

bool is_useless(const Design& design, CellId cell, int port, const CompileContext& context) {
  const Code& ports = design[cell].ops;
  const Op& op = ports[port];
  if (std::count(ports.begin(), ports.begin() + port, op) > 0) return true;
  // These move a heap's address from -1 to 0 merely by being there.
  if (key_of(op) == Key::kRead || key_of(op) == Key::kPeek) return false;
  const Side side{cell, direction_of(op.channel)};
  const std::optional<CellId> neighbour = cell.neighbour(side.direction);
  if (!neighbour) return op.receives() || !has_port_at(context.outputs, side);
  const Code& others = design[*neighbour].ops;
  return std::none_of(others.begin(), others.end(), [&](const Op& other) {
    return other.opcode == other_end(op).opcode &&
           other.channel == channel_of(opposite(side.direction));
  });
}

bool has_port_at(const std::vector<Port>& ports, Side side) {
  return std::any_of(ports.begin(), ports.end(),
                     [&](const Port& port) { return port.side == side; });
}

Design design_of(const Board& board) {
  Design design;
  for (CellId cell : kAllCells) design[cell] = part_of(board.cells[cell]);
  return design;
}

}  // namespace asm_blox::search
