// The random choices of a search. A seed gives the same ones on every machine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "rules/random.h"

namespace asm_blox::search {

// Everything in a search is small, and counted in ints.
constexpr int size_of(const auto& items) { return static_cast<int>(std::size(items)); }

class Dice {
 public:
  explicit Dice(Random random) : random_(random) {}

  int between(int low, int high) { return random_.between(low, high); }
  int below(int count) { return between(0, count - 1); }
  // Above 0, and at most 1.
  double fraction() { return static_cast<double>((random_.next() >> 11) + 1) * 0x1p-53; }
  bool percent(int chance) { return below(100) < chance; }

  // There must be an item to pick.
  auto& pick(auto& items) { return items[below(size_of(items))]; }
  template <typename T>
  T one_of(std::initializer_list<T> items) {
    return items.begin()[below(size_of(items))];
  }

  // An index below `count`, by the weight of each; or -1 if all weigh nothing.
  int weighted(int count, const auto& weight_of) {
    double total = 0;
    for (int index = 0; index < count; ++index) total += weight_of(index);
    double rest = total * fraction();
    for (int index = 0; total > 0 && index < count; ++index) {
      rest -= weight_of(index);
      if (rest <= 0) return index;
    }
    return -1;
  }

  void shuffle(auto& items) {
    for (int last = size_of(items) - 1; last > 0; --last) {
      std::swap(items[last], items[between(0, last)]);
    }
  }

 private:
  Random random_;
};

}  // namespace asm_blox::search
