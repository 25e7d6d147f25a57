// Cells that cannot do anything sleep, and cost nothing. Every action carries
// a Wake, worked out when the board is loaded, that names the cells which it
// may have given work to. Waking a cell for nothing is harmless.
#pragma once

#include <bit>
#include <cstdint>

#include "lang/grid.h"

namespace asm_blox {

class CellSet {
 public:
  constexpr CellSet() = default;
  constexpr explicit CellSet(std::uint32_t bits) : bits_(bits) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr void add(CellId cell) { bits_ |= 1U << cell.index(); }
  constexpr CellSet operator&(CellSet other) const { return CellSet(bits_ & other.bits_); }
  constexpr CellSet operator|(CellSet other) const { return CellSet(bits_ | other.bits_); }

  constexpr CellId take_lowest() {
    const int index = std::countr_zero(bits_);
    bits_ &= bits_ - 1;
    return CellId(index);
  }

  constexpr CellId take_highest() {
    const int index = 31 - std::countl_zero(bits_);
    bits_ ^= 1U << index;
    return CellId(index);
  }

 private:
  std::uint32_t bits_ = 0;
};

class Wake {
 public:
  constexpr Wake() = default;

  static constexpr Wake next_tick(CellId cell) { return Wake(1U << cell.index()); }
  // For modules, which step after the code.
  static constexpr Wake this_tick(CellId cell) { return Wake(1U << (kThisTick + cell.index())); }
  // A code cell has changed, so this tick is no deadlock.
  static constexpr Wake progress() { return Wake(kProgress); }

  constexpr Wake operator|(Wake other) const { return Wake(bits_ | other.bits_); }
  constexpr Wake& operator|=(Wake other) { return *this = *this | other; }

  constexpr CellSet for_next_tick() const { return CellSet(bits_ & kCells); }
  constexpr CellSet for_this_tick() const { return CellSet(bits_ >> kThisTick & kCells); }
  constexpr bool made_progress() const { return (bits_ & kProgress) != 0; }

 private:
  static constexpr std::uint32_t kCells = (1U << kCellCount) - 1;
  static constexpr int kThisTick = 16;
  static constexpr std::uint32_t kProgress = 1U << 31;

  constexpr explicit Wake(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

}  // namespace asm_blox
