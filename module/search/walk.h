// One outing of a search: a few leaps from a working design, and then many small steps.
//
// The steps are a Metropolis walk among designs that pass a few cases. The highest acceptable cost
// is drawn before each run, which turns it into a budget of ticks.
#pragma once

#include <functional>
#include <vector>

#include "search/tester.h"

namespace asm_blox::search {

class Walk {
 public:
  // `next_candidate` is called before each, and may end the walk by returning false.
  Walk(const Vocabulary& vocabulary, Tester& tester, const CaseSet& cases, Dice& dice,
       std::function<bool()> next_candidate);

  // Returns false if the design fails the cases that the tester now probes.
  bool start(const Design& design, const Objective& objective);
  // Goes to the best of several tries of one kind of leap, even if that is worse than here.
  bool leap();
  // Takes steps until `patience` of them in a row have found nothing better.
  void descend(int patience);
  // The cheapest place since the last leap.
  const Candidate& best() const { return best_; }

 private:
  // A design is known to cost more than `floor`: for good if that is infinite, else in one outing.
  struct Memo {
    std::uint64_t key = 0;
    float floor = 0;
    std::uint32_t outing = 0;
  };

  void settle(const Candidate& candidate);
  bool is_sound(CellSet changed) const;
  bool can_be_typed(CellSet changed);
  std::uint64_t key_of_trial(CellSet changed) const;
  std::optional<Estimate> try_trial(CellSet changed, double ceiling, double slowdown);
  bool step(CellId focus);
  CellId pick_focus();

  const Vocabulary& vocabulary_;
  Tester& tester_;
  const CaseSet& cases_;
  Dice& dice_;
  std::function<bool()> next_candidate_;

  Objective objective_{};
  Candidate here_, best_;
  double paced_ticks_ = 1;
  Design trial_;   // Between candidates, the same as the design here.
  CellSet stale_;  // Where the tester's board differs from that.
  PerCell<std::uint64_t> hashes_;
  std::vector<Memo> memos_;
  std::vector<std::uint8_t> landings_;  // How often leaps have led to a design, by its hash.
  std::uint32_t outing_ = 0;
};

}  // namespace asm_blox::search
