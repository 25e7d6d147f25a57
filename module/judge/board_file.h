// The two forms in which a board is written down: the picture of a save file, and the short form
// for messages. Both are read as they arrive, after a mail program or a web page has had its way.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lang/board.h"

namespace asm_blox {

// In a picture, this stands on either side of each line of a cell.
inline constexpr char32_t kCellBorder = U'│';
inline constexpr char32_t kNoBreakSpace = 0xA0;
// What may stand before a line that was indented, or quoted in a reply.
inline constexpr TextView kMargin = U" >\u00A0";

struct BoardFile {
  std::string puzzle;  // As it is spelt there.
  BoardText cells = {};
  std::string name = {};  // The player's name for it. Only the short form has one.
  bool assisted = false;  // It is not all the player's own work.
  // Where the text has the puzzle's name, and the start of each line of each cell.
  std::size_t puzzle_line = 0;
  PerCell<std::vector<Place>> places = {};
};

struct BadBoardFile {
  std::size_t line;  // From 0.
  std::string message;
};

// Whether the text is meant as a board, be it a broken one.
bool looks_like_board_file(std::string_view text);

// Reads either form. The text has no tabs. Throws BadBoardFile.
BoardFile read_board_file(std::string_view text);

}  // namespace asm_blox
