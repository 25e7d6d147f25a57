#include "rules/draws.h"

namespace asm_blox {

void DrawLog::begin_batch(Site site) {
  std::vector<Batch>& batches = draws_[site];
  scripted_ = nullptr;
  if (has_script()) {
    const auto found = script_->find(site);
    if (found != script_->end() && batches.size() < found->second.size()) {
      scripted_ = &found->second[batches.size()];
    }
  }
  batch_ = &batches.emplace_back();
  history_.push_back(site);
}

Number DrawLog::draw(Number low, Number high, Random& random) {
  Draw result{random.between(low, high), low, high};
  if (scripted_ != nullptr && batch_->size() < scripted_->size()) {
    result.value = std::clamp((*scripted_)[batch_->size()].value, low, high);
  } else if (has_script()) {
    result.value = result.plainest();
  }
  batch_->push_back(result);
  return result.value;
}

void DrawLog::take_back(RuleId rule, std::size_t mark) {
  for (; history_.size() > mark; history_.pop_back()) {
    if (history_.back().rule == rule) draws_[history_.back()].pop_back();
  }
}

}  // namespace asm_blox
