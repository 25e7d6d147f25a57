#include "search/findings.h"

namespace asm_blox::search {
namespace {

constexpr std::size_t kMostFindings = 100;

}  // namespace

Findings::Findings(const Assignment& assignment, Measure measure)
    : assignment_(assignment),
      measure_(measure),
      archive_(measure),
      confirmed_{{assignment.original(), assignment.score(), {}, assignment.text()}} {}

Finding Findings::pick(Dice& dice) {
  const std::lock_guard lock(mutex_);
  if (dice.percent(3)) return confirmed_.front();
  const Candidate* picked = archive_.pick(dice);
  return picked != nullptr ? Finding{picked->design, picked->estimate.score()} : confirmed_.back();
}

Finding Findings::result() const {
  const std::lock_guard lock(mutex_);
  return confirmed_.back();
}

Finding Findings::leader() const {
  const std::lock_guard lock(mutex_);
  return leading();
}

Score Findings::leader_score() const {
  const std::lock_guard lock(mutex_);
  return leading().score;
}

double Findings::lag_of(const Candidate& candidate) const {
  const std::lock_guard lock(mutex_);
  return archive_.lag_of(candidate);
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
  if (finding.score.rank(measure_) >= leading().score.rank(measure_)) return;
  if (claims_.size() == kMostFindings) claims_.pop_front();
  claims_.push_back(finding);
}

bool Findings::has_claim() const {
  const std::lock_guard lock(mutex_);
  return !claims_.empty();
}

std::optional<Finding> Findings::best_claim() const {
  const std::lock_guard lock(mutex_);
  return claims_.empty() ? std::nullopt : std::optional(claims_.back());
}

std::chrono::duration<double> Findings::time_to_confirm() const {
  const std::lock_guard lock(mutex_);
  if (claims_.empty()) return {};
  const Finding& claim = claims_.back();
  return (claim.time_per_case + assignment_.time_per_deal()) *
         assignment_.fresh_cases(claim.score.ticks);
}

void Findings::confirm(const Design& claimed, const Finding& result) {
  const std::lock_guard lock(mutex_);
  if (confirmed_.size() == kMostFindings) confirmed_.erase(confirmed_.begin() + 1);
  confirmed_.push_back(result);
  std::erase_if(claims_, [&](const Finding& claim) {
    return claim.design == claimed || claim.score.rank(measure_) >= result.score.rank(measure_);
  });
}

void Findings::refute(const Design& design, std::optional<Case> counterexample) {
  const std::lock_guard lock(mutex_);
  archive_.remove(design);
  const auto is_refuted = [&](const Finding& finding) { return finding.design == design; };
  std::erase_if(claims_, is_refuted);
  confirmed_.erase(std::remove_if(confirmed_.begin() + 1, confirmed_.end(), is_refuted),
                   confirmed_.end());
  // So they take no more memory than the standard cases do.
  if (counterexample && counterexamples_.size() < assignment_.standard_cases().size()) {
    counterexamples_.push_back(std::move(*counterexample));
  }
}

std::vector<const Case*> Findings::counterexamples(int first) const {
  const std::lock_guard lock(mutex_);
  std::vector<const Case*> cases;
  for (int index = first; index < size_of(counterexamples_); ++index) {
    cases.push_back(&counterexamples_[index]);
  }
  return cases;
}

}  // namespace asm_blox::search
