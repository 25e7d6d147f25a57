// The mistakes that show before a run, and the depth of the stack at a place.

#include "lang/checks.h"

#include "cpp/board_text.h"
#include "cpp/catch.h"
#include "cpp/support.h"
#include "lang/flow.h"

namespace asm_blox {
namespace {

// Input A is above cell 0, and output O is to its left.
CompileContext corner_context() {
  return {.inputs = {port_at("A", -1, 0)}, .outputs = {port_at("O", 0, -1)}};
}

// Each diagnostic as "CELL SEVERITY `TEXT OF ITS SPAN`: MESSAGE".
std::string found_in(const std::map<int, std::string>& cells,
                     const CompileContext& context = corner_context(), const Goal& goal = {}) {
  constexpr std::array kSeverities = {"note", "warning", "error"};
  const BoardText text = with_fixed_cells(text_of(cells), context);
  std::string result;
  for (const Diagnostic& each : check_board(compile_board(text, context), text, context, goal)) {
    result += concat(result.empty() ? "" : "\n", each.cell.index(), " ",
                     kSeverities[static_cast<std::size_t>(each.severity)], " `",
                     encode_utf8(each.span.in(decode_utf8(text[each.cell]))), "`: ", each.message);
  }
  return result;
}

std::string found_in_cell(const std::string& text) { return found_in({{0, text}}); }

TEST_CASE("A send that nothing reads, and a read that nothing feeds, say what is on that side") {
  CHECK(found_in_cell("(send left (up))").empty());
  CHECK(found_in_cell("(send right (up))") ==
        "0 warning ``: Nothing reaches output O: cell 0 must send left\n"
        "0 warning `send`: Nothing reads this: cell 1 is idle");
  CHECK_THAT(found_in_cell("(send up (up))"), Contains("Nothing reads this: A is an input"));
  CHECK(found_in_cell("(send left (left))") ==
        "0 warning `(left)`: Nothing feeds this read: O is an output");
  CHECK(found_in({{0, "(send left (right))"}, {1, "(send down (up))"}, {5, "(drop (left))"}}) ==
        "0 warning `(right)`: Nothing feeds this read: cell 1 never sends left\n"
        "1 warning `send`: Nothing reads this: cell 5 never reads from up\n"
        "1 warning `(up)`: Nothing feeds this read: there is no input on that side\n"
        "5 warning `(left)`: Nothing feeds this read: cell 4 is idle");
}

TEST_CASE("A module's port needs something behind it") {
  const std::string user = "(send right (up))\n(send left (right))";
  CHECK(found_in({{0, user},
                  {1, "(module stack\n:input-port left\n:output-port left\n:size-port down)"}}) ==
        "1 warning `down`: Nothing reads this port: cell 5 is idle");
  const std::string source = "(module heap\n:read-port left)";
  const auto reader = [](const std::string& key) {
    return "(module heap\n:peek-port left\n" + key + " right)";
  };
  CHECK(found_in({{0, "(send left (right))"}, {1, reader(":seek-port")}, {2, source}}).empty());
  CHECK_THAT(found_in({{0, "(send left (right))"}, {1, reader(":set-port")}, {2, source}}),
             Contains("1 warning `right`: Nothing feeds this port: a module never sees"));
}

TEST_CASE("A cell with an error does not put its neighbours in the wrong") {
  CHECK(found_in({{0, "(send left (right))"}, {1, "(sen)"}}) ==
        "1 error `sen`: Unknown instruction \"sen\"; did you mean \"send\"?");
}

TEST_CASE("A fault of the stack that must happen is a warning") {
  CHECK(found_in_cell("(send left\n(add (up)))") ==
        "0 warning `add`: Stack underflow: \"add\" needs 2 values; the stack holds 1");
  CHECK(found_in_cell("(send left (get 0))") ==
        "0 warning `get`: No slot 0 for \"get\"; the stack is empty");
  CHECK_THAT(found_in_cell("(send left\n(dup (up)))"),
             Contains("warning `dup`: Stack overflow") && Contains("each pass through the cell"));
  CHECK_THAT(found_in_cell("(loop (up) (up)\n(send left) (br 0))"),
             Contains("warning `up`: Stack overflow"));
  CHECK_THAT(found_in_cell("(loop (up)\n(br_if 0))\n(send left)"),
             Contains("warning `send`: Stack underflow"));
  CHECK_THAT(found_in_cell("(block (up)\n(br_if 0) (neg))\n(send left)"),
             Contains("Any other way"));
}

TEST_CASE("A fault that depends on the data is only a note") {
  for (const char* text : {"(send left (up))\n(block (up)\n(br_if 0) (drop))",
                           "(loop (up) (get -1)\n(br_if 0))\n(send left) (clr)"}) {
    CHECK_THAT(found_in_cell(text),
               StartsWith("0 note") && Contains("depends on the data") && !Contains("warning"));
  }
}

TEST_CASE("A read from nowhere that halts the cell is only a note") {
  CHECK(found_in_cell("(send left (up))\n(down)") ==
        "0 note `(down)`: The cell halts here: cell 4 is idle");
  CHECK_THAT(found_in_cell("(send left (up))\n(block (up)\n(br_if 0)\n(drop (down)))"),
             Contains("halts") && !Contains("warning"));
  CHECK_THAT(found_in_cell("(send left (up))\n(loop (down)\n(br 0))"),
             Contains("halts") && !Contains("Stack"));
  CHECK_THAT(found_in_cell("(send left (up))\n(send left (down))"), Contains("warning `(down)`"));
}

TEST_CASE("A board that passes all the same gets only notes") {
  const Goal met{true, [] { return Outcome{.passed = true}; }};
  CHECK_THAT(found_in({{0, "(send left\n(dup (up)))"}}, corner_context(), met),
             StartsWith("0 note"));
  CHECK_THAT(found_in({{0, "(send left (up))\n(neg (down)) (drop)"}}, corner_context(), met),
             StartsWith("0 note"));
}

TEST_CASE("A cell whose loop may do the whole job can leave values behind, unless that fails") {
  const std::string sum =
      "(const 9) (const 0)\n(loop (add (up))\n(dec 0) (get 0)\n(br_if 0))\n(send left)";
  CHECK_THAT(found_in_cell(sum), StartsWith("0 note") && Contains("if the cell ran on"));
  const Goal crashes{true, [] { return Outcome{.crashed = CellId(0)}; }};
  CHECK_THAT(found_in({{0, sum}}, corner_context(), crashes), StartsWith("0 warning"));
}

TEST_CASE("Code that can never run is marked whole, and is no part of the wiring") {
  CHECK(found_in_cell("(loop (up)\n(send left) (br 0))\n(send up (down))") ==
        "0 warning `(send up (down))`: This code can never run: the branch before it is always "
        "taken");
  CHECK_THAT(found_in_cell("(send left (up))\n(block (const 1)\n(br_if 0) (drop))"),
             StartsWith("0 warning `(drop)`: This code can never run"));
  CHECK(found_in_cell("(send left (up))\n(loop (br 0))").empty());
}

TEST_CASE("A sandbox's outputs and a fixed cell may go unused") {
  CHECK(found_in({}, corner_context(), {.exists = false}).empty());
  CompileContext puzzle = corner_context();
  puzzle.fixed[CellId(6)] = "(module heap\n:read-port up)";
  puzzle.damaged[CellId(2)] = true;
  CHECK(found_in({{0, "(send left (up))"}}, puzzle) ==
        "6 note `up`: Nothing reads this port: cell 2 is damaged");
}

TEST_CASE("The depth of the stack is known at every place, in unfinished code too") {
  const auto depth = [](std::string marked) {
    const std::size_t offset = marked.find('|');
    const std::optional<DepthRange> range =
        stack_depth_at(decode_utf8(marked.erase(offset, 1)), offset);
    return range ? concat(range->least, "-", range->most) : "none";
  };
  CHECK(depth("|") == "0-0");
  CHECK(depth("(up) (up)|") == "2-2");
  CHECK(depth("(add (up) (up)|") == "2-2");
  CHECK(depth("(add (up) (up)|)") == "2-2");
  CHECK(depth("(add (up) (up))|") == "1-1");
  CHECK(depth("(up) (sen|") == "1-1");
  CHECK(depth("(block (up)\n(br_if 0) (up)|)") == "1-1");
  CHECK(depth("(block (up)\n(br_if 0) (up))|") == "0-1");
  CHECK(depth("|(loop (up) (br 0))") == "0-0");
  CHECK(depth("(loop| (up) (br 0))") == "0-4");
  CHECK(depth("(loop (br 0))|") == "none");
  CHECK(depth("(drop)|") == "none");
  CHECK(depth("(module heap|)") == "none");
}

}  // namespace
}  // namespace asm_blox
