// A cell's code as the search holds it: a flat list with jumps, and ways to cut and paste it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lang/flow.h"
#include "search/dice.h"

namespace asm_blox::search {

// What a send or a receive talks to: on the grid a direction, and in a netlist a wire.
enum class Channel : std::uint8_t {};

constexpr Channel channel_of(Direction direction) { return static_cast<Channel>(direction); }
constexpr Direction direction_of(Channel channel) { return static_cast<Direction>(channel); }
constexpr int index_of(Channel channel) { return static_cast<int>(channel); }

inline constexpr int kOpcodeCount = static_cast<int>(Opcode::kBrIf) + 1;
// No more fit a cell: the shortest instruction, (up), has four characters.
inline constexpr int kMostOps = kTypedLines * kTypedColumns / 4;

inline constexpr auto kRowsByOpcode = [] {
  std::array<const InstructionInfo*, kOpcodeCount> rows{};
  for (const InstructionInfo& row : kInstructionTable) rows[static_cast<int>(row.opcode)] = &row;
  return rows;
}();

constexpr const InstructionInfo& info_of(Opcode opcode) {
  return *kRowsByOpcode[static_cast<int>(opcode)];
}

// The depth after each opcode, from each depth; or -1 if it fails. Slots are not checked here.
inline constexpr auto kDepthsAfter = [] {
  std::array<std::array<int, kStackDepth + 1>, kOpcodeCount> depths{};
  for (int opcode = 0; opcode < kOpcodeCount; ++opcode) {
    const Instruction instruction{&info_of(static_cast<Opcode>(opcode)),
                                  static_cast<Opcode>(opcode)};
    for (int depth = 0; depth <= kStackDepth; ++depth) {
      const bool fails = stack_fault(instruction, depth) != StackFault::kNone;
      depths[opcode][depth] = fails ? -1 : depth_after(instruction, depth);
    }
  }
  return depths;
}();

struct Op {
  Opcode opcode = Opcode::kNop;
  Channel channel = {};
  std::uint16_t runs = 0;  // In a case, when last profiled. It is no part of the op's identity.
  int operand = 0;         // A number, a slot, or the index that a branch goes to.

  static Op of(Opcode opcode, int operand = 0) { return {opcode, {}, 0, operand}; }
  static Op send(Channel channel) { return {Opcode::kSend, channel}; }
  static Op receive(Channel channel) { return {Opcode::kReceive, channel}; }

  bool operator==(const Op& other) const {
    return opcode == other.opcode && channel == other.channel && operand == other.operand;
  }
  bool sends() const { return opcode == Opcode::kSend; }
  bool receives() const { return opcode == Opcode::kReceive; }
  bool talks() const { return sends() || receives(); }
  bool branches() const { return is_branch(opcode); }
  bool pushes_only() const { return info_of(opcode).pops == 0 && info_of(opcode).pushes == 1; }
  bool names_slot() const { return Opcode::kGet <= opcode && opcode <= Opcode::kDec; }

  // The depth of the stack after this op, or nothing if it fails at `depth`.
  std::optional<int> depth_after(int depth) const {
    const int after = kDepthsAfter[static_cast<int>(opcode)][depth];
    if (after < 0 || (names_slot() && (operand < -depth || operand >= depth))) return std::nullopt;
    return after;
  }
};

// The receive for a send, or the send for a receive.
inline Op other_end(const Op& op) {
  return op.sends() ? Op::receive(op.channel) : Op::send(op.channel);
}

using Code = std::vector<Op>;
using Ops = std::span<const Op>;

// The ops from `from` up to, but not including, `to`.
struct Range {
  int from = 0;
  int to = 0;

  int length() const { return to - from; }
  bool contains(int index) const { return from <= index && index < to; }
  Ops in(const Code& code) const { return Ops(code).subspan(from, length()); }
};

// The depths that the stack can have before each op. In code that is longer than kMostOps, no
// op is reached.
class Depths {
 public:
  explicit Depths(const Code& code);

  // No path underflows, overflows or misses a slot.
  bool sound() const { return sound_; }
  bool reached(int index) const { return set_at(index) != 0; }
  bool certain(int index) const { return std::has_single_bit(set_at(index)); }
  // The least depth.
  int at(int index) const { return reached(index) ? std::countr_zero(set_at(index)) : 0; }

 private:
  std::uint8_t set_at(int index) const { return index <= kMostOps ? sets_[index] : 0; }
  std::array<std::uint8_t, kMostOps + 1> sets_{};
  bool sound_;
};

// Where a jump to the place of an insertion lands afterward.
enum class Jumps : std::uint8_t { kEnter, kSkip };

// Replaces a range, and keeps the other jumps right. Those of `ops` count from the first of them.
void splice(Code& code, Range range, Ops ops, Jumps jumps = Jumps::kEnter);
inline void insert(Code& code, int at, std::initializer_list<Op> ops, Jumps jumps = Jumps::kEnter) {
  splice(code, {at, at}, ops, jumps);
}
inline void erase(Code& code, Range range) { splice(code, range, {}); }
// Inserts a copy of a range. Jumps within the range, or to its end, stay within the copy.
void insert_copy(Code& code, Range range, int at, Jumps jumps);
void erase_unreachable(Code& code);

// The longest ranges that hold no branch and that no jump enters.
std::vector<Range> straight_ranges(const Code& code);
// The code's main loop, without its branch, if that is the only branch; or all of it, with none.
std::optional<Range> only_loop(const Code& code);

// The code, made to run on top of `base` other values, which it leaves alone.
std::optional<Code> stacked_on(const Code& code, int base);

}  // namespace asm_blox::search
