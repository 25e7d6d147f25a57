// The 48 links between the cells. Their states are bit masks, so that all of
// them settle in three instructions.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/grid.h"

namespace asm_blox {

using LinkSet = std::uint64_t;

inline constexpr std::size_t kLinkCount = kCellCount * kDirections.size();

// The default link leads nowhere: it never offers a value, and swallows those
// shown on it. So an absent port needs no test.
class Link {
 public:
  constexpr Link() = default;

  static constexpr Link out_of(Side side) {
    return Link(static_cast<unsigned>(side.cell.index() * 4 + static_cast<int>(side.direction)));
  }

  // The link by which the neighbour on that side sends to the cell.
  static constexpr Link into(Side side) {
    const std::optional<CellId> neighbour = side.cell.neighbour(side.direction);
    return neighbour ? out_of({*neighbour, opposite(side.direction)}) : Link();
  }

  static constexpr Link lowest_of(LinkSet links) {
    return Link(static_cast<unsigned>(std::countr_zero(links)));
  }

  constexpr bool exists() const { return bit_ != 0; }
  constexpr LinkSet bit() const { return bit_; }
  constexpr std::size_t index() const { return index_; }

 private:
  constexpr explicit Link(unsigned index) : bit_(LinkSet{1} << index), index_(index) {}

  LinkSet bit_ = 0;
  std::size_t index_ = kLinkCount;
};

// Which links hold a value, and those values.
class Links {
 public:
  LinkSet offered = 0;
  LinkSet pending = 0;
  LinkSet busy = 0;

  bool is_offered(Link link) const { return (offered & link.bit()) != 0; }
  bool is_pending(Link link) const { return (pending & link.bit()) != 0; }
  bool is_busy(Link link) const { return (busy & link.bit()) != 0; }
  // Whether an output has emptied a link that is still busy.
  bool unsettled() const { return busy != offered; }

  // Code has used these links: it emptied those that were busy, and filled the others.
  // They can wait for settle() to turn busy, as a link has one sender, which acts once a tick.
  void use(LinkSet links) {
    offered &= ~links;
    pending |= links & ~busy;
  }

  void settle() {
    offered |= pending;
    busy = offered;
    pending = 0;
  }

  void clear() { offered = pending = busy = 0; }

  Value& value(Link link) { return values_[link.index()]; }
  Value value(Link link) const { return values_[link.index()]; }

  void show(Link link, Value shown) {
    offered &= ~link.bit();
    value(link) = shown;
    pending |= link.bit();
  }

  // The link must offer a value.
  Value take(Link link) {
    offered &= ~link.bit();
    return value(link);
  }

  Value take_even_if_pending(Link link) {
    pending &= ~link.bit();
    return take(link);
  }

 private:
  std::array<Value, kLinkCount + 1> values_{};
};

}  // namespace asm_blox
