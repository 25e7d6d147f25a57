// Arithmetic that spreads over lists: a number meets every item of a list, and
// two lists meet item by item.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "rules/workspace.h"

namespace asm_blox {

// Operations work on wide numbers, so that an overflow can be seen.
using Wide = std::int64_t;

inline Number narrow(Wide number) {
  if (number != static_cast<Number>(number)) [[unlikely]] {
    throw Problem{concat("the number ", number, " is too large for a rule")};
  }
  return static_cast<Number>(number);
}

inline void check_same_length(std::size_t a, std::size_t b) {
  if (a != b) throw Problem{concat("the lists differ in length: ", a, " and ", b)};
}

// The list of what `combine` makes of each pair of items. One of `a` and `b` may be a number.
template <typename Combine>
[[gnu::always_inline]] inline Datum pair_up(Workspace& space, Datum a, Datum b, int depth,
                                            const Combine& combine) {
  Workspace::check_depth(depth);
  if (a.is_list() && b.is_list()) check_same_length(a.items().size(), b.items().size());
  const std::span<Datum> result = space.make_list((a.is_list() ? a : b).items().size());
  // A number is walked like a list, but with a stride of 0.
  const Datum* left = a.is_list() ? a.items().data() : &a;
  const Datum* right = b.is_list() ? b.items().data() : &b;
  const int left_stride = a.is_list() ? 1 : 0;
  const int right_stride = b.is_list() ? 1 : 0;
  for (Datum& item : result) {
    item = combine(*left, *right);
    left += left_stride;
    right += right_stride;
  }
  return result;
}

using Operation = Wide (*)(Wide, Wide);

template <Operation kOperation>
Datum spread_lists(Workspace& space, Datum a, Datum b, int depth);

template <Operation kOperation>
inline Datum spread(Workspace& space, Datum a, Datum b, int depth = 0) {
  if (a.is_list() || b.is_list()) return spread_lists<kOperation>(space, a, b, depth);
  return narrow(kOperation(a.number(), b.number()));
}

template <Operation kOperation>
[[gnu::noinline]] Datum spread_lists(Workspace& space, Datum a, Datum b, int depth) {
  return pair_up(space, a, b, depth, [&space, depth](Datum left, Datum right) {
    return spread<kOperation>(space, left, right, depth + 1);
  });
}

// Spreads over all the operands, from the left.
template <Operation kOperation>
Datum fold(Workspace& space, Data operands) {
  Datum result = operands[0];
  for (Datum operand : operands.subspan(1)) result = spread<kOperation>(space, result, operand);
  return result;
}

}  // namespace asm_blox
