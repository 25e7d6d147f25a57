// Where the problems of a puzzle file are said to be, and what its check finds beyond loading.

#include "puzzle/puzzle_check.h"

#include "cpp/catch.h"
#include "cpp/small_puzzles.h"
#include "puzzle/dealer.h"
#include "puzzle/puzzle_file.h"

namespace asm_blox {
namespace {

const CheckOptions kFewCases = {.cases = 5};

std::vector<Problem> problems_in(const std::string& json, const CheckOptions& options = kFewCases) {
  const PuzzleFile file = load_puzzle(json);
  return file.puzzle ? check_puzzle(*file.puzzle, never_interrupt, options) : file.problems;
}

std::string good(const std::string& more = "") { return corner("(random 1 9 4)", "A", more); }

TEST_CASE("Each problem has its line and column, inside a rule too") {
  // The first problem of each file is at its ^.
  const std::vector<std::string> files = {
      "\n ^[]",
      with(with(good(), "{", "\n^{"), "\"chapter\"", "\"title\""),
      good("\n ^\"chaptre\": 1"),
      good("\"goal\":\n ^1"),
      good("\"damaged\": [1,2,\n3,^99]"),
      good("\"title\": \"\u00e9\", \"par\": ^{\"ticks\": 1}"),
      good(R"("title": "a^\tb")"),
      good(R"("starter": {^"12": ""})"),
      good(R"("starter": {"0": [";", "; 34567890123456789^0"]})"),
      good(R"json("fixed": {"1": ["(nop)", "(^nopp)"]})json"),
      good(R"("let": {"a.b": 1, ^"A": 1})"),
      good(R"json("let": {"t": "(join \"\u00e9\ud83d\ude00\" '\\n' ^oops)"})json"),
      good("\"let\": {\"t\": [\"(join\",\n \"\",\n \" '\u00e9' ^(sum)\", \")\"]}"),
      good(R"json("let": {"t": "(+ 1 ^(- 2"})json"),
      good(R"json("functions": {^"f": 1})json"),
      corner("1", "(f A)", R"json("functions": {"(f x)": "(+ 1 ^(/ x 0))"})json"),
      corner("1", "(+ 1 (let (z 0) ^(mod A z)))"),
      with(corner("500", "(* 2 A)"), "\"(* 2", "^\"(* 2"),
      with(good(), "\"\"", R"(["One {{1}},", "two {{^b}}"])"),
      with(good(), "\"\"", R"json("{{^(/ 1 0)}}")json"),
      good("\"goal\": true,\n ^\"goal\": true"),
      with(good(), "\"Tests\"", "^\u201CTests\u201D"),
  };
  for (const std::string& marked : files) {
    INFO(marked);
    const Text text = decode_utf8(marked);
    const Place expected = Place::of(text, text.find('^'));
    const Place place = problems_in(with(marked, "^", "")).at(0).place.value();
    CHECK(place.line == expected.line);
    CHECK(place.column == expected.column);
  }
}

TEST_CASE("A slip of typing or pasting is named") {
  const std::vector<std::pair<std::string, std::string>> files = {
      {" \n", "the file is empty"},
      {"{\u201Cname\u201D: 1}", "curly quote"},
      {"{\"name\": \"A\u201D,\n}", "curly quote"},
      {"{\u00A0}", "U+00A0 NO-BREAK SPACE"},
      {"// Mine\n{}", "no comments"},
      {"{\"damaged\": [1,\n]}", "remove the comma"},
      {"{\"name\": }", "unexpected '}'"},
      {with(good(), "Test", "A\u00A0B"), "U+00A0 NO-BREAK SPACE"},
  };
  for (const auto& [json, cause] : files)
    CHECK_THAT(problems_in(json).at(0).message, Contains(cause));
}

TEST_CASE("What only the check refuses still loads, as players may have such files") {
  const std::string too_long = '"' + repeated("\u00e9", kProseLength + 1) + '"';
  const std::vector<std::pair<std::string, std::string>> files = {
      {good("\"title\": \"a\",\n\"title\": \"b\""), "repeated, and hides the one on line 1"},
      {with(good(), "\"row\"", "\"col\": 0, \"row\""), "repeated"},
      {good("\"starter\": {\"0\": \"; \u4E2D\"}"), "U+4E2D"},
      {with(good(), "\"\"", too_long), "the limit is 10000"},
      {good("\"hints\": [" + too_long + "]"), "the limit is 10000"},
      {good(R"("damaged": [0])"), "beside the damaged cell 0"},
      {good(R"json("fixed": {"0": "(send left (up))"})json"), "an empty board passes"},
  };
  for (const auto& [json, cause] : files) {
    const Problem problem = check_puzzle(*puzzle_from(json), never_interrupt, kFewCases).at(0);
    CHECK_THAT(problem.message, Contains(cause));
    CHECK(problem.severity == Severity::kError);
  }
  CHECK(problems_in(with(good(), "\"\"", with(too_long, "\u00e9", ""))).empty());
}

TEST_CASE("The check warns of answers that never change, and of a best that is over par") {
  const std::string score = R"({"ticks": 9, "cells": 1, "instructions": 2})";
  const std::string scores = concat("\"par\": ", score, ", \"best\": ", score);
  CHECK(problems_in(good(scores)).empty());
  CHECK(problems_in(corner("1", "A", R"("cases": [{}, {"inputs": {"A": [2]}}])")).empty());
  CHECK(problems_in(corner("1", "A"), {.cases = 1}).empty());
  for (const auto& [json, key] : {std::pair(corner("(random 1 9)", "7"), "outputs"),
                                  std::pair(good(with(scores, "9", "8")), "best.ticks")}) {
    const std::vector<Problem> problems = problems_in(json);
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].key == key);
    CHECK(problems[0].severity == Severity::kWarning);
  }
}

TEST_CASE("The check deals the cases that it is asked to") {
  const std::string json = corner("(random 0 99 13)", "(sum A)");
  CHECK(problems_in(json, {.cases = 3, .first_seed = 6851}).empty());
  CHECK_THAT(problems_in(json, {.cases = 4, .first_seed = 6851}).at(0).message,
             Contains("(seed 6854)"));
  CHECK_THROWS_WITH(problems_in(json, {.cases = 2, .first_seed = kMaxCount}),
                    Contains("last seed"));
}

TEST_CASE("A condition that uses up the steps takes the blame, and one long draw does not") {
  const auto problem_of = [](const std::string& condition) {
    return problems_in(corner("(random 1 9)", "A", concat("\"require\": \"", condition, "\"")),
                       {.cases = 1})
        .at(0);
  };
  const Problem never = problem_of("(> A (length (range 0 (+ 99000 (sum A)))))");
  CHECK(never.key == "require");
  CHECK_THAT(never.message, Contains("never held in 40 draws") && Contains("redraw"));
  CHECK_THAT(problem_of("(for (i (range 1 99)) (length (range i (+ 99000 (sum A)))))").message,
             Contains("do not finish"));
}

}  // namespace
}  // namespace asm_blox
