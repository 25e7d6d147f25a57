// A board as the search holds it, and the way to and from the compiler's boards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lang/board.h"
#include "search/code.h"

namespace asm_blox::search {

// What one cell holds. A module's ports are written as ops too, so that rewiring treats code and
// modules alike. A port that shows is a send, and one that reads is a receive. The operand of
// either is the port's Key.
struct Part {
  Code ops = {};
  std::optional<ModuleKind> module = {};
  Value size = ModuleSpec::kDefaultSize;
  Values data = {};

  bool operator==(const Part&) const = default;

  bool is_idle() const { return ops.empty(); }
  bool is_code() const { return !module && !ops.empty(); }
  int instructions() const { return module ? 0 : size_of(ops); }
  // Whether it only hands values on, as code or as a stack with one input and one output.
  bool is_relay() const;
  std::uint64_t hash() const;
};

Op module_port(Key key, Channel channel);
inline Key key_of(const Op& port) { return static_cast<Key>(port.operand); }
// A stack that takes in what the code receives, and shows it where the code sends.
Part stack_of(Code relay);
// A heap with these ports, just large enough for `data`.
Part heap_of(Code ports, Values data);

using Design = PerCell<Part>;

// What a search may write on the boards of one puzzle.
class Vocabulary {
 public:
  // The numbers of `board` are likely to be of use again.
  Vocabulary(CompileContext context, const Board& board);

  const CompileContext& context() const { return context_; }
  bool allows(Opcode opcode) const { return spelling(Op::of(opcode)) != nullptr; }
  bool allows(const Part& part) const;
  const Values& numbers() const { return numbers_; }
  Value random_number(Dice& dice) const;

  void compile(const Part& part, Cell& cell) const;
  // Nothing if it cannot be typed.
  std::optional<std::string> text_of(const Part& part, CellId id) const;

 private:
  const InstructionInfo* spelling(const Op& op) const {
    return op.receives() ? receives_[index_of(op.channel)] : others_[static_cast<int>(op.opcode)];
  }

  CompileContext context_;
  // A name for each that is not banned, if there is one.
  std::array<const InstructionInfo*, kDirections.size()> receives_{};
  std::array<const InstructionInfo*, kOpcodeCount> others_{};
  Values numbers_ = {0, 1, -1, 2};
};

Design design_of(const Board& board);

bool has_port_at(const std::vector<Port>& ports, Side side);
// Whether a port of the module in `cell` does nothing, as it is a repeat or nothing is behind it.
bool is_useless(const Design& design, CellId cell, int port, const CompileContext& context);

}  // namespace asm_blox::search
