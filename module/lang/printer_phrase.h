// What the printer lays out: the text of a cell, with no decision yet about nesting or white space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lang/instructions.h"

namespace asm_blox {

struct Phrase {
  enum class Kind : std::uint8_t {
    kInstruction,
    kOpening,  // Of a block, a loop or a module.
    kClosing,
    kKey,      // Of a module.
    kAtom,     // Part of a module's value, with any brackets beside it; or a stray word in code.
    kComment,  // On a line of its own.
    kRemark,   // A comment after code.
  };

  Kind kind;
  std::string word = {};
  std::string argument = {};
  const InstructionInfo* info = nullptr;  // Only of an instruction.

  bool is_comment() const { return kind == Kind::kComment || kind == Kind::kRemark; }
  bool can_nest() const { return info != nullptr && info->nesting == Nesting::kNests; }
  bool branches() const { return info != nullptr && is_branch(info->opcode); }
  // A number or a character needs no space after the instruction's name.
  bool argument_needs_space() const { return !argument.empty() && is_letter(argument.front()); }
};

// Instructions come in the order in which they run. No comment comes right before a closing.
using Phrases = std::vector<Phrase>;

inline int columns_of(std::string_view text) {
  // In UTF-8, a byte that continues a character starts with the bits 10.
  return static_cast<int>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace asm_blox
