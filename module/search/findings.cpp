#include "search/findings.h"

namespace asm_blox::search {
namespace {

constexpr std::size_t kMostClaims = 100;

}  // namespace

Findings::Findings(const Assignment& assignment, Measure measure)
    : measure_(measure),
      original_(assignment.original()),
      archive_(measure),
      confirmed_{original_, assignment.score()},
      // So they take no more memory than those do.
      most_counterexamples_(size_of(assignment.standard_cases())) {}

Design Findings::pick(Dice& dice) {
  const std::lock_guard lock(mutex_);
  if (dice.percent(4)) return dice.percent(60) ? original_ : confirmed_.design;
  const Design* design = archive_.pick(dice);
  return design != nullptr ? *design : confirmed_.design;
}

Finding Findings::leader() const {
  const std::lock_guard lock(mutex_);
  return claims_.empty() ? confirmed_ : claims_.back();
}

bool Findings::archive_wants(const Candidate& candidate) const {
  const std::lock_guard lock(mutex_);
  return archive_.wants(candidate);
}

void Findings::archive(const Candidate& candidate) {
  const std::lock_guard lock(mutex_);
  archive_.add(candidate);
}

void Findings::claim(const Finding& finding) {
  const std::lock_guard lock(mutex_);
  const Finding& leader = claims_.empty() ? confirmed_ : claims_.back();
  if (finding.score.rank(measure_) >= leader.score.rank(measure_)) return;
  if (claims_.size() == kMostClaims) claims_.pop_front();
  claims_.push_back(finding);
}

void Findings::retract(const Design& design) {
  const std::lock_guard lock(mutex_);
  archive_.remove(design);
  std::erase_if(claims_, [&](const Finding& claim) { return claim.design == design; });
}

std::optional<Finding> Findings::begin_confirming() {
  const std::lock_guard lock(mutex_);
  if (claims_.empty() || std::exchange(confirming_, true)) return std::nullopt;
  return claims_.back();
}

void Findings::end_confirming(const Design& claimed, const std::optional<Finding>& confirmed,
                              std::optional<Case> counterexample) {
  const std::lock_guard lock(mutex_);
  confirming_ = false;
  confirmed ? void(confirmed_ = *confirmed) : archive_.remove(claimed);
  std::erase_if(claims_, [&](const Finding& claim) {
    return claim.design == claimed || claim.score.rank(measure_) >= confirmed_.score.rank(measure_);
  });
  if (counterexample && size_of(counterexamples_) < most_counterexamples_) {
    counterexamples_.push_back(std::move(*counterexample));
  }
}

bool Findings::has_claim() const {
  const std::lock_guard lock(mutex_);
  return !claims_.empty();
}

std::vector<const Case*> Findings::counterexamples(int first) const {
  const std::lock_guard lock(mutex_);
  std::vector<const Case*> cases;
  for (int index = first; index < size_of(counterexamples_); ++index)
    cases.push_back(&counterexamples_[index]);
  return cases;
}

}  // namespace asm_blox::search
