#include "search/archive.h"

#include <cmath>

namespace asm_blox::search {
namespace {

// A design that costs this much more than another gets about a third as many outings.
constexpr double kCostScale = 0.09;
constexpr int kMostHolders = 8;

}  // namespace

Archive::Shape Archive::shape_of(const Design& design) {
  Shape shape{};
  for (const Part& part : design) {
    if (part.is_idle()) continue;
    ++shape[part.is_relay() ? kRelaying : part.is_code() ? kCalculating : kStoring];
  }
  return shape;
}

double Archive::lag_of(const Candidate& candidate) const {
  const Shape own = shape_of(candidate.design);
  const double cost = objective_.of(candidate.estimate);
  double lag = -1;
  for (const auto& [shape, entry] : entries_) {
    lag = std::max(lag, cost - entry.holders.back().cost - (shape == own ? 0 : 2 * kCostScale));
  }
  return lag;
}

bool Archive::wants(const Candidate& candidate) const {
  const auto entry = entries_.find(shape_of(candidate.design));
  if (entry == entries_.end()) return true;
  const Holder& rival = entry->second.holders.back();
  return objective_.of(candidate.estimate) <= rival.cost + 1e-9 &&
         candidate.design != rival.candidate.design;
}

void Archive::add(const Candidate& candidate) {
  if (!wants(candidate)) return;
  auto& [holders, outings] = entries_[shape_of(candidate.design)];
  const double cost = objective_.of(candidate.estimate);
  const double gain = holders.empty() ? 1 : holders.back().cost - cost;
  if (gain > 0.01) outings = 0;
  // The oldest stays, as the most likely to be sound.
  if (size_of(holders) == kMostHolders) holders.erase(holders.begin() + 1);
  if (gain < 1e-6 && size_of(holders) > 1) holders.pop_back();
  holders.push_back({candidate, cost});
}

void Archive::remove(const Design& design) {
  const auto entry = entries_.find(shape_of(design));
  if (entry == entries_.end()) return;
  std::erase_if(entry->second.holders,
                [&](const Holder& each) { return each.candidate.design == design; });
  if (entry->second.holders.empty()) entries_.erase(entry);
}

const Candidate* Archive::pick(Dice& dice) {
  // A slow design that is small has room for more lanes, so it may end as the fastest.
  const double price_of_space = objective_.ticks * dice.one_of({0.0, 0.0, 0.5, 1.0});
  Entry* chosen = nullptr;
  double lowest = 0;
  for (auto& [shape, entry] : entries_) {
    const double space = std::log(0.5 + shape[kCalculating] + shape[kStoring]);
    // With this noise, taking the lowest score picks each with a chance that falls exponentially.
    const double noise = std::log(-std::log(dice.fraction()) + 1e-12);
    const double score = (entry.holders.back().cost + price_of_space * space) / kCostScale +
                         1.5 * std::log(2.0 + entry.outings) + noise;
    if (chosen != nullptr && score >= lowest) continue;
    chosen = &entry;
    lowest = score;
  }
  if (chosen == nullptr) return nullptr;
  ++chosen->outings;
  return &chosen->holders.back().candidate;
}

}  // namespace asm_blox::search
