#include "search/code_edits.h"

#include <algorithm>

#include "search/dataflow.h"
#include "search/loop_edits.h"

namespace asm_blox::search {
namespace {

// An opcode stands here as often as it deserves to be tried.
constexpr auto kOpcodes = [] {
  using enum Opcode;
  return std::to_array({kConst, kConst, kConst, kConst, kGet,  kGet,  kGet, kGet, kGet,  kSet,
                        kSet,   kInc,   kInc,   kDec,   kDec,  kDup,  kDup, kDup, kDrop, kClr,
                        kNop,   kAdd,   kAdd,   kAdd,   kSub,  kSub,  kSub, kMul, kMul,  kDiv,
                        kRem,   kNeg,   kAbs,   kEq,    kNe,   kLt,   kLe,  kGt,  kGe,   kAnd,
                        kOr,    kEqz,   kGz,    kLz,    kBrIf, kBrIf, kBr});
}();

class CodeEditor {
 public:
  CodeEditor(Code& code, const Vocabulary& vocabulary, Dice& dice)
      : code_(code), vocabulary_(vocabulary), dice_(dice), depths_(code), at_(pick_place()) {}

  void change_op() {
    const int depth = depths_.at(at_);
    const std::optional<int> wanted = code_[at_].depth_after(depth);
    Op op = random_op(depth);
    for (int tries = 0; tries < 8 && op.depth_after(depth) != wanted; ++tries)
      op = random_op(depth);
    code_[at_] = op;
  }

  void change_operand() {
    Op& op = code_[at_];
    if (op.opcode == Opcode::kConst && dice_.percent(50)) {
      op.operand = wrap(dice_.one_of({op.operand + 1, op.operand - 1, -op.operand, op.operand * 2,
                                      op.operand / 2, op.operand + dice_.between(-9, 9)}));
    } else if (op.talks()) {
      op.channel = channel_of(dice_.pick(kDirections));
    } else if (info_of(op.opcode).operand != Operand::kNone) {
      op = with_operand(op.opcode, depths_.at(at_));
    } else {
      change_op();
    }
  }

  void insert_op() {
    insert(code_, at_ + dice_.below(2), {Op()}, random_jumps());
    const auto added = std::find(code_.begin() + at_, code_.end(), Op());
    *added = random_op(depths_.at(static_cast<int>(added - code_.begin())));
  }

  void erase_op() { erase(code_, {at_, at_ + 1}); }
  void erase_run() { erase(code_, run_from(at_, dice_.percent(85) ? 3 : 12)); }

  void move_run() {
    const Range run = run_from(at_, 4);
    const int place = std::clamp(at_ + dice_.between(-1, 1) * dice_.one_of({1, 2, 3, 5, 12}), 0,
                                 size_of(code_) - run.length());
    const int to = place > at_ ? place + run.length() : place;
    insert_copy(code_, run, to, random_jumps());
    const int shift = to <= at_ ? run.length() : 0;
    erase(code_, {run.from + shift, run.to + shift});
  }

  void copy_run() {
    insert_copy(code_, run_from(at_, 3), dice_.between(0, size_of(code_)), random_jumps());
  }

  // New ops that leave the stack as deep as the old ones did, with the same sends and receives.
  void rewrite_run() {
    Range run = run_from(at_, 6);
    for (int index = run.from; index < run.to; ++index) {
      if (code_[index].branches()) run.to = index;
    }
    const int length = std::max(run.length() + dice_.one_of({-2, -1, -1, -1, 0, 0, 1}), 0);
    std::array<Op, 8> ops;
    for (int tries = 0; tries < 6; ++tries) {
      if (!try_rewrite(run, std::span(ops).first(length))) continue;
      return splice(code_, run, std::span(ops).first(length));
    }
  }

  // Does without one of the values on the stack, from the op that pushes it on.
  void drop_slot() {
    const int slot = depths_.at(at_);
    const Opcode opcode = code_[at_].opcode;
    const int original = opcode == Opcode::kGet ? code_[at_].operand : std::max(slot - 1, 0);
    if (info_of(opcode).pops > 0 || code_[at_].talks()) return;
    for (int index = at_ + 1; index < size_of(code_) && depths_.at(index) > slot; ++index) {
      Op& op = code_[index];
      if (op.names_slot() && op.operand >= slot)
        op.operand = op.operand > slot ? op.operand - 1 : original;
    }
    erase_op();
  }

  // Pushes two values the other way round. That gains nothing, but may let dup or an operation
  // find them in place.
  void swap_slots() {
    const int slot = depths_.at(at_);
    if (at_ + 2 > size_of(code_) || !code_[at_].pushes_only() || !code_[at_ + 1].pushes_only())
      return;
    std::swap(code_[at_], code_[at_ + 1]);
    for (int index = at_ + 2; index < size_of(code_) && depths_.at(index) > slot + 1; ++index) {
      Op& op = code_[index];
      if (op.names_slot() && (op.operand == slot || op.operand == slot + 1))
        op.operand = 2 * slot + 1 - op.operand;
    }
  }

  void reschedule() {
    for (Range range : straight_ranges(code_)) {
      if (!range.contains(at_)) continue;
      if (dice_.percent(50)) range = {std::max(range.from, at_ - 5), std::min(range.to, at_ + 6)};
      if (const auto flow = dataflow_of(code_, range))
        replace_range(code_, range, *flow, vocabulary_, dice_);
      return;
    }
  }

  void reshape_loop() { edit_loop(code_, dice_); }

 private:
  int pick_place() {
    const int one = dice_.below(size_of(code_));
    const int other = dice_.below(size_of(code_));
    return code_[other].runs > 2 * code_[one].runs ? other : one;
  }

  Range run_from(int from, int longest) {
    return {from, std::min(from + dice_.between(1, longest), size_of(code_))};
  }

  Jumps random_jumps() { return dice_.one_of({Jumps::kEnter, Jumps::kSkip}); }

  Op with_operand(Opcode opcode, int depth) {
    Op op = Op::of(opcode);
    if (opcode == Opcode::kConst) op.operand = vocabulary_.random_number(dice_);
    if (op.branches()) op.operand = dice_.below(size_of(code_));
    if (op.names_slot()) {
      op.operand = dice_.below(std::max(depth, 1));
      // Counting from the top matters only where the depth varies.
      if (dice_.percent(depths_.certain(at_) ? 10 : 50)) op.operand = -1 - op.operand;
    }
    return op;
  }

  // One that can run at `depth`, with luck.
  Op random_op(int depth) {
    if (const Op like = dice_.pick(code_); like.talks() && dice_.percent(15)) return like;
    Op op;
    for (int tries = 0; tries < 6; ++tries) {
      op = with_operand(dice_.pick(kOpcodes), depth);
      if (op.depth_after(depth) && vocabulary_.allows(op.opcode)) break;
    }
    return op;
  }

  bool try_rewrite(Range run, std::span<Op> ops) {
    std::optional<int> depth = depths_.at(run.from);
    std::optional<int> wanted = depth;
    for (const Op& op : run.in(code_)) wanted = wanted ? op.depth_after(*wanted) : wanted;
    const auto talks = [](Op op) { return op.talks(); };
    const auto end = code_.begin() + run.to;
    auto next_talk = std::find_if(code_.begin() + run.from, end, talks);
    auto talks_left = std::count_if(next_talk, end, talks);
    for (int left = size_of(ops); Op & op : ops) {
      if (talks_left > 0 && dice_.below(left) < talks_left + 1 && next_talk->depth_after(*depth)) {
        op = *next_talk;
        next_talk = std::find_if(next_talk + 1, end, talks);
        --talks_left;
      } else {
        op = run.length() > 0 ? code_[dice_.between(run.from, run.to - 1)] : Op();
        for (int tries = 0; tries < 4; ++tries) {
          const bool fits = !op.talks() && !op.branches() && op.depth_after(*depth) &&
                            (left > 1 || op.depth_after(*depth) == wanted);
          if (fits && (tries > 0 || dice_.percent(60))) break;
          op = random_op(*depth);
        }
        if (op.talks() || op.branches()) return false;
      }
      depth = op.depth_after(*depth);
      if (!depth) return false;
      --left;
    }
    return talks_left == 0 && depth == wanted;
  }

  Code& code_;
  const Vocabulary& vocabulary_;
  Dice& dice_;
  const Depths depths_;
  const int at_;
};

struct Edit {
  void (CodeEditor::*make)();
  double weight;
};

constexpr auto kEdits = std::to_array<Edit>({{&CodeEditor::rewrite_run, 22},
                                             {&CodeEditor::erase_run, 16},
                                             {&CodeEditor::move_run, 16},
                                             {&CodeEditor::change_operand, 14},
                                             {&CodeEditor::change_op, 10},
                                             {&CodeEditor::insert_op, 8},
                                             {&CodeEditor::reshape_loop, 6},
                                             {&CodeEditor::copy_run, 3},
                                             {&CodeEditor::drop_slot, 3},
                                             {&CodeEditor::swap_slots, 2},
                                             {&CodeEditor::reschedule, 0.7}});

}  // namespace

void edit_code(Code& code, const Vocabulary& vocabulary, Dice& dice) {
  const int edit = dice.weighted(size_of(kEdits), [](int index) { return kEdits[index].weight; });
  (CodeEditor(code, vocabulary, dice).*kEdits[std::max(edit, 0)].make)();
}

void rebalance(Code& code, const Vocabulary& vocabulary, Dice& dice) {
  CodeEditor editor(code, vocabulary, dice);
  dice.percent(55) ? editor.erase_op() : editor.insert_op();
}

}  // namespace asm_blox::search
