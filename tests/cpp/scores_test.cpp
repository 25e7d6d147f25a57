// Counting failures, frontiers, bounds, and the differences between boards.

#include "cpp/catch.h"
#include "cpp/support.h"
#include "judge/comparison.h"
#include "judge/frontier.h"
#include "puzzle/dealer.h"
#include "search/bounds.h"

namespace asm_blox {
namespace {

void ignore_progress(std::int64_t /*done*/) {}

// One value comes in above cell 0, and leaves on its left. It is a 1, or very seldom a 0.
std::shared_ptr<const Puzzle> relay(const std::string& output = "A") {
  return puzzle_from(puzzle_json(concat(
      R"x("inputs": [{"name": "A", "row": -1, "col": 0, "values": "(> (random 0 499 1) 0)"}],)x",
      R"("outputs": [{"name": "O", "row": 0, "col": -1, "values": ")", output, R"("}])")));
}

// The seeds up to `last` in which the relay has a 0. None is a standard one.
std::vector<Seed> seeds_with_zero(Seed last) {
  const auto puzzle = relay();
  Dealer dealer(*puzzle);
  std::vector<Seed> seeds;
  for (Seed seed = 1; seed <= last; ++seed) {
    if (dealer.deal(seed).inputs[0].values[0] == 0) seeds.push_back(seed);
  }
  REQUIRE((!seeds.empty() && seeds[0] > kDefaultCases));
  return seeds;
}

constexpr const char* kSendsOne = "(const 1)\n(send left)";

Contender contender(const std::string& code, int waits = 0) {
  Contender result;
  result.text[CellId(0)] = repeated("(nop)\n", waits) + code;
  return result;
}

Score bounds_of(const std::string& members) {
  return lower_bounds(*puzzle_from(puzzle_json(members)), never_interrupt);
}

}  // namespace

TEST_CASE("a verification that keeps going counts every failure, on any number of threads") {
  const auto puzzle = relay();
  const Board board = board_of({{0, kSendsOne}}, puzzle->compile_context());
  const std::vector<Seed> zeros = seeds_with_zero(20'000);
  for (int jobs : {1, 3}) {
    const Verdict verdict = verify(
        *puzzle, board, {.cases = 20'000, .jobs = jobs, .keep_going = true}, ignore_progress);
    CHECK(verdict.cases_failed == std::ssize(zeros));
    CHECK(verdict.cases_passed == 20'000 - std::ssize(zeros));
    CHECK((verdict.failed && verdict.failed->seed == zeros[0]));
  }
}

TEST_CASE("a sample starts after the standard seeds, and runs what is required of it") {
  const auto puzzle = relay();
  const Board board = board_of({{0, kSendsOne}}, puzzle->compile_context());
  const Reliability sample = sample_reliability(*puzzle, board, {.cases = 2000}, ignore_progress);
  CHECK(sample.cases == 2000);
  CHECK(sample.failed == std::ssize(seeds_with_zero(2100)));
  CHECK(sample.seed == seeds_with_zero(2100)[0]);
  const SampleOptions longer{.required_cases = 3500, .cases = 2000, .time = {}};
  CHECK(sample_reliability(*puzzle, board, longer, ignore_progress).failed ==
        std::ssize(seeds_with_zero(3600)));
}

TEST_CASE("a sample ends when its time is up") {
  const auto puzzle = relay();
  const Board spinner = board_of({{0, "(nop) (nop)"}}, puzzle->compile_context());
  const Reliability sample = sample_reliability(*puzzle, spinner, {.time = {}}, ignore_progress);
  CHECK(sample.cases > 0);
  CHECK(sample.cases < 100);
}

TEST_CASE("a seed that the puzzle cannot deal is not held against a board") {
  const auto puzzle = relay("(/ A A)");
  const Board board = board_of({{0, kSendsOne}}, puzzle->compile_context());
  const Reliability sample = sample_reliability(*puzzle, board, {.cases = 2000}, ignore_progress);
  CHECK(sample.cases == 2000 - std::ssize(seeds_with_zero(2100)));
  CHECK(sample.is_reliable());
  CHECK_THROWS_AS(verify(*puzzle, board, {.cases = 2000, .keep_going = true}, ignore_progress),
                  BadPuzzle);
}

TEST_CASE("a frontier samples only the boards whose place depends on it") {
  const auto puzzle = relay();
  const std::string honest = "(send left (up))";
  std::vector<Contender> all = {
      contender(honest, 2), contender(kSendsOne, 1), contender("(foo)"),      contender(kSendsOne),
      contender(honest, 1), contender(honest, 1),    contender("(drop (up))")};
  score_contenders(*puzzle, all, 2, ignore_progress);
  CHECK(all[5].score == all[4].score);
  CHECK(find_frontier(*puzzle, all, {.cases = 2000}, never_interrupt) ==
        std::vector<std::size_t>{3, 4});
  for (std::size_t index = 0; index < all.size(); ++index) {
    CHECK(all[index].reliability.has_value() == (index == 3 || index == 4));
    CHECK(all[index].failure.empty() == (index != 2 && index != 6));
  }
}

TEST_CASE("boards that are scored together get what each would get alone") {
  const auto puzzle = relay();
  std::vector<Contender> all = {contender("(send left (up))", 2), contender(kSendsOne),
                                contender("(drop (up))"), contender("(send left (const 7))")};
  std::vector<Contender> alone = all;
  score_contenders(*puzzle, all, 2, ignore_progress);
  for (std::size_t index = 0; index < all.size(); ++index) {
    score_contenders(*puzzle, {&alone[index], 1}, 1, ignore_progress);
    CHECK(all[index].score == alone[index].score);
    CHECK(all[index].failure == alone[index].failure);
  }
}

TEST_CASE("scoring ends, helpers and all, when its progress throws") {
  std::vector<Contender> all;
  all.reserve(999);
  for (int value = 0; value < 999; ++value)
    all.push_back(contender(concat("(drop (const ", value, "))")));
  CHECK_THROWS_AS(score_contenders(*relay(), all, 3, [](std::int64_t) { throw BadRequest("C-g"); }),
                  BadRequest);
  CHECK(std::any_of(all.begin(), all.end(),
                    [](const Contender& each) { return each.failure.empty(); }));
}

TEST_CASE("of two boards with one score, the reliable one is on the frontier") {
  std::vector<Contender> all = {contender(kSendsOne), contender("(send left (up))")};
  const auto puzzle = relay();
  score_contenders(*puzzle, all, 1, ignore_progress);
  REQUIRE(all[0].score == all[1].score);
  CHECK(find_frontier(*puzzle, all, {.cases = 2000}, never_interrupt) ==
        std::vector<std::size_t>{1});
}

TEST_CASE("bounds count the routes from the inputs that matter") {
  const auto two_inputs = [](const std::string& second, const std::string& output,
                             const std::string& more = "") {
    return bounds_of(concat(
        more, R"x("inputs": [{"name": "A", "row": -1, "col": 0, "values": "(random 0 9 7)"},)x",
        R"({"name": "B", "row": -1, "col": 3, "values": ")", second, R"("}],)",
        R"("outputs": [{"name": "O", "row": 3, "col": 0, "values": ")", output, R"("}])"));
  };
  const std::string random = "(random 0 9 7)";
  CHECK(two_inputs(random, "(+ A B)") == Score{7, 6, 4});
  CHECK(two_inputs(random, "A") == Score{7, 3, 2});
  CHECK(two_inputs(random, "(* A 0)") == Score{7, 1, 0});
  // B tells nothing that A does not, so the nearer of the two will do.
  CHECK(two_inputs("(+ A 1)", "B") == Score{7, 3, 0});
  CHECK(two_inputs(random, "A", R"("damaged": [4],)") == Score{7, 5, 2});
  CHECK(two_inputs(random, "A", R"x("fixed": {"0": "(send down (up))"},)x") == Score{7, 2, 0});
}

TEST_CASE("a comparison pairs equal lines, and sets changed ones side by side") {
  using Rows = std::vector<ComparedLines>;
  CHECK(compare_cells("a \nb\n", "a\nb").empty());
  CHECK(compare_cells("a\nb\nc", "  a\nx\ny\nc") ==
        Rows{{0, 0, true}, {1, 1}, {std::nullopt, 2}, {2, 3, true}});
  CHECK(compare_cells("a\nb", "b") == Rows{{0, std::nullopt}, {1, 0, true}});
  CHECK(compare_cells("", "a") == Rows{{std::nullopt, 0}});
  CHECK_THROWS_AS(compare_cells("", repeated("a\n", kCellLines + 1)), BadRequest);
}

}  // namespace asm_blox
