// Moving, copying, mirroring and rotating cells, and laying pipes.

#include "lang/rearrange.h"

#include "cpp/board_text.h"
#include "cpp/catch.h"
#include "cpp/support.h"
#include "lang/pipe.h"

namespace asm_blox {
namespace {

using Cells = std::map<int, std::string>;

Cells cells_of(const Rearranged& result) {
  Cells cells;
  for (CellId cell : kAllCells) {
    if (!result.text[cell].empty()) cells[cell.index()] = result.text[cell];
  }
  return cells;
}

// Input A is above cell 0, and output O is below cell 11.
CompileContext corners() {
  return {.inputs = {port_at("A", -1, 0)}, .outputs = {port_at("O", 3, 3)}};
}

std::string turned(const std::string& text, std::string_view how,
                   const CompileContext& context = {}) {
  return turn_cell(text_of({{5, text}}), context, CellId(5), *find_named(kTurns, how))
      .text[CellId(5)];
}

TEST_CASE("A corner that moves across takes the directions of its neighbours along") {
  const Rearranged result = move_cell(
      text_of(
          {{0, "(send right (up))"}, {1, "(send down (left))"}, {5, "(up) ; up\n(send right)"}}),
      corners(), CellId(1), CellId(4));
  CHECK(cells_of(result) ==
        Cells{{0, "(send down (up))"}, {4, "(send right (up))"}, {5, "(left) ; up\n(send right)"}});
  CHECK(result.message == "Moved cell 1 to 4");
}

TEST_CASE("A swap keeps the link between the two, and names those that it breaks") {
  const Rearranged result =
      move_cell(text_of({{0, "(send right (up))"}, {1, "(send down (left))"}, {5, "(drop (up))"}}),
                corners(), CellId(0), CellId(1));
  CHECK(cells_of(result) ==
        Cells{{0, "(send down (right))"}, {1, "(send left (up))"}, {5, "(drop (up))"}});
  CHECK(result.message ==
        "Swapped cells 0 and 1; no longer linked: input A to cell 1 and cell 0 to 5");
}

TEST_CASE("A move never merges two ports of a module") {
  const BoardText text = text_of({{4, "(drop (right))"},
                                  {5, "(module heap\n:read-port left\n:peek-port right)"},
                                  {6, "(drop (left))"}});
  const Rearranged result = move_cell(text, {}, CellId(5), CellId(4));
  CHECK(result.text[CellId(4)] == "(module heap\n:read-port right\n:peek-port left)");
  CHECK(result.text[CellId(5)] == "(drop (left))");
}

TEST_CASE("Mirroring and rotating change directions in any spelling, and nothing else") {
  CHECK(turned("(send LEFT ; left\n (get right)) (up)", "horizontal") ==
        "(send RIGHT ; left\n (get left)) (up)");
  CHECK(turned("(send left (up))", "vertical") == "(send left (down))");
  CHECK(turned("(send left (up))", "clockwise") == "(send up (right))");
  CHECK(turned("(send left (up))", "counterclockwise") == "(send down (left))");
  CHECK(turned("(module heap\n:set-port \"up\")", "vertical") ==
        "(module heap\n:set-port \"down\")");
  CHECK(turned("apiVersion: v1\nkind: Heap\nspec:\n setPort: up", "clockwise") ==
        "apiVersion: v1\nkind: Heap\nspec:\n setPort: right");
  CHECK(turned("(add (up) (up)) (up", "clockwise") == "(add (right)\n (right)) (right");
  CHECK_THROWS_WITH(turned("(up)", "horizontal"), Contains("no direction"));
  CHECK_THROWS_WITH(turned(repeated("(up)(up)(up)(up)\n", 10), "clockwise"),
                    Contains("would not fit"));
  CompileContext puzzle;
  REQUIRE(puzzle.bans.add("down"));
  CHECK(turned("(send up (up))", "vertical", puzzle) == "(send down\n (get down))");
}

TEST_CASE("Damaged and fixed cells stay as they are") {
  CompileContext puzzle;
  puzzle.damaged[CellId(2)] = true;
  puzzle.fixed[CellId(0)] = "(send right (down))";
  const BoardText text = text_of({{1, "(drop (left))"}});
  CHECK_THROWS_WITH(move_cell(text, puzzle, CellId(1), CellId(2)), "Cell 2 is damaged");
  CHECK_THROWS_WITH(copy_cell(text, puzzle, CellId(1), CellId(0)), Contains("Cell 0 is fixed"));
  CHECK_THROWS_WITH(turn_cell(text, puzzle, CellId(0), kTurns[0]), Contains("Cell 0 is fixed"));
  CHECK(copy_cell(text, puzzle, CellId(0), CellId(7)).text[CellId(7)] == "(send right (down))");
  const Rearranged moved = move_cell(text, puzzle, CellId(1), CellId(4));
  CHECK(cells_of(moved) == Cells{{0, "(send right (down))"}, {4, "(drop (left))"}});
  CHECK_THAT(moved.message, Contains("no longer linked: cell 0 to 4"));
}

TEST_CASE("A pipe from an input's blank cell to an output solves Identity") {
  const Rearranged result = pipe_to_output({}, corners(), CellId(0), "O");
  CHECK(result.message == "Laid a pipe to output O through cells 0, 1, 2, 3, 7 and 11");
  Case task;
  task.inputs.push_back({port_at("A", -1, 0), {4, 5}});
  task.outputs.push_back({port_at("O", 3, 3), Values{4, 5}});
  const Board board = compile_board(result.text, corners());
  CHECK(Machine(board, task).run(100) == Status::kPassed);
}

TEST_CASE("A pipe joins the ends that wait for it, and goes round what is in the way") {
  CompileContext puzzle = corners();
  puzzle.damaged[CellId(5)] = true;
  const BoardText text = text_of({{0, "(send down (up))"}, {2, "(drop (down))"}});
  const Rearranged result = pipe_to_cell(text, puzzle, CellId(0), CellId(2));
  CHECK(result.message == "Laid a pipe to cell 2 through cells 4, 8, 9, 10 and 6");
  CHECK(result.text[CellId(6)] == "(send up (down))");
  CHECK(
      pipe_to_cell({}, puzzle, CellId(1), CellId(3)).message ==
      "Laid a pipe to cell 3 through cell 2; now let cell 1 send right and cell 3 read from left");
}

TEST_CASE("Two neighbours can have a second link by a pipe") {
  const BoardText text =
      text_of({{0, "(send right (up))\n(send down (up))"}, {1, "(add (left) (down))"}});
  CHECK(pipe_to_cell(text, corners(), CellId(0), CellId(1)).message ==
        "Laid a pipe to cell 1 through cells 4 and 5");
}

TEST_CASE("A pipe that cannot be laid says why") {
  const BoardText text = text_of({{0, "(nop)"}, {11, "; mine"}});
  CHECK_THROWS_WITH(pipe_to_output(text, corners(), CellId(0), "O"), Contains("No way over blank"));
  CHECK_THROWS_WITH(pipe_to_output(text, corners(), CellId(0), "X"), Contains("no output \"X\""));
  CHECK_THROWS_WITH(pipe_to_cell(text, corners(), CellId(0), CellId(1)),
                    Contains("no pipe to cell 1: send right"));
  CHECK_THROWS_WITH(pipe_to_cell(text, corners(), CellId(0), CellId(0)), Contains("another cell"));
}

}  // namespace
}  // namespace asm_blox
