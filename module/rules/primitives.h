// The one table of the rule language. It feeds the compiler and the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rules/datum.h"

namespace asm_blox {

class Workspace;

// How an expression is worked out.
enum class Syntax : std::uint8_t {
  kNumber,
  kText,
  kLocal,
  kRule,
  kFunction,  // A call of one of the puzzle's own functions.
  kCall,      // Of a primitive.
  kDraw,      // Of a primitive that draws random numbers.
  // These decide for themselves which of their operands to work out.
  kIf,
  kLet,
  kFor,
  kScan,
  kWhile,
  kRedraw,
};

struct Primitive {
  static constexpr std::size_t kAny = SIZE_MAX;

  std::string_view name;
  std::string_view operands;
  std::size_t least;  // Operands.
  std::size_t most;
  Datum (*call)(Workspace&, Data operands);
  std::string_view summary;
  Syntax syntax = Syntax::kCall;

  std::string usage() const { return concat("(", name, " ", operands, ")"); }
};

std::span<const Primitive> primitives();

}  // namespace asm_blox
