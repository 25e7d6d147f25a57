// Follows the depth of a cell's stack along every path through its program, without running it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lang/compiler.h"

namespace asm_blox {

enum class StackFault : std::uint8_t { kNone, kUnderflow, kOverflow, kNoSuchSlot };

// The depth of the stack after `instruction` has run on one of `depth`, if it has no fault.
constexpr int depth_after(const Instruction& instruction, int depth) {
  if (instruction.opcode == Opcode::kClr) return 0;
  if (instruction.opcode == Opcode::kDup) return 2 * depth;
  return depth - instruction.info->pops + instruction.info->pushes;
}

constexpr StackFault stack_fault(const Instruction& instruction, int depth) {
  const Opcode opcode = instruction.opcode;
  const bool names_slot = opcode == Opcode::kGet || opcode == Opcode::kSet ||
                          opcode == Opcode::kInc || opcode == Opcode::kDec;
  if (depth < instruction.info->pops) return StackFault::kUnderflow;
  if (names_slot && (instruction.operand < -depth || instruction.operand >= depth)) {
    return StackFault::kNoSuchSlot;
  }
  return depth_after(instruction, depth) > kStackDepth ? StackFault::kOverflow : StackFault::kNone;
}

// Such as `Stack underflow: "add" needs 2 values`.
std::string describe_fault(StackFault fault, const Instruction& instruction);

// A flag for each instruction of a program.
using InstructionSet = std::vector<bool>;

// The instructions that some path arrives at. No path goes on from one of `stops`.
InstructionSet reachable(const Program& program, const InstructionSet& stops);

struct FoundFault {
  StackFault fault;
  std::size_t instruction;
  int depth;           // That the instruction meets.
  bool after_restart;  // The first pass through the cell does not get there with that depth.
  bool is_only;        // No other instruction can fail.
  // Whatever the data, a cell that goes on with its work fails, here or elsewhere.
  bool is_certain;
};

// The fault that best explains what is wrong with the stack, if any path has one.
// A cell that arrives at one of `stops` waits there for ever.
std::optional<FoundFault> find_stack_fault(const Program& program, const InstructionSet& stops);

struct DepthRange {
  int least;
  int most;
};

// How deep the stack may be at `offset` of a code cell, on the first pass through it.
// The text may be unfinished. The result is empty if no path gets there.
std::optional<DepthRange> stack_depth_at(TextView text, std::size_t offset);

}  // namespace asm_blox
