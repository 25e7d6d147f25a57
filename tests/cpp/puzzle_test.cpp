// Puzzle files, their cases, and the judge.

#include "cpp/catch.h"
#include "cpp/small_puzzles.h"
#include "judge/verify.h"
#include "puzzle/dealer.h"
#include "puzzle/example.h"
#include "puzzle/puzzle_check.h"
#include "puzzle/puzzle_file.h"

namespace asm_blox {
namespace {

std::string problems_of(const std::string& json) {
  const PuzzleFile file = load_puzzle(json);
  std::string text;
  for (const Problem& problem :
       file.puzzle ? check_puzzle(*file.puzzle, never_interrupt) : file.problems) {
    text += concat(problem.key, ": ", problem.message, "\n");
  }
  return text;
}

std::string screen_puzzle(int width, int height, const std::string& target = "(list 0 0 1 1 1)") {
  return puzzle_json(concat(R"("screen": {"name": "S", "row": 3, "col": 0, "width": )", width,
                            R"(, "height": )", height, R"(, "target": ")", target, "\"}"));
}

TEST_CASE("Each problem of a puzzle file names its key and its cause") {
  const std::string good = corner("(random 0 9 4)", "A");
  const std::string other_output =
      R"("outputs": [{"name": "P", "row": 0, "col": -1, "values": 1}, )";
  const std::vector<std::pair<std::string, std::string>> files = {
      {"[]", "expected an object"},
      {"{\"name\": 1e999}", "this is not JSON"},
      {with(good, "chapter", "chaptre"), "chaptre: unknown key; did you mean \"chapter\"?"},
      {with(good, "chapter", "title"), "chapter: this key is missing"},
      {with(good, "Test", "../Test"), "name: a name is up to"},
      {with(good, "Tests", "\\u001b[2J"), "chapter: the text has a control character"},
      {with(good, "easy", "eazy"), "difficulty: unknown difficulty \"eazy\"; did you mean"},
      {with(good, "\"row\": -1", "\"row\": 1"), "inputs[0]: row 1, col 0 is not on the edge"},
      {with(good, "\"col\": 0", "\"col\": \"0\""), "inputs[0].col: expected a whole number"},
      {with(good, "\"outputs\": [", other_output), "outputs[1]: O shares its place with P"},
      {with(good, "\"outputs\": [", with(other_output, "P", "O")),
       "outputs[1].name: two ports share"},
      {with(good, ", \"values\": \"A\"", ""), "outputs[0].values: this key is missing"},
      {corner("1", "B"), "outputs[0].values: unknown name \"B\""},
      {corner("Hello there", "A"), "inputs[0].values: a text needs single quotes"},
      {corner("(let ((x 1) (y 2)) x)", "A"), "write (let (NAME X)... BODY)"},
      {with(good, "\"\"", "\"{{A}}\""), "description: it uses inputs[0].values"},
      {corner("O", "A"), "inputs[0].values: the rule depends on itself"},
      {corner("1", "A", R"("banned": ["mull"])"),
       "banned[0]: Unknown instruction \"mull\"; did you"},
      {corner("1", "A", R"("let": {"A": 1})"), "let.A: a port"},
      {corner("1", "A", R"("format": 2)"), "format: this puzzle needs a newer asm-blox"},
      {corner("1", "A", R"("starter": {"12": ""})"), "starter.12: the cells are 0 to 11"},
      {corner("1", "A", R"("banned": ["heep"])"), "banned[0]: Unknown kind of module"},
      {corner("1", "A", R"("damaged": [12])"), "damaged[0]: expected a whole number from 0 to 11"},
      {corner("1", "A", R"("damaged": [1], "starter": {"1": ";"})"),
       "starter.1: this cell is damaged"},
      {corner("1", "A", R"("fixed": {"1": ";"}, "starter": {"1": ";"})"),
       "starter.1: this cell is fixed"},
      {corner("1", "A", R"("fixed": {"1": " "})"), "fixed.1: a fixed cell needs code"},
      {corner("1", "A", R"json("fixed": {"1": "(nopp)"})json"), "fixed.1: Unknown instruction"},
      {corner("1", "A", R"("best": {"ticks": 1})"), "best.cells: this key is missing"},
      {corner("1", "A", R"("goal": false)"), "a puzzle with no goal has no answers"},
      {corner("1", "A", R"("cases": [{"inputs": {"B": [1]}}])"),
       "cases[0].inputs.B: there is no such"},
      {corner("1", "A", R"("require": 0)"), "require: none of 10000 draws meets the condition"},
      {corner("(random 0 500)", "(* 2 A)"),
       "outputs[0].values: value 1 is 1000, outside -999 to 999 (seed"},
      {corner("(random 0 9)", "(/ 1 A)"), "outputs[0].values: in (/ X Y), division by zero (seed"},
      {corner("1", "(repeat '' 999999999)"), "do not finish"},
      {corner("1", "(list)"), "outputs: an empty board passes"},
      {with(good, "\"\"", "\"{{A}}\""), "a description or a scene cannot draw"},
      {puzzle_json(R"("inputs": [])"), "needs an output, an editor or a screen"},
      {with(file_text("tests/fuzz/puzzle/game"), "SPC", "C-x"), "game.keys[0].key: \"C-x\" is not"},
      {screen_puzzle(2, 2, "(list 0 0 1 1 8)"), "screen.target: the colour 8"},
      {screen_puzzle(2, 2, "(list 0 0 1 1)"), "a rectangle is five numbers"},
  };
  CHECK(problems_of(good).empty());
  for (const auto& [json, problem] : files) CHECK_THAT(problems_of(json), Contains(problem));
}

TEST_CASE("One problem does not hide another, and bad JSON has a place") {
  CHECK_THAT(
      problems_of(with(corner("(x)", "(y)"), "easy", "?")),
      Contains("difficulty:") && Contains("inputs[0].values:") && Contains("outputs[0].values:"));
  const std::optional<Place> place = load_puzzle("{\n \"\u00e9\": ?}").problems.at(0).place;
  REQUIRE(place);
  CHECK(place->line == 1);
  CHECK(place->column == 6);
  CHECK_THAT(problems_of(repeated("[", kFileBytes / 2) + repeated("]", kFileBytes / 2)),
             Contains("object"));
}

TEST_CASE("The limits of a puzzle") {
  const auto loads = [](const std::string& json) {
    const PuzzleFile file = load_puzzle(json);
    return file.puzzle && !worked_example(*file.puzzle).starts_with(file.puzzle->name);
  };
  const std::string good = corner("1", "1");
  for (int excess : {0, 1}) {
    const bool fits = excess == 0;
    CHECK(loads(with(good, "Test", repeated("x", kPuzzleNameLength + excess))) == fits);
    CHECK(loads(with(good, "\"A\"", '"' + repeated("x", kPortNameLength + excess) + '"')) == fits);
    CHECK(loads(corner(concat("(repeat 1 ", kPortValues + excess, ")"), "1")) == fits);
    CHECK(loads(corner(concat(kMaxValue + excess), "1")) == fits);
    const std::string cases = repeated("{},", kDefaultCases - 1 + excess);
    CHECK(loads(corner("1", "1", concat("\"cases\": [", cases, "{}]"))) == fits);
    CHECK(loads(screen_puzzle(kScreenWidth + excess, 1)) == fits);
    CHECK(loads(screen_puzzle(1, kScreenHeight + excess)) == fits);
    CHECK(loads(puzzle_json(concat(R"("editor": {"text": "''", "target": "(repeat ?x )",
                                   kEditorLength + excess, ")\"}"))) == fits);
  }
}

TEST_CASE("Fixed cases take turns, and rules fill in what they leave out") {
  const auto puzzle = puzzle_from(corner("0", "(* 2 A)", R"("cases": [{"inputs": {"A": [1, 2]}},
      {"inputs": {"A": [3]}, "outputs": {"O": [9]}}])"));
  Dealer dealer(*puzzle);
  CHECK(dealer.deal(1).outputs[0].values == Values{2, 4});
  CHECK(dealer.deal(2).outputs[0].values == Values{9});
  CHECK(dealer.deal(3).inputs[0].values == Values{1, 2});
}

TEST_CASE("A description and an example come from the rules") {
  const auto puzzle =
      puzzle_from(with(corner("(range 8 n)", "(- A)", R"("let": {"n": 30})"), "\"\"",
                       R"(["Up to", "{{n}}.", "", " {{(join 'a' ?b)}}", "End"])"));
  CHECK(puzzle->description == "Up to 30.\n\n ab\nEnd");
  CHECK(worked_example(*puzzle) ==
        "in  A    8   9  10  11  12  13  14  15  16  17  18 ...\n"
        "out O   -8  -9 -10 -11 -12 -13 -14 -15 -16 -17 -18 ...");
}

TEST_CASE("A puzzle's damaged cells, fixed cells and bans bind its boards") {
  const auto puzzle = puzzle_from(corner("1", "A", R"json("damaged": [1], "banned": ["Heap"],
      "fixed": {"4": ["(const 1)", "(send up)"]})json"));
  const CompileContext context = puzzle->compile_context();
  CHECK(puzzle->starter[CellId(4)] == "(const 1)\n(send up)");
  CHECK(board_of({{0, "(send left (down))"}}, context).instruction_count() == 2);
  CHECK_THROWS(board_of({{1, "(nop)"}}, context));
  CHECK_THROWS(board_of({{4, "(nop)"}}, context));
  CHECK_THROWS(board_of({{2, "(module heap)"}}, context));
}

TEST_CASE("The fingerprint follows what decides a verdict, and nothing else") {
  const auto fingerprint = [](const std::string& json) { return puzzle_from(json)->fingerprint; };
  const std::string plain = corner("1", "A");
  CHECK(fingerprint(plain) == label_of(R"(inputs[{"col":0,"name":"A","row":-1,"values":"1"}])"
                                       R"(outputs[{"col":-1,"name":"O","row":0,"values":"A"}])"));
  for (const char* prose : {R"("title": "T")", R"("author": "A")", R"("starter": {"0": ";"})",
                            R"("best": {"ticks": 2, "cells": 1, "instructions": 2})"}) {
    CHECK(fingerprint(corner("1", "A", prose)) == fingerprint(plain));
  }
  for (const char* rule : {R"("banned": ["add"])", R"("damaged": [3])", R"("fixed": {"3": ";"})",
                           R"("require": 1)", R"("cases": [{}])", R"("let": {"n": 1})"}) {
    CHECK(fingerprint(corner("1", "A", rule)) != fingerprint(plain));
  }
}

std::uint64_t digest_of_cases(const Puzzle& puzzle) {
  std::string text;
  const auto add = [&](const auto& numbers) {
    for (auto number : numbers) text += concat(static_cast<int>(number), " ");
    text += ";";
  };
  Dealer dealer(puzzle);
  for (Seed seed : {Seed{0}, Seed{1}, Seed{2}, Seed{1000}, kMaxCount}) {
    const Case& task = dealer.deal(seed);
    for (const Input& input : task.inputs) add(input.values);
    for (const Output& output : task.outputs) add(output.values.value_or(Values()));
    if (task.editor) add(task.editor->text + U"|" + task.editor->target);
    if (task.screen) add(task.screen->target.value_or(Values()));
  }
  return label_of(text);
}

// A new puzzle adds its line to the file. A line that is there must never change.
TEST_CASE("A seed gives the same case in every release") {
  const std::string pinned = file_text("tests/conformance/fingerprints.txt");
  for (const auto& file : files_below("puzzles")) {
    const auto puzzle = puzzle_from(file_text(file));
    const std::string line = concat(digest_of_cases(*puzzle), " ", puzzle->name);
    INFO("missing: " << line);
    CHECK(pinned.find(line + "\n") != std::string::npos);
  }
}

Verdict judge(const std::string& json, const std::string& code, const VerifyOptions& options) {
  return verify(*puzzle_from(json), board_of({{0, code}}), options, [](std::int64_t) {});
}

TEST_CASE("The score is the mean rounded up, and the tick limit is exact") {
  const std::string json =
      corner("0", "A", R"("cases": [{"inputs": {"A": [1]}}, {"inputs": {"A": [1, 2]}}])");
  const Verdict verdict = judge(json, kEcho, {.cases = 3, .tick_limit = 4, .wants_spread = true});
  CHECK(verdict.total_ticks == 8);
  CHECK(verdict.score == Score{3, 1, 2});
  CHECK(verdict.spread == Spread{{2, 2}, {4, 1}});
  const Verdict late = judge(json, kEcho, {.tick_limit = 3});
  REQUIRE(late.failed);
  CHECK(late.failed->status == Status::kTimeout);
  CHECK(late.failed->seed == 2);
  CHECK(late.cases_passed == 1);
  CHECK(judge(json, kEcho, {.cases = 1, .first_seed = kMaxCount}).cases_passed == 1);
  CHECK_THROWS_WITH(judge(json, kEcho, {.cases = 2, .first_seed = kMaxCount}),
                    Contains("last seed"));
}

TEST_CASE("The verdict is the same for any number of jobs", "[threads]") {
  const std::string input = "(random 1 9 (random 20 40))";
  const std::string rarely = "(random 0 1500)";
  const auto outcome = [&](const std::string& output, int jobs) -> std::string {
    try {
      const Verdict verdict =
          judge(corner(input, output), kEcho, {.cases = 6000, .jobs = jobs, .wants_spread = true});
      return concat(verdict.cases_passed, " ", verdict.total_ticks, " ", verdict.spread.size(), " ",
                    verdict.failed ? verdict.failed->failure.message : "passed");
    } catch (const BadPuzzle& failure) {
      return failure.what();
    }
  };
  for (const auto& [output, ending] : {std::pair<std::string, std::string>("A", "passed"),
                                       {"(if " + rarely + " A 0)", "expected 0"},
                                       {"(if " + rarely + " A 1000)", "is 1000"}}) {
    const std::string alone = outcome(output, 1);
    CHECK_THAT(alone, Contains(ending));
    for (int jobs : {2, 7}) CHECK(outcome(output, jobs) == alone);
  }
}

TEST_CASE("Progress can end a verification that would never end", "[threads]") {
  struct Quit {};
  int calls = 0;
  const auto quit_soon = [&](std::int64_t) {
    if (++calls == 3) throw Quit{};
  };
  CHECK_THROWS_AS(verify(*puzzle_from(corner("1", "A")), board_of({{0, "(nop) (nop)"}}),
                         {.tick_limit = kMaxCount, .jobs = 4}, quit_soon),
                  Quit);
}

}  // namespace
}  // namespace asm_blox
