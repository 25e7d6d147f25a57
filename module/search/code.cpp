#include "search/code.h"

#include <algorithm>

namespace asm_blox::search {

Depths::Depths(const Code& code) : sound_(size_of(code) <= kMostOps) {
  if (!sound_) return;
  struct Arrival {
    std::uint8_t index;
    std::uint8_t depth;
  };
  // Where branches lead. Each place is followed once for each depth.
  std::array<Arrival, kMostOps*(kStackDepth + 1) + 1> waiting;
  const int size = size_of(code);
  waiting[0] = {};
  for (int count = size > 0 ? 1 : 0; count > 0;) {
    --count;
    int index = waiting[count].index;
    for (int depth = waiting[count].depth; (sets_[index] >> depth & 1) == 0;) {
      sets_[index] |= static_cast<std::uint8_t>(1 << depth);
      const Op& op = code[index];
      const std::optional<int> after = op.depth_after(depth);
      sound_ = sound_ && after;
      if (!after) break;
      depth = *after;
      if (op.branches()) {
        waiting[count++] = {static_cast<std::uint8_t>(op.operand % size),
                            static_cast<std::uint8_t>(depth)};
      }
      if (op.opcode == Opcode::kBr) break;
      if (++index == size) index = 0;
    }
  }
  sets_[size] = sets_[0];
}

void splice(Code& code, Range range, Ops ops, Jumps jumps) {
  const int growth = size_of(ops) - range.length();
  for (Op& op : code) {
    if (!op.branches() || op.operand < range.from) continue;
    const bool enters = op.operand == range.from && jumps == Jumps::kEnter;
    op.operand = enters || range.contains(op.operand) ? range.from : op.operand + growth;
  }
  const auto place = code.erase(code.begin() + range.from, code.begin() + range.to);
  for (Op& op : std::span(code.insert(place, ops.begin(), ops.end()), ops.size())) {
    if (op.branches()) op.operand += range.from;
  }
  for (Op& op : code) {
    if (op.branches() && (op.operand < 0 || op.operand >= size_of(code))) op.operand = 0;
  }
}

void insert_copy(Code& code, Range range, int at, Jumps jumps) {
  Code copy(code.begin() + range.from, code.begin() + range.to);
  for (Op& op : copy) {
    if (!op.branches()) continue;
    if (op.operand == range.to % size_of(code) && op.operand <= range.from) {
      op.operand = range.length();  // From the last ops, a jump to the start is one to the end.
    } else if (range.from <= op.operand && op.operand <= range.to) {
      op.operand -= range.from;
    } else {
      op.operand += (op.operand >= at ? range.length() : 0) - at;
    }
  }
  splice(code, {at, at}, copy, jumps);
}

void erase_unreachable(Code& code) {
  if (size_of(code) > kMostOps) return;
  const Depths depths(code);
  for (int index = size_of(code) - 1; index >= 0; --index) {
    if (!depths.reached(index)) erase(code, {index, index + 1});
  }
}

std::vector<Range> straight_ranges(const Code& code) {
  std::vector<Range> ranges;
  int from = 0;
  for (int index = 0; index <= size_of(code); ++index) {
    const auto jumps_here = [&](const Op& op) { return op.branches() && op.operand == index; };
    const bool stops = index == size_of(code) || code[index].branches();
    if (!stops && std::none_of(code.begin(), code.end(), jumps_here)) continue;
    if (from < index) ranges.push_back({from, index});
    from = stops ? index + 1 : index;
  }
  return ranges;
}

std::optional<Range> only_loop(const Code& code) {
  const auto branch = std::find_if(code.begin(), code.end(), [](Op op) { return op.branches(); });
  if (branch == code.end()) return Range{0, size_of(code)};
  if (branch + 1 != code.end() || branch->opcode != Opcode::kBr) return std::nullopt;
  return Range{branch->operand, size_of(code) - 1};
}

std::optional<Code> stacked_on(const Code& code, int base) {
  if (base == 0) return code;
  const Depths depths(code);
  Code stacked = code;
  for (int index = size_of(code) - 1; index >= 0; --index) {
    const Op op = code[index];
    if (op.names_slot() && op.operand >= 0) stacked[index].operand += base;
    if (op.opcode != Opcode::kDup && op.opcode != Opcode::kClr) continue;
    if (!depths.certain(index)) return std::nullopt;
    const int depth = depths.at(index);
    const Op each =
        op.opcode == Opcode::kDup ? Op::of(Opcode::kGet, -depth) : Op::of(Opcode::kDrop);
    splice(stacked, {index, index + 1}, Code(depth, each));
  }
  return stacked;
}

}  // namespace asm_blox::search
