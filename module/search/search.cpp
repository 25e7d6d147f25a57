#include "search/search.h"

#include <atomic>
#include <future>

#include "search/worker.h"

namespace asm_blox {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// A thread takes this many candidates from the budget at a time, and then looks at the clock.
constexpr std::int64_t kCandidatesAtOnce = 64;
// The search stops for confirmations, so that a player who interrupts it has a result. These say
// how many times as long as one it goes on: before the first, and then between two.
constexpr double kFirstInterval = 1;
constexpr double kLaterInterval = 6;
// A time limit that is shorter than so many confirmations leaves room only for the last one.
constexpr double kRoomForEarlyResults = 10;
// At most this share of a time limit is kept for the last confirmation, which may then run over.
constexpr double kLargestReserve = 0.35;

// When the last claim has a rare fault, so have most before it. The search then goes on a little,
// for this share of its limit, so as to find the same gains without the fault.
constexpr double kSecondChance = 0.2;

struct Stopped {};

enum class Outcome : std::uint8_t { kNoClaim, kConfirmed, kRefuted };

}  // namespace

class Search::Work {
 public:
  Work(std::shared_ptr<const Puzzle> puzzle, const BoardText& text, const SearchOptions& options)
      : puzzle_(std::move(puzzle)), options_(options), state_{text} {
    done_ = std::async(std::launch::async, [this] { run(); }).share();
  }

  bool wait(Seconds longest) const { return done_.wait_for(longest) == std::future_status::ready; }

  void stop() {
    stopping_ = true;
    done_.wait();
  }

  SearchState state() const {
    const bool finished = wait({});
    if (finished) done_.get();
    const std::lock_guard lock(mutex_);
    SearchState state = state_;
    state.candidates = std::min(candidates_.load(), options_.candidates);
    if (!finished) state.elapsed = elapsed();
    state.finished = finished;
    return state;
  }

 private:
  // A worker, and the candidates that it has taken from the budget.
  struct alignas(64) Job {
    std::optional<search::Worker> worker;
    std::int64_t allowance = 0;
    std::int64_t confirmed_at = 0;  // In the worker's ticks.
  };

  Seconds elapsed() const { return Clock::now() - start_; }

  // To be stopped is no error, and loses nothing confirmed. An error stops every thread.
  void until_stopped(const auto& work) {
    try {
      work();
    } catch (const Stopped&) {
      return;
    } catch (...) {
      stopping_ = true;
      throw;
    }
  }

  void run() {
    until_stopped([this] {
      const search::Assignment assignment(*puzzle_, BoardText(state_.text), poll_);
      search::Findings findings(assignment, options_.measure);
      assignment_ = &assignment;
      findings_ = &findings;
      publish();
      explore_and_confirm();
    });
    const std::lock_guard lock(mutex_);
    state_.elapsed = elapsed();
  }

  void publish() {
    search::Finding result = findings_->result();
    const std::lock_guard lock(mutex_);
    state_.text = std::move(result.text);
    state_.before = assignment_->score();
    state_.after = result.score;
  }

  void explore_and_confirm() {
    std::vector<Job> jobs(options_.jobs);
    for (std::uint64_t index = 0; Job & job : jobs) {
      job.worker.emplace(*assignment_, options_.measure, *findings_,
                         Random().split(options_.seed).split(index++), poll_,
                         [this, &job] { return take_candidate(job); });
    }
    // Time can be added, but a count of candidates is exact.
    last_candidate_ =
        options_.candidates -
        static_cast<std::int64_t>(kSecondChance * static_cast<double>(options_.candidates));
    plan_end();
    bool had_second_chance = false;
    do {
      explore_together(jobs);
      const bool refuted = confirm(*jobs.front().worker, options_.jobs) == Outcome::kRefuted;
      if (refuted && options_.time && !std::exchange(had_second_chance, true)) {
        earliest_end_ = elapsed() + *options_.time * kSecondChance;
      }
      candidates_ = std::min(candidates_.load(), last_candidate_);
      last_candidate_ = options_.candidates;
      plan_end();
    } while (findings_->has_claim() || has_budget());
  }

  void explore_together(std::vector<Job>& jobs) {
    std::vector<std::future<void>> helpers;
    for (Job& job : std::span(jobs).subspan(1)) {
      helpers.push_back(std::async(std::launch::async, [this, &job] { explore(job, false); }));
    }
    explore(jobs.front(), true);
    for (std::future<void>& helper : helpers) helper.get();
    poll_();
  }

  void explore(Job& job, bool confirms) {
    until_stopped([&] {
      while (take_candidate(job)) {
        job.worker->make_outing();
        if (confirms && confirmation_is_due(job) &&
            confirm(*job.worker, 1) == Outcome::kConfirmed) {
          job.confirmed_at = job.worker->work();
        }
        if (confirms) publish();
        plan_end();
      }
    });
  }

  // It counts ticks where it can, so that a search with no time limit can be repeated.
  bool confirmation_is_due(const Job& job) const {
    const Ticks ticks = findings_->leader_score().ticks;
    const auto searched =
        static_cast<double>((job.worker->work() - job.confirmed_at) * options_.jobs);
    const auto needed = static_cast<double>(assignment_->fresh_cases(ticks) * ticks);
    if (searched < needed * (job.confirmed_at == 0 ? kFirstInterval : kLaterInterval)) return false;
    if (!options_.time) return true;
    const Seconds cost = findings_->time_to_confirm();  // The other threads go on exploring.
    return *options_.time > kRoomForEarlyResults * cost && elapsed() + 4 * cost < *options_.time;
  }

  // The search for boards ends in time to confirm the last of them.
  void plan_end() {
    if (!options_.time) return;
    const Seconds reserve =
        std::min(findings_->time_to_confirm() / options_.jobs, *options_.time * kLargestReserve);
    end_ = std::max(*options_.time - reserve, earliest_end_);
  }

  bool has_budget() const {
    return candidates_ < last_candidate_ && (!options_.time || elapsed() < end_.load());
  }

  bool take_candidate(Job& job) {
    poll_();
    if (job.allowance <= 0 && has_budget()) {
      job.allowance =
          std::min(kCandidatesAtOnce, last_candidate_ - candidates_.fetch_add(kCandidatesAtOnce));
    }
    return job.allowance-- > 0;
  }

  // Rules on the best claim.
  Outcome confirm(search::Worker& worker, int jobs) {
    const std::optional<search::Finding> claim = findings_->best_claim();
    if (!claim) return Outcome::kNoClaim;
    const std::optional<search::Design> design = worker.tidied(*claim);
    const std::optional<BoardText> text = design ? assignment_->text_of(*design) : std::nullopt;
    search::Assignment::Ruling ruling;
    if (text) ruling = assignment_->confirm(*text, rounds_++, jobs, poll_);
    const auto best = findings_->result().score.rank(options_.measure);
    const bool holds =
        design && text && ruling.score && ruling.score->rank(options_.measure) < best;
    if (holds) {
      findings_->confirm(claim->design, {*design, *ruling.score, {}, *text});
    } else {
      findings_->refute(claim->design, std::move(ruling.counterexample));
      worker.learn_counterexamples();
    }
    publish();
    return holds ? Outcome::kConfirmed : Outcome::kRefuted;
  }

  alignas(64) std::atomic<std::int64_t> candidates_ = 0;
  alignas(64) const std::shared_ptr<const Puzzle> puzzle_;
  const SearchOptions options_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<bool> stopping_ = false;
  const Poll poll_ = [this] {
    if (stopping_.load(std::memory_order_relaxed)) throw Stopped();
  };

  mutable std::mutex mutex_;
  SearchState state_;  // Only the first thread changes it, and only that thread confirms.
  int rounds_ = 0;

  const search::Assignment* assignment_ = nullptr;
  search::Findings* findings_ = nullptr;
  // Where exploring stops for now. Only the end changes while threads explore.
  std::int64_t last_candidate_ = 0;
  Seconds earliest_end_ = {};
  std::atomic<Seconds> end_ = {};
  std::shared_future<void> done_;
};

Search::Search(std::shared_ptr<const Puzzle> puzzle, const BoardText& text,
               const SearchOptions& options)
    : work_(std::make_unique<Work>(std::move(puzzle), text, options)) {}

Search::~Search() { stop(); }

bool Search::wait(Seconds longest) const { return work_->wait(longest); }
void Search::stop() { work_->stop(); }
SearchState Search::state() const { return work_->state(); }

}  // namespace asm_blox
