// How two versions of a cell differ, line by line.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace asm_blox {

// A row of the two side by side: which line of each it shows, if any.
struct ComparedLines {
  std::optional<std::size_t> left;
  std::optional<std::size_t> right;
  bool same = false;

  bool operator==(const ComparedLines&) const = default;
};

// Pairs as many equal lines as possible, whatever their indentation. Lines that differ share a row
// while both sides have one. With no difference but in trailing space, the result is empty.
// Throws BadRequest if a text has more lines than a cell can.
std::vector<ComparedLines> compare_cells(std::string_view left, std::string_view right);

}  // namespace asm_blox
