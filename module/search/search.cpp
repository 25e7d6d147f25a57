#include "search/search.h"

#include <atomic>
#include <future>

#include "search/worker.h"

namespace asm_blox {

using namespace search;

namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// A thread takes this many candidates from the budget at a time, and then looks at the clock.
constexpr std::int64_t kCandidatesAtOnce = 64;
// How many ticks to search for each that a confirmation takes: before the first, and then between
// two.
constexpr double kFirstInterval = 1;
constexpr double kLaterInterval = 6;

struct Stopped {};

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
  struct Job {
    std::optional<Worker> worker;
    std::int64_t allowance = 0;
    std::int64_t confirmed_at = 0;  // In the worker's ticks.
  };

  Seconds elapsed() const { return Clock::now() - start_; }

  void run() {
    try {
      const Assignment assignment(*puzzle_, BoardText(state_.text), poll_);
      Findings findings(assignment, options_.measure);
      assignment_ = &assignment;
      findings_ = &findings;
      publish(state_.text, assignment.score());
      search();
    } catch (const Stopped&) {
      // What has been confirmed is published already.
    }
    const std::lock_guard lock(mutex_);
    state_.elapsed = elapsed();
  }

  void publish(const BoardText& text, const Score& score) {
    const std::lock_guard lock(mutex_);
    state_.text = text;
    state_.before = assignment_->score();
    state_.after = score;
  }

  void search() {
    // Setting up is mostly dealing and judging, so it tells what a fresh case will cost.
    seconds_per_case_ =
        elapsed().count() /
        static_cast<double>(assignment_->screening_cases().size() + 2 * kDefaultCases);
    std::vector<Job> jobs(options_.jobs);
    for (std::uint64_t index = 0; Job & job : jobs) {
      job.worker.emplace(*assignment_, options_.measure, *findings_,
                         Random().split(options_.seed).split(index++), poll_,
                         [this, &job] { return take_candidate(job); });
    }
    // A claim that fails may leave time to look further.
    do {
      plan_end();
      explore(jobs);
      while (confirm(*jobs.front().worker, options_.jobs)) {
      }
    } while (plan_end(), options_.time && has_budget());
  }

  void explore(std::vector<Job>& jobs) {
    std::vector<std::future<void>> helpers;
    for (Job& job : std::span(jobs).subspan(1)) {
      helpers.push_back(std::async(std::launch::async, [this, &job] { work(job, false); }));
    }
    work(jobs.front(), true);
    for (std::future<void>& helper : helpers) helper.get();
  }

  void work(Job& job, bool confirms) {
    try {
      while (job.allowance > 0 || take_allowance(job)) {
        job.worker->make_outing();
        --job.allowance;  // So that even outings with nothing to try use the budget up.
        const Ticks ticks = findings_->leader().score.ticks;
        const double interval = static_cast<double>(assignment_->fresh_cases(ticks) * ticks) *
                                (rounds_ == 0 ? kFirstInterval : kLaterInterval);
        if (confirms &&
            static_cast<double>((job.worker->work() - job.confirmed_at) * options_.jobs) >=
                interval &&
            confirm(*job.worker, 1)) {
          job.confirmed_at = job.worker->work();
        }
        plan_end();
      }
    } catch (...) {
      stopping_ = true;
      throw;
    }
  }

  // The search for boards ends in time to confirm the last of them.
  void plan_end() {
    if (!options_.time) return;
    const Ticks ticks = findings_->leader().score.ticks;
    // Dealing a case takes as long for a fast board as for a slow one.
    const double share =
        0.3 + 0.7 * static_cast<double>(ticks) / static_cast<double>(assignment_->score().ticks);
    const double reserve = seconds_per_case_ * share *
                           static_cast<double>(assignment_->fresh_cases(ticks)) / options_.jobs;
    end_ = options_.time->count() -
           (findings_->has_claim() ? std::min(reserve, options_.time->count() / 2) : 0);
  }

  bool has_budget() const {
    return candidates_ < options_.candidates && (!options_.time || elapsed().count() < end_);
  }

  bool take_allowance(Job& job) {
    if (!has_budget()) return false;
    job.allowance =
        std::min(kCandidatesAtOnce, options_.candidates - candidates_.fetch_add(kCandidatesAtOnce));
    return job.allowance > 0;
  }

  bool take_candidate(Job& job) {
    poll_();
    if (job.allowance <= 0 && !take_allowance(job)) return false;
    --job.allowance;
    return true;
  }

  // Returns whether there was a claim to rule on.
  bool confirm(Worker& worker, int jobs) {
    const std::optional<Finding> claim = findings_->begin_confirming();
    if (!claim) return false;
    const std::optional<Design> design = worker.tidied(*claim);
    const std::optional<BoardText> text = design ? assignment_->text_of(*design) : std::nullopt;
    Assignment::Ruling ruling;
    if (text) ruling = assignment_->confirm(*text, rounds_++, jobs, poll_);
    std::optional<Finding> confirmed;
    const Score best = state_.after.value_or(Score());
    if (design && text && ruling.score &&
        ruling.score->rank(options_.measure) < best.rank(options_.measure)) {
      confirmed = {*design, *ruling.score};
      publish(*text, *ruling.score);
    }
    findings_->end_confirming(claim->design, confirmed, std::move(ruling.counterexample));
    return true;
  }

  const std::shared_ptr<const Puzzle> puzzle_;
  const SearchOptions options_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<bool> stopping_ = false;
  const Poll poll_ = [this] {
    if (stopping_.load(std::memory_order_relaxed)) throw Stopped();
  };

  mutable std::mutex mutex_;
  SearchState state_;  // Only the first thread changes it.

  const Assignment* assignment_ = nullptr;
  Findings* findings_ = nullptr;
  double seconds_per_case_ = 0;
  std::atomic<int> rounds_ = 0;
  std::atomic<double> end_ = 0;  // In seconds from the start.
  alignas(64) std::atomic<std::int64_t> candidates_ = 0;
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
