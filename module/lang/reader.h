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
  std::optional<Text> string = {};  // The characters of a word that is written as a string.
};

// The three ways to write a cell: as code, as a (module ...) form, and as a module in YAML.
enum class Dialect : std::uint8_t { kCode, kModule, kYaml };

Dialect dialect_of(TextView text);

struct Token {
  enum class Kind : std::uint8_t { kOpen, kClose, kAtom, kComment };

  Kind kind;
  Span span;
};

// All that is not white space in a text, which may be unfinished or wrong.
// YAML is only split at its white space.
std::vector<Token> read_tokens(TextView text);

// All the forms of a code cell.
std::vector<Form> read_code(Source& source);

// The one form of a module cell. Its words may hold any character or stand in
// double quotes, and its lists may have square brackets.
Form read_module(Source& source);

// The number that `word` spells in a module, held to a range that no value comes near.
// Besides 16 it may be 16.0, or have a radix as in Lisp or YAML: #x10 or 0x10.
std::optional<Value> parse_number(TextView word);

}  // namespace asm_blox
