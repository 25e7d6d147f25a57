// Shrinking a failing case, and cases with input of one's own.

#include "judge/shrink.h"

#include <algorithm>
#include <set>

#include "cpp/catch.h"
#include "cpp/small_puzzles.h"
#include "puzzle/dealer.h"
#include "puzzle/own_input.h"

namespace asm_blox {
namespace {

// What the echo makes of a puzzle that wants each value back, but 999 for those that meet `odd`.
std::optional<Case> shrunk(const std::string& input, const std::string& odd,
                           const std::string& more = "") {
  const auto puzzle = puzzle_from(corner(input, concat("(if ", odd, " 999 A)"), more));
  return shrink(*puzzle, board_of({{0, kEcho}}), 1, kDefaultTicks, never_interrupt);
}

Values shrunk_input(const std::string& input, const std::string& odd,
                    const std::string& more = "") {
  return shrunk(input, odd, more).value().inputs[0].values;
}

TEST_CASE("Shrinking brings the failure to the front, and makes the values plain") {
  CHECK(shrunk_input("(random 1 99 6)", "(> A 57)") == Values{58, 1, 1, 1, 1, 1});
  CHECK(shrunk_input("(random -99 99 4)", "(> (abs A) 20)") == Values{21, 0, 0, 0});
  CHECK(shrunk_input("(random 0 99 (random 1 30))", "(> A 40)") == Values{41});
  CHECK(shrunk_input("(shuffle (range 1 5))", "(= A 4)") == Values{4, 2, 3, 1, 5});
  CHECK(shrunk_input("(random 1 9 30)", "(and (> A 3) (= A (shift A 0)))")[1] == 4);
}

TEST_CASE("Shrinking drops whole lists, and shortens the one that is left") {
  CHECK(shrunk_input("(for (n (random 1 6 (random 1 9))) (join (random 1 99 n) 0))", "(> A 50)") ==
        Values{51, 0});
}

TEST_CASE("A shrunk case is one that the puzzle could have dealt, with its answers") {
  const std::string odd = "(> A 10)";
  const Case task =
      shrunk("(random 1 50 3)", odd, R"json("require": "(= 0 (mod (sum A) 7))")json").value();
  CHECK(task.inputs[0].values == Values{12, 1, 1});
  CHECK(task.outputs[0].values == Values{999, 1, 1});
  CHECK(shrunk_input("(for (i (range 1 3)) (redraw (n (random 1 50)) (= 3 (mod n 4))))", odd) ==
        Values{11, 3, 3});
  // A rule that fails for the plainest values rules them out.
  CHECK(shrunk_input("(let (n (random 0 50 2)) (+ n (* 0 (/ 1 n))))", odd) == Values{11, 1});
}

TEST_CASE("Shrinking leaves a fixed case as it is, and a passing seed alone") {
  CHECK(shrunk_input("(random 1 99 3)", "(> A 50)",
                     R"("cases": [{"inputs": {"A": [7, 8, 90]}}])") == Values{7, 8, 90});
  CHECK(!shrunk("(random 1 99 3)", "0"));
  CHECK_THROWS_AS(shrunk("(random 1 99 3)", "(/ A 0)"), BadPuzzle);
}

TEST_CASE("A timeout shrinks too, and shrinking can be interrupted") {
  const auto puzzle = puzzle_from(corner("(random 5 99 3)", "A"));
  const Board spinner = board_of({{0, "(nop) (nop)"}});
  CHECK(shrink(*puzzle, spinner, 1, 20, never_interrupt).value().inputs[0].values ==
        Values{5, 5, 5});
  struct Quit {};
  int polls = 0;
  const auto quit_soon = [&] {
    if (++polls == 3) throw Quit{};
  };
  CHECK_THROWS_AS(shrink(*puzzle, spinner, 1, kMaxCount, quit_soon), Quit);
}

TEST_CASE("Writing the draws down changes no case, and playing them back gives it again") {
  for (const auto& file : files_below("puzzles")) {
    INFO(file);
    const auto puzzle = puzzle_from(file_text(file));
    const Case dealt = Dealer(*puzzle).deal(7);
    DrawLog recorded;
    DrawLog played(&recorded.draws());
    for (DrawLog* log : {&recorded, &played}) {
      Dealer dealer(*puzzle);
      REQUIRE(dealer.deal_through(*log, 7));
      for (std::size_t i = 0; i < dealt.inputs.size(); ++i) {
        CHECK(dealer.current().inputs[i].values == dealt.inputs[i].values);
      }
    }
    CHECK(played.draws() == recorded.draws());
  }
}

TEST_CASE("Skewed cases are extreme, but obey the rules") {
  const auto puzzle =
      puzzle_from(corner("(random 1 500 6)", "(- A)", R"json("require": "(!= 1 (at A 0))")json"));
  Dealer dealer(*puzzle);
  std::set<Values> inputs;
  for (Seed seed = 1; seed <= 200; ++seed) {
    if (!dealer.deal_skewed(seed)) continue;
    const Values& input = dealer.current().inputs[0].values;
    CHECK(input[0] != 1);
    CHECK(dealer.current().outputs[0].values->back() == -input.back());
    inputs.insert(Values(input.begin() + 1, input.end()));
  }
  CHECK(inputs.contains(Values(5, 1)));
  CHECK(inputs.contains(Values(5, 500)));
  CHECK(std::any_of(inputs.begin(), inputs.end(), [](const Values& input) {
    return input == Values(5, input[0]) && 1 < input[0] && input[0] < 500;
  }));
}

OwnCase with_own_a(const std::string& json) {
  return own_case(*puzzle_from(json), 1, {{"A", {3, 0, 500}}});
}

TEST_CASE("The rules answer input of one's own, whatever the puzzle would have dealt") {
  for (const char* more :
       {"", R"json("require": "(< A 9)")json", R"("cases": [{"outputs": {"O": [1]}}])"}) {
    const OwnCase own = with_own_a(corner("(random 1 9 4)", "(- A)", more));
    CHECK(own.task.inputs[0].values == Values{3, 0, 500});
    CHECK(own.task.outputs[0].values == Values{-3, 0, -500});
    CHECK(own.note.empty());
  }
}

TEST_CASE("Where the rules cannot answer, the output accepts anything, and a note says why") {
  const std::vector<std::pair<std::string, std::string>> puzzles = {
      {corner("1", "(* 2 A)"), "value 3 is 1000"},
      {corner("1", "(/ 1 A)"), "division by zero"},
      {corner("(* 2 n)", "n", R"json("let": {"n": "(random 1 9)"})json"), "draws the answers"},
      {corner("(- O)", "(random 1 9)"), "draws the answers"},
      {corner("1", "2"), "do not look at A"},
      {with(corner("1", "A", R"("cases": [{"outputs": {"O": [1]}}])"), R"(, "values": "A")", ""),
       "fixed cases only"},
  };
  for (const auto& [json, cause] : puzzles) {
    const OwnCase own = with_own_a(json);
    CHECK(!own.task.outputs[0].values);
    CHECK_THAT(own.note, Contains("O accepts anything") && Contains(cause));
  }
}

TEST_CASE("Input of one's own must have a port, and changes nothing if it is the seed's") {
  const auto puzzle = puzzle_from(corner("1", "2"));
  CHECK(own_case(*puzzle, 1, {{"A", {1}}}).task.outputs[0].values == Values{2});
  CHECK_THROWS_WITH(own_case(*puzzle, 1, {{"B", {}}}), "Test has no input \"B\"; use A");
  CHECK_THROWS_WITH(own_case(*puzzle, 1, {{"A", {}}, {"A", {}}}), Contains("twice"));
}

TEST_CASE("An editor's target follows input of one's own, or says why it cannot") {
  const auto puzzle = puzzle_from(corner(
      "1", "A", R"json("editor": {"text": "(random ?a ?z 3)", "target": "(at text A)"})json"));
  const EditorTask editor = own_case(*puzzle, 1, {{"A", {2, 0}}}).task.editor.value();
  CHECK(editor.text == Dealer(*puzzle).deal(1).editor.value().text);
  CHECK(editor.target == Text{editor.text[2], editor.text[0]});
  CHECK_THROWS_WITH(own_case(*puzzle, 1, {{"A", {3}}}),
                    Contains("no target") && Contains("no item 3"));
}

}  // namespace
}  // namespace asm_blox
