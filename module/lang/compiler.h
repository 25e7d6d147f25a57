// Compiles a code cell: nested forms become a flat list, and blocks become jumps.
#pragma once

#include <cstddef>
#include <vector>

#include "base/diagnostic.h"
#include "lang/bans.h"
#include "lang/instructions.h"

namespace asm_blox {

struct Instruction {
  const InstructionInfo* info = nullptr;
  Opcode opcode = Opcode::kNop;  // That of `info`, except that (get DIR) is kReceive.
  Value operand = 0;             // A number, a slot or a depth.
  Direction direction = Direction::kUp;
  std::size_t target = 0;  // The instruction that a branch goes to.
  bool loops = false;      // The branch goes back to a loop, and not to the end of a block.
  Span span = {};
  Span name_span = {};
  Span target_span = {};  // The block or loop of a branch.
};

using Program = std::vector<Instruction>;

// If the source has errors, the result holds the instructions that have none.
Program compile_code(Source& source, const Bans& bans);

// The direction that `word` names. If there is none, reports that at `span`.
std::optional<Direction> compile_direction(Source& source, Span span, std::string_view word);

}  // namespace asm_blox
