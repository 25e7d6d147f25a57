// Turns a cell's program into the steps that the machine runs.
//
// A stack is at most four deep, so each instruction is laid out up to five times,
// once for each depth that it can meet. A step then knows its slots, its link
// and its successor in advance, and an overflow or an underflow is simply
// another kind of step. A send, a receive and a push are all the same kind, a
// move between two addresses, so that most steps take one path with no jump.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "lang/board.h"
#include "vm/case.h"
#include "vm/links.h"

namespace asm_blox {

// clang-format off
enum class Action : std::uint8_t {
  kMove,  // Also for a step that only changes the depth or the instruction.
  kReadInput, kCopyTwo, kAddConstant,
  kAdd, kSub, kMul, kDiv, kRem, kNeg, kAbs,
  kEq, kNe, kLt, kLe, kGt, kGe, kAnd, kOr, kEqz, kGz, kLz,
  kBranchIf, kFault,
};
// clang-format on

enum class Fault : std::uint8_t { kNone, kUnderflow, kOverflow, kNoSuchSlot, kDivisionByZero };

enum class WaitsFor : std::uint8_t { kNothing, kValue, kRoom, kInput };

using Slots = std::array<Value, kStackDepth>;

// Stands among the links that a tick has used, if some code cell has changed.
inline constexpr LinkSet kProgress = LinkSet{1} << kLinkCount;

// No set of busy links equals this.
inline constexpr LinkSet kNeverOpen = ~LinkSet{0};

struct Step {
  // The step can run when the busy links, masked by `uses`, equal `open`.
  LinkSet uses = kProgress;
  LinkSet open = 0;
  Value* to = nullptr;          // Also the left operand.
  const Value* from = nullptr;  // The right operand, or the only one.
  const Step* next = nullptr;
  Action action = Action::kMove;
  std::uint8_t input = 0;
  Value constant = 0;
  const Step* jump = nullptr;

  WaitsFor waits_for = WaitsFor::kNothing;
  Fault fault = Fault::kNone;  // What ends the run, if this step does.
  std::uint8_t depth = 0;      // Of the stack, before the step.
  CellId cell;
  Link link;
  const Instruction* source = nullptr;
  mutable Ticks runs = 0;  // Kept only while the machine counts.
};

// Replaces `steps`, of which the first is the start. They point at each other, and into all the
// other arguments but the case.
void lay_out_steps(CellId cell, const Program& program, const Case& ports, Slots& slots,
                   Links& links, std::vector<Step>& steps);

constexpr bool is_module(CellKind kind) {
  return kind == CellKind::kStack || kind == CellKind::kHeap || kind == CellKind::kController;
}

}  // namespace asm_blox
