// The geometry of the board, and the values that travel on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"

namespace asm_blox {

using Value = std::int32_t;
using Values = std::vector<Value>;

constexpr bool is_value(std::int64_t number) { return -kMaxValue <= number && number <= kMaxValue; }

// Moves a result toward the range of values in steps of 1998, so 999 + 1 is -998.
constexpr Value wrap(Value result) {
  constexpr Value kStep = 2 * kMaxValue;
  if (is_value(result)) [[likely]] {
    return result;
  }
  return result > 0 ? (result - kMaxValue - 1) % kStep - kMaxValue + 1
                    : (result + kMaxValue + 1) % kStep + kMaxValue - 1;
}

enum class Direction : std::uint8_t { kUp, kRight, kDown, kLeft };

inline constexpr std::array kDirections = {Direction::kUp, Direction::kRight, Direction::kDown,
                                           Direction::kLeft};

constexpr std::string_view name_of(Direction direction) {
  constexpr std::array<std::string_view, 4> kNames = {"up", "right", "down", "left"};
  return kNames[static_cast<std::size_t>(direction)];
}

constexpr std::optional<Direction> direction_named(std::string_view name) {
  for (Direction direction : kDirections) {
    if (name_of(direction) == name) return direction;
  }
  return std::nullopt;
}

constexpr Direction opposite(Direction direction) {
  return kDirections[(static_cast<std::size_t>(direction) + 2) % kDirections.size()];
}

inline constexpr int kRows = 3;
inline constexpr int kColumns = 4;
inline constexpr int kCellCount = kRows * kColumns;
inline constexpr std::size_t kEdgeCount = 2 * (kRows + kColumns);

// A place on the grid or just outside it.
struct Position {
  int row = 0;
  int col = 0;

  bool operator==(const Position&) const = default;

  constexpr bool on_grid() const { return 0 <= row && row < kRows && 0 <= col && col < kColumns; }

  constexpr Position toward(Direction direction) const {
    return {row + (direction == Direction::kDown) - (direction == Direction::kUp),
            col + (direction == Direction::kRight) - (direction == Direction::kLeft)};
  }
};

// One of the 12 cells, numbered row by row.
class CellId {
 public:
  constexpr CellId() = default;
  constexpr explicit CellId(int index) : index_(static_cast<unsigned>(index)) {}

  static constexpr std::optional<CellId> at(Position position) {
    if (!position.on_grid()) return std::nullopt;
    return CellId(position.row * kColumns + position.col);
  }

  constexpr int index() const { return static_cast<int>(index_); }
  constexpr Position position() const { return {index() / kColumns, index() % kColumns}; }
  constexpr std::optional<CellId> neighbour(Direction direction) const {
    return at(position().toward(direction));
  }

  bool operator==(const CellId&) const = default;

 private:
  template <typename T>
  friend class PerCell;

  unsigned index_ = 0;
};

inline constexpr auto kAllCells = [] {
  std::array<CellId, kCellCount> cells;
  for (int index = 0; CellId & cell : cells) cell = CellId(index++);
  return cells;
}();

template <typename T>
class PerCell {
 public:
  T& operator[](CellId cell) { return items_[cell.index_]; }
  const T& operator[](CellId cell) const { return items_[cell.index_]; }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  bool operator==(const PerCell&) const = default;

 private:
  std::array<T, kCellCount> items_{};
};

// One side of one cell.
struct Side {
  CellId cell;
  Direction direction = Direction::kUp;

  bool operator==(const Side&) const = default;

  constexpr Position beyond() const { return cell.position().toward(direction); }
};

// The side of the grid that touches `position`, if that is just outside it.
constexpr std::optional<Side> edge_at(Position position) {
  for (CellId cell : kAllCells) {
    for (Direction direction : kDirections) {
      const Side side{cell, direction};
      if (!position.on_grid() && side.beyond() == position) return side;
    }
  }
  return std::nullopt;
}

inline constexpr std::string_view kWherePortsGo =
    "a port goes in row -1 or 3 with a col of 0 to 3, or in col -1 or 4 with a row of 0 to 2";

// Where a puzzle's input, output or screen meets the grid.
struct Port {
  std::string name;
  Side side;
};

}  // namespace asm_blox
