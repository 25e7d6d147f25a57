// A fault in a puzzle file: what is wrong, and where.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/diagnostic.h"

namespace asm_blox {

struct Problem {
  std::string message;
  std::string key = {};                    // A path such as "outputs[0].values".
  std::optional<std::size_t> offset = {};  // In characters, within the text at that key.
  bool blames_name = false;                // The key itself is at fault, and not its value.
  std::optional<Place> place = {};         // In the file, once that has been looked up.
  Severity severity = Severity::kError;
};

// No more problems than this are reported for one file.
inline constexpr std::size_t kProblemsShown = 20;

}  // namespace asm_blox
