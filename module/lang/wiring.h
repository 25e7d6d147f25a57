// Which sides of the cells give and take values, and so which links are in use.
#pragma once

#include <array>
#include <cstddef>

#include "lang/board.h"

namespace asm_blox {

template <typename T>
class PerDirection {
 public:
  T& operator[](Direction direction) { return items_[static_cast<std::size_t>(direction)]; }
  const T& operator[](Direction direction) const {
    return items_[static_cast<std::size_t>(direction)];
  }

 private:
  std::array<T, kDirections.size()> items_{};
};

// The one of `ports` on that side, or null.
const Port* port_on(const std::vector<Port>& ports, Side side);

// The side of the neighbour that touches `side`, unless that is on the edge.
std::optional<Side> facing(Side side);

// A cell with errors counts with as much of it as could be compiled.
class Wiring {
 public:
  // Both must outlive the wiring.
  Wiring(const Board& board, const CompileContext& context);

  // Whether the cell sends or shows values to that side, or reads them from it.
  bool gives(Side side) const { return gives_[side.cell][side.direction]; }
  bool takes(Side side) const { return takes_[side.cell][side.direction]; }

  // Whether a neighbour or an output would take what the cell gave to that side.
  bool has_reader(Side side) const;
  // Whether a neighbour or an input has values for the cell on that side.
  bool has_source(Side side) const;

  // Whether the link out of that side is in use, and the one into it.
  bool feeds(Side side) const { return gives(side) && has_reader(side); }
  bool is_fed(Side side) const { return takes(side) && has_source(side); }

 private:
  // Modules step from cell 11 down, and a value is hidden from when it is shown until the links
  // settle. So one module may show to another in vain.
  bool is_hidden(Side from) const;

  const Board& board_;
  const CompileContext& context_;
  PerCell<PerDirection<bool>> gives_;
  PerCell<PerDirection<bool>> takes_;
};

}  // namespace asm_blox
