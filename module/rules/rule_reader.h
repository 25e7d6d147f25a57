// Reads the text of a rule into an s-expression.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rules/datum.h"

namespace asm_blox {

struct Sexp {
  enum class Kind : std::uint8_t { kNumber, kText, kName, kList, kArray };  // An array is JSON's.

  Kind kind;
  Number number = 0;
  std::string text = {};  // Or the name.
  std::vector<Sexp> items = {};
  std::size_t offset = 0;  // Of its first character.
};

// Word processors and web pages put these in place of ' and ".
constexpr bool is_curly_quote(char32_t c) { return U'\u2018' <= c && c <= U'\u201F'; }
inline constexpr std::string_view kCurlyQuote = "this is a curly quote; type a straight one";

// Throws a Problem unless `text` is exactly one expression.
// If it is part of a longer text, `offset` says how many characters come before it.
Sexp read_rule(std::string_view text, std::size_t offset = 0);

}  // namespace asm_blox
