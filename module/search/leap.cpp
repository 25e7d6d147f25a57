#include "search/leap.h"

#include "search/layout.h"

namespace asm_blox::search {
namespace {

// A netlist can name no more.
constexpr int kMostWires = 256;

bool only_move(Draft& /*draft*/) { return true; }

// clang-format off
constexpr auto kLeaps = std::to_array<Leap>({
  //               ticks cells instructions
  {only_move,      {8,   16,   10}, 12},
  {split_node,     {16,   2,    2}, 12},
  {shift_work,     {14,  14,   12}, 14},
  {merge_nodes,    {4,   20,   16}, 12},
  {inline_node,    {3,   12,   10}, 14},
  {bypass_node,    {4,    3,    5}, 14},
  {cut_wire,       {1,    3,    3}, 10},
  {add_lanes,      {24,   0,    0}, 12},
  {merge_lanes,    {1,    3,    4}, 16},
  {recalculate,    {8,    6,    8},  5},
  {tabulate,       {8,    1,   10},  8},
  {store_sequence, {2,    2,    3}, 12},
  {start_afresh,   {1,    1.5,  1.5}, 3},
});
// clang-format on

}  // namespace

NodeId Draft::pick_code() {
  return dice.weighted(size_of(netlist.nodes), [&](NodeId node) {
    const Part& part = netlist.nodes[node].part;
    double load = 1;
    for (const Op& op : part.ops) load += op.runs;
    return !part.is_code() ? 0 : measure == Measure::kTicks ? load * load * load : 1;
  });
}

std::optional<Range> Draft::pick_range(NodeId node) {
  const Code& code = netlist.ops(node);
  const std::vector<Range> ranges = straight_ranges(code);
  const int index = dice.weighted(size_of(ranges), [&](int each) {
    return ranges[each].length() * (code[ranges[each].from].runs + 1);
  });
  return index < 0 ? std::nullopt : std::optional(ranges[index]);
}

const Leap& pick_leap(Measure measure, Dice& dice) {
  const auto weight_of = [&](int index) {
    return kLeaps[index].weights[static_cast<int>(measure)];
  };
  return kLeaps[std::max(dice.weighted(size_of(kLeaps), weight_of), 0)];
}

std::optional<Design> make_leap(const Leap& leap, const Design& design, Measure measure,
                                const Vocabulary& vocabulary, Observer& observer, Dice& dice) {
  Draft draft{netlist_of(design, vocabulary.context(), dice), measure, vocabulary, observer, dice};
  if (!leap.rewrite(draft) || size_of(draft.netlist.wires) > kMostWires) return std::nullopt;
  prune(draft.netlist, vocabulary, dice);
  const int compact = measure == Measure::kCells ? 75 : 15;
  const int least = leap.rewrite == only_move ? 3 : leap.rewrite == add_lanes ? 150 : 0;
  const int effort = dice.one_of({least, 12, 40, 80});
  return lay_out(draft.netlist, design, {dice.percent(compact), effort}, vocabulary.context(),
                 dice);
}

}  // namespace asm_blox::search
