// The optimiser as a whole: what it finds, and what it promises of a result.

#include "search/search.h"

#include "cpp/board_text.h"
#include "cpp/catch.h"
#include "cpp/small_puzzles.h"
#include "judge/verify.h"
#include "lang/misfit.h"

namespace asm_blox {
namespace {

using namespace std::chrono_literals;
using SharedPuzzle = std::shared_ptr<const Puzzle>;

// Input A above cell 0, and output O below cell 8. Short cases keep 100,000 of them cheap.
SharedPuzzle column_puzzle(const std::string& input, const std::string& output,
                           const std::string& more = "") {
  return puzzle_from(
      puzzle_json(concat(R"("inputs": [{"name": "A", "row": -1, "col": 0, "values": ")", input,
                         R"("}], "outputs": [{"name": "O", "row": 3, "col": 0, "values": ")",
                         output, "\"}]", more.empty() ? "" : ", ", more)));
}

const char* const kPassDown = "(send down (up))";
const char* const kNoModules = R"("banned": ["stack", "heap"])";

BoardText column_board(const std::string& top) {
  return text_of({{0, top}, {4, kPassDown}, {8, kPassDown}});
}

SearchState final_state(const SharedPuzzle& puzzle, const BoardText& text,
                        const SearchOptions& options) {
  const Search search(puzzle, text, options);
  REQUIRE(search.wait(500s));
  return search.state();
}

Verdict judged(const Puzzle& puzzle, const BoardText& text, std::int64_t cases = kDefaultCases) {
  const Board board = compile_board(text, puzzle.compile_context());
  REQUIRE(first_error(board.diagnostics) == nullptr);
  return verify(puzzle, board, {.cases = cases, .keep_going = true}, [](std::int64_t) {});
}

// Searches, and holds the result to what every result promises.
SearchState improved(const SharedPuzzle& puzzle, const BoardText& text, Measure measure,
                     std::int64_t candidates = 80'000) {
  SearchState state = final_state(puzzle, text, {.measure = measure, .candidates = candidates});
  const Verdict verdict = judged(*puzzle, state.text);
  CHECK_FALSE(verdict.failed);
  CHECK(state.after == verdict.score);
  CHECK(state.before == judged(*puzzle, text).score);
  CHECK(state.candidates == candidates);
  for (const std::string& cell : state.text) CHECK_FALSE(misfit(U"", decode_utf8(cell)));
  return state;
}

Score score_after(const SharedPuzzle& puzzle, const BoardText& text, Measure measure,
                  std::int64_t candidates = 80'000) {
  return improved(puzzle, text, measure, candidates).after.value();
}

TEST_CASE("The search finds a shorter route, and drops the cells of the long one") {
  const BoardText detour = text_of({{0, "(send right (up))"},
                                    {1, "(send down (left))"},
                                    {5, kPassDown},
                                    {9, "(send left (up))"},
                                    {8, "(send down (right))"}});
  CHECK(score_after(column_puzzle("(random 0 99 3)", "A"), detour, Measure::kCells, 5000).cells ==
        3);
}

TEST_CASE("The search spreads a slow cell's work over its neighbours") {
  const auto puzzle = column_puzzle("(random 0 99 8)", "(mod (- (* A 7) 3) 11)", kNoModules);
  const std::string slow = "(up) (const 7)\n(mul) (const 8)\n(add) (const 11)\n(rem) (send down)";
  // One cell takes 8 ticks a value, and three that share the work take 4.
  CHECK(score_after(puzzle, column_board(slow), Measure::kTicks).ticks < 8 * 6);
}

TEST_CASE("The search swaps arithmetic for a table") {
  const auto puzzle = column_puzzle("(random 0 9 4)", "(mod (+ (* A A A) 5) 7)");
  const std::string cube =
      "(up) (dup) (get 0)\n(mul) (mul)\n(const 5) (add)\n(const 7) (rem)\n(send down)";
  const SearchState state = improved(puzzle, column_board(cube), Measure::kInstructions);
  CHECK(state.after.value().instructions <= 4);
  CHECK(std::any_of(state.text.begin(), state.text.end(), [](const std::string& cell) {
    return cell.find("heap") != std::string::npos;
  }));
}

TEST_CASE("The search keeps to bans, and to damaged and fixed cells") {
  const auto puzzle = column_puzzle(
      "(random 0 99 3)", "(* A 2)",
      R"json("banned": ["stack", "heap", "add"], "damaged": [4], "fixed": {"5": "(send down (add\n (const 0) (up)))"})json");
  const BoardText text = text_of({{0, "(up) (const 2)\n(mul) (send right)"},
                                  {1, "(left) (nop) (nop)\n(send down)"},
                                  {9, "(send left (up))"},
                                  {8, "(send down (right))"}});
  // To break any of them is a compile error, which `improved` looks for.
  CHECK(score_after(puzzle, text, Measure::kInstructions).instructions == 10);
}

TEST_CASE("The search takes an empty board, and a cell with more code than can be typed") {
  const auto nothing = column_puzzle("(random 0 9 3)", "(keep A (> A 9))");
  CHECK(score_after(nothing, {}, Measure::kCells, 2000).cells == 0);

  const std::string crowded = repeated("(nop)(nop)(nop)(nop)\n", 11) + "(up)(send down)";
  const auto puzzle = column_puzzle("(random 0 9 2)", "A");
  CHECK(score_after(puzzle, column_board(crowded), Measure::kInstructions).instructions == 2);
}

TEST_CASE("Cells that the search need not change keep their text") {
  const auto puzzle = column_puzzle("(random 0 99 3)", "A", kNoModules);
  BoardText text = column_board("(up) (neg) (neg)\n(send down)");
  text[CellId(4)] = "; the middle\n(get UP)\n  (send  down)";
  text[CellId(3)] = "; a note";
  const BoardText result = improved(puzzle, text, Measure::kInstructions, 5000).text;
  text[CellId(0)] = kPassDown;
  CHECK(result == text);
}

TEST_CASE("With no gain, the search gives the board back") {
  const BoardText text = column_board("(up) ; in\n(send down) ; out");
  const SearchState state =
      improved(column_puzzle("(random 0 99 3)", "A", kNoModules), text, Measure::kTicks, 5000);
  CHECK(state.text == text);
  CHECK(state.after == state.before);
}

TEST_CASE("The search does not drop code that only a rare case needs") {
  // One case in 10,000 is negative, and by no extreme draw.
  const auto puzzle =
      column_puzzle("(list (if (= (random 0 9999) 4321) -5 (random 0 99)))", "(abs A)");
  const SearchState state =
      improved(puzzle, column_board("(up) (abs)\n(send down)"), Measure::kInstructions, 5000);
  CHECK(state.after.value().instructions == 3);
  CHECK_FALSE(judged(*puzzle, state.text, 100'000).failed);
}

TEST_CASE("An unreliable board is improved, and gets no less reliable") {
  const auto puzzle =
      column_puzzle("(list (if (= (random 0 999) 432) -5 (random 0 99)))", "(abs A)");
  const BoardText text = column_board("(up) (nop)\n(send down)");
  const std::int64_t failed = judged(*puzzle, text, 10'000).cases_failed;
  const SearchState state = improved(puzzle, text, Measure::kInstructions, 5000);
  CHECK(state.after.value().instructions == 2);
  CHECK(failed > 0);
  CHECK(judged(*puzzle, state.text, 10'000).cases_failed == failed);
}

TEST_CASE("A seed on which the puzzle itself fails does not stop the search") {
  const auto puzzle = column_puzzle("(list (if (= (random 0 9999) 4321) 999 7))", "(+ A 1)");
  CHECK(score_after(puzzle, column_board("(up) (const 1)\n(add) (send down)"),
                    Measure::kInstructions, 5000)
            .instructions <= 3);
}

TEST_CASE("A seed and a count of candidates give the same result each time") {
  const auto puzzle = column_puzzle("(random 0 30 3)", "(* A (+ A 1))");
  const BoardText text = column_board("(up) (dup)\n(const 1) (add)\n(mul) (send down)");
  const SearchOptions options{.candidates = 10'000, .seed = 7};
  const BoardText first = final_state(puzzle, text, options).text;
  CHECK(first != text);
  CHECK(final_state(puzzle, text, options).text == first);
}

TEST_CASE("The search refuses a board that does not pass") {
  const auto puzzle = column_puzzle("(random 1 99 3)", "A");
  CHECK_THROWS_WITH(final_state(puzzle, column_board("(up) (neg)\n(send down)"), {}),
                    Contains("fails on seed 1"));
  CHECK_THROWS_WITH(final_state(puzzle, column_board("(oops)"), {}),
                    Contains("cell 0 has an error"));
}

TEST_CASE("A search on several threads can be stopped, and keeps what it found", "[threads]") {
  const auto puzzle = column_puzzle("(random 0 99 2)", "A");
  Search search(puzzle, column_board("(up) (neg) (neg)\n(send down)"), {.jobs = 3});
  for (SearchState state; state.after == state.before; state = search.state())
    REQUIRE_FALSE(search.wait(10ms));
  search.stop();
  const SearchState state = search.state();
  CHECK(state.finished);
  CHECK(state.after.value().ticks < state.before.value().ticks);
  CHECK(judged(*puzzle, state.text).score == state.after);
}

TEST_CASE("Threads share a budget of candidates, and the last confirmation", "[threads]") {
  const auto puzzle = column_puzzle("(random 0 99 2)", "A");
  const BoardText text = column_board("(up) (nop)\n(send down)");
  const SearchState state = final_state(puzzle, text, {.candidates = 3000, .jobs = 3});
  CHECK(state.candidates == 3000);
  CHECK(state.after.value().ticks < state.before.value().ticks);
  // This one is ended by its destructor, wherever it has got to.
  const Search abandoned(puzzle, text, {.jobs = 3});
}

}  // namespace
}  // namespace asm_blox
