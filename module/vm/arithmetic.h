// What the calculating instructions calculate.
#pragma once

#include "base/grid.h"
#include "lang/instructions.h"

namespace asm_blox {

constexpr bool is_calculation(Opcode opcode) {
  return Opcode::kAdd <= opcode && opcode <= Opcode::kLz;
}

constexpr bool divides(Opcode opcode) { return opcode == Opcode::kDiv || opcode == Opcode::kRem; }

// `b` is the top of the stack, and `a` is under it. `b` must not be 0 if the opcode divides.
[[gnu::always_inline]] constexpr Value calculate(Opcode opcode, Value a, Value b) {
  // clang-format off
  switch (opcode) {
    case Opcode::kInc: return wrap(b + 1);
    case Opcode::kDec: return wrap(b - 1);
    case Opcode::kAdd: return wrap(a + b);
    case Opcode::kSub: return wrap(a - b);
    case Opcode::kMul: return wrap(a * b);
    case Opcode::kDiv: return a / b;
    case Opcode::kRem: return a % b;
    case Opcode::kNeg: return -b;
    case Opcode::kAbs: return b < 0 ? -b : b;
    case Opcode::kEq: return a == b;
    case Opcode::kNe: return a != b;
    case Opcode::kLt: return a < b;
    case Opcode::kLe: return a <= b;
    case Opcode::kGt: return a > b;
    case Opcode::kGe: return a >= b;
    case Opcode::kAnd: return a != 0 && b != 0;
    case Opcode::kOr: return a != 0 || b != 0;
    case Opcode::kEqz: return b == 0;
    case Opcode::kGz: return b > 0;
    case Opcode::kLz: return b < 0;
    default: return b;
  }
  // clang-format on
}

}  // namespace asm_blox
