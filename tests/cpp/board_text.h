// The text of a board, from the cells that are in use.
#pragma once

#include <map>
#include <string>

#include "lang/board.h"

namespace asm_blox {

inline BoardText text_of(const std::map<int, std::string>& cells) {
  BoardText text;
  for (const auto& [index, code] : cells) text[CellId(index)] = code;
  return text;
}

}  // namespace asm_blox
