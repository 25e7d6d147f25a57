// The 48 links between the cells. Their states are bit masks, so that all of
// them settle in three instructions.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "lang/grid.h"

namespace asm_blox {

using LinkSet = std::uint64_t;

inline constexpr std::size_t kLinkCount = kCellCount * kDirections.size();

// The default link leads nowhere: it never offers a value, and swallows those
// shown on it. So an absent port needs no test.
class Link {
 public:
  constexpr Link() = default;

  static constexpr Link out_of(Side side) {
    return Link(side.cell.index() * 4 + static_cast<int>(side.direction));
  }

  // The link by which the neighbour on that side sends to the cell.
  static constexpr Link into(Side side) {
    const std::optional<CellId> neighbour = side.cell.neighbour(side.direction);
    return neighbour ? out_of({*neighbour, opposite(side.direction)}) : Link();
  }

  static constexpr Link lowest_of(LinkSet links) { return Link(std::countr_zero(links)); }

  constexpr bool exists() const { return bit_ != 0; }
  constexpr LinkSet bit() const { return bit_; }
  constexpr std::size_t index() const { return index_; }

 private:
  constexpr explicit Link(int index)
      : bit_(LinkSet{1} << index), index_(static_cast<std::size_t>(index)) {}

  LinkSet bit_ = 0;
  std::size_t index_ = kLinkCount;
};

class Links {
 public:
  LinkSet offered() const { return offered_; }
  bool is_offered(Link link) const { return (offered_ & link.bit()) != 0; }
  bool is_pending(Link link) const { return (pending_ & link.bit()) != 0; }
  bool is_busy(Link link) const { return (busy_ & link.bit()) != 0; }
  Value value(Link link) const { return values_[link.index()]; }

  // Whether an output has emptied a link that is still busy.
  bool unsettled() const { return busy_ != offered_; }

  // A link has one sender, which acts once a tick, so it can wait for settle() to turn busy.
  void send(Link link, Value value) {
    values_[link.index()] = value;
    pending_ |= link.bit();
  }

  void show(Link link, Value value) {
    offered_ &= ~link.bit();
    send(link, value);
  }

  // The link must offer a value.
  Value take(Link link) {
    offered_ &= ~link.bit();
    return value(link);
  }

  Value take_even_if_pending(Link link) {
    pending_ &= ~link.bit();
    return take(link);
  }

  void settle() {
    offered_ |= pending_;
    busy_ = offered_;
    pending_ = 0;
  }

  void clear() { offered_ = pending_ = busy_ = 0; }

 private:
  LinkSet offered_ = 0;
  LinkSet pending_ = 0;
  LinkSet busy_ = 0;
  std::array<Value, kLinkCount + 1> values_{};
};

}  // namespace asm_blox
