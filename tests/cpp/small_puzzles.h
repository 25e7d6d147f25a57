// Small puzzle files, for the tests of reading, dealing and shrinking.
#pragma once

#include <string>

#include "cpp/support.h"

namespace asm_blox {

// Input A above cell 0, and output O to its left.
inline std::string corner(const std::string& input, const std::string& output,
                          const std::string& more = "") {
  return puzzle_json(concat(R"("inputs": [{"name": "A", "row": -1, "col": 0, "values": ")", input,
                            R"("}], "outputs": [{"name": "O", "row": 0, "col": -1, "values": ")",
                            output, "\"}]", more.empty() ? "" : ", ", more));
}

// The code that passes A on to O.
inline const char* const kEcho = "(send left (up))";

inline std::string with(std::string text, const std::string& old_part,
                        const std::string& new_part) {
  return text.replace(text.find(old_part), old_part.size(), new_part);
}

}  // namespace asm_blox
