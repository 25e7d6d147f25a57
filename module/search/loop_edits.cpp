#include "search/loop_edits.h"

#include <algorithm>

namespace asm_blox::search {
namespace {

// The index of a branch, and more often of one that runs much; or -1.
int pick_branch(const Code& code, Dice& dice) {
  return dice.weighted(
      size_of(code), [&](int index) { return code[index].branches() ? code[index].runs + 5 : 0; });
}

// Makes the br_if at `index` jump when it did not, and the other way round.
void negate_condition(Code& code, int index) {
  using enum Opcode;
  constexpr auto kOpposites =
      std::to_array<std::pair<Opcode, Opcode>>({{kEq, kNe}, {kLt, kGe}, {kGt, kLe}});
  Op& test = code[std::max(index - 1, 0)];
  for (const auto& [one, other] : kOpposites) {
    if (test.opcode != one && test.opcode != other) continue;
    test.opcode = test.opcode == one ? other : one;
    return;
  }
  test.opcode == kEqz ? erase(code, {index - 1, index}) : insert(code, index, {Op::of(kEqz)});
}

// "If so go to A, else go to B" becomes "if not go to B, else go to A".
void swap_targets(Code& code, int index) {
  if (code[index].opcode != Opcode::kBrIf || index + 1 == size_of(code)) return;
  if (code[index + 1].opcode != Opcode::kBr) return;
  std::swap(code[index].operand, code[index + 1].operand);
  if (code[index + 1].operand == (index + 2) % size_of(code)) erase(code, {index + 1, index + 2});
  negate_condition(code, index);
}

// Copies what a br leads to into its place, so that a loop may end with its own test.
void follow_jump(Code& code, int index, Dice& dice) {
  if (code[index].opcode != Opcode::kBr) return;
  Range copied{code[index].operand, code[index].operand};
  const int longest = dice.percent(60) ? kMostOps : dice.between(1, 3);
  while (copied.to < size_of(code) && copied.length() < longest && copied.to != index) {
    if (code[copied.to++].branches()) break;
  }
  if (copied.length() == 0) return;
  const Op last = code[copied.to - 1];
  const Range plain{copied.from, copied.to - last.branches()};
  code[index].operand = last.opcode == Opcode::kBr ? last.operand : copied.to % size_of(code);
  if (last.opcode == Opcode::kBrIf) {
    insert(code, index, {Op()});
    code[index] = Op::of(Opcode::kBrIf, last.operand + (last.operand > index));
  }
  const int shift = last.opcode == Opcode::kBrIf && plain.from > index;
  insert_copy(code, {plain.from + shift, plain.to + shift}, index, Jumps::kEnter);
  if (dice.percent(70)) swap_targets(code, index + plain.length());
  erase_unreachable(code);
}

// If a br and its target follow the same op, the br can jump to that op instead.
void share_tail(Code& code, int index) {
  while (index > 0) {
    const int before = (code[index].operand + size_of(code) - 1) % size_of(code);
    if (before == index - 1 || code[before] != code[index - 1]) return;
    code[index].operand = before;
    erase(code, {index - 1, index});
    --index;
  }
}

// Repeats the body of a loop, or the whole code, so that fewer branches run.
void unroll(Code& code, int index, Dice& dice) {
  Range body{0, size_of(code)};
  if (index >= 0 && code[index].operand <= index) body = {code[index].operand, index};
  const int times = dice.one_of({2, 2, 2, 3, 4, 5});
  if (body.to < size_of(code) && code[body.to].opcode == Opcode::kBrIf) {
    // Only the last copy keeps the test, which is right if the turns come in such groups.
    const int test_length = dice.between(1, 3);
    body.to = std::max(body.to - test_length, body.from);
    Op& count = code[dice.below(std::max(body.from, 1))];
    if (test_length > 1 && count.opcode == Opcode::kConst) count.operand /= times;
  }
  if (size_of(code) + (times - 1) * body.length() > kMostOps) return;
  for (int copy = 1; copy < times; ++copy) insert_copy(code, body, body.from, Jumps::kEnter);
}

// Repeats the body of a loop with its test, which then leaves the loop.
void unroll_with_exit(Code& code, int index) {
  const Range body{code[index].operand, index};
  if (code[index].opcode != Opcode::kBrIf || body.length() <= 0) return;
  insert_copy(code, body, body.from, Jumps::kEnter);
  insert(code, index, {Op()}, Jumps::kSkip);
  code[index] = Op::of(Opcode::kBrIf, (index + body.length() + 2) % size_of(code));
  negate_condition(code, index);
}

// The cell starts somewhere else. Every branch keeps its target.
void rotate(Code& code, Dice& dice) {
  const int by = dice.below(size_of(code));
  std::rotate(code.begin(), code.begin() + by, code.end());
  for (Op& op : code) {
    if (op.branches()) op.operand = (op.operand + size_of(code) - by) % size_of(code);
  }
}

// Gives straight code a beginning that runs only once: a delay, or a head start on the next turn.
void add_prologue(Code& code, Dice& dice) {
  const int length = std::min(dice.between(1, 4), size_of(code));
  if (dice.percent(50)) {
    splice(code, {0, 0}, Code(length, Op()));
  } else {
    insert_copy(code, {0, length}, size_of(code), Jumps::kEnter);
  }
  code.push_back(Op::of(Opcode::kBr, length));
}

// Takes out a run that only repeats the one before it.
void roll_up(Code& code, Dice& dice) {
  const int from = dice.below(size_of(code));
  for (int length = (size_of(code) - from) / 2; length > 0; --length) {
    const auto first = code.begin() + from;
    if (!std::equal(first, first + length, first + length)) continue;
    return erase(code, {from + length, from + 2 * length});
  }
}

}  // namespace

void edit_loop(Code& code, Dice& dice) {
  const int branch = pick_branch(code, dice);
  if (branch < 0 && dice.percent(15)) return add_prologue(code, dice);
  switch (dice.below(branch < 0 ? 3 : 11)) {
    case 0:
      return rotate(code, dice);
    case 1:
      return roll_up(code, dice);
    case 2:
    case 3:
    case 4:
      return unroll(code, branch, dice);
    case 5:
      return unroll_with_exit(code, branch);
    case 6:
      return share_tail(code, branch);
    case 7:
      return swap_targets(code, branch);
    case 8:
      return negate_condition(code, branch);
    default:
      return follow_jump(code, branch, dice);
  }
}

}  // namespace asm_blox::search
