#include "lang/printer_layout.h"

#include <array>
#include <cstddef>
#include <span>

#include "base/limits.h"

namespace asm_blox {
namespace {

// Only the order of the costs, and of their small sums, matters.
namespace cost {
constexpr int kLine = 4;
constexpr int kContinuedLine = 3;  // On top of that, for a line of an instruction's operands.
constexpr int kLoneName = 8;       // A line with nothing but "(add".
constexpr int kLooseOperand = 7;   // A value that is not nested in the instruction that takes it.
constexpr int kPartedPair = 15;    // A line break in "(block (loop", if they also close together.
constexpr int kPartedRemark = 40;  // A comment moved off the line that it speaks of.
constexpr std::array kSpaces = {0, 9, 20};  // For each line, by its Spaces.
constexpr std::array kIndent = {35, 5, 0};  // For the whole cell, by the columns of a level.
}  // namespace cost

// (set 0 (up)), then (set 0(up)), then (set0(up)).
enum class Spaces : std::uint8_t { kFull, kBeforeArguments, kLeast };

constexpr int kMostNesting = 2;

// A phrase, with the instructions that make its operands inside it.
struct Tree {
  const Phrase* phrase;
  std::vector<Tree> operands = {};

  // It copies the whole stack, but people use it as they would a copy of the top.
  bool is_dup() const { return phrase->info != nullptr && phrase->info->opcode == Opcode::kDup; }
  bool gives_value() const {
    return is_dup() || (phrase->info != nullptr && phrase->info->pushes == 1);
  }

  // Whether it makes its value without taking any from the code before it.
  bool stands_alone() const {
    return gives_value() && !is_dup() && std::ssize(operands) == phrase->info->pops &&
           (operands.empty() || operands.front().stands_alone());
  }

  int height() const {
    int most = 0;
    for (const Tree& operand : operands) most = std::max(most, operand.height() + 1);
    return most;
  }

  bool can_take(const Tree& before) const {
    if (!phrase->can_nest()) return false;
    if (is_dup()) return operands.empty() && before.stands_alone() && before.operands.empty();
    return std::ssize(operands) < phrase->info->pops && before.gives_value() &&
           before.height() < kMostNesting && (operands.empty() || operands.front().stands_alone());
  }

  std::string head(Spaces spaces) const {
    const bool space =
        spaces == Spaces::kLeast ? phrase->argument_needs_space() : !phrase->argument.empty();
    return concat("(", phrase->word, space ? " " : "", phrase->argument);
  }

  // It starts with the space that parts it from what comes before, if any.
  std::string on_one_line(Spaces spaces) const {
    const std::string_view space = spaces == Spaces::kFull ? " " : "";
    if (phrase->kind == Phrase::Kind::kClosing) return ")";
    if (phrase->kind == Phrase::Kind::kAtom) return " " + phrase->word;
    if (phrase->is_comment()) return concat(space, phrase->word);
    std::string text = concat(space, head(spaces));
    for (const Tree& operand : operands) text += operand.on_one_line(spaces);
    return phrase->kind == Phrase::Kind::kOpening ? text : text + ")";
  }
};

using Trees = std::span<const Tree>;

void add_tree(const Phrase& phrase, std::vector<Tree>& trees) {
  Tree tree{&phrase};
  for (; !trees.empty() && tree.can_take(trees.back()); trees.pop_back()) {
    tree.operands.insert(tree.operands.begin(), std::move(trees.back()));
  }
  trees.push_back(std::move(tree));
}

std::string joined_trees(Trees trees, Spaces spaces) {
  std::string text;
  for (const Tree& tree : trees) text += tree.on_one_line(spaces);
  return text;
}

int cost_of_sharing_a_line(const Tree& left, const Tree& right) {
  const Phrase& first = *left.phrase;
  const Phrase& second = *right.phrase;
  if (second.kind == Phrase::Kind::kClosing || second.kind == Phrase::Kind::kRemark) return 0;
  if (first.kind == Phrase::Kind::kOpening) return second.kind == Phrase::Kind::kOpening ? 10 : 12;
  // These two hide where a block starts or ends.
  if (second.kind == Phrase::Kind::kOpening) return 30;
  if (first.kind == Phrase::Kind::kClosing) return 25;
  if (first.branches()) return 10;
  // A branch cannot hold its condition, so this is the nearest thing.
  return left.gives_value() && second.branches() && second.info->pops > 0 ? 3 : 7;
}

// Some whole lines, each with its newline.
struct Passage {
  std::string text = {};
  int lines = 0;
  int cost = 0;
  bool fits = true;

  // A line's own leading space, if it has one, gives way to the indentation.
  void add_line(int indent, std::string_view line, int extra_cost) {
    if (line.starts_with(' ')) line.remove_prefix(1);
    fits = fits && indent + columns_of(line) <= kTypedColumns;
    text += concat(std::string(static_cast<std::size_t>(indent), ' '), line, "\n");
    cost += cost::kLine + extra_cost;
    ++lines;
  }

  void add(const Passage& more) {
    text += more.text;
    lines += more.lines;
    cost += more.cost;
  }
};

// An instruction, with its operands on further lines if need be, and `tail` after its last bracket.
Passage spread_tree(const Tree& tree, int indent, int step, const std::string& tail) {
  Passage whole;
  whole.add_line(indent, tree.on_one_line(Spaces::kFull) + tail, 0);
  if (whole.fits || tree.operands.empty()) return whole;

  const std::string head = tree.head(Spaces::kFull);
  if (tree.operands.size() == 2) {
    Passage aligned;
    aligned.add_line(indent, head + tree.operands.front().on_one_line(Spaces::kFull), 0);
    aligned.add_line(indent + columns_of(head) + 1,
                     concat(tree.operands.back().on_one_line(Spaces::kFull), ")", tail),
                     cost::kContinuedLine);
    if (aligned.fits) return aligned;
  }
  Passage stacked;
  stacked.add_line(indent, head, tree.phrase->argument.empty() ? cost::kLoneName : 0);
  for (const Tree& operand : tree.operands) {
    const bool last = &operand == &tree.operands.back();
    const Passage lines = spread_tree(operand, indent + step, step, last ? ")" + tail : "");
    stacked.add(lines);
    stacked.cost += cost::kContinuedLine;
    stacked.fits = stacked.fits && lines.fits;
  }
  return stacked;
}

// The ways to write trees that start and end a line.
std::vector<Passage> passages_of(Trees trees, int indent, int step) {
  std::vector<Passage> ways;
  const Phrase& first = *trees.front().phrase;
  if (first.is_comment()) {
    // A comment gives up as much of its indentation as it must.
    const int room = std::max(kTypedColumns - columns_of(first.word), 0);
    ways.emplace_back().add_line(std::min(indent, room), first.word,
                                 first.kind == Phrase::Kind::kRemark ? cost::kPartedRemark : 0);
    return ways;
  }
  int shared = 0;
  for (std::size_t at = 0; at < trees.size(); ++at) {
    if (at > 0) shared += cost_of_sharing_a_line(trees[at - 1], trees[at]);
    if (trees[at].stands_alone() && trees[at].operands.empty()) shared += cost::kLooseOperand;
  }
  for (Spaces spaces : {Spaces::kFull, Spaces::kBeforeArguments, Spaces::kLeast}) {
    const int cramped = cost::kSpaces[static_cast<std::size_t>(spaces)];
    ways.emplace_back().add_line(indent, joined_trees(trees, spaces), shared + cramped);
    if (ways.back().fits) break;
  }
  const Trees tail = trees.subspan(1);
  const auto ends_line = [](const Tree& tree) {
    return tree.phrase->kind == Phrase::Kind::kClosing ||
           tree.phrase->kind == Phrase::Kind::kRemark;
  };
  if (std::all_of(tail.begin(), tail.end(), ends_line)) {
    ways.push_back(
        spread_tree(trees.front(), indent, std::max(step, 1), joined_trees(tail, Spaces::kFull)));
    ways.back().cost += shared;
  }
  return ways;
}

// Where a line may start.
struct LineStart {
  int level = 0;  // Of indentation.
  int cost = 0;
};

// Two groups that open and close together, as in "(block (loop", count as one level.
std::vector<LineStart> line_starts(const Phrases& phrases) {
  std::vector<LineStart> starts(phrases.size());
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < phrases.size(); ++at) {
    if (phrases[at].kind == Phrase::Kind::kOpening) open.push_back(at);
    if (phrases[at].kind != Phrase::Kind::kClosing) continue;
    const std::size_t opening = open.back();
    open.pop_back();
    if (!open.empty() && open.back() + 1 == opening &&
        phrases[at + 1].kind == Phrase::Kind::kClosing) {
      starts[opening].cost = cost::kPartedPair;
    } else {
      for (std::size_t inside = opening + 1; inside < at; ++inside) ++starts[inside].level;
    }
  }
  return starts;
}

// The cheapest way to write the phrases up to some point, for each number of lines.
using ByLines = std::array<std::optional<Passage>, kTypedLines + 1>;

void extend(const ByLines& before, const Passage& way, ByLines& after) {
  for (int lines = 0; lines + way.lines <= kTypedLines; ++lines) {
    const std::optional<Passage>& start = before[lines];
    std::optional<Passage>& best = after[lines + way.lines];
    if (start && (!best || start->cost + way.cost <= best->cost)) best.emplace(*start).add(way);
  }
}

ByLines layouts_with_indent(const Phrases& phrases, int step) {
  // No line, and no instruction with its operands, holds more of them than this.
  constexpr std::size_t kMostPhrases = 12;
  const std::vector<LineStart> starts = line_starts(phrases);
  std::vector<ByLines> upto(phrases.size() + 1);
  upto[0][0] = Passage{.cost = cost::kIndent[step]};
  for (std::size_t from = 0; from < phrases.size(); ++from) {
    std::vector<Tree> trees;
    for (std::size_t to = from; to < std::min(phrases.size(), from + kMostPhrases);) {
      const Phrase& last = phrases[to++];
      if (last.kind == Phrase::Kind::kComment && !trees.empty()) break;
      add_tree(last, trees);
      if (to < phrases.size() && phrases[to].kind == Phrase::Kind::kClosing) continue;
      for (Passage& way : passages_of(trees, starts[from].level * step, step)) {
        way.cost += starts[from].cost;
        if (way.fits) extend(upto[from], way, upto[to]);
      }
      if (last.is_comment()) break;
    }
  }
  return upto.back();
}

}  // namespace

std::optional<std::string> lay_out_code(const Phrases& phrases) {
  std::optional<Passage> best;
  for (int step : {2, 1, 0}) {
    for (std::optional<Passage>& layout : layouts_with_indent(phrases, step)) {
      if (layout && (!best || layout->cost < best->cost)) best = std::move(layout);
    }
  }
  if (!best) return std::nullopt;
  if (!best->text.empty()) best->text.pop_back();
  return best->text;
}

}  // namespace asm_blox
