// The rule language.

#include "cpp/catch.h"
#include "cpp/support.h"
#include "rules/evaluator.h"

namespace asm_blox {
namespace {

std::string printed(Datum datum) {
  if (!datum.is_list()) return concat(datum.number());
  std::string text;
  for (Datum item : datum.items()) text += concat(text.empty() ? "" : " ", printed(item));
  return "[" + text + "]";
}

// The value of a rule, or its problem. A name in parentheses is that of a function.
std::string outcome(const std::string& text, const std::map<std::string, std::string>& names = {}) {
  try {
    RuleBook book;
    const RuleId rule = book.add("rule", "rule", read_rule(text));
    for (const auto& [name, source] : names) {
      if (name[0] == '(') {
        book.add_function(name, read_rule(name), read_rule(source));
      } else {
        book.name(name, book.add(name, name, read_rule(source)));
      }
    }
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
      {"(random (list 1 (list 2 3)) (list 1 (list 2 3)))", "[1 [2 3]]"},
      {"(random 5 (list 5 5) 2)", "[[5 5] [5 5]]"},
      {"(sort (shuffle (range 1 5)))", "[1 2 3 4 5]"},
      {"(for (i (range 1 3)) (redraw (n (random 1 50)) (= n i)))", "[1 2 3]"},
      {"(redraw ((a b) (random 0 3 2)) (list (= a 3) (= b 1)))", "[3 1]"},
      {"(list (replace 'ab' 0 1) (replace 'ab' -1 'c'))", "[[1 98] [97 [99]]]"},
      {"(while ((a b) (list 84 30)) b (list b (mod a b)))", "[6 0]"},
      {"(while (n 5) 0 (/ 1 0))", "5"},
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
      {"(random (list 1 2) 1)", "no number from 2 to 1"},
      {"(replace 'a' 1 0)", "has no item 1"},
      {"(while (n 1) (list n) n)", "in (while (STATE START) TEST NEXT), expected a number"},
      {"(redraw (n (random 1 9)) 0)", "none of 10000 draws meets the test"},
      {"(let (r (random 1 9)) (redraw (n r) 0))", "X draws nothing anew"},
      {"\u2018a\u2019", "curly quote"},
      {"\u2018a b\u2019", "curly quote"},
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

  // The forms themselves take seven steps. The draw keeps the rule from being a constant.
  const auto steps = [](int count) {
    return outcome(concat("(repeat '' (random ", count - 7, " ", count - 7, "))"));
  };
  CHECK(steps(kRuleSteps) == "[]");
  CHECK_THAT(steps(kRuleSteps + 1), Contains("do not finish"));
}

TEST_CASE("A function takes operands, and sees the puzzle's names but not its caller's") {
  const std::map<std::string, std::string> names = {{"ten", "10"},
                                                    {"(pair a b)", "(+ (* ten a) b)"},
                                                    {"(swap (a b))", "(pair b a)"},
                                                    {"(die)", "(random 1 6)"},
                                                    {"(half n)", "(/ 2 n)"}};
  CHECK(outcome("(pair (pair 1 2) (pair 0 3))", names) == "123");
  CHECK(outcome("(let (ten 0) (swap (list 1 2)))", names) == "21");
  CHECK(outcome("(for (i (range 1 9)) (die))", names) == outcome("(random 1 6 9)"));
  CHECK(outcome("(half 0)", names) == "in (/ X Y), division by zero, when called by rule");
  CHECK_THAT(outcome("(pair 1)", names), Contains("cannot take 1 operand; it has 2 parameters"));
  CHECK_THAT(outcome("(piar 1 2)", names), Contains("did you mean \"pair\"?"));
  CHECK_THAT(outcome("die", names), Contains("is a function, and needs parentheses"));
  CHECK_THAT(outcome("(f 1)", {{"(f n)", "(g n)"}, {"(g n)", "(f n)"}}), Contains("on itself"));
  CHECK_THAT(outcome("(f 1)", {{"(f n)", "r"}, {"r", "(f 2)"}}), Contains("on itself"));
  CHECK_THAT(outcome("1", {{"(f)", "1"}, {"(f a)", "1"}}), Contains("two functions share"));
  CHECK_THAT(outcome("1", {{"(f 1)", "1"}}), Contains("its name and its parameters"));
}

TEST_CASE("A puzzle's own names hide the primitives") {
  for (const Primitive& primitive : primitives()) {
    const std::string name(primitive.name);
    CHECK(outcome(name, {{name, "1"}}) == "1");
    CHECK(outcome(concat("(let (", name, " 2) ", name, ")")) == "2");
    CHECK(outcome(concat("(", name, ")"), {{concat("(", name, ")"), "3"}}) == "3");
  }
}

TEST_CASE("A shuffle gives every order") {
  const std::string orders = outcome("(for (i (range 1 60)) (shuffle (range 1 3)))");
  for (const char* order : {"1 2 3", "1 3 2", "2 1 3", "2 3 1", "3 1 2", "3 2 1"}) {
    CHECK_THAT(orders, Contains(order));
  }
}

TEST_CASE("A loop that never ends takes the blame, and not the short one inside it") {
  CHECK_THAT(outcome("(while (n (random 1 1)) n (+ n (while (m 0) m (repeat '' 9999)) (length "
                     "(repeat '' 9999))))"),
             Contains("in (while (STATE START) TEST NEXT), the loop is not done after 400 rounds"));
}

TEST_CASE("Loops free the lists that they no longer need, and keep the others whole") {
  // Each of these makes over kRuleItems items in all.
  CHECK(outcome("(sum (for (i (range 1 300)) (length (range 1 1000))))") == "300000");
  CHECK(outcome("(sum (for (i (range 1 1000)) (list i (list (take (range 1 150) 2)))))") ==
        "[500500 [[1000 2000]]]");
  CHECK(outcome("(while ((n l) (list 0 (list 0 'ab'))) (< n 300)"
                "  (list (+ n 1) (+ l (at (range 1 1000) 0))))") == "[300 [300 [397 398]]]");
  // A name that is first needed inside a loop outlives that round.
  CHECK(outcome("(for (i (range 0 2)) (at (join (range 1 9) r) (- -1 i)))",
                {{"r", "(random (range 4 6) (range 4 6))"}}) == "[6 5 4]");
}

TEST_CASE("A rule that draws nothing is worked out once, with steps of its own") {
  RuleBook book;
  const RuleId port = book.add("port", "port", read_rule("5"));
  book.make_flat(port);
  book.name("port", port);
  book.name("table", book.add("table", "table",
                              read_rule(concat("(list (repeat '' ", kRuleSteps, ") 'ab')"))));
  book.add("unused", "unused", read_rule("(/ 1 0)"));
  const RuleId rule = book.add("rule", "rule", read_rule("(list table port)"));
  REQUIRE(book.compile().empty());
  for (Number given : {1, 2}) {
    Evaluator evaluator(book);
    evaluator.begin_draw(Random(1));
    evaluator.give(port, given);
    CHECK(printed(evaluator.value_of(rule)) == concat("[[[] [97 98]] ", given, "]"));
    const Workspace::TableWork table_work(evaluator.space());
    CHECK((evaluator.space().budget.spent() > 0) == (given == 1));
    CHECK(evaluator.space().budget.limit == kTableSteps);
  }
}

TEST_CASE("A constant that is too large to keep is worked out for each case") {
  CHECK(outcome("(sum (at wide -1))", {{"wide", "(let (row (range 1 2000)) (for (i row) row))"}}) ==
        "2001000");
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
