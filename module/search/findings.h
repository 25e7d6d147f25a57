// What the threads of a search share: the archive, and the best boards so far.
#pragma once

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
};

// A better design is first only claimed. It becomes the result when fresh cases have confirmed it.
class Findings {
 public:
  Findings(const Assignment& assignment, Measure measure);

  // Where an outing starts.
  Design pick(Dice& dice);
  // The latest claim, or else the confirmed best.
  Finding leader() const;
  bool would_lead(const Score& score) const {
    return score.rank(measure_) < leader().score.rank(measure_);
  }
  bool archive_wants(const Candidate& candidate) const;
  void archive(const Candidate& candidate);
  void claim(const Finding& finding);
  // Forgets a design that has failed.
  void retract(const Design& design);

  // The best claim, if there is one and no thread is confirming. The caller must then rule on it.
  std::optional<Finding> begin_confirming();
  void end_confirming(const Design& claimed, const std::optional<Finding>& confirmed,
                      std::optional<Case> counterexample);
  bool has_claim() const;
  // The counterexamples from number `first` on. They stay where they are.
  std::vector<const Case*> counterexamples(int first) const;

 private:
  const Measure measure_;
  const Design& original_;
  mutable std::mutex mutex_;
  Archive archive_;
  Finding confirmed_;
  std::deque<Finding> claims_;  // Each is better than the one before.
  bool confirming_ = false;
  std::deque<Case> counterexamples_;
  int most_counterexamples_;
};

}  // namespace asm_blox::search
