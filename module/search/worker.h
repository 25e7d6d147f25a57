// One thread's part in a search: it goes on outings, and reports what they find.
#pragma once

#include <functional>

#include "search/findings.h"
#include "search/walk.h"

namespace asm_blox::search {

class Worker {
 public:
  Worker(const Assignment& assignment, Measure measure, Findings& findings, Random random,
         const Poll& poll, std::function<bool()> next_candidate);

  void make_outing();
  void learn_counterexamples();
  // The ticks that it has run.
  std::int64_t work() const { return tester_.work(); }
  // See tidy.h. Nothing if the design fails a case that it had not met.
  std::optional<Design> tidied(const Finding& finding);

 private:
  void scrutinise_leader();
  void choose_timed_cases();
  void leap_and_descend(double bias);
  void report(const Candidate& candidate);
  std::optional<Score> score_of(const Design& design);

  const Assignment& assignment_;
  const Measure measure_;
  Findings& findings_;
  const Poll& poll_;
  Dice dice_;
  Tester tester_;
  Walk walk_;
  int counterexamples_ = 0;
  bool ticks_vary_ = true;  // From case to case, for the design that was scored last.
  bool is_first_outing_ = true;
  Score polished_;
  Design scrutinised_;
  int cases_survived_ = 0;
  std::int64_t work_at_scrutiny_ = 0;
};

}  // namespace asm_blox::search
