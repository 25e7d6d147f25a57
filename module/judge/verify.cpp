#include "judge/verify.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <system_error>
#include <vector>

#include "puzzle/dealer.h"

namespace asm_blox {
namespace {

// In ticks and rule steps.
constexpr std::int64_t kWorkBetweenPolls = kSliceTicks;
// A verification that is shorter than this starts no thread.
constexpr std::int64_t kPollsBeforeHelpers = 16;

// Cases count from 0. Workers claim them in rising order, a block at a time, and give up
// only those above a failure, so the lowest failure is always found.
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
  Ticks ticks = 0;
  Spread spread;
  std::int64_t stopped_at = kMaxCount;  // The case of `failed` or `bad_puzzle`.
  std::optional<FailedCase> failed;
  std::exception_ptr bad_puzzle;

  void absorb(const Findings& other) {
    ticks += other.ticks;
    for (const auto& [length, cases] : other.spread) spread[length] += cases;
    if (other.stopped_at >= stopped_at) return;
    stopped_at = other.stopped_at;
    failed = other.failed;
    bad_puzzle = other.bad_puzzle;
  }
};

class Worker {
 public:
  Worker(const Puzzle& puzzle, const Board& board, const VerifyOptions& options, CaseQueue& queue,
         std::function<void()> poll)
      : options_(options),
        queue_(queue),
        poll_(std::move(poll)),
        dealer_(puzzle),
        machine_(board, dealer_.current()) {}

  Findings work() {
    for (;;) {
      const std::int64_t first = queue_.claim_block();
      for (std::int64_t index = first; index < first + queue_.block(); ++index) {
        if (!queue_.wants(index) || !passes(index)) return findings_;
      }
    }
  }

 private:
  bool passes(std::int64_t index) {
    const Seed seed = options_.first_seed + index;
    try {
      dealer_.deal(seed);
    } catch (const BadPuzzle&) {
      findings_.bad_puzzle = std::current_exception();
      return stop_at(index);
    }
    account(static_cast<std::int64_t>(dealer_.effort()));
    machine_.restart();
    while (machine_.status() == Status::kRunning) {
      if (!queue_.wants(index)) return false;
      run_slice();
    }
    if (const std::optional<Failure> failure = explain_failure(machine_)) {
      findings_.failed = {seed, machine_.tick(), machine_.status(), *failure};
      return stop_at(index);
    }
    findings_.ticks += machine_.tick();
    if (options_.wants_spread) ++findings_.spread[machine_.tick()];
    return true;
  }

  void run_slice() {
    const Ticks before = machine_.tick();
    const Status status = machine_.run(std::min(kSliceTicks, options_.tick_limit - before));
    if (status == Status::kRunning && machine_.tick() == options_.tick_limit) machine_.time_out();
    account(machine_.tick() - before);
  }

  void account(std::int64_t work) {
    work_ += work;
    if (work_ < kWorkBetweenPolls) return;
    work_ = 0;
    poll_();
  }

  bool stop_at(std::int64_t index) {
    findings_.stopped_at = index;
    queue_.end_at(index);
    return false;
  }

  const VerifyOptions& options_;
  CaseQueue& queue_;
  std::function<void()> poll_;
  Dealer dealer_;
  Machine machine_;
  Findings findings_;
  std::int64_t work_ = 0;
};

// The caller's thread works too, and alone reports progress.
class Verification {
 public:
  Verification(const Puzzle& puzzle, const Board& board, const VerifyOptions& options)
      : puzzle_(puzzle), board_(board), options_(options), queue_(options) {}
  Verification(const Verification&) = delete;
  Verification& operator=(const Verification&) = delete;
  // If progress has thrown, this tells the helpers to stop; their futures then wait for them.
  ~Verification() { queue_.end_at(0); }

  Findings run(const Progress& progress) {
    std::int64_t polls = 0;
    Findings findings = work([&] {
      if (++polls == kPollsBeforeHelpers) call_helpers();
      progress(queue_.claimed());
    });
    for (std::future<Findings>& helper : helpers_) {
      while (helper.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
        progress(queue_.claimed());
      }
      findings.absorb(helper.get());
    }
    return findings;
  }

 private:
  Findings work(std::function<void()> poll) {
    return Worker(puzzle_, board_, options_, queue_, std::move(poll)).work();
  }

  void call_helpers() {
    try {
      while (std::ssize(helpers_) + 1 < std::min<std::int64_t>(options_.jobs, options_.cases)) {
        helpers_.push_back(std::async(std::launch::async, [this] { return work([] {}); }));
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
  if (findings.bad_puzzle) std::rethrow_exception(findings.bad_puzzle);
  if (findings.failed) return {findings.stopped_at, findings.failed};
  const Ticks mean = (findings.ticks + options.cases - 1) / options.cases;
  return {.cases_passed = options.cases,
          .total_ticks = findings.ticks,
          .score = {mean, board.cells_in_use(), board.instruction_count()},
          .spread = findings.spread};
}

}  // namespace asm_blox
