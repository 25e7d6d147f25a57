// The three scores of a winning board. Lower is better in each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vm/case.h"

namespace asm_blox {

enum class Measure : std::uint8_t { kTicks, kCells, kInstructions };

inline constexpr std::array kMeasures = {Measure::kTicks, Measure::kCells, Measure::kInstructions};

constexpr std::string_view name_of(Measure measure) {
  constexpr std::array<std::string_view, 3> kNames = {"ticks", "cells", "instructions"};
  return kNames[static_cast<std::size_t>(measure)];
}

struct Score {
  Ticks ticks = 0;
  int cells = 0;
  int instructions = 0;

  bool operator==(const Score&) const = default;

  std::int64_t operator[](Measure measure) const {
    if (measure == Measure::kTicks) return ticks;
    return measure == Measure::kCells ? cells : instructions;
  }

  // Whether this is at least as good as `other` in every measure.
  bool covers(const Score& other) const {
    return ticks <= other.ticks && cells <= other.cells && instructions <= other.instructions;
  }

  // Sorts scores by `measure`. The other two break ties, in their usual order.
  std::array<std::int64_t, 4> rank(Measure measure) const {
    return {(*this)[measure], ticks, cells, instructions};
  }
};

}  // namespace asm_blox
