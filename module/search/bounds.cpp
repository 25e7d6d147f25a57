#include "search/bounds.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <set>

#include "puzzle/dealer.h"

namespace asm_blox {
namespace {

using CellSet = std::bitset<kCellCount>;
using InputSet = std::uint32_t;

// Fewer experiments only make a bound weaker, never wrong.
constexpr Seed kSeedsTried = 3;
constexpr std::size_t kDrawsTriedAtSite = 16;
constexpr std::size_t kRuleStepsAllowed = 1'000'000;

std::size_t index_of(CellId cell) { return static_cast<std::size_t>(cell.index()); }

// What the cases of a puzzle demand of any board.
struct Demands {
  Ticks ticks = 0;
  CellSet senders;  // They touch an outlet that has to get a value.
  bool edits = false;
  // The output with this index cannot be right without one of these inputs.
  std::set<std::pair<std::size_t, InputSet>> dependencies;
};

void add_case(const Case& task, Demands& demands) {
  std::int64_t ticks = 1;
  const auto receives = [&](const Port& port, std::int64_t values) {
    if (values > 0) demands.senders.set(index_of(port.side.cell));
    ticks = std::max(ticks, values);
  };
  for (const Output& output : task.outputs) {
    if (output.values) receives(output.port, std::ssize(*output.values));
  }
  if (task.screen && task.screen->target) {
    const Values& target = *task.screen->target;
    const std::int64_t coloured = std::ssize(target) - std::count(target.begin(), target.end(), 0);
    // A stroke starts with an x and a y.
    receives(task.screen->port, coloured > 0 ? coloured + 2 : 0);
  }
  if (task.editor) {
    demands.edits |= trim_lines(task.editor->text) != trim_lines(task.editor->target);
  }
  demands.ticks += ticks;
}

// If two cases want different values at the same place of an output, that output must see one of
// the inputs in which they differ.
void add_difference(const Case& a, const Case& b, Demands& demands) {
  InputSet changed = 0;
  for (std::size_t input = 0; input < a.inputs.size(); ++input) {
    if (a.inputs[input].values != b.inputs[input].values) changed |= InputSet{1} << input;
  }
  for (std::size_t output = 0; changed != 0 && output < a.outputs.size(); ++output) {
    const std::optional<Values>& left = a.outputs[output].values;
    const std::optional<Values>& right = b.outputs[output].values;
    if (!left || !right) continue;
    const auto [x, y] = std::mismatch(left->begin(), left->end(), right->begin(), right->end());
    if (x != left->end() && y != right->end()) demands.dependencies.emplace(output, changed);
  }
}

void flip(Draw& draw) {
  draw.value = draw.value - draw.low < draw.high - draw.value ? draw.high : draw.low;
}

// Changes a case's random draws, a site or a single draw at a time. Each result is a case that the
// puzzle could deal, and mostly differs from the first in one input only.
void find_dependencies(const Puzzle& puzzle, Seed seed, Demands& demands, const Poll& poll) {
  Dealer dealer(puzzle);
  DrawLog log;
  if (!dealer.deal_through(log, seed)) return;
  const Case original = dealer.current();
  std::size_t steps = 0;
  const auto attempt = [&](Site site, std::size_t first, std::size_t count) {
    if (steps > kRuleStepsAllowed / kSeedsTried) return;
    Draws script = log.draws();
    std::size_t index = 0;
    for (Batch& batch : script[site]) {
      for (Draw& draw : batch) {
        if (index >= first && index - first < count) flip(draw);
        ++index;
      }
    }
    DrawLog replay(&script);
    if (dealer.deal_through(replay, seed)) add_difference(original, dealer.current(), demands);
    steps += dealer.effort();
    poll();
  };
  for (const auto& [site, batches] : log.draws()) attempt(site, 0, kMaxCount);
  for (std::size_t first = 0; first < kDrawsTriedAtSite; ++first) {
    for (const auto& [site, batches] : log.draws()) attempt(site, first, 1);
  }
}

Demands demands_of(const Puzzle& puzzle, const Poll& poll) {
  Demands demands;
  Dealer dealer(puzzle);
  for (Seed seed = 1; seed <= kDefaultCases; ++seed) {
    add_case(dealer.deal(seed), demands);
    poll();
  }
  // Through an editor's text, or the timing of a game's keys, cells can talk without touching.
  if (puzzle.blank.editor || puzzle.blank.frames) return demands;
  for (Seed seed = 1; seed <= kSeedsTried; ++seed) find_dependencies(puzzle, seed, demands, poll);
  return demands;
}

// Adds to `reached` the cells of `used` that `cell` is linked to, be it through others.
void spread_from(CellId cell, const CellSet& used, CellSet& reached) {
  if (!used[index_of(cell)] || reached[index_of(cell)]) return;
  reached.set(index_of(cell));
  for (Direction direction : kDirections) {
    if (const std::optional<CellId> next = cell.neighbour(direction)) {
      spread_from(*next, used, reached);
    }
  }
}

bool suffices(const CellSet& used, const Case& ports, const Demands& demands) {
  // An edit takes a controller, and something to feed it.
  if ((demands.senders & ~used).any() || (demands.edits && used.count() < 2)) return false;
  return std::all_of(demands.dependencies.begin(), demands.dependencies.end(),
                     [&](const auto& each) {
                       CellSet reached;
                       spread_from(ports.outputs[each.first].port.side.cell, used, reached);
                       for (std::size_t input = 0; input < ports.inputs.size(); ++input) {
                         const bool is_wanted = (each.second >> input & 1) != 0;
                         if (is_wanted && reached[index_of(ports.inputs[input].port.side.cell)])
                           return true;
                       }
                       return false;
                     });
}

int fewest_cells(const Puzzle& puzzle, const Demands& demands) {
  CellSet fixed;
  CellSet damaged;
  for (CellId cell : kAllCells) {
    fixed[index_of(cell)] = puzzle.fixed[cell].has_value();
    damaged[index_of(cell)] = puzzle.damaged[cell];
  }
  std::size_t fewest = kCellCount;
  for (unsigned bits = 0; bits < 1U << kCellCount; ++bits) {
    const CellSet chosen(bits);
    if (chosen.count() < fewest && (chosen & damaged).none() &&
        suffices(chosen | fixed, puzzle.blank, demands)) {
      fewest = chosen.count();
    }
  }
  return static_cast<int>(fewest);
}

int fewest_instructions(const Puzzle& puzzle, const Demands& demands) {
  InputSet read = 0;
  CellSet readers;
  for (const auto& [output, inputs] : demands.dependencies) {
    if (!std::has_single_bit(inputs)) continue;
    const auto input = static_cast<std::size_t>(std::countr_zero(inputs));
    const CellId cell = puzzle.blank.inputs[input].port.side.cell;
    if (puzzle.fixed[cell]) continue;
    read |= inputs;
    readers.set(index_of(cell));
  }
  return std::popcount(read) + static_cast<int>(readers.count());
}

}  // namespace

Score lower_bounds(const Puzzle& puzzle, const Poll& poll) {
  if (!puzzle.has_goal) throw BadRequest(concat(puzzle.name, " has no goal, and so no scores"));
  const Demands demands = demands_of(puzzle, poll);
  return {(demands.ticks + kDefaultCases - 1) / kDefaultCases, fewest_cells(puzzle, demands),
          fewest_instructions(puzzle, demands)};
}

}  // namespace asm_blox
