// Reads the text of a rule into an s-expression.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rules/datum.h"

namespace asm_blox {

struct Sexp {
  enum class Kind : std::uint8_t { kNumber, kText, kName, kList };

  Kind kind;
  Number number = 0;
  std::string text = {};  // Or the name.
  std::vector<Sexp> items = {};
};

// Throws a Problem unless `text` is exactly one expression.
Sexp read_rule(std::string_view text);

}  // namespace asm_blox
