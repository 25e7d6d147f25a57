// The rule language.

#include <catch2/catch.hpp>

#include "cpp/support.h"
#include "rules/evaluator.h"

namespace asm_blox {
namespace {

using Catch::Contains;

std::string printed(Datum datum) {
  if (!datum.is_list()) return concat(datum.number());
  std::string text;
  for (Datum item : datum.items()) text += concat(text.empty() ? "" : " ", printed(item));
  return "[" + text + "]";
}

// The value of a rule, or its problem.
std::string outcome(const std::string& text, const std::map<std::string, std::string>& names = {}) {
  try {
    RuleBook book;
    const RuleId rule = book.add("rule", "rule", read_rule(text));
    for (const auto& [name, source] : names)
      book.name(name, book.add(name, name, read_rule(source)));
    for (const Problem& problem : book.compile()) return problem.message;
    Evaluator evaluator(book);
    evaluator.begin_draw(Random(1));
    return printed(evaluator.value_of(rule));
  } catch (const Problem& problem) {
    return problem.message;
  }
}

TEST_CASE("Every primitive does what its summary says") {
  const std::vector<std::pair<std::string, std::string>> examples = {
      {"(+ (list 1 2) 10 (list 100 200))", "[111 212]"},
      {"(- (- 7) (list (list 1 2) 3))", "[[-8 -9] -10]"},
      {"(* 2 3 4)", "24"},
      {"(/ (list 7 -7) 2)", "[3 -3]"},
      {"(mod (list 7 -7 7) (list 3 3 -3))", "[1 2 -2]"},
      {"(abs (list -2 2))", "[2 2]"},
      {"(list (min 3 1 2) (max 3 1 2))", "[1 3]"},
      {"(let (x (range 1 3)) (list (= x 2) (!= x 2) (< x 2)))", "[[0 1 0] [1 0 1] [1 0 0]]"},
      {"(let (x (range 1 3)) (list (<= x 2) (> x 2) (>= x 2)))", "[[1 1 0] [0 0 1] [0 1 1]]"},
      {"(list (and 2 3) (and 2 0) (or 0 5) (or 0 0) (not 4))", "[1 0 1 0 0]"},
      {"(if 0 (/ 1 0) 5)", "5"},
      {"(if (list 1 0) (list 7 8) 9)", "[7 9]"},
      {"(random 4 4 3)", "[4 4 4]"},
      {"(range 3 2)", "[]"},
      {"(join 1 'a\\n' (list (list ?\\s)))", "[1 97 10 [32]]"},
      {"(glue (list 'ab' \"c\") 0)", "[97 98 0 99]"},
      {"(repeat (list 1 2) 2) ; a comment", "[1 2 1 2]"},
      {"(length '')", "0"},
      {"(at (range 5 9) (list 0 -1))", "[5 9]"},
      {"(list (take (range 1 3) 9) (drop (range 1 3) 2))", "[[1 2 3] [3]]"},
      {"(shift (range 1 4) 0 2)", "[0 0 1 2]"},
      {"(keep (range 1 3) (list 2 0 1))", "[1 1 3]"},
      {"(split (list 1 0 0 2 3 0) 0)", "[[1] [] [2 3]]"},
      {"(reverse (sort (list 2 3 1)))", "[3 2 1]"},
      {"(list (sum (list)) (sum (list 'a' 'b')))", "[0 [195]]"},
      {"(list (least (list 4 2)) (greatest (list 4 2)))", "[2 4]"},
      {"(digits -12)", "[45 49 50]"},
      {"(let (a 1) (a (+ a 1)) ((b c) (list a 5)) (+ b c))", "7"},
      {"(for (a (range 1 2)) (b (range 5 6)) (* a b))", "[5 12]"},
      {"(scan ((a b) (list 0 1)) (i (range 1 3)) (list b (+ a b)))", "[[1 1] [1 2] [2 3]]"},
  };
  std::string all;
  for (const auto& [rule, value] : examples) {
    CHECK(outcome(rule) == value);
    all += rule;
  }
  for (const Primitive& primitive : primitives())
    CHECK_THAT(all, Contains(concat("(", primitive.name, " ")));
}

TEST_CASE("A bad rule gets a message that names the cause") {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", "empty"},
      {"(+ 1", "never closed"},
      {"1 2", "more after the end"},
      {"'abc", "ends too soon"},
      {"(summ 1)", "did you mean \"sum\"?"},
      {"(let (total 1) totl)", "did you mean \"total\"?"},
      {"sum", "needs parentheses"},
      {"(1 2)", "starts with a primitive"},
      {"(mod 1)", "write (mod X Y)"},
      {"(for x 1)", "a clause is a name, or a list of names, and a value"},
      {"(sum 3)", "in (sum LIST), expected a list, but got the number 3"},
      {"(+ 'a' 'bc')", "differ in length: 1 and 2"},
      {"(mod 1 0)", "division by zero"},
      {"(at 'a' 1)", "has no item 1"},
      {"(random 2 1)", "no number from 2 to 1"},
      {"(let ((a b) 'x') a)", "2 names cannot take apart a list of 1 item"},
      {"(+ 2147483647 1)", "too large"},
      {"(/ -2147483648 -1)", "too large"},
      {"2147483648", "too large"},
  };
  for (const auto& [rule, cause] : mistakes) CHECK_THAT(outcome(rule), Contains(cause));
  CHECK_THAT(outcome("a", {{"a", "(+ b 1)"}, {"b", "a"}}), Contains("depends on itself"));
}

TEST_CASE("The limits of a rule") {
  const auto nested = [](int depth) { return repeated("(- ", depth) + "0" + repeated(")", depth); };
  CHECK(outcome(nested(kRuleDepth)) == "0");
  CHECK_THAT(outcome(nested(kRuleDepth + 1)), Contains("nests over"));
  CHECK(outcome("a", {{"a", nested(kRuleDepth - 1)}}) == "0");
  CHECK_THAT(outcome("a", {{"a", nested(kRuleDepth)}}), Contains("with the names that it uses"));

  const auto wrapped = [](int depth) {
    return outcome(concat("(length (- (at (scan (s 0) (i (range 1 ", depth, ")) (list s)) -1)))"));
  };
  CHECK(wrapped(kRuleDepth) == "1");
  CHECK_THAT(wrapped(kRuleDepth + 1), Contains("lists nest over"));

  const auto locals = [](int count) { return outcome("(let " + repeated("(a 1) ", count) + "a)"); };
  CHECK(locals(kRuleLocals) == "1");
  CHECK_THAT(locals(kRuleLocals + 1), Contains("local names"));

  CHECK(outcome(concat("(length (range 1 ", kRuleItems, "))")) == concat(kRuleItems));
  CHECK_THAT(outcome(concat("(range 0 ", kRuleItems, ")")), Contains("list items"));

  // The forms themselves take four steps.
  const auto steps = [](int count) { return outcome(concat("(repeat '' ", count - 4, ")")); };
  CHECK(steps(kRuleSteps) == "[]");
  CHECK_THAT(steps(kRuleSteps + 1), Contains("do not finish"));
}

TEST_CASE("The random generator is pinned") {
  // SplitMix64's published first outputs for the seed 0.
  Random random(0);
  CHECK(random.next() == 0xE220A8397B1DCDAF);
  CHECK(random.next() == 0x6E789E6AA1B965F4);
  CHECK(Random(0).between(0, 999) == 883);
  CHECK(Random(0).between(INT32_MIN, INT32_MAX) == 0x6220A839);
  CHECK(label_of("a") == 0xAF63DC4C8601EC8C);
}

}  // namespace
}  // namespace asm_blox
