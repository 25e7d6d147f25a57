#include "search/worker.h"

#include <algorithm>
#include <cmath>

#include "search/tidy.h"

namespace asm_blox::search {
namespace {

constexpr int kCasesForArchive = 100;
// This share of the work goes into trying to refute the leader, on up to this share of the cases
// that its confirmation will take.
constexpr double kScrutinyShare = 0.12;
constexpr double kScrutinyDepth = 0.15;
constexpr int kLeastScrutiny = 30;  // Cases, to be worth the setting up.

struct Round {
  int patience;      // In steps for each instruction of the board.
  double tolerance;  // How far a design may typically lag behind, and still go on to the next.
};

constexpr auto kRounds = std::to_array<Round>({{6, 0.06}, {18, 0.02}, {50, 0.005}, {100, 0}});
// A design that is this near to the best of its shape has most likely found its way back to that.
constexpr double kLagOfEquals = 0.002;
constexpr int kTimedCases = 4;
// Cases as long as this average out by themselves.
constexpr Ticks kTimedTicks = 2000;

}  // namespace

Worker::Worker(const Assignment& assignment, Measure measure, Findings& findings, Random random,
               const Poll& poll, std::function<bool()> next_candidate)
    : assignment_(assignment),
      measure_(measure),
      findings_(findings),
      poll_(poll),
      dice_(random),
      tester_(assignment.vocabulary(), assignment.puzzle().blank, poll),
      walk_(assignment.vocabulary(), tester_, assignment.screening_cases(), dice_,
            std::move(next_candidate)) {}

void Worker::learn_counterexamples() {
  const std::vector<const Case*> cases = findings_.counterexamples(counterexamples_);
  for (const Case* task : cases) tester_.add_trap(*task);
  counterexamples_ += size_of(cases);
  // A fault can be rare enough to have got past a confirmation.
  while (!cases.empty()) {
    const Design result = findings_.result().design;
    tester_.load(result);
    if (result == assignment_.original() || tester_.passes_traps()) return;
    findings_.refute(result);
  }
}

// Other cases for each outing, so that no design is fitted to a few.
void Worker::choose_timed_cases() {
  const Ticks most = measure_ == Measure::kTicks && ticks_vary_ ? kTimedCases : 1;
  std::vector<const Case*> cases(
      std::clamp<Ticks>(kTimedTicks / findings_.leader_score().ticks, 1, most));
  for (const Case*& task : cases) task = &dice_.pick(assignment_.standard_cases());
  tester_.time_on(std::move(cases));
}

// A leader with a rare fault would keep sound designs from being claimed until it is confirmed.
void Worker::scrutinise_leader() {
  const auto work = static_cast<double>(tester_.work() - work_at_scrutiny_);
  const Ticks ticks = findings_.leader_score().ticks;
  const auto count = static_cast<int>(kScrutinyShare * work / static_cast<double>(ticks));
  if (count < kLeastScrutiny) return;
  if (const std::optional<Finding> claim = findings_.best_claim()) {
    if (std::exchange(scrutinised_, claim->design) != claim->design) cases_survived_ = 0;
    const std::span<const Case> cases = assignment_.screening_cases();
    tester_.load(scrutinised_);
    if (cases_survived_ < size_of(cases)) {
      const auto rest = cases.subspan(cases_survived_);
      if (!tester_.run_all(rest.first(std::min(count, size_of(rest)))))
        findings_.refute(scrutinised_);
    } else if (cases_survived_ <
               kScrutinyDepth * static_cast<double>(assignment_.fresh_cases(ticks))) {
      auto found = assignment_.find_counterexample(
          tester_.runner().board(), kSeedsApart + dice_.below(kSeedsApart), count, poll_);
      if (found) findings_.refute(scrutinised_, std::move(found));
    }
    cases_survived_ = std::min<int>(cases_survived_ + count, kSeedsApart);
  }
  work_at_scrutiny_ = tester_.work();
}

// Most leaps lead nowhere, which a short descent shows. Only the hopeful ones get longer ones.
void Worker::leap_and_descend(double bias) {
  const int size = walk_.best().estimate.instructions + 8;
  for (int leaps = dice_.one_of({1, 1, 1, 2, 2, 3, 4}), misses = 0; leaps > 0 && misses < 6;) {
    if (!walk_.leap()) {
      ++misses;
    } else if (--leaps > 0) {
      walk_.descend(3 * size);
    }
  }
  for (const auto& [patience, tolerance] : kRounds) {
    walk_.descend(patience * size);
    const auto& [design, estimate] = walk_.best();
    const double lag = findings_.lag_of({design, estimate.slowed(bias)});
    if (lag > tolerance * -std::log(dice_.fraction()) + kLagOfEquals) return;
    if (std::abs(lag) < kLagOfEquals && dice_.percent(70)) return;
  }
}

void Worker::make_outing() {
  scrutinise_leader();
  learn_counterexamples();
  choose_timed_cases();
  // Each new leader is soon polished, and an old one now and then.
  const bool is_new = findings_.leader_score() != polished_;
  const bool polishes = dice_.percent(is_new ? 15 : 1);
  const Finding origin = polishes ? findings_.leader() : findings_.pick(dice_);
  if (polishes) polished_ = origin.score;
  // A design that is good by another measure is often a good start for this one.
  const Measure aim = dice_.percent(15) ? dice_.pick(kMeasures) : measure_;
  Objective objective = polishes ? Objective::exact(measure_) : Objective::guided(aim);
  objective.temperature *= std::exp2(dice_.fraction() * 3.5 - 2);
  if (!walk_.start(origin.design, objective)) return findings_.refute(origin.design);
  // The timed cases are faster or slower than the standard ones, by about this much for any design.
  const double bias = static_cast<double>(origin.score.ticks) / walk_.best().estimate.ticks;

  const bool is_first = std::exchange(is_first_outing_, false);
  if (is_first || polishes || dice_.percent(5)) {
    walk_.descend((origin.score.instructions + 8) * dice_.one_of({60, 120, 400}));
  } else {
    leap_and_descend(bias);
  }
  const auto& [design, estimate] = walk_.best();
  if (design != origin.design || is_first) report({design, estimate.slowed(bias)});
}

std::optional<Score> Worker::score_of(const Design& design) {
  const std::span<const Case> cases = assignment_.standard_cases();
  tester_.load(design);
  const std::optional<Ticks> total = tester_.passes_traps() ? tester_.run_all(cases) : std::nullopt;
  if (!total) return std::nullopt;
  ticks_vary_ = *total != tester_.runner().machine().tick() * size_of(cases);
  const Estimate sizes = sizes_of(design, assignment_.vocabulary().context());
  return Score{(*total + size_of(cases) - 1) / size_of(cases), sizes.cells, sizes.instructions};
}

// A design meets more cases the more that depends on it.
void Worker::report(const Candidate& candidate) {
  const Candidate hoped{candidate.design, candidate.estimate.slowed(ticks_vary_ ? 0.985 : 1)};
  if (!findings_.archive_wants(hoped) && !findings_.would_lead(hoped.estimate.score())) return;
  tester_.load(candidate.design);
  if (!tester_.passes_some(assignment_.screening_cases(), kCasesForArchive, dice_)) return;

  const auto start = std::chrono::steady_clock::now();
  const std::optional<Score> score = score_of(candidate.design);
  const auto time_per_case =
      (std::chrono::steady_clock::now() - start) / size_of(assignment_.standard_cases());
  if (!score) return;
  Estimate estimate =
      candidate.estimate.slowed(static_cast<double>(score->ticks) / candidate.estimate.ticks);
  estimate.ticks = static_cast<double>(score->ticks);
  findings_.archive({candidate.design, estimate});
  findings_.claim({candidate.design, *score, time_per_case});
}

std::optional<Design> Worker::tidied(const Finding& finding) {
  learn_counterexamples();
  const auto is_as_good = [&](const Design& design) {
    const Estimate sizes = sizes_of(design, assignment_.vocabulary().context());
    if (sizes.cells > finding.score.cells || sizes.instructions > finding.score.instructions)
      return false;
    const std::optional<Score> score = score_of(design);
    return score && score->ticks <= finding.score.ticks &&
           tester_.run_all(assignment_.screening_cases());
  };
  if (!is_as_good(finding.design)) return std::nullopt;
  return tidy(finding.design, assignment_.original(), assignment_.vocabulary(), is_as_good);
}

}  // namespace asm_blox::search
