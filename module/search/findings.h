// What the threads of a search share: the archive, and the best boards so far.
#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "search/archive.h"
#include "search/assignment.h"

namespace asm_blox::search {

struct Finding {
  Design design;
  Score score;
  std::chrono::duration<double> time_per_case = {};  // That running it takes.
  BoardText text = {};                               // Once it is confirmed.
};

// A better design is first only claimed. It becomes the result when fresh cases have confirmed it.
class Findings {
 public:
  Findings(const Assignment& assignment, Measure measure);

  // Where an outing starts.
  Finding pick(Dice& dice);
  // The best design that is confirmed; at first the original.
  Finding result() const;
  // The best claim, or else the result.
  Finding leader() const;
  Score leader_score() const;
  bool would_lead(const Score& score) const {
    return score.rank(measure_) < leader_score().rank(measure_);
  }
  double lag_of(const Candidate& candidate) const;
  bool archive_wants(const Candidate& candidate) const;
  void archive(const Candidate& candidate);

  void claim(const Finding& finding);
  bool has_claim() const;
  std::optional<Finding> best_claim() const;
  // About how long one thread would take to confirm the best claim; no time if there is none.
  std::chrono::duration<double> time_to_confirm() const;
  // `result` is the claimed design, tidied.
  void confirm(const Design& claimed, const Finding& result);
  // Forgets a design that has failed, be it the result. All workers learn the counterexample.
  void refute(const Design& design, std::optional<Case> counterexample = {});
  // The counterexamples from number `first` on. They stay where they are.
  std::vector<const Case*> counterexamples(int first) const;

 private:
  const Finding& leading() const { return claims_.empty() ? confirmed_.back() : claims_.back(); }

  const Assignment& assignment_;
  const Measure measure_;
  mutable std::mutex mutex_;
  Archive archive_;
  // In both, each is better than the one before.
  std::deque<Finding> confirmed_;
  std::deque<Finding> claims_;
  std::deque<Case> counterexamples_;
};

}  // namespace asm_blox::search
