// Turns a cell's program into the steps that the machine runs.
//
// A stack is at most four deep, so each instruction is laid out five times,
// once for each depth that it may meet. A step then knows its slots, its link
// and its successor in advance, and an overflow or an underflow is simply
// another kind of step. Running one checks nothing but its link.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lang/board.h"
#include "vm/case.h"
#include "vm/links.h"
#include "vm/wake.h"

namespace asm_blox {

// clang-format off
enum class Action : std::uint8_t {
  kGoOn,  // Any change is in the successor's depth or instruction.
  kConst, kCopy, kCopyTwo, kAddConstant,
  kAdd, kSub, kMul, kDiv, kRem, kNeg, kAbs,
  kEq, kNe, kLt, kLe, kGt, kGe, kAnd, kOr, kEqz, kGz, kLz,
  kSend, kReceive, kReadInput, kBranchIf,
  kFault,
};
// clang-format on

enum class Fault : std::uint8_t { kNone, kUnderflow, kOverflow, kNoSuchSlot, kDivisionByZero };

// An index into the stacks of all the cells, which lie end to end.
using Slot = std::uint8_t;

inline constexpr std::size_t kSlotCount = std::size_t{kCellCount} * kStackDepth;

constexpr Slot bottom_slot(CellId cell) { return static_cast<Slot>(cell.index() * kStackDepth); }

struct Step {
  Action action = Action::kGoOn;
  Slot to = 0;    // Also the left operand.
  Slot from = 0;  // The right operand, or the only one.
  std::uint8_t input = 0;
  Value constant = 0;
  Wake wake;
  Wake wake_if_waiting;
  const Step* next = nullptr;
  const Step* jump = nullptr;
  Link link;

  Fault fault = Fault::kNone;       // What ends the run, if this step does.
  Action intended = Action::kGoOn;  // The action that a fault stands in for.
  std::uint8_t depth = 0;           // Of the stack, before the step.
  const Instruction* source = nullptr;
};

// The first step is the start. The steps point at each other, and into the board.
std::vector<Step> lay_out_steps(CellId cell, const Board& board, const Case& ports);

constexpr bool is_module(CellKind kind) {
  return kind == CellKind::kStack || kind == CellKind::kHeap || kind == CellKind::kController;
}

}  // namespace asm_blox
