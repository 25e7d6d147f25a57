// The values of the rules that are the same in every case. Each is worked out when it is first
// needed, and kept here for all the threads that deal the puzzle.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "rules/workspace.h"

namespace asm_blox {

class Constants {
 public:
  // Nothing, if the rule has yet to be worked out. Throws its Problem if it has been given up.
  std::optional<Datum> find(RuleId rule) {
    const std::lock_guard lock(mutex_);
    if (const auto value = values_.find(rule); value != values_.end()) return value->second[0];
    if (const auto failed = failures_.find(rule); failed != failures_.end())
      throw Problem(failed->second);
    return std::nullopt;
  }

  // Returns the copy that is kept. If there is no room, the rule is worked out for each case.
  std::optional<Datum> keep(RuleId rule, Datum value, const Workspace& space) {
    const std::lock_guard lock(mutex_);
    if (!values_.contains(rule)) {
      std::optional<std::vector<Datum>> copy = space.copy_out(value, room_);
      if (!copy) return std::nullopt;
      room_ -= copy->size();
      values_.emplace(rule, std::move(*copy));
    }
    return values_[rule][0];
  }

  // For a rule that has run out of steps, which would take as long each time that it was tried.
  void give_up(RuleId rule, const Problem& problem) {
    const std::lock_guard lock(mutex_);
    failures_.emplace(rule, problem);
  }

 private:
  std::mutex mutex_;
  std::map<RuleId, std::vector<Datum>> values_;  // As from Workspace::copy_out.
  std::map<RuleId, Problem> failures_;
  std::size_t room_ = 4 * kRuleItems;
};

}  // namespace asm_blox
