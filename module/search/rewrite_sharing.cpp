// Two stretches of code become one dataflow, its terms change hands, and it is parted again.

#include <algorithm>
#include <array>

#include "search/rewrites.h"

namespace asm_blox::search {
namespace {

struct Stretch {
  NodeId node;
  Range range;
};

int count_of(const Op& op, Ops ops) {
  return static_cast<int>(std::count(ops.begin(), ops.end(), op));
}

// The two stretches are side 0 and side 1.
class SharedWork {
 public:
  SharedWork(Draft& draft, Stretch first, Stretch second)
      : draft_(draft), stretches_{first, second} {}

  // Runs both sides in turn, each until it waits for the other.
  bool combine() {
    std::array<int, 2> next{};
    for (int side : {0, 1}) {
      const Depths depths(code(side));
      next[side] = stretches_[side].range.from;
      if (!code(side).empty() && !depths.certain(next[side])) return false;
      for (int slot = 0; slot < depths.at(next[side]); ++slot) {
        starts_[side].push_back(flow_.add({Op::of(Opcode::kGet, side * kStackDepth + slot)}));
      }
      owners_.resize(flow_.terms.size(), side);
    }
    stacks_ = starts_;
    for (bool moved = true; std::exchange(moved, false);) {
      for (int side : {0, 1}) {
        for (; next[side] < stretches_[side].range.to && run(side, code(side)[next[side]]);
             ++next[side]) {
          moved = true;
        }
      }
    }
    return next[0] == stretches_[0].range.to && next[1] == stretches_[1].range.to &&
           size_of(flow_.terms) <= kMostTerms;
  }

  // Gives a term to the other side, with all on its own side that use it, or all that it uses.
  bool hand_over(int side) {
    const TermSet live = flow_.live() | set_of(stacks_[0]) | set_of(stacks_[1]);
    const auto can_move = [&](TermId id) { return owners_[id] == side && is_movable(id); };
    const TermId seed = draft_.dice.weighted(
        size_of(owners_), [&](TermId id) { return can_move(id) && (live & term_bit(id)) != 0; });
    if (seed < 0) return false;
    const bool with_users = draft_.dice.percent(65);
    TermSet moved = term_bit(seed);
    for (TermSet before = 0; std::exchange(before, moved) != moved;) {
      for (TermId id = 0; id < size_of(owners_); ++id) {
        const Term& term = flow_.terms[id];
        const TermSet operands = term_bit(term.a) | term_bit(term.b);
        if (with_users && (moved & operands) != 0 && can_move(id)) moved |= term_bit(id);
        if ((moved & term_bit(id)) == 0) continue;
        for (TermId other = 0; other < size_of(owners_); ++other) {
          const bool same_wire = term.op.talks() && flow_.terms[other].op == term.op;
          if (can_move(other) && (same_wire || (!with_users && (operands & term_bit(other)) != 0)))
            moved |= term_bit(other);
        }
      }
    }
    for (TermId id = 0; id < size_of(owners_); ++id) {
      if ((moved & term_bit(id)) != 0) owners_[id] = 1 - side;
    }
    return true;
  }

  // Gives all of side 1 to side 0, with the values that it keeps from one turn to the next.
  bool unite() {
    const std::optional<Range> loop = only_loop(code(1));
    if (!loop || loop->length() != stretches_[1].range.length()) return false;
    if (loop->from > 0 && !take_prologue(Code(code(1).begin(), code(1).begin() + loop->from)))
      return false;
    std::fill(owners_.begin(), owners_.end(), 0);
    for (auto* slots : {&starts_, &stacks_}) {
      for (TermId id : std::exchange((*slots)[1], {})) (*slots)[0].push_back(id);
    }
    code(1).clear();
    stretches_[1].range = {};
    return true;
  }

  // Writes each side's code. Values that are made on one side and used on the other get a wire.
  bool part() {
    flow_.stack = stacks_[0];
    flow_.stack.insert(flow_.stack.end(), stacks_[1].begin(), stacks_[1].end());
    const TermSet live = flow_.live();
    for (int side : {0, 1}) {
      parts_[side] = Dataflow(size_of(starts_[side]));
      places_[side].assign(flow_.terms.size(), kNoTerm);
      for (int slot = 0; TermId id : starts_[side]) places_[side][id] = slot++;
    }
    for (TermId id = 0; id < size_of(owners_); ++id) {
      if ((live & term_bit(id)) != 0) place(id, owners_[id]);
    }
    for (int side : {0, 1}) {
      parts_[side].stack.clear();
      for (TermId id : stacks_[side]) parts_[side].stack.push_back(place(id, side));
    }
    const std::uint16_t runs = code(0)[stretches_[0].range.from].runs;
    for (int side : {0, 1}) {
      const bool is_new = code(side).empty();
      if (!replace_range(code(side), stretches_[side].range, parts_[side], draft_.vocabulary,
                         draft_.dice))
        return false;
      for (Op& op : code(side)) op.runs = is_new ? runs : op.runs;
    }
    return true;
  }

 private:
  Code& code(int side) const { return draft_.netlist.ops(stretches_[side].node); }
  Ops ops(int side) const { return stretches_[side].range.in(code(side)); }

  TermSet set_of(const std::vector<TermId>& stack) const {
    Dataflow flow = flow_;
    flow.stack = stack;
    return flow.live();
  }

  bool is_movable(TermId id) const {
    const Op& op = flow_.terms[id].op;
    if (op.talks())
      return count_of(op, ops(0)) + count_of(op, ops(1)) ==
             count_of(op, code(0)) + count_of(op, code(1));
    return op.opcode != Opcode::kGet && op.opcode != Opcode::kConst;
  }

  // Returns false if the op has to wait, or fails.
  bool run(int side, const Op& op) {
    std::vector<TermId>& stack = stacks_[side];
    if (!op.depth_after(size_of(stack))) return false;
    if (!op.talks() || count_of(op, ops(side)) != count_of(other_end(op), ops(1 - side))) {
      std::swap(flow_.stack, stack);
      flow_.run(op);
      std::swap(flow_.stack, stack);
      owners_.resize(flow_.terms.size(), side);
    } else if (op.sends()) {
      wires_[side] = op.channel;
      in_transit_.emplace_back(op.channel, stack.back());
      stack.pop_back();
    } else {
      const auto value = std::find_if(in_transit_.begin(), in_transit_.end(),
                                      [&](auto each) { return each.first == op.channel; });
      if (value == in_transit_.end()) return false;
      stack.push_back(value->second);
      in_transit_.erase(value);
    }
    return true;
  }

  bool take_prologue(const Code& prologue) {
    Range& range = stretches_[0].range;
    const std::optional<Range> loop = only_loop(code(0));
    const std::optional<Code> stacked = stacked_on(prologue, size_of(starts_[0]));
    if (!loop || loop->length() != range.length() || !stacked) return false;
    if (loop->to == size_of(code(0))) code(0).push_back(Op::of(Opcode::kBr));
    splice(code(0), {range.from, range.from}, *stacked, Jumps::kSkip);
    range = {range.from + size_of(*stacked), range.to + size_of(*stacked)};
    return true;
  }

  // The term's place in the dataflow of `side`.
  TermId place(TermId id, int side) {
    if (id == kNoTerm || places_[side][id] != kNoTerm)
      return id == kNoTerm ? id : places_[side][id];
    const Term& term = flow_.terms[id];
    if (owners_[id] == side || term.op.opcode == Opcode::kConst) {
      return places_[side][id] =
                 parts_[side].add({term.op, place(term.a, side), place(term.b, side)});
    }
    std::optional<Channel>& wire = wires_[1 - side];
    if (!wire) wire = draft_.netlist.add_wire();
    parts_[1 - side].add({Op::send(*wire), kNoTerm, place(id, 1 - side)});
    return places_[side][id] = parts_[side].add({Op::receive(*wire)});
  }

  Draft& draft_;
  std::array<Stretch, 2> stretches_;
  Dataflow flow_;
  std::vector<int> owners_;  // The side of each term.
  std::array<std::vector<TermId>, 2> starts_, stacks_, places_;
  std::array<std::optional<Channel>, 2> wires_;  // From each side to the other.
  std::vector<std::pair<Channel, TermId>> in_transit_;
  std::array<Dataflow, 2> parts_ = {Dataflow(), Dataflow()};
};

std::optional<Stretch> pick_stretch(Draft& draft) {
  const NodeId node = draft.pick_code();
  const std::optional<Range> range = node == kNoNode ? std::nullopt : draft.pick_range(node);
  return range ? std::optional(Stretch{node, *range}) : std::nullopt;
}

// A stretch that runs as often as `stretch`, most likely one that it talks to.
std::optional<Stretch> pick_partner(Draft& draft, Stretch stretch) {
  const Code& own = draft.netlist.ops(stretch.node);
  std::vector<std::pair<Stretch, double>> partners;
  for (NodeId node = 0; node < size_of(draft.netlist.nodes); ++node) {
    if (node == stretch.node || !draft.netlist.nodes[node].part.is_code()) continue;
    const Code& code = draft.netlist.ops(node);
    for (Range range : straight_ranges(code)) {
      const auto answers = [&](const Op& op) {
        return op.talks() && count_of(other_end(op), range.in(code)) > 0;
      };
      const Ops ops = stretch.range.in(own);
      const int runs = code[range.from].runs;
      if (std::abs(runs - own[stretch.range.from].runs) > 1 + runs / 8) continue;
      partners.emplace_back(Stretch{node, range},
                            std::any_of(ops.begin(), ops.end(), answers) ? 1 : 0.1);
    }
  }
  const int index =
      draft.dice.weighted(size_of(partners), [&](int each) { return partners[each].second; });
  return index < 0 ? std::nullopt : std::optional(partners[index].first);
}

}  // namespace

bool split_node(Draft& draft) {
  const std::optional<Stretch> stretch = pick_stretch(draft);
  if (!stretch) return false;
  SharedWork work(draft, *stretch, {draft.netlist.add_node({}), {}});
  if (!work.combine() || !work.hand_over(0)) return false;
  if (draft.dice.percent(25)) work.hand_over(0);
  return work.part();
}

bool shift_work(Draft& draft) {
  const std::optional<Stretch> stretch = pick_stretch(draft);
  const std::optional<Stretch> partner = stretch ? pick_partner(draft, *stretch) : std::nullopt;
  if (!partner) return false;
  SharedWork work(draft, *stretch, *partner);
  if (!work.combine() || !work.hand_over(0)) return false;
  while (draft.dice.percent(30)) work.hand_over(draft.dice.below(2));
  return work.part();
}

bool merge_nodes(Draft& draft) {
  const std::optional<Stretch> stretch = pick_stretch(draft);
  const std::optional<Stretch> partner = stretch ? pick_partner(draft, *stretch) : std::nullopt;
  if (!partner) return false;
  SharedWork work(draft, *stretch, *partner);
  if (draft.dice.percent(50))
    std::swap(draft.netlist.nodes[stretch->node].home, draft.netlist.nodes[partner->node].home);
  return work.combine() && work.unite() && work.part();
}

}  // namespace asm_blox::search
