// What rules compute with, and the bounded space in which they do it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/limits.h"
#include "base/text.h"
#include "rules/random.h"

namespace asm_blox {

// A fault in a puzzle file. The key is a path such as "outputs[0].values".
struct Problem {
  std::string message;
  std::string key = {};
};

using Number = std::int32_t;

// A number, or a list that lives in a Workspace. Text is a list of character codes.
class Datum {
 public:
  Datum() = default;
  Datum(Number number) : items_(nullptr), number_(number) {}
  Datum(std::span<const Datum> items)
      : items_(items.data()), number_(static_cast<std::int64_t>(items.size())) {}
  Datum(std::span<Datum> items) : Datum(std::span<const Datum>(items)) {}

  bool is_list() const { return items_ != nullptr; }

  Number number() const {
    if (is_list()) [[unlikely]] {
      refuse_list();
    }
    return static_cast<Number>(number_);
  }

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

// All the time, memory and chance that rules may use. Running out throws a Problem.
class Workspace {
 public:
  void refill_steps() { steps_ = 0; }
  std::size_t steps_spent() const { return steps_; }
  void forget_lists() { used_ = 0; }

  void spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ > kRuleSteps) [[unlikely]] {
      refuse_steps();
    }
  }

  // The items are for the caller to set.
  std::span<Datum> make_list(std::size_t length) {
    if (length > kRuleItems - used_) [[unlikely]] {
      refuse_items();
    }
    spend(length);
    used_ += length;
    return {items_.get() + used_ - length, length};
  }

  // For a list of unknown length: open it, push its items, and make no other list meanwhile.
  std::size_t open_list() const { return used_; }
  void push(Datum item) { make_list(1)[0] = item; }
  Data close_list(std::size_t start) const { return {items_.get() + start, used_ - start}; }

  template <typename Numbers>
  Datum list_of(const Numbers& numbers) {
    const std::span<Datum> list = make_list(numbers.size());
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = static_cast<Number>(numbers[i]);
    return list;
  }

  // Calls `visit` with each number in `datum`, however deep it lies.
  template <typename Visit>
  void for_each_number(Datum datum, const Visit& visit, int depth = 0) {
    if (!datum.is_list()) return visit(datum.number());
    check_depth(depth);
    spend(datum.items().size());
    for (Datum item : datum.items()) {
      if (item.is_list()) {
        for_each_number(item, visit, depth + 1);
      } else {
        visit(item.number());
      }
    }
  }

  Data flatten(Datum datum);

  static void check_depth(int depth) {
    if (depth >= kRuleDepth) throw Problem{concat("lists nest over ", kRuleDepth, " deep")};
  }

  // The stream of the rule at work. There is none where chance has no place.
  std::optional<Random> random;
  bool used_chance = false;

 private:
  [[noreturn]] static void refuse_steps();
  [[noreturn]] static void refuse_items();

  // Left uninitialised, so that only the pages in use cost memory.
  std::unique_ptr<Datum[]> items_{new Datum[kRuleItems]};
  std::size_t used_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace asm_blox
