// The one table of the rule language. It feeds the compiler and the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rules/datum.h"

namespace asm_blox {

// All but a call decide for themselves which of their operands to work out.
enum class Syntax : std::uint8_t { kCall, kIf, kLet, kFor, kScan };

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
