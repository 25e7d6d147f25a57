// Tries designs on the real machine, as cheaply as it can. Most are wrong, and fail in a few ticks.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "judge/runner.h"
#include "search/board_edits.h"
#include "search/objective.h"

namespace asm_blox::search {

class Tester {
 public:
  enum class Result : std::uint8_t { kPassed, kTooSlow, kFailed };

  Tester(const Vocabulary& vocabulary, const Case& ports, const Poll& poll);

  Runner& runner() { return runner_; }
  // The ticks that it has run.
  std::int64_t work() const { return work_; }

  // Only `changed` may differ from the design that was loaded last.
  void load(const Design& design, CellSet changed = CellSet().set());

  // Makes these the cases that `probe` times. They must outlive their use.
  void time_on(std::vector<const Case*> cases) { timed_ = std::move(cases); }
  // From now on, a run that falls far behind the loaded design is given up.
  void set_pace();
  void forget_pace() { milestones_.clear(); }
  // Runs the timed cases, in at most `budget` ticks each on average, and then the latest traps.
  // `estimate` comes with the ticks of the design that set the pace, and leaves with the new ones.
  Result probe(double budget, Estimate& estimate);
  // After a probe that passed, tells each op how often it ran.
  void write_profile(Design& design) const;

  // The ticks of all the cases together, unless one fails. That case becomes a trap.
  std::optional<Ticks> run_all(std::span<const Case> cases);
  // Runs a random stretch of the cases: `most` of them, or fewer if they are long.
  bool passes_some(std::span<const Case> cases, int most, Dice& dice);
  bool passes_traps() { return passes_traps(size_of(traps_), kDefaultTicks); }
  // A trap is a case that has caught a design. It must outlive the tester.
  void add_trap(const Case& task);

 private:
  // By `tick`, the outputs had received this many values.
  struct Milestone {
    Ticks tick;
    std::size_t deliveries;
  };

  Status run_counting_until(Ticks tick);
  bool passes_traps(int count, Ticks budget);

  const Vocabulary& vocabulary_;
  Poll poll_;
  Runner runner_;
  std::vector<const Case*> timed_;
  std::vector<const Case*> traps_;  // The one that caught a design last comes first.
  std::vector<Milestone> milestones_;
  std::int64_t work_ = 0;
};

}  // namespace asm_blox::search
