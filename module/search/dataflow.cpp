#include "search/dataflow.h"

#include <algorithm>

#include "vm/arithmetic.h"

namespace asm_blox::search {

Dataflow::Dataflow(int depth) {
  for (int slot = 0; slot < depth; ++slot) start.push_back(add({Op::of(Opcode::kGet, slot)}));
  stack = start;
}

TermId Dataflow::add(const Term& term) {
  const auto number_in = [&](TermId operand) -> std::optional<Value> {
    if (operand == kNoTerm) return 0;
    const Op& op = terms[operand].op;
    return op.opcode == Opcode::kConst ? std::optional(op.operand) : std::nullopt;
  };
  if (!term.op.talks()) {
    const std::optional<Value> a = number_in(term.a);
    const std::optional<Value> b = number_in(term.b);
    if (!term.is_leaf() && a && b && (*b != 0 || !divides(term.op.opcode))) {
      return add({Op::of(Opcode::kConst, calculate(term.op.opcode, *a, *b))});
    }
    const auto same = std::find(terms.begin(), terms.end(), term);
    if (same != terms.end()) return static_cast<TermId>(same - terms.begin());
  }
  terms.push_back(term);
  return size_of(terms) - 1;
}

void Dataflow::run(const Op& op) {
  const auto pop = [&] {
    const TermId top = stack.back();
    stack.pop_back();
    return top;
  };
  const int slot = op.operand + (op.operand < 0 ? size_of(stack) : 0);
  switch (op.opcode) {
    case Opcode::kGet:
      return stack.push_back(TermId{stack[slot]});
    case Opcode::kSet:
      stack[slot] = stack.back();
      return stack.pop_back();
    case Opcode::kInc:
    case Opcode::kDec:
      stack[slot] = add({Op::of(op.opcode), kNoTerm, stack[slot]});
      return;
    case Opcode::kDup:
      for (TermId term : std::vector(stack)) stack.push_back(term);
      return;
    case Opcode::kDrop:
      return stack.pop_back();
    case Opcode::kClr:
      return stack.clear();
    case Opcode::kNop:
      return;
    default:
      Term term{op};
      if (info_of(op.opcode).pops > 0) term.b = pop();
      if (info_of(op.opcode).pops > 1) term.a = pop();
      const TermId result = add(term);
      if (!op.sends()) stack.push_back(result);
  }
}

TermSet Dataflow::live() const {
  TermSet live = 0;
  for (TermId term : stack) live |= term_bit(term);
  for (TermId id = size_of(terms) - 1; id >= 0; --id) {
    if (terms[id].op.talks()) live |= term_bit(id);
    if ((live & term_bit(id)) != 0) live |= term_bit(terms[id].a) | term_bit(terms[id].b);
  }
  return live;
}

std::optional<Dataflow> dataflow_of(const Code& code, Range range) {
  const Depths depths(code);
  if (!depths.certain(range.from)) return std::nullopt;
  Dataflow flow(depths.at(range.from));
  for (const Op& op : range.in(code)) {
    if (!op.depth_after(size_of(flow.stack))) return std::nullopt;
    flow.run(op);
  }
  return flow;
}

bool replace_range(Code& code, Range range, const Dataflow& flow, const Vocabulary& vocabulary,
                   Dice& dice) {
  const Order order = dice.one_of({Order::kKept, Order::kAnswersFollowQuestions, Order::kFree});
  std::optional<Code> ops = schedule(flow, order, vocabulary, dice);
  if (!ops && order != Order::kFree) ops = schedule(flow, Order::kFree, vocabulary, dice);
  if (!ops) return false;
  if (range.length() > 0) {
    for (Op& op : *ops) op.runs = code[range.from].runs;
  }
  splice(code, range, *ops);
  return size_of(code) <= kMostOps;
}

}  // namespace asm_blox::search
