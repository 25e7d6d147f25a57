#include "search/walk.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lang/printer.h"
#include "search/leap.h"

namespace asm_blox::search {
namespace {

constexpr int kMemoBits = 15;
constexpr float kInfinite = std::numeric_limits<float>::infinity();
// Steps in one cell share the cost of laying the others out again.
constexpr int kStepsInOneCell = 6;
// What is about to count as a gain must pass this many more cases.
constexpr int kCasesForGain = 12;

}  // namespace

Walk::Walk(const Vocabulary& vocabulary, Tester& tester, const CaseSet& cases, Dice& dice,
           std::function<bool()> next_candidate)
    : vocabulary_(vocabulary),
      tester_(tester),
      cases_(cases),
      dice_(dice),
      next_candidate_(std::move(next_candidate)),
      memos_(1 << kMemoBits),
      landings_(1 << kMemoBits) {}

bool Walk::start(const Design& design, const Objective& objective) {
  objective_ = objective;
  ++outing_;
  Candidate start{design, sizes_of(design, vocabulary_.context())};
  tester_.load(design);
  tester_.forget_pace();
  if (!tester_.passes_traps() ||
      tester_.probe(kDefaultTicks, start.estimate) != Tester::Result::kPassed)
    return false;
  tester_.write_profile(start.design);
  settle(start);
  return true;
}

// Makes a candidate both the place here and the best.
void Walk::settle(const Candidate& candidate) {
  best_ = here_ = candidate;
  trial_ = here_.design;
  for (CellId cell : kAllCells) hashes_[cell] = trial_[cell].hash();
  tester_.load(trial_);
  stale_.reset();
  tester_.set_pace();
  paced_ticks_ = here_.estimate.ticks;
}

// Code that may fail on some path sometimes works, as that path is never taken or comes too late.
bool Walk::is_sound(CellSet changed) const {
  for (CellId cell : kAllCells) {
    const Part& part = trial_[cell];
    if (!changed[cell.index()] || vocabulary_.context().fixed[cell]) continue;
    if (!vocabulary_.allows(part)) return false;
    for (int port = 0; part.module && port < size_of(part.ops); ++port) {
      const bool is_new = size_of(part.ops) > size_of(here_.design[cell].ops);
      if (is_new && is_useless(trial_, cell, port, vocabulary_.context())) return false;
    }
    if (part.module || Depths(part.ops).sound()) continue;
    const Part& before = here_.design[cell];
    if (!dice_.percent(before.is_code() && !Depths(before.ops).sound() ? 60 : 4)) return false;
  }
  return true;
}

bool Walk::can_be_typed(CellSet changed) {
  return std::all_of(kAllCells.begin(), kAllCells.end(), [&](CellId cell) {
    const Part& part = trial_[cell];
    if (!changed[cell.index()] || part.is_idle() || part == here_.design[cell]) return true;
    return part.module ? vocabulary_.text_of(part, cell).has_value()
                       : can_print(tester_.runner().board().cells[cell].program);
  });
}

std::uint64_t Walk::key_of_trial(CellSet changed) const {
  std::uint64_t key = 0;
  for (CellId cell : kAllCells) {
    key = (key ^ key >> 31) * 0x9E3779B97F4A7C15 +
          (changed[cell.index()] ? trial_[cell].hash() : hashes_[cell]);
  }
  return key * 0xBF58476D1CE4E5B9;
}

// The estimate of the trial, if it passes, costs at most `ceiling`, and can be typed.
std::optional<Estimate> Walk::try_trial(CellSet changed, double ceiling, double slowdown) {
  Estimate estimate = sizes_of(trial_, vocabulary_.context());
  estimate.load = 0.8 * here_.estimate.load;  // A hopeful guess, until it has run.
  estimate.ticks = here_.estimate.ticks;
  const double spare = (ceiling - objective_.of(estimate)) / objective_.ticks;
  // No small step halves the ticks and yet is dearer in all else.
  if (spare < -0.7) return std::nullopt;
  const double budget =
      std::min(estimate.ticks * std::exp(std::min(spare, 9.0)), estimate.ticks * slowdown + 30);
  const std::uint64_t key = key_of_trial(changed);
  Memo& memo = memos_[key >> (64 - kMemoBits)];
  const bool remembered = memo.key == key && (memo.floor == kInfinite ||
                                              (memo.outing == outing_ && memo.floor > ceiling));
  if (remembered || key == key_of_trial({}) || !is_sound(changed)) return std::nullopt;

  tester_.load(trial_, changed | stale_);
  stale_ = changed;
  estimate.ticks = paced_ticks_;
  const Tester::Result result = tester_.probe(budget, estimate);
  double floor = result == Tester::Result::kFailed ? kInfinite : ceiling + objective_.temperature;
  if (result == Tester::Result::kPassed) {
    floor = objective_.of(estimate);
    if (floor <= ceiling && can_be_typed(changed)) return estimate;
    if (floor <= ceiling) floor = kInfinite;
  }
  memo = {key, static_cast<float>(floor), outing_};
  return std::nullopt;
}

bool Walk::leap() {
  const Leap& leap = pick_leap(objective_.measure, dice_);
  Observer observer(tester_.runner(), cases_);
  std::optional<Candidate> chosen;
  double chosen_cost = kInfinite;
  std::uint8_t* chosen_landings = nullptr;
  tester_.forget_pace();
  for (int tries = 0; tries < leap.tries && next_candidate_(); ++tries) {
    tester_.load(here_.design, std::exchange(stale_, {}));
    std::optional<Design> design =
        make_leap(leap, here_.design, objective_.measure, vocabulary_, observer, dice_);
    if (!design) continue;
    trial_ = std::move(*design);
    CellSet changed;
    for (CellId cell : kAllCells) changed[cell.index()] = trial_[cell] != here_.design[cell];
    std::uint8_t& landings = landings_[key_of_trial(changed) >> (64 - kMemoBits)];
    // A place that earlier leaps have explored is worth less.
    const double handicap =
        objective_.temperature * (3 * landings - 2 * std::log(dice_.fraction()));
    const std::optional<Estimate> estimate =
        try_trial(changed, std::min(chosen_cost - handicap, 1e6), 3);
    if (!estimate) continue;
    chosen = {trial_, *estimate};
    tester_.write_profile(chosen->design);
    chosen_cost = objective_.of(*estimate) + handicap;
    chosen_landings = &landings;
  }
  if (chosen) {
    tester_.load(chosen->design);
    if (!tester_.passes_traps()) chosen.reset();
    *chosen_landings = static_cast<std::uint8_t>(std::min(*chosen_landings + 1, 20));
  }
  settle(chosen.value_or(here_));
  return chosen.has_value();
}

CellId Walk::pick_focus() {
  const double ticks = here_.estimate.ticks;
  return CellId(std::max(0, dice_.weighted(kCellCount, [&](int index) {
    const Part& part = here_.design[CellId(index)];
    if (part.is_idle() || !vocabulary_.context().is_editable(CellId(index))) return 0.0;
    if (part.module) return 0.4;
    double busy = 0;
    for (const Op& op : part.ops) busy += op.runs / ticks;
    const double size = part.is_relay() ? 0.8 : std::min(size_of(part.ops), 20);
    return objective_.ticks < 0.1 ? size : size * (0.25 + busy * busy);
  })));
}

// Returns whether it has found a new best.
bool Walk::step(CellId focus) {
  const CellSet changed = edit_board(trial_, focus, vocabulary_, dice_);
  int growth = 0;
  for (CellId cell : kAllCells) {
    if (changed[cell.index()])
      growth += trial_[cell].instructions() - here_.design[cell].instructions();
  }
  // Without this pressure on each new op, cells with time to spare would fill with useless code.
  const double pressure = std::max(objective_.temperature - objective_.instructions, 0.0);
  const double ceiling = objective_.of(here_.estimate) -
                         objective_.temperature * std::log(dice_.fraction()) -
                         pressure * std::min(growth, 3);
  const std::optional<Estimate> estimate = try_trial(changed, ceiling, 2);
  for (CellId cell : kAllCells) {
    if (!changed[cell.index()]) continue;
    if (estimate) {
      here_.design[cell] = trial_[cell];
      hashes_[cell] = trial_[cell].hash();
    } else {
      trial_[cell] = here_.design[cell];
    }
  }
  if (!estimate) return false;
  stale_.reset();
  here_.estimate = *estimate;
  tester_.write_profile(here_.design);
  tester_.write_profile(trial_);
  if (objective_.of(*estimate) >= objective_.of(best_.estimate) - 1e-9) return false;
  const bool holds = tester_.passes_traps() && tester_.passes_some(cases_, kCasesForGain, dice_);
  settle(holds ? here_ : best_);
  return holds;
}

void Walk::descend(int patience) {
  for (int waited = 0; waited < patience;) {
    const CellId focus = pick_focus();
    for (int steps = 0; steps < kStepsInOneCell; ++steps) {
      if (!next_candidate_()) return;
      waited = step(focus) ? 0 : waited + 1;
    }
  }
  settle(best_);
}

}  // namespace asm_blox::search
