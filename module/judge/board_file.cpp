#include "judge/board_file.h"

#include <algorithm>

#include "judge/short_form.h"

namespace asm_blox {
namespace {

constexpr std::size_t kBordersInLine = 2 * kColumns;
constexpr std::size_t kLinesOfCells = kRows * kCellLines;

struct Line {
  std::size_t number;
  TextView text;
};

std::vector<Line> lines_of(TextView text) {
  std::vector<Line> lines;
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (TextView line : split_lines(text)) lines.push_back({lines.size(), line});
  return lines;
}

std::vector<Line> lines_with_cells(std::vector<Line> lines) {
  std::erase_if(lines,
                [](const Line& line) { return line.text.find(kCellBorder) == TextView::npos; });
  return lines;
}

// Blames the first row that has too few or too many lines, or else the last.
[[noreturn]] void reject_line_count(const std::vector<Line>& rows) {
  for (std::size_t first = 0, end = 0;; first = end) {
    while (end < rows.size() && rows[end].number == rows[first].number + end - first) ++end;
    if (end - first == kCellLines && end < rows.size()) continue;
    throw BadBoardFile{rows[first].number, concat("a board has ", kRows, " rows of ", kCellLines,
                                                  " lines; this row has ", end - first,
                                                  ", and there are ", rows.size(), " in all")};
  }
}

[[noreturn]] void reject_text_without_cells(TextView text) {
  if (const std::size_t nul = text.find(U'\0'); nul != TextView::npos) {
    throw BadBoardFile{Place::of(text, nul).line,
                       "there is a NUL byte, so this is no board; save it as UTF-8 text"};
  }
  throw BadBoardFile{0,
                     "there is no board here: no line has the bar │, in UTF-8 or UTF-16, "
                     "and none says \"asm-blox |\""};
}

void check_borders(const Line& line) {
  const auto borders = std::count(line.text.begin(), line.text.end(), kCellBorder);
  if (borders == kBordersInLine) return;
  throw BadBoardFile{line.number, concat("a line of cells has ", kBordersInLine,
                                         " of the bar │, but this one has ", borders)};
}

// A web page turns spaces into no-break spaces, between the cells too. If they are only inside a
// cell, they are the player's own.
bool is_from_web_page(const Line& line) {
  bool inside = false;
  for (char32_t c : line.text) {
    if (c == kCellBorder) inside = !inside;
    if (c == kNoBreakSpace && !inside) return true;
  }
  return false;
}

void read_line_of_cells(const Line& line, int row, BoardFile& board) {
  Text text(line.text);
  if (is_from_web_page(line)) std::replace(text.begin(), text.end(), kNoBreakSpace, U' ');
  std::size_t next = 0;
  for (int column = 0; column < kColumns; ++column) {
    const std::size_t start = text.find(kCellBorder, next) + 1;
    const std::size_t end = text.find(kCellBorder, start);
    const CellId cell(row * kColumns + column);
    board.cells[cell] += encode_utf8(trim_lines(Span{start, end}.in(text))) + '\n';
    board.places[cell].push_back({line.number, start});
    next = end + 1;
  }
}

// Letters of any script count, but not the signs, arrows and lines that pictures are made of.
bool is_in_names(char32_t c) {
  const bool is_sign = c < 0xC0 || (0x2000 <= c && c < 0x2C00);
  return is_alphanumeric(c) || c == ' ' || c == kNoBreakSpace || c == '-' || !is_sign;
}

// The mark of an assisted board stands before the heading, where no puzzle has any text.
void read_heading(const std::vector<Line>& lines, std::size_t first, BoardFile& board) {
  for (std::size_t number = first; number < lines.size(); ++number) {
    const TextView line = lines[number].text;
    const std::size_t start = line.find_first_not_of(kMargin);
    if (start != TextView::npos && line.substr(start).starts_with(U"(assisted"))
      board.assisted = true;
    const std::size_t colon = line.find(':');
    if (colon == TextView::npos || colon == start) continue;
    Text name(Span{start, colon}.in(line));
    if (!std::all_of(name.begin(), name.end(), is_in_names)) continue;
    std::replace(name.begin(), name.end(), kNoBreakSpace, U' ');
    board.puzzle = encode_utf8(trim_lines(name));
    board.puzzle_line = number;
    return;
  }
  throw BadBoardFile{lines.size() - 1,
                     "no line after the board names its puzzle, as in \"Identity:\""};
}

}  // namespace

bool looks_like_board_file(std::string_view text) {
  const Text characters = decode_utf8(text);
  return lines_with_cells(lines_of(characters)).size() >= kCellLines || has_short_form(characters);
}

BoardFile read_board_file(std::string_view text) {
  const Text characters = decode_utf8(text);
  const std::vector<Line> lines = lines_of(characters);
  const std::vector<Line> rows = lines_with_cells(lines);
  // A short form that stands in or around a picture is only a comment.
  if (rows.size() < kCellLines && has_short_form(characters)) return read_short_form(characters);
  if (rows.empty()) reject_text_without_cells(characters);
  std::for_each(rows.begin(), rows.end(), check_borders);
  if (rows.size() != kLinesOfCells) reject_line_count(rows);

  BoardFile board;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    read_line_of_cells(rows[index], static_cast<int>(index / kCellLines), board);
  }
  for (CellId cell : kAllCells) {
    board.cells[cell].erase(board.cells[cell].find_last_not_of('\n') + 1);
  }
  read_heading(lines, rows.back().number + 1, board);
  return board;
}

}  // namespace asm_blox
