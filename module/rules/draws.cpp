#include "rules/draws.h"

#include <array>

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
  } else if (skew_) {
    result.value = skewed(result, random);
  }
  batch_->push_back(result);
  return result.value;
}

Number DrawLog::skewed(const Draw& fair, Random& random) const {
  const Site site = history_.back();
  const std::vector<Batch>& batches = draws_.at(site);
  const Batch& before = batch_->empty() && batches.size() > 1 ? batches.end()[-2] : *batch_;
  const Number repeat =
      before.empty() ? fair.value : std::clamp(before.back().value, fair.low, fair.high);
  const std::array extremes = {fair.low, fair.high, repeat};

  // A site keeps its leaning for the whole case. Some draws stay fair, so that a redraw can end.
  constexpr Number kOdds = 16;
  Random leaning = skew_->split(static_cast<std::uint64_t>(site.rule)).split(site.form);
  if (random.between(1, kOdds) > leaning.between(0, kOdds - 1)) return fair.value;
  const Number first = leaning.between(0, 2);
  const Number choice = first + random.between(0, leaning.between(0, 2));
  return extremes[static_cast<std::size_t>(choice) % extremes.size()];
}

void DrawLog::clear() {
  draws_.clear();
  history_.clear();
}

void DrawLog::take_back(RuleId rule, std::size_t mark) {
  for (; history_.size() > mark; history_.pop_back()) {
    if (history_.back().rule == rule) draws_[history_.back()].pop_back();
  }
}

}  // namespace asm_blox
