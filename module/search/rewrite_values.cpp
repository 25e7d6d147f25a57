// Rewrites that look at the values that a board makes, and not at how it makes them.

#include <algorithm>
#include <numeric>

#include "search/formula.h"
#include "search/rewrites.h"

namespace asm_blox::search {
namespace {

// About as many numbers as the text of a cell can hold, if they are characters in a string.
constexpr int kLongestTable = 140;

enum class Means : std::uint8_t { kFormula, kTable };

// A heap that gives these values one after another on `wire`.
std::optional<Part> heap_giving(const Values& values, Channel wire) {
  if (values.empty()) return std::nullopt;
  if (std::count(values.begin(), values.end(), values[0]) == size_of(values)) {
    return heap_of({module_port(Key::kPeek, wire)}, {values[0]});
  }
  if (size_of(values) > kLongestTable) return std::nullopt;
  return heap_of({module_port(Key::kRead, wire)}, values);
}

// The entry for each value from `lowest` up, if `keys` decide `target`.
std::optional<Values> table_for(const Values& keys, Value lowest, const Values& target) {
  const int length = *std::max_element(keys.begin(), keys.end()) - lowest + 1;
  if (length > kLongestTable) return std::nullopt;
  // A gap gets an entry that is no harder to write than the others.
  const Value least = *std::min_element(target.begin(), target.end());
  Values table(length, least >= ' ' ? least : 0);
  for (int row = 0; Value key : keys) table[key - lowest] = target[row++];
  for (int row = 0; Value key : keys) {
    if (table[key - lowest] != target[row++]) return std::nullopt;
  }
  return table;
}

// Builds new code for a range, value by value, from examples of what the old code did.
class Learner {
 public:
  Learner(Draft& draft, const std::vector<Values>& start, std::vector<int> per_case)
      : draft_(draft),
        per_case_(std::move(per_case)),
        examples_(start, std::accumulate(per_case_.begin(), per_case_.end(), 0)) {}

  Examples& examples() { return examples_; }

  // A term that has the values `target`, made from any terms but the `hidden` ones.
  std::optional<TermId> learn(const Values& target, Means means, TermSet hidden = 0) {
    if (size_of(examples_.columns) > kMostTerms) return std::nullopt;
    std::vector<TermId> operands;
    for (TermId id = 0; const Term& term : examples_.flow.terms) {
      if ((hidden & term_bit(id)) == 0 && !term.op.sends()) operands.push_back(id);
      ++id;
    }
    draft_.dice.shuffle(operands);
    const int effort =
        means == Means::kTable ? 0 : draft_.dice.one_of({200, 200, 1000, 1000, 4000, 12'000});
    const auto formula =
        find_formula(examples_, target, operands, effort, draft_.vocabulary, draft_.dice);
    if (formula || means == Means::kFormula) return formula;
    // The earliest operand leaves the most work to the table.
    if (draft_.dice.percent(70)) std::sort(operands.begin(), operands.end());
    for (TermId key : operands) {
      if (const auto entry = look_up(key, target)) return entry;
    }
    return read_in_turn(target);
  }

 private:
  std::optional<TermId> look_up(TermId key, const Values& target) {
    const Values keys = examples_.columns[key];
    const auto [least, most] = std::minmax_element(keys.begin(), keys.end());
    const Value lowest = *least < 0 || *most >= kLongestTable ? *least : 0;
    const std::optional<Values> table = table_for(keys, lowest, target);
    if (!table) return std::nullopt;
    if (lowest != 0)
      key = examples_.add(
          {Op::of(Opcode::kSub), key, examples_.add({Op::of(Opcode::kConst, lowest)})});
    const Channel address = draft_.netlist.add_wire({.direct = true});
    const Channel entry = draft_.netlist.add_wire({.direct = true});
    draft_.netlist.add_node(
        heap_of({module_port(Key::kSeek, address), module_port(Key::kPeek, entry)}, *table));
    const TermId question = examples_.add({Op::send(address), kNoTerm, key}, keys);
    return examples_.add({Op::receive(entry), kNoTerm, kNoTerm, question}, target);
  }

  // For values that are the same in every case, such as those of a counter.
  std::optional<TermId> read_in_turn(const Values& target) {
    std::vector<Values> sequences;
    for (auto row = target.begin(); int count : per_case_) {
      sequences.emplace_back(row, row + count);
      row += count;
    }
    const Channel wire = draft_.netlist.add_wire({.direct = true});
    const std::optional<Part> heap =
        heap_giving(common_sequence(sequences).value_or(Values()), wire);
    if (!heap) return std::nullopt;
    draft_.netlist.add_node(*heap);
    return examples_.add({Op::receive(wire)}, target);
  }

  Draft& draft_;
  std::vector<int> per_case_;
  Examples examples_;
};

// Keeps only what goes into a range and what comes out, so a loop may become a formula.
bool learn_anew(Learner& learner, const Passes& passes, Means means) {
  Examples& examples = learner.examples();
  for (int index = 0; const Op& op : passes.talk) {
    const Values& said = passes.said[index++];
    const std::optional<TermId> value = op.sends() ? learner.learn(said, means) : kNoTerm;
    if (!value) return false;
    examples.add({op, kNoTerm, *value}, said);
  }
  examples.flow.stack.clear();
  for (const Values& slot : passes.stack) {
    const std::optional<TermId> value = learner.learn(slot, means);
    if (!value) return false;
    examples.flow.stack.push_back(*value);
  }
  return true;
}

// Keeps a dataflow as it is but for one term, which must do without some of what it used.
bool learn_one_term(Learner& learner, const Passes& passes, const Dataflow& flow, Means means,
                    Dice& dice) {
  const TermSet live = flow.live();
  const TermId chosen = dice.weighted(size_of(flow.terms), [&](TermId id) {
    const Term& term = flow.terms[id];
    if ((live & term_bit(id)) == 0 || term.op.sends()) return 0.0;
    return term.op.receives() ? 0.3 : term.is_leaf() ? 0.0 : 1.0;
  });
  if (chosen < 0) return false;
  Examples& examples = learner.examples();
  std::vector<TermId> places = examples.flow.start;
  const auto place_of = [&](TermId id) { return id == kNoTerm ? id : places[id]; };
  for (int talked = 0; size_of(places) < size_of(flow.terms);) {
    const Term& old = flow.terms[places.size()];
    const Term term{old.op, place_of(old.a), place_of(old.b)};
    if (size_of(places) != chosen) {
      places.push_back(term.op.talks() ? examples.add(term, passes.said[talked++])
                                       : examples.add(term));
      continue;
    }
    const TermId same = term.op.talks() ? kNoTerm : examples.add(term);
    if (size_of(examples.columns) > kMostTerms) return false;
    const Values target = term.op.talks() ? passes.said[talked++] : examples.columns[same];
    TermSet hidden = term_bit(same);
    for (TermId id = 0; const Term& each : examples.flow.terms) {
      if (!each.is_leaf() && dice.percent(id == term.a || id == term.b ? 85 : 45))
        hidden |= term_bit(id);
      ++id;
    }
    const std::optional<TermId> learnt = learner.learn(target, means, hidden);
    if (!learnt || learnt == same) return false;
    places.push_back(*learnt);
  }
  examples.flow.stack.clear();
  for (TermId id : flow.stack) examples.flow.stack.push_back(places[id]);
  return true;
}

// A range that holds a whole loop or choice, if the code has one. No jump leads into it.
std::optional<Range> pick_branching_range(const Code& code, Dice& dice) {
  for (int tries = 0; tries < 12; ++tries) {
    Range range{dice.percent(40) ? 0 : dice.below(size_of(code)), size_of(code)};
    if (code.back().opcode == Opcode::kBr && dice.percent(70)) {
      range = {std::max(range.from, code.back().operand), size_of(code) - 1};
    }
    if (dice.percent(50) && range.length() > 0) range.to = dice.between(range.from + 1, range.to);
    bool branches = false;
    bool entered = false;
    for (int index = 0; const Op& op : code) {
      branches |= op.branches() && range.contains(index);
      entered |= op.branches() && !range.contains(index) && range.contains(op.operand) &&
                 op.operand > range.from;
      ++index;
    }
    if (branches && !entered) return range;
  }
  return std::nullopt;
}

bool relearn(Draft& draft, Means means) {
  const NodeId node = draft.pick_code();
  if (node == kNoNode) return false;
  const Code code = draft.netlist.ops(node);
  const std::optional<Range> branching =
      draft.dice.percent(50) ? pick_branching_range(code, draft.dice) : std::nullopt;
  const std::optional<Range> range = branching ? branching : draft.pick_range(node);
  const std::optional<CellId> home = draft.netlist.nodes[node].home;
  if (!range || !home) return false;
  const std::optional<Passes> passes =
      passes_through(draft.observer.history_of(*home), code, *range);
  if (!passes) return false;
  Learner learner(draft, passes->start, passes->per_case);
  const std::optional<Dataflow> flow =
      branching || draft.dice.percent(20) ? std::nullopt : dataflow_of(code, *range);
  if (!(flow ? learn_one_term(learner, *passes, *flow, means, draft.dice)
             : learn_anew(learner, *passes, means)))
    return false;
  return replace_range(draft.netlist.ops(node), *range, learner.examples().flow, draft.vocabulary,
                       draft.dice);
}

// What travels on a wire in each case, if code at an end or the case itself can tell.
std::vector<Values> traffic_on(Draft& draft, Channel wire) {
  std::vector<Values> traffic;
  for (const Case& task : draft.observer.cases()) {
    for (const Output& output : task.outputs) {
      if (output.port.side == draft.netlist.wire(wire).sink && output.values)
        traffic.push_back(*output.values);
    }
    if (traffic.size() == 8) break;
  }
  for (const Op& op : {Op::receive(wire), Op::send(wire)}) {
    const NodeId id = op.sends() ? draft.netlist.sender(wire) : draft.netlist.receiver(wire);
    if (id == kNoNode || !traffic.empty()) continue;
    const auto& [part, home] = draft.netlist.nodes[id];
    if (part.is_code() && home)
      traffic = values_passed(draft.observer.history_of(*home), part.ops, op);
  }
  return traffic;
}

// The cases' inputs and outputs as the passes of one cell, if all their ports keep in step.
std::optional<Passes> passes_of_puzzle(const CaseSet& cases, Netlist& netlist) {
  const Case& ports = cases.front();
  if (ports.outputs.empty() || ports.screen) return std::nullopt;
  Passes passes;
  for (const Input& input : ports.inputs)
    passes.talk.push_back(Op::receive(netlist.add_wire({.source = input.port.side})));
  for (const Output& output : ports.outputs)
    passes.talk.push_back(Op::send(netlist.add_wire({.sink = output.port.side})));
  passes.said.resize(passes.talk.size());
  for (const Case& task : cases) {
    std::vector<const Values*> streams;
    for (const Input& input : task.inputs) streams.push_back(&input.values);
    for (const Output& output : task.outputs)
      streams.push_back(output.values ? &*output.values : nullptr);
    for (int index = 0; const Values* stream : streams) {
      if (stream == nullptr || stream->empty() || stream->size() != streams[0]->size())
        return std::nullopt;
      Values& column = passes.said[index++];
      column.insert(column.end(), stream->begin(), stream->end());
    }
    passes.per_case.push_back(size_of(*streams[0]));
    if (passes.said[0].size() > 600) break;
  }
  return passes;
}

// Lets each pass see one of the values of the pass before, and the first pass `initial`.
void remember(Passes& passes, const Values& column, Value initial) {
  Values previous;
  for (auto row = column.begin(); int count : passes.per_case) {
    previous.push_back(initial);
    previous.insert(previous.end(), row, row + count - 1);
    row += count;
  }
  passes.start = {previous};
  passes.stack = {column};
}

}  // namespace

bool recalculate(Draft& draft) { return relearn(draft, Means::kFormula); }
bool tabulate(Draft& draft) { return relearn(draft, Means::kTable); }

bool store_sequence(Draft& draft) {
  Netlist& netlist = draft.netlist;
  if (netlist.wires.empty()) return false;
  const auto wire = static_cast<Channel>(draft.dice.below(size_of(netlist.wires)));
  const std::optional<Part> heap =
      heap_giving(common_sequence(traffic_on(draft, wire)).value_or(Values()), wire);
  if (!heap) return false;
  const Channel unheard = netlist.add_wire();
  for (Node& node : netlist.nodes) rename_channel(node.part.ops, Op::send(wire), unheard);
  netlist.wire(wire).source.reset();
  netlist.wire(wire).direct = false;
  netlist.add_node(*heap);
  return true;
}

bool start_afresh(Draft& draft) {
  draft.netlist = {};
  std::optional<Passes> passes = passes_of_puzzle(draft.observer.cases(), draft.netlist);
  if (!passes) return false;
  Code code;
  if (draft.dice.percent(40)) {
    code = {Op::of(Opcode::kConst, draft.dice.one_of({0, 0, 0, 1, kMaxValue, -kMaxValue})),
            Op::of(Opcode::kBr, 1)};
    remember(*passes, draft.dice.pick(passes->said), code[0].operand);
  }
  Learner learner(draft, passes->start, passes->per_case);
  if (!learn_anew(learner, *passes,
                  draft.dice.one_of({Means::kFormula, Means::kFormula, Means::kTable})))
    return false;
  const int body = code.empty() ? 0 : 1;
  if (!replace_range(code, {body, body}, learner.examples().flow, draft.vocabulary, draft.dice))
    return false;
  draft.netlist.add_node({code});
  return true;
}

}  // namespace asm_blox::search
