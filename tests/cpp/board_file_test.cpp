// The short form of a board, and what it has to survive.

#include "cpp/catch.h"
#include "cpp/support.h"
#include "judge/short_form.h"

namespace asm_blox {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

BoardFile awkward_board() {
  BoardFile board{.puzzle = "Number Sum", .name = "end | 3 | é", .assisted = true};
  board.cells[CellId(0)] = "\n(const ?|) ; 1 | \\|\n\n(nop) ; a>b \\";
  board.cells[CellId(1)] = "kind: Stack\nspec:\n  size: 5";
  board.cells[CellId(11)] = "(send up (left))";
  return board;
}

std::string file_problem(const std::string& text) {
  try {
    read_board_file(text);
  } catch (const BadBoardFile& bad) {
    return concat(bad.line, ": ", bad.message);
  }
  return "none";
}

}  // namespace

TEST_CASE("every reference board comes back whole from its short form") {
  for (const auto& file : files_below("tests/boards")) {
    const BoardFile board = read_board_file(file_text(file));
    CHECK(read_board_file(write_short_form(board, Score{1, 2, 3})).cells == board.cells);
  }
}

TEST_CASE("the short form survives chat, mail and forums") {
  const BoardFile board = awkward_board();
  const std::string text = write_short_form(board, std::nullopt);
  const std::string collapsed =
      replaced(replaced(replaced(text, "    ", " "), "  ", " "), "  ", " ");
  for (const std::string& message :
       {text, collapsed, "Try | this: ```" + text + "```\n-- \nA | B", replaced(text, "\n", "\n\n"),
        replaced(text, "\n", "\n> > "), replaced(text, "\n", " "), replaced(text, " ", "\u00A0"),
        replaced(collapsed, " ", "\n> "), replaced(text, "asm-blox", "Asm-blox"), text + text}) {
    INFO(message);
    REQUIRE(looks_like_board_file(message));
    const BoardFile read = read_board_file(message);
    CHECK(read.puzzle == board.puzzle);
    CHECK(read.name == board.name);
    CHECK(read.assisted);
    CHECK(read.cells == board.cells);
  }
}

TEST_CASE("the short form knows where each line of a cell stands") {
  const BoardFile board = read_board_file("Hi\n> asm-blox | A\n>  3 | (up)\n> 3 |   (up) end |");
  const std::vector<Place>& places = board.places[CellId(3)];
  CHECK(board.puzzle_line == 1);
  CHECK(board.cells[CellId(3)] == "(up)\n  (up)");
  REQUIRE(places.size() == 2);
  CHECK((places[0].line == 2 && places[0].column == 7));
  CHECK((places[1].line == 3 && places[1].column == 6));
}

TEST_CASE("a broken short form gets its line and its cause") {
  const std::string start = "asm-blox | A\n0 | (up)\n";
  CHECK(file_problem(start).starts_with("1: the board is cut short"));
  CHECK(file_problem(start + start + "end |").starts_with("1: the board is cut short"));
  CHECK(file_problem(start + "12 | (up)\nend |").ends_with("belongs before the bar, not \"12\""));
  CHECK(file_problem(start + "1 | ; │\nend |") == "2: a cell cannot hold the bar │");
  CHECK(file_problem(start + repeated("0 | (up)\n", 11) + "end |") == "none");
  CHECK(file_problem(start + repeated("0 | (up)\n", 12) + "end |") ==
        "13: cell 0 has more than 12 lines");
  CHECK_FALSE(looks_like_board_file("(const ?|) ; asm-blox is fun │"));
}

}  // namespace asm_blox
