#include "search/tester.h"

#include <algorithm>
#include <cmath>

namespace asm_blox::search {
namespace {

constexpr int kProbedTraps = 3;
constexpr int kMostTraps = 64;
constexpr Ticks kTicksOfAShortCase = 800;
// How far a design may lag, beyond its share of the budget, before it is given up.
constexpr Ticks kLag = 14;

}  // namespace

Tester::Tester(const Vocabulary& vocabulary, const Case& ports, const Poll& poll)
    : vocabulary_(vocabulary), poll_(poll), runner_(ports, poll) {}

void Tester::load(const Design& design, CellSet changed) {
  for (CellId cell : kAllCells) {
    if (!changed[cell.index()]) continue;
    runner_.change_cell(cell, [&](Cell& compiled) { vocabulary_.compile(design[cell], compiled); });
  }
}

void Tester::set_pace() {
  milestones_.clear();
  const Case& task = *timed_.front();
  // A picture can be painted with fewer values, so their number says nothing.
  if (task.screen) return;
  Machine& machine = runner_.machine();
  machine.restart(task);
  for (std::size_t next = 1; machine.run(2) == Status::kRunning && machine.tick() < kSliceTicks;) {
    if (machine.io().deliveries() < next) continue;
    milestones_.push_back({machine.tick(), next});
    next *= 3;
  }
}

Status Tester::run_counting_until(Ticks tick) {
  Machine& machine = runner_.machine();
  const Ticks before = machine.tick();
  while (machine.run_counting(std::min(kSliceTicks, tick - machine.tick())) == Status::kRunning &&
         machine.tick() < tick) {
    poll_();
  }
  work_ += machine.tick() - before;
  return machine.status();
}

Tester::Result Tester::probe(double budget, Estimate& estimate) {
  Machine& machine = runner_.machine();
  const auto cases = static_cast<double>(timed_.size());
  const double stretch = std::max(budget / estimate.ticks, 1.0);
  const auto total_budget = static_cast<Ticks>(budget * cases);
  Ticks total = 0;
  machine.forget_counts();
  for (const Case* task : timed_) {
    machine.restart(*task);
    const Ticks limit = std::min<Ticks>(total_budget - total, kDefaultTicks);
    for (const auto& [tick, deliveries] :
         total == 0 ? std::span(milestones_) : std::span<Milestone>()) {
      const Ticks due =
          std::min(static_cast<Ticks>(static_cast<double>(tick) * stretch) + kLag, limit);
      if (run_counting_until(due) != Status::kRunning) break;
      if (machine.io().deliveries() < deliveries) return Result::kTooSlow;
    }
    const Status status = run_counting_until(limit);
    if (status != Status::kPassed)
      return status == Status::kRunning ? Result::kTooSlow : Result::kFailed;
    total += machine.tick();
  }
  estimate.ticks = static_cast<double>(total) / cases;
  if (!passes_traps(std::min(kProbedTraps, size_of(traps_)),
                    std::min<Ticks>(8 * total + 100, kDefaultTicks)))
    return Result::kFailed;
  double powers = 1;
  for (CellId cell : kAllCells) {
    double busy = 0;
    for (const Step& step : machine.steps_of(cell)) busy += static_cast<double>(step.runs);
    powers += (busy * busy) * (busy * busy);
  }
  estimate.load = std::sqrt(std::sqrt(powers)) / cases;
  return Result::kPassed;
}

void Tester::write_profile(Design& design) const {
  for (CellId cell : kAllCells) {
    const Instruction* first = runner_.board().cells[cell].program.data();
    for (Op& op : design[cell].ops) op.runs = 0;
    for (const Step& step : runner_.machine().steps_of(cell)) {
      std::uint16_t& runs = design[cell].ops[step.source - first].runs;
      runs = static_cast<std::uint16_t>(
          std::min<Ticks>(runs + step.runs / size_of(timed_), UINT16_MAX));
    }
  }
}

std::optional<Ticks> Tester::run_all(std::span<const Case> cases) {
  Ticks total = 0;
  for (const Case& task : cases) {
    poll_();
    const std::optional<Ticks> ticks = runner_.run(task, kDefaultTicks);
    work_ += runner_.machine().tick();
    if (!ticks) {
      add_trap(task);
      return std::nullopt;
    }
    total += *ticks;
  }
  return total;
}

bool Tester::passes_some(std::span<const Case> cases, int most, Dice& dice) {
  const Ticks last_work = work_ + most * kTicksOfAShortCase;
  for (int index = dice.below(size_of(cases)); most > 0 && work_ < last_work; --most) {
    if (!run_all(cases.subspan(index++ % cases.size(), 1))) return false;
  }
  return true;
}

bool Tester::passes_traps(int count, Ticks budget) {
  for (auto trap = traps_.begin(); trap != traps_.begin() + count; ++trap) {
    const bool passes = runner_.run(**trap, budget).has_value();
    work_ += runner_.machine().tick();
    if (passes) continue;
    std::rotate(traps_.begin(), trap, trap + 1);
    return false;
  }
  return true;
}

void Tester::add_trap(const Case& task) {
  std::erase(traps_, &task);
  traps_.insert(traps_.begin(), &task);
  if (size_of(traps_) > kMostTraps) traps_.pop_back();
}

}  // namespace asm_blox::search
