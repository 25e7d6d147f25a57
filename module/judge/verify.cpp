#include "judge/verify.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <system_error>
#include <utility>
#include <vector>

#include "puzzle/dealer.h"

namespace asm_blox {
namespace {

// In ticks and rule steps.
constexpr std::int64_t kWorkBetweenPolls = kSliceTicks;
// A verification that is shorter than this starts no thread.
constexpr std::int64_t kWorkBeforeHelpers = 16 * kWorkBetweenPolls;
// A sample gets this much work even on a machine that is too busy to give it any time.
constexpr std::int64_t kLeastSampleWork = 2'000'000;

// Cases count from 0. Workers claim them in rising order, a block at a time. A failure cancels
// only the cases above it, so the lowest failure is always found.
class CaseQueue {
 public:
  explicit CaseQueue(const VerifyOptions& options)
      : block_(std::clamp<std::int64_t>(options.cases / options.jobs / 16, 1, 256)),
        end_(options.cases) {}

  std::int64_t block() const { return block_; }
  std::int64_t claim_block() { return next_.fetch_add(block_); }
  std::int64_t claimed() const { return std::min(next_.load(), end_.load()); }
  bool wants(std::int64_t index) const { return index < end_.load(std::memory_order_relaxed); }

  void end_at(std::int64_t index) {
    std::int64_t end = end_.load();
    while (index < end && !end_.compare_exchange_weak(end, index)) {
    }
  }

 private:
  std::int64_t block_;
  std::atomic<std::int64_t> end_;
  alignas(64) std::atomic<std::int64_t> next_ = 0;  // Away from what every case reads.
};

struct Findings {
  std::int64_t passed = 0;
  std::int64_t failed = 0;
  Ticks ticks = 0;
  Spread spread;
  std::optional<FailedCase> first_failure;
  std::exception_ptr bad_puzzle;
  Seed bad_seed = kMaxCount;  // The lowest that the puzzle failed to deal.

  void absorb(const Findings& other) {
    passed += other.passed;
    failed += other.failed;
    ticks += other.ticks;
    for (const auto& [length, cases] : other.spread) spread[length] += cases;
    if (other.first_failure &&
        (!first_failure || other.first_failure->seed < first_failure->seed)) {
      first_failure = other.first_failure;
    }
    if (other.bad_puzzle && other.bad_seed <= bad_seed) {
      bad_puzzle = other.bad_puzzle;
      bad_seed = other.bad_seed;
    }
  }
};

// Called now and then with all the work that a worker has done so far.
using WorkPoll = std::function<void(std::int64_t)>;

class Worker {
 public:
  Worker(const Puzzle& puzzle, const Board& board, const VerifyOptions& options, CaseQueue& queue,
         WorkPoll poll)
      : options_(options),
        queue_(queue),
        poll_(std::move(poll)),
        dealer_(puzzle),
        machine_(board, dealer_.current()) {}

  Findings work() {
    for (;;) {
      const std::int64_t first = queue_.claim_block();
      for (std::int64_t index = first; index < first + queue_.block(); ++index) {
        if (!queue_.wants(index)) return findings_;
        if (index < std::ssize(options_.dealt)) {
          run(index, options_.dealt[index]);
        } else if (deal(index)) {
          run(index, dealer_.current());
        }
      }
    }
  }

 private:
  bool deal(std::int64_t index) {
    const Seed seed = options_.first_seed + index;
    bool dealt = true;
    try {
      dealer_.deal(seed);
    } catch (const BadPuzzle&) {
      if (!findings_.bad_puzzle) {
        findings_.bad_puzzle = std::current_exception();
        findings_.bad_seed = seed;
      }
      dealt = false;
      stop_after(index);
    }
    account(static_cast<std::int64_t>(dealer_.effort()));
    return dealt;
  }

  void run(std::int64_t index, const Case& task) {
    machine_.restart(task);
    while (machine_.status() == Status::kRunning) {
      if (!queue_.wants(index)) return;
      run_slice();
    }
    if (machine_.status() == Status::kPassed) {
      ++findings_.passed;
      findings_.ticks += machine_.tick();
      if (options_.wants_spread) ++findings_.spread[machine_.tick()];
      return;
    }
    if (findings_.failed++ == 0) {
      findings_.first_failure = {options_.first_seed + index, machine_.tick(), machine_.status(),
                                 explain_failure(machine_).value_or(Failure{})};
    }
    stop_after(index);
  }

  void run_slice() {
    const Ticks before = machine_.tick();
    const Status status = machine_.run(std::min(kSliceTicks, options_.tick_limit - before));
    if (status == Status::kRunning && machine_.tick() == options_.tick_limit) machine_.time_out();
    account(machine_.tick() - before);
  }

  void account(std::int64_t work) {
    work_ += work;
    if (work_ < next_poll_) return;
    next_poll_ = work_ + kWorkBetweenPolls;
    poll_(work_);
  }

  void stop_after(std::int64_t index) {
    if (!options_.keep_going) queue_.end_at(index);
  }

  const VerifyOptions& options_;
  CaseQueue& queue_;
  WorkPoll poll_;
  Dealer dealer_;
  Machine machine_;
  Findings findings_;
  std::int64_t work_ = 0;
  std::int64_t next_poll_ = kWorkBetweenPolls;
};

using Clock = std::chrono::steady_clock;

// The caller's thread works too, and alone reports progress.
class Verification {
 public:
  Verification(const Puzzle& puzzle, const Board& board, const VerifyOptions& options)
      : puzzle_(puzzle), board_(board), options_(options), queue_(options) {}
  Verification(const Verification&) = delete;
  Verification& operator=(const Verification&) = delete;
  // If progress has thrown, this tells the helpers to stop; their futures then wait for them.
  ~Verification() { queue_.end_at(0); }

  // Cases that are not done by the deadline are left out.
  Findings run(const Progress& progress, Clock::time_point deadline = Clock::time_point::max()) {
    bool called_helpers = false;
    Findings findings = work([&](std::int64_t work_done) {
      if (work_done >= kWorkBeforeHelpers && !std::exchange(called_helpers, true)) call_helpers();
      if (work_done >= kLeastSampleWork && Clock::now() > deadline) queue_.end_at(0);
      progress(queue_.claimed());
    });
    for (std::future<Findings>& helper : helpers_) {
      while (helper.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
        if (Clock::now() > deadline) queue_.end_at(0);
        progress(queue_.claimed());
      }
      findings.absorb(helper.get());
    }
    return findings;
  }

 private:
  Findings work(WorkPoll poll) {
    return Worker(puzzle_, board_, options_, queue_, std::move(poll)).work();
  }

  void call_helpers() {
    try {
      while (std::ssize(helpers_) + 1 < std::min<std::int64_t>(options_.jobs, options_.cases)) {
        helpers_.push_back(
            std::async(std::launch::async, [this] { return work([](std::int64_t) {}); }));
      }
    } catch (const std::system_error&) {
      // The system has no more threads to give. Fewer reach the same verdict.
    }
  }

  const Puzzle& puzzle_;
  const Board& board_;
  const VerifyOptions& options_;
  CaseQueue queue_;
  std::vector<std::future<Findings>> helpers_;
};

}  // namespace

Verdict verify(const Puzzle& puzzle, const Board& board, const VerifyOptions& options,
               const Progress& progress) {
  if (!puzzle.has_goal) throw BadRequest(concat(puzzle.name, " has no goal to verify against"));
  if (options.first_seed + options.cases - 1 > kMaxCount) {
    throw BadRequest(concat("The last seed would be over ", kMaxCount));
  }
  const Findings findings = Verification(puzzle, board, options).run(progress);
  const std::optional<FailedCase>& failure = findings.first_failure;
  if (findings.bad_puzzle &&
      (options.keep_going || !failure || findings.bad_seed < failure->seed)) {
    std::rethrow_exception(findings.bad_puzzle);
  }
  if (failure && options.keep_going) return {findings.passed, failure, findings.failed};
  // What other threads had done above the failure does not count, or the verdict would vary.
  if (failure) return {failure->seed - options.first_seed, failure, 1};
  const Ticks mean = (findings.ticks + options.cases - 1) / options.cases;
  return {.cases_passed = options.cases,
          .total_ticks = findings.ticks,
          .score = {mean, board.cells_in_use(), board.instruction_count()},
          .spread = findings.spread};
}

Reliability sample_reliability(const Puzzle& puzzle, const Board& board,
                               const SampleOptions& options, const Progress& progress) {
  Findings findings;
  const auto run = [&](std::int64_t from, std::int64_t to, Clock::time_point deadline) {
    if (from >= to) return;
    const VerifyOptions part{.cases = to - from,
                             .first_seed = kDefaultCases + 1 + from,
                             .jobs = options.jobs,
                             .keep_going = true};
    findings.absorb(
        Verification(puzzle, board, part)
            .run([&](std::int64_t done) { progress(kDefaultCases + from + done); }, deadline));
  };
  run(0, options.required_cases, Clock::time_point::max());
  run(options.required_cases, options.cases, Clock::now() + options.time);
  const std::optional<FailedCase>& failure = findings.first_failure;
  return {findings.passed + findings.failed, findings.failed,
          failure ? std::optional(failure->seed) : std::nullopt};
}

}  // namespace asm_blox
