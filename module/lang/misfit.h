// What a player may type into a cell.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/text.h"

namespace asm_blox {

struct Misfit {
  std::size_t offset;  // Of the first character that is at fault.
  std::string message;
  bool is_size;  // The characters are all good, so that another layout may fit.
};

// Why `text` may not replace `old` in a cell, if it may not. A file can hold more than a player
// can type; such a text may be edited, as long as that takes it no further over.
std::optional<Misfit> misfit(TextView old, TextView text);

}  // namespace asm_blox
