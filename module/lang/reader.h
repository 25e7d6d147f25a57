// Reads the text of a cell into a tree of forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace asm_blox {

struct Form {
  // An invalid form has been reported already, and needs no second message.
  enum class Kind : std::uint8_t { kList, kWord, kNumber, kInvalid };

  Kind kind = Kind::kInvalid;
  Span span;
  std::string word = {};  // In lower case.
  Value number = 0;
  std::vector<Form> items = {};
};

// All the forms of a code cell.
std::vector<Form> read_code(Source& source);

// Whether the first form, after any comments, starts with "(module".
bool starts_with_module(TextView text);

// The one form of a module cell. Its words may hold any character or stand in
// double quotes, and its lists may have square brackets.
Form read_module(Source& source);

// The number that `word` spells, held to a range that no value comes near.
std::optional<Value> parse_number(TextView word);

}  // namespace asm_blox
