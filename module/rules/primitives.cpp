#include "rules/primitives.h"

#include <algorithm>
#include <array>
#include <bit>

#include "rules/spread.h"

namespace asm_blox {
namespace {

Wide divisor(Wide number) {
  if (number == 0) throw Problem{"division by zero"};
  return number;
}

Wide add(Wide a, Wide b) { return a + b; }
Wide subtract(Wide a, Wide b) { return a - b; }
Wide multiply(Wide a, Wide b) { return a * b; }
Wide divide(Wide a, Wide b) { return a / divisor(b); }
Wide smaller(Wide a, Wide b) { return std::min(a, b); }
Wide larger(Wide a, Wide b) { return std::max(a, b); }
Wide distance(Wide a, Wide b) { return a < b ? b - a : a - b; }
Wide equal(Wide a, Wide b) { return a == b; }
Wide unequal(Wide a, Wide b) { return a != b; }
Wide below(Wide a, Wide b) { return a < b; }
Wide at_most(Wide a, Wide b) { return a <= b; }
Wide above(Wide a, Wide b) { return a > b; }
Wide at_least(Wide a, Wide b) { return a >= b; }
Wide both(Wide a, Wide b) { return a != 0 && b != 0; }
Wide either(Wide a, Wide b) { return a != 0 || b != 0; }

Wide modulo(Wide a, Wide b) {
  const Wide rest = a % divisor(b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

template <Operation kOperation>
Datum with_zero(Workspace& space, Data operands) {
  return spread<kOperation>(space, 0, operands[0]);
}

Datum minus(Workspace& space, Data operands) {
  return operands.size() == 1 ? with_zero<subtract>(space, operands)
                              : fold<subtract>(space, operands);
}

template <Operation kOperation>
Datum reduce(Workspace& space, Data operands) {
  const Data items = operands[0].items();
  if (items.empty()) throw Problem{"the list is empty"};
  space.spend(items.size());
  return fold<kOperation>(space, items);
}

Datum sum(Workspace& space, Data operands) {
  return operands[0].items().empty() ? Datum(0) : reduce<add>(space, operands);
}

std::size_t count_in(Datum datum) {
  if (datum.number() < 0) throw Problem{concat("the count ", datum.number(), " is negative")};
  return static_cast<std::size_t>(datum.number());
}

void check_bounds(Number low, Number high) {
  if (low > high) throw Problem{concat("there is no number from ", low, " to ", high)};
}

// Spreads over lists of bounds, as arithmetic does.
Datum draw_between(Workspace& space, Datum low, Datum high, int depth = 0) {
  if (!low.is_list() && !high.is_list()) {
    check_bounds(low.number(), high.number());
    return space.draw(low.number(), high.number());
  }
  return pair_up(space, low, high, depth,
                 [&](Datum a, Datum b) { return draw_between(space, a, b, depth + 1); });
}

Datum random(Workspace& space, Data operands) {
  const Datum low = operands[0];
  const Datum high = operands[1];
  if (operands.size() == 2) return draw_between(space, low, high);
  const std::span<Datum> list = space.make_list(count_in(operands[2]));
  if (low.is_list() || high.is_list()) {
    for (Datum& item : list) item = draw_between(space, low, high);
  } else {
    check_bounds(low.number(), high.number());
    space.draw_into(list, low.number(), high.number());
  }
  return list;
}

std::span<Datum> copy_of(Workspace& space, Data items) {
  const std::span<Datum> copy = space.make_list(items.size());
  std::copy(items.begin(), items.end(), copy.begin());
  return copy;
}

// Fisher and Yates's method. If every draw is 0, the order stays as it was.
Datum shuffle(Workspace& space, Data operands) {
  const std::span<Datum> result = copy_of(space, operands[0].items());
  for (std::span<Datum> rest = result; rest.size() > 1; rest = rest.subspan(1)) {
    const Number chosen = space.draw(0, static_cast<Number>(rest.size()) - 1);
    std::swap(rest[0], rest[static_cast<std::size_t>(chosen)]);
  }
  return result;
}

// Adds a number, or the items of a list, to the list that is being pushed.
void splice(Workspace& space, const Datum& part) {
  space.spend(1);
  copy_of(space, part.is_list() ? part.items() : Data(&part, 1));
}

Datum list(Workspace& space, Data operands) { return copy_of(space, operands); }

Datum join(Workspace& space, Data operands) {
  const std::size_t start = space.mark();
  for (const Datum& part : operands) splice(space, part);
  return space.list_since(start);
}

Datum repeat(Workspace& space, Data operands) {
  const std::size_t start = space.mark();
  for (std::size_t left = count_in(operands[1]); left > 0; --left) splice(space, operands[0]);
  return space.list_since(start);
}

Datum glue(Workspace& space, Data operands) {
  const std::size_t start = space.mark();
  for (const Datum& part : operands[0].items()) {
    if (operands.size() > 1 && &part != operands[0].items().data()) splice(space, operands[1]);
    splice(space, part);
  }
  return space.list_since(start);
}

Datum range(Workspace& space, Data operands) {
  Wide next = operands[0].number();
  const Wide length = std::max<Wide>(operands[1].number() - next + 1, 0);
  const std::span<Datum> list = space.make_list(static_cast<std::size_t>(length));
  for (Datum& item : list) item = static_cast<Number>(next++);
  return list;
}

Datum length(Workspace& /*space*/, Data operands) {
  return static_cast<Number>(operands[0].items().size());
}

// A negative index counts from the end.
std::size_t position_in(Data items, Datum datum) {
  const Number index = datum.number();
  if (index < -std::ssize(items) || index >= std::ssize(items)) {
    throw Problem{
        concat("a list of ", count_of(std::ssize(items), "item"), " has no item ", index)};
  }
  return static_cast<std::size_t>(index < 0 ? index + std::ssize(items) : index);
}

Datum at(Workspace& space, Data operands) {
  const Data items = operands[0].items();
  if (!operands[1].is_list()) return items[position_in(items, operands[1])];
  const std::span<Datum> result = copy_of(space, operands[1].items());
  for (Datum& item : result) item = items[position_in(items, item)];
  return result;
}

Datum replace(Workspace& space, Data operands) {
  const std::span<Datum> result = copy_of(space, operands[0].items());
  result[position_in(result, operands[1])] = operands[2];
  return result;
}

Datum take(Workspace& /*space*/, Data operands) {
  const Data items = operands[0].items();
  return items.first(std::min(count_in(operands[1]), items.size()));
}

Datum drop(Workspace& /*space*/, Data operands) {
  const Data items = operands[0].items();
  return items.subspan(std::min(count_in(operands[1]), items.size()));
}

Datum shift(Workspace& space, Data operands) {
  const Data items = operands[0].items();
  const std::size_t places = operands.size() > 2 ? count_in(operands[2]) : 1;
  const std::span<Datum> result = space.make_list(items.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = i < places ? operands[1] : items[i - places];
  }
  return result;
}

Datum reverse(Workspace& space, Data operands) {
  const std::span<Datum> result = copy_of(space, operands[0].items());
  std::reverse(result.begin(), result.end());
  return result;
}

Datum sort(Workspace& space, Data operands) {
  const std::span<Datum> result = copy_of(space, operands[0].items());
  space.spend(result.size() * std::bit_width(result.size()));
  std::sort(result.begin(), result.end(), [](Datum a, Datum b) { return a.number() < b.number(); });
  return result;
}

Datum keep(Workspace& space, Data operands) {
  const Data items = operands[0].items();
  const Data counts = operands[1].items();
  check_same_length(items.size(), counts.size());
  space.spend(items.size());
  const std::size_t start = space.mark();
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (Datum& copy : space.make_list(count_in(counts[i]))) copy = items[i];
  }
  return space.list_since(start);
}

Datum split(Workspace& space, Data operands) {
  const Data items = operands[0].items();
  const Number mark = operands[1].number();
  space.spend(items.size());
  const std::size_t start = space.mark();
  std::size_t first = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].number() != mark) continue;
    space.push(items.subspan(first, i - first));
    first = i + 1;
  }
  if (first < items.size()) space.push(items.subspan(first));
  return space.list_since(start);
}

Datum digits(Workspace& space, Data operands) {
  return space.list_of(std::to_string(operands[0].number()));
}

constexpr std::size_t kAny = Primitive::kAny;

// clang-format off
constexpr auto kPrimitives = std::to_array<Primitive>({
  {"+",        "X Y...",            2, kAny, fold<add>,           "Add"},
  {"-",        "X Y...",            1, kAny, minus,               "Subtract; alone, X changes its sign"},
  {"*",        "X Y...",            2, kAny, fold<multiply>,      "Multiply"},
  {"/",        "X Y",               2, 2,    fold<divide>,        "Divide, rounding toward zero"},
  {"mod",      "X Y",               2, 2,    fold<modulo>,        "X modulo Y, with the sign of Y"},
  {"abs",      "X",                 1, 1,    with_zero<distance>, "Remove the sign"},
  {"min",      "X Y...",            2, kAny, fold<smaller>,       "The smallest operand"},
  {"max",      "X Y...",            2, kAny, fold<larger>,        "The largest operand"},
  {"=",        "X Y",               2, 2,    fold<equal>,         "1 if X equals Y, else 0"},
  {"!=",       "X Y",               2, 2,    fold<unequal>,       "1 if X differs from Y, else 0"},
  {"<",        "X Y",               2, 2,    fold<below>,         "1 if X is less than Y, else 0"},
  {"<=",       "X Y",               2, 2,    fold<at_most>,       "1 if X is at most Y, else 0"},
  {">",        "X Y",               2, 2,    fold<above>,         "1 if X is greater than Y, else 0"},
  {">=",       "X Y",               2, 2,    fold<at_least>,      "1 if X is at least Y, else 0"},
  {"and",      "X Y...",            2, kAny, fold<both>,          "1 if no operand is 0, else 0"},
  {"or",       "X Y...",            2, kAny, fold<either>,        "0 if every operand is 0, else 1"},
  {"not",      "X",                 1, 1,    with_zero<equal>,    "1 if X is 0, else 0"},
  {"if",       "TEST THEN ELSE",    3, 3,    nullptr,             "THEN unless TEST is 0; a list of tests computes both, and picks by item", Syntax::kIf},
  {"random",   "LOW HIGH [COUNT]",  2, 3,    random,              "A number from LOW to HIGH, or a list of COUNT of them; the bounds spread", Syntax::kDraw},
  {"shuffle",  "LIST",              1, 1,    shuffle,             "The items in a random order", Syntax::kDraw},
  {"redraw",   "(NAME X) TEST",     2, 2,    nullptr,             "X, drawn again until TEST holds with NAME standing for it", Syntax::kRedraw},
  {"list",     "X...",              0, kAny, list,                "A list of the operands"},
  {"range",    "LOW HIGH",          2, 2,    range,               "The numbers from LOW to HIGH"},
  {"join",     "X...",              1, kAny, join,                "Numbers and lists, end to end"},
  {"glue",     "LIST [X]",          1, 2,    glue,                "Join the items of LIST, with X between them"},
  {"repeat",   "X COUNT",           2, 2,    repeat,              "Join COUNT copies of X"},
  {"length",   "LIST",              1, 1,    length,              "How many items there are"},
  {"at",       "LIST INDEX",        2, 2,    at,                  "The item at INDEX, from 0; -1 is the last. A list of indices gives a list"},
  {"replace",  "LIST INDEX X",      3, 3,    replace,             "LIST with X in place of the item at INDEX"},
  {"take",     "LIST COUNT",        2, 2,    take,                "The first COUNT items, or all there are"},
  {"drop",     "LIST COUNT",        2, 2,    drop,                "All but the first COUNT items"},
  {"shift",    "LIST X [COUNT]",    2, 3,    shift,               "For each item the one COUNT (1) places before it; X where there is none"},
  {"keep",     "LIST COUNTS",       2, 2,    keep,                "Each item as often as COUNTS says; 0s and 1s make a filter"},
  {"split",    "LIST MARK",         2, 2,    split,               "The stretches of LIST that the number MARK ends or separates"},
  {"reverse",  "LIST",              1, 1,    reverse,             "Last to first"},
  {"sort",     "LIST",              1, 1,    sort,                "In rising order"},
  {"sum",      "LIST",              1, 1,    sum,                 "The total of the items"},
  {"least",    "LIST",              1, 1,    reduce<smaller>,     "The smallest item"},
  {"greatest", "LIST",              1, 1,    reduce<larger>,      "The largest item"},
  {"digits",   "NUMBER",            1, 1,    digits,              "NUMBER as text"},
  {"let",      "(NAME X)... BODY",  2, kAny, nullptr,             "BODY, with each NAME standing for its X", Syntax::kLet},
  {"for",      "(NAME LIST)... BODY", 2, kAny, nullptr,           "The list of BODY for each item, walking the lists in step", Syntax::kFor},
  {"scan",     "(STATE START) (NAME LIST)... BODY", 3, kAny, nullptr, "Like for, and STATE is the BODY before, at first START", Syntax::kScan},
  {"while",    "(STATE START) TEST NEXT", 3, 3, nullptr,          "STATE, at first START and then each NEXT in turn, once TEST is 0", Syntax::kWhile},
});
// clang-format on

}  // namespace

std::span<const Primitive> primitives() { return kPrimitives; }

}  // namespace asm_blox
