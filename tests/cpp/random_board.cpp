#include "cpp/random_board.h"

#include <algorithm>
#include <cstdlib>

#include "rules/random.h"

namespace asm_blox {
namespace {

// Lays a few wires, and then writes each cell around those that it has.
class Builder {
 public:
  explicit Builder(std::uint64_t seed) : random_(Random().split(seed)) {
    if (one_in(2)) task.editor = {U"ab\ncd ", one_in(2) ? U"ab\nd" : U"b\ncd"};
    CellId cell(random_.between(0, kCellCount - 1));
    for (int wires = random_.between(1, 10); wires > 0; --wires) cell = lay_wire(cell);
    if (!task.editor && task.outputs.empty()) task.outputs.push_back({{"Z", {}}, Values{1}});
  }

  std::string cell_text(CellId cell) {
    if (reads_[cell].empty() && sends_[cell].empty()) return "";
    return one_in(3) ? module(cell) : code(cell);
  }

  Case task;

 private:
  bool one_in(int count) { return random_.between(1, count) == 1; }

  template <typename Items>
  auto pick(const Items& items) {
    return items[static_cast<std::size_t>(random_.between(0, static_cast<int>(items.size()) - 1))];
  }

  Value value() { return pick(Values{0, 0, 1, 1, 2, 3, -1, -2, 8, 10, 32, 97, 999, -999}); }

  Values values() {
    Values result(static_cast<std::size_t>(random_.between(0, 12)));
    for (Value& each : result) each = value();
    return result;
  }

  static bool add(Names& directions, Direction direction) {
    if (std::count(directions.begin(), directions.end(), name_of(direction)) > 0) return false;
    directions.emplace_back(name_of(direction));
    return true;
  }

  // Returns the cell to go on from.
  CellId lay_wire(CellId cell) {
    const Direction direction = pick(kDirections);
    if (const std::optional<CellId> next = cell.neighbour(direction)) {
      add(sends_[cell], direction);
      add(reads_[*next], opposite(direction));
      if (one_in(2) && add(reads_[cell], direction)) add(sends_[*next], opposite(direction));
      return *next;
    }
    const Port port{"P", {cell, direction}};
    if (one_in(2)) {
      if (add(reads_[cell], direction)) task.inputs.push_back({port, values()});
    } else if (add(sends_[cell], direction)) {
      task.outputs.push_back({port, one_in(4) ? std::optional(values()) : std::nullopt});
    }
    return cell;
  }

  std::string module(CellId cell) {
    const ModuleInfo info = pick(kModules);
    std::string text = concat("(module ", info.name);
    std::vector<KeyInfo> keys(info.keys.begin(), info.keys.end());
    std::rotate(keys.begin(), keys.begin() + random_.between(0, 3), keys.end());
    for (const KeyInfo& key : keys) {
      Names& free = key.role == KeyRole::kShows ? sends_[cell] : reads_[cell];
      if (key.role == KeyRole::kSize) text += concat("\n:size ", random_.between(3, 30));
      if (key.role == KeyRole::kNumbers) text += "\n:data [1 97 0]";
      if (free.empty() || key.role == KeyRole::kSize || key.role == KeyRole::kNumbers) continue;
      text += concat("\n", key.name, "\n");
      text += key.role == KeyRole::kReadsSeveral ? concat("(", free.back(), " ", free.front(), ")")
                                                 : free.back();
      free.pop_back();
    }
    return text + ")";
  }

  std::string operand(CellId cell) {
    if (!reads_[cell].empty() && !one_in(3)) return concat("(", pick(reads_[cell]), ")");
    return one_in(3) ? "(get 0)" : concat("(const ", value(), ")");
  }

  // Most statements leave the stack as they found it, so that runs last.
  std::string statement(CellId cell) {
    const std::string source = operand(cell);
    const InstructionInfo any = pick(kInstructionTable);
    if (one_in(3) && any.operand == Operand::kNone && any.pushes == 1 && any.pops > 0) {
      return concat(any.pops == 2 ? source : "", "(", any.name, ")");
    }
    if (one_in(8)) {
      return pick(Names{"(nop)", "(inc 0)", "(dec -1)", "(dup)(drop)", "(dup)(add)", "(clr)",
                        "(set 1)", "(get -1)(br_if 0)", "(get 0)(br_if 1)", "(br 0)"});
    }
    if (sends_[cell].empty() || one_in(4)) return source + "(set 0)";
    return concat(source, "\n(send ", pick(sends_[cell]), ")");
  }

  std::string code(CellId cell) {
    if (one_in(20)) return pick(Names{"(nop)", "(loop (br 0))", "(clr)", "(dup)", "(up)"});
    std::string text = concat("(const ", value(), ")\n(block (loop");
    for (int count = random_.between(1, 4); count > 0; --count) text += "\n" + statement(cell);
    return text + (one_in(2) ? "\n(br 0)))" : "\n))(clr)");
  }

  Random random_;
  PerCell<Names> reads_;
  PerCell<Names> sends_;
};

}  // namespace

std::uint64_t scaled(std::uint64_t count) {
  const char* scale = std::getenv("ASM_BLOX_TEST_SCALE");
  return scale != nullptr ? count * std::stoul(scale) : count;
}

RandomBoard::RandomBoard(std::uint64_t seed) {
  Builder builder(seed);
  task = builder.task;
  for (CellId cell : kAllCells) {
    text[cell] = builder.cell_text(cell);
    if (compile_cell(text[cell], cell, {}).kind == CellKind::kInvalid) text[cell].clear();
  }
  board = compile_board(text, task.compile_context());
}

std::string RandomBoard::listing() const {
  std::string result;
  for (CellId cell : kAllCells) {
    if (!text[cell].empty()) result += concat("-- cell ", cell.index(), "\n", text[cell], "\n");
  }
  return result;
}

}  // namespace asm_blox
