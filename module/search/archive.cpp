#include "search/archive.h"

#include <cmath>

namespace asm_blox::search {
namespace {

// A design that costs this much more than another gets about a third as many outings.
constexpr double kCostScale = 0.09;

}  // namespace

Archive::Shape Archive::shape_of(const Design& design) {
  Shape shape{};
  for (const Part& part : design) {
    if (!part.is_idle()) ++shape[part.is_relay() ? 0 : part.is_code() ? 1 : 2];
  }
  return shape;
}

bool Archive::wants(const Candidate& candidate) const {
  const auto rival = entries_.find(shape_of(candidate.design));
  return rival == entries_.end() ||
         (objective_.of(candidate.estimate) <= rival->second.cost + 1e-9 &&
          candidate.design != rival->second.design);
}

void Archive::add(const Candidate& candidate) {
  if (!wants(candidate)) return;
  Entry& entry = entries_[shape_of(candidate.design)];
  const double cost = objective_.of(candidate.estimate);
  entry = {candidate.design, cost, cost < entry.cost - 0.01 ? 0 : entry.outings};
}

void Archive::remove(const Design& design) {
  const auto entry = entries_.find(shape_of(design));
  if (entry != entries_.end() && entry->second.design == design) entries_.erase(entry);
}

const Design* Archive::pick(Dice& dice) {
  Entry* chosen = nullptr;
  double lowest = 0;
  for (auto& [shape, entry] : entries_) {
    const double score = entry.cost / kCostScale + 1.5 * std::log(2.0 + entry.outings) +
                         std::log(-std::log(dice.fraction()) + 1e-12);
    if (chosen == nullptr || score < lowest) chosen = &entry, lowest = score;
  }
  if (chosen == nullptr) return nullptr;
  ++chosen->outings;
  return &chosen->design;
}

}  // namespace asm_blox::search
