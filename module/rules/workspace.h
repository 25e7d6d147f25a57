// All the time, memory and chance that rules may use. Running out throws a Problem.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rules/datum.h"
#include "rules/draws.h"
#include "rules/random.h"

namespace asm_blox {

struct Budget {
  std::int64_t limit;
  std::int64_t left = limit;

  std::int64_t spent() const { return limit - left; }
  bool ran_out() const { return left < 0; }
  // Whether it has run out, and something that took these `steps` is the main cause.
  bool ran_out_through(std::int64_t steps) const { return ran_out() && steps > limit / 2; }
};

class Workspace {
 public:
  // Time.

  Budget budget = {kRuleSteps};

  void refill_steps() {
    budget = {kRuleSteps};
    other_budget_ = {kTableSteps};
  }

  // While one of these lives, steps come from the budget for constant rules.
  class TableWork {
   public:
    explicit TableWork(Workspace& space)
        : space_(space), is_outermost_(space.budget.limit != kTableSteps) {
      swap_budgets();
    }
    TableWork(const TableWork&) = delete;
    TableWork& operator=(const TableWork&) = delete;
    ~TableWork() { swap_budgets(); }

   private:
    void swap_budgets() {
      if (is_outermost_) std::swap(space_.budget, space_.other_budget_);
    }

    Workspace& space_;
    bool is_outermost_;
  };

  void spend(std::size_t steps) {
    budget.left -= static_cast<std::int64_t>(steps);
    if (budget.ran_out()) [[unlikely]] {
      refuse_steps();
    }
  }

  // Memory. Lists lie end to end, in the order in which they were made.

  // The items are for the caller to set.
  std::span<Datum> make_list(std::size_t length) {
    if (length > kRuleItems - used_) [[unlikely]] {
      refuse_items();
    }
    spend(length);
    used_ += length;
    return {items_.get() + used_ - length, length};
  }

  // Where the next list will start.
  std::size_t mark() const { return used_; }
  // For a list of unknown length: take a mark, push its items, and make no other list meanwhile.
  void push(Datum item) { make_list(1)[0] = item; }
  Data list_since(std::size_t start) const { return {items_.get() + start, used_ - start}; }

  template <typename Numbers>
  Datum list_of(const Numbers& numbers) {
    const std::span<Datum> list = make_list(numbers.size());
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = static_cast<Number>(numbers[i]);
    return list;
  }

  // Frees the lists made since the mark `start`, all but those of `value`, which may move.
  // Moving takes time, so it waits until memory is short.
  Datum keep_only(Datum value, std::size_t start) {
    if (value.is_list()) return is_crowded() ? compact(value, std::max(start, pinned_)) : value;
    free_since(start);
    return value;
  }
  void free_since(std::size_t start) { used_ = std::max(start, pinned_); }
  std::size_t movable_since(std::size_t start) const { return used_ - std::max(start, pinned_); }
  bool is_crowded() const { return used_ > kRuleItems / 2; }
  // Keeps all that has been made so far in place, until `free_all`.
  void pin() { pinned_ = used_; }
  void free_all() { used_ = pinned_ = 0; }

  // A copy of `value` that outlives the workspace, unless it would need over `most` items.
  // The first item is the value, and the others are what its lists point to.
  std::optional<std::vector<Datum>> copy_out(Datum value, std::size_t most) const;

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
  bool has_no_zero(Datum datum);

  static void check_depth(int depth) {
    if (depth >= kRuleDepth) throw Problem{concat("lists nest over ", kRuleDepth, " deep")};
  }

  // Chance.

  Random random;           // The stream of the rule at work.
  DrawLog* log = nullptr;  // If there is one, every draw goes through it.

  Number draw(Number low, Number high) {
    return log != nullptr ? log->draw(low, high, random) : random.between(low, high);
  }
  void draw_into(std::span<Datum> list, Number low, Number high);

 private:
  [[noreturn]] void refuse_steps() const;
  [[noreturn]] static void refuse_items();

  bool was_made_since(Datum datum, std::size_t start) const;
  std::optional<std::vector<Datum>> gather(Datum value, std::size_t start, std::size_t most) const;
  void link(Data gathered, std::size_t start, Datum* destination) const;
  Datum compact(Datum value, std::size_t start);

  Budget other_budget_ = {kTableSteps};
  // Left uninitialised, so that only the pages in use cost memory.
  std::unique_ptr<Datum[]> items_{new Datum[kRuleItems]};
  std::size_t used_ = 0;
  std::size_t pinned_ = 0;
};

}  // namespace asm_blox
