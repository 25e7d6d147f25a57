// Finds short stack code for a dataflow, by a best-first search over the contents of the stack.

#include <algorithm>
#include <array>
#include <bit>
#include <queue>

#include "search/dataflow.h"

namespace asm_blox::search {
namespace {

constexpr int kMostExpansions = 250;
constexpr int kHopeless = 1000;

// The opcode that gives the same result with its operands the other way round, or else kNop.
constexpr Opcode mirrored(Opcode opcode) {
  // clang-format off
  switch (opcode) {
    case Opcode::kSub: case Opcode::kDiv: case Opcode::kRem: return Opcode::kNop;
    case Opcode::kLt: return Opcode::kGt;
    case Opcode::kGt: return Opcode::kLt;
    case Opcode::kLe: return Opcode::kGe;
    case Opcode::kGe: return Opcode::kLe;
    default: return opcode;
  }
  // clang-format on
}

struct State {
  std::array<std::uint8_t, kStackDepth> stack{};
  int depth = 0;
  TermSet to_talk = 0;  // The sends and receives that are still to come.

  TermId top(int under = 0) const { return depth > under ? stack[depth - 1 - under] : kNoTerm; }

  State with(int slot, TermId term) const {
    State next = *this;
    next.stack[slot] = static_cast<std::uint8_t>(term);
    return next;
  }
  State popped(int count) const {
    State next = *this;
    while (count-- > 0) next.stack[--next.depth] = 0;
    return next;
  }
  State pushed(TermId term) const {
    State next = with(depth, term);
    ++next.depth;
    return next;
  }
  std::uint64_t key() const {
    return (to_talk * 0x9E3779B97F4A7C15 + std::bit_cast<std::uint32_t>(stack)) * 8 + depth + 1;
  }
};

class Scheduler {
 public:
  Scheduler(const Dataflow& flow, Order order, const Vocabulary& vocabulary, Dice& dice)
      : flow_(flow), vocabulary_(vocabulary), dice_(dice) {
    State start;
    for (TermId term : flow.start) start = start.pushed(term);
    for (TermId term : flow.stack) goal_ = goal_.pushed(term);
    for (TermId id = 0; id < size_of(flow.terms); ++id) {
      if (!flow.terms[id].op.talks()) continue;
      start.to_talk |= term_bit(id);
      preceding_[id] = term_bit(flow.terms[id].after);
      for (TermId earlier = 0; earlier < id; ++earlier) {
        if (must_precede(flow.terms[earlier].op, flow.terms[id].op, order)) {
          preceding_[id] |= term_bit(earlier);
        }
      }
    }
    reach(start, Op(), -1);
  }

  std::optional<Code> search() {
    for (int expansions = 0; expansions < kMostExpansions && !open_.empty();) {
      const int index = open_.top().second;
      open_.pop();
      const std::uint64_t key = visits_[index].state.key();
      if (key == goal_.key()) return code_up_to(index);
      if (close(key)) {
        expand(index);
        ++expansions;
      }
    }
    return std::nullopt;
  }

 private:
  struct Visit {
    State state;
    Op op;
    int parent;
    int length;
    TermSet wanted;   // The terms that are still of use.
    TermSet to_copy;  // Those of them that need another copy.
  };

  static bool must_precede(const Op& earlier, const Op& later, Order order) {
    if (!earlier.talks()) return false;
    if (earlier == later || order == Order::kKept) return true;
    return order == Order::kAnswersFollowQuestions && earlier.sends() && later.receives();
  }

  // Returns false if the state was closed before.
  bool close(std::uint64_t key) {
    std::size_t place = key * 0x9E3779B97F4A7C15 >> 54;
    while (closed_[place] != 0 && closed_[place] != key) place = (place + 1) % closed_.size();
    return std::exchange(closed_[place], key) == 0;
  }

  // About how many more ops the visit needs: one for each term to make, and one for each copy.
  int estimate(Visit& visit) const {
    const State& state = visit.state;
    std::array<std::int8_t, kMostTerms> uses{};
    std::array<std::int8_t, kMostTerms> copies{};
    TermSet waiting = state.to_talk;
    const auto use = [&](TermId term) {
      if (term != kNoTerm) ++uses[term];
      waiting |= term_bit(term);
    };
    for (TermId term : flow_.stack) use(term);
    for (int slot = 0; slot < state.depth; ++slot) {
      ++copies[state.stack[slot]];
      waiting |= term_bit(state.stack[slot]);
    }
    int ops = 0;
    bool has_waste = false;
    while (waiting != 0) {
      const auto id = static_cast<TermId>(std::bit_width(waiting)) - 1;
      waiting ^= term_bit(id);
      const Term& term = flow_.terms[id];
      const bool to_talk = (state.to_talk & term_bit(id)) != 0;
      if (uses[id] > 0) visit.wanted |= term_bit(id);
      if (copies[id] == 0) {
        const bool can_be_made = term.op.talks() ? to_talk : term.op.opcode != Opcode::kGet;
        if (!can_be_made) return kHopeless;
        ops += 1;
        copies[id] = !term.op.sends();
        use(term.a);
        use(term.b);
      }
      if (uses[id] > copies[id]) visit.to_copy |= term_bit(id);
      ops += std::max(uses[id] - copies[id], 0);
      has_waste |= copies[id] > uses[id];
    }
    return ops + has_waste;
  }

  void reach(const State& state, const Op& op, int parent) {
    if (parent >= 0 && !op.talks() && !vocabulary_.allows(op.opcode)) return;
    Visit visit{state, op, parent, parent < 0 ? 0 : visits_[parent].length + 1, 0, 0};
    const int rest = estimate(visit);
    if (rest == kHopeless) return;
    // Of equal prospects, the one that is further along goes first.
    open_.emplace(-((visit.length + rest) * 256 + rest * 16 + dice_.below(24)), size_of(visits_));
    visits_.push_back(visit);
  }

  void expand(int index) {
    const Visit visit = visits_[index];
    const State& state = visit.state;
    for (TermSet rest = visit.wanted | state.to_talk; rest != 0; rest &= rest - 1) {
      make(std::countr_zero(rest), state, index);
    }
    if (state.depth == 0) return;
    const bool top_wanted = (visit.wanted & term_bit(state.top())) != 0;
    for (int slot = 0; slot < state.depth; ++slot) {
      const TermId held = state.stack[slot];
      if (state.depth < kStackDepth && (visit.wanted & term_bit(held)) != 0) {
        reach(state.pushed(held), Op::of(Opcode::kGet, slot), index);
      }
      if (top_wanted && held != state.top()) {
        reach(state.with(slot, state.top()).popped(1), Op::of(Opcode::kSet, slot), index);
      }
    }
    if (state.depth == 2 && visit.to_copy != 0) {
      reach(state.pushed(state.top(1)).pushed(state.top()), Op::of(Opcode::kDup), index);
    }
    reach(state.popped(1), Op::of(Opcode::kDrop), index);
    if (state.depth > 1) reach(state.popped(state.depth), Op::of(Opcode::kClr), index);
  }

  // Tries the op of a term, if its operands are in place.
  void make(TermId id, State state, int parent) {
    const Term& term = flow_.terms[id];
    Op op = term.op;
    if (op.talks()) {
      if ((state.to_talk & term_bit(id)) == 0 || (state.to_talk & preceding_[id]) != 0) return;
      state.to_talk ^= term_bit(id);
    }
    if (op.opcode == Opcode::kInc || op.opcode == Opcode::kDec) {
      for (op.operand = 0; op.operand < state.depth; ++op.operand) {
        if (state.stack[op.operand] == term.b) reach(state.with(op.operand, id), op, parent);
      }
    } else if (term.is_leaf()) {
      if (op.opcode != Opcode::kGet && state.depth < kStackDepth)
        reach(state.pushed(id), op, parent);
    } else if (term.a == kNoTerm) {
      if (state.top() != term.b) return;
      reach(op.sends() ? state.popped(1) : state.popped(1).pushed(id), op, parent);
    } else if (state.top(1) == term.a && state.top() == term.b) {
      reach(state.popped(2).pushed(id), op, parent);
    } else if (state.top(1) == term.b && state.top() == term.a) {
      op.opcode = mirrored(op.opcode);
      if (op.opcode != Opcode::kNop) reach(state.popped(2).pushed(id), op, parent);
    }
  }

  Code code_up_to(int index) const {
    Code code;
    for (; visits_[index].parent >= 0; index = visits_[index].parent)
      code.push_back(visits_[index].op);
    std::reverse(code.begin(), code.end());
    return code;
  }

  const Dataflow& flow_;
  const Vocabulary& vocabulary_;
  Dice& dice_;
  State goal_;
  std::array<TermSet, kMostTerms> preceding_{};
  std::vector<Visit> visits_;
  std::priority_queue<std::pair<int, int>> open_;
  std::array<std::uint64_t, 1024> closed_{};
};

}  // namespace

std::optional<Code> schedule(const Dataflow& flow, Order order, const Vocabulary& vocabulary,
                             Dice& dice) {
  if (size_of(flow.terms) > kMostTerms || size_of(flow.start) > kStackDepth ||
      size_of(flow.stack) > kStackDepth) {
    return std::nullopt;
  }
  return Scheduler(flow, order, vocabulary, dice).search();
}

}  // namespace asm_blox::search
