// Chooses the lines of a cell. It tries one layout after another, from the one that reads best
// to the one that takes least room, and keeps the first that fits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lang/instructions.h"

namespace asm_blox {

// A piece of a cell's text, with no decision yet about white space.
struct Phrase {
  enum class Kind : std::uint8_t {
    kInstruction,
    kModule,
    kSetting,  // A module's key. Its children are the atoms of its value.
    kAtom,
    kComment,  // On a line of its own.
    kRemark,   // A comment after code.
  };

  Kind kind;
  std::string word;
  std::string argument = {};
  const InstructionInfo* info = nullptr;
  std::vector<Phrase> children = {};
};

using Phrases = std::vector<Phrase>;

// Instructions must come in the order in which they run, nested only in blocks and loops.
std::optional<std::string> lay_out(const Phrases& phrases);

}  // namespace asm_blox
