// What rules compute with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "rules/problem.h"

namespace asm_blox {

// The place of a rule in its RuleBook.
enum class RuleId : std::uint32_t {};

using Number = std::int32_t;

// A number, or a view of a list that lives elsewhere. Text is a list of character codes.
class Datum {
 public:
  Datum() = default;
  Datum(Number number) : items_(nullptr), number_(number) {}
  Datum(std::span<const Datum> items)
      : items_(items.data()), number_(static_cast<std::int64_t>(items.size())) {}
  Datum(std::span<Datum> items) : Datum(std::span<const Datum>(items)) {}

  bool is_list() const { return items_ != nullptr; }
  // Whether it is a list that has no lists in it.
  bool is_flat_list() const;

  Number number() const {
    if (is_list()) [[unlikely]] {
      refuse_list();
    }
    return static_cast<Number>(number_);
  }

  // For a loop that knows it has no list, and should not ask for each item.
  Number unchecked_number() const { return static_cast<Number>(number_); }

  std::span<const Datum> items() const {
    if (!is_list()) [[unlikely]] {
      refuse_number();
    }
    return {items_, static_cast<std::size_t>(number_)};
  }

 private:
  [[noreturn]] void refuse_list() const;
  [[noreturn]] void refuse_number() const;

  const Datum* items_;
  std::int64_t number_;  // Or the length of the list.
};

using Data = std::span<const Datum>;

}  // namespace asm_blox
