#include "judge/frontier.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <system_error>

#include "judge/runner.h"

namespace asm_blox {
namespace {

// Cases that several boards share take at most 24 MB.
constexpr std::size_t kSharedValues = 6'000'000;

void score_contender(const Puzzle& puzzle, Contender& contender, const VerifyOptions& options,
                     const Progress& progress) {
  const Board board = compile_board(contender.text, puzzle.compile_context());
  if (const Diagnostic* error = first_error(board.diagnostics)) {
    contender.failure = concat("cell ", error->cell.index(), ": ", error->message);
    return;
  }
  try {
    const Verdict verdict = verify(puzzle, board, options, progress);
    if (verdict.failed) {
      contender.failure =
          concat("seed ", verdict.failed->seed, ": ", verdict.failed->failure.message);
    } else {
      contender.score = verdict.score;
    }
  } catch (const BadPuzzle& error) {
    contender.failure = error.what();
  } catch (const BadRequest& error) {
    contender.failure = error.what();
  }
}

// Most boards are judged too quickly to share one between threads, so each thread takes whole ones.
class Scoring {
 public:
  Scoring(const Puzzle& puzzle, std::span<Contender* const> queue)
      : puzzle_(puzzle), queue_(queue) {}
  Scoring(const Scoring&) = delete;
  Scoring& operator=(const Scoring&) = delete;
  // If progress has thrown, this tells the helpers to stop; their futures then wait for them.
  ~Scoring() { cancelled_ = true; }

  void run(int jobs, const Progress& progress) {
    const auto tell = [&](std::int64_t /*cases*/) { progress(done_); };
    if (queue_.size() > 1) {
      cases_ = deal_cases(puzzle_, 1, kDefaultCases, kSharedValues, [&] { tell(0); });
      // The set may have a gap where the puzzle fails, which each verification has to meet.
      if (cases_.size() != kDefaultCases) cases_.clear();
    }
    if (std::ssize(queue_) >= 2 * jobs) call_helpers(jobs - 1);
    work(helpers_.empty() ? jobs : 1, tell);
    for (std::future<void>& helper : helpers_) {
      while (helper.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) tell(0);
      helper.get();
    }
  }

 private:
  struct Cancelled {};

  void work(int jobs, const Progress& progress) {
    for (std::size_t index = next_++; index < queue_.size(); index = next_++) {
      score_contender(puzzle_, *queue_[index], {.jobs = jobs, .dealt = cases_}, progress);
      ++done_;
      progress(0);
    }
  }

  void call_helpers(int count) {
    const auto check = [this](std::int64_t /*cases*/) {
      if (cancelled_) throw Cancelled{};
    };
    try {
      while (std::ssize(helpers_) < count) {
        helpers_.push_back(std::async(std::launch::async, [this, check] { work(1, check); }));
      }
    } catch (const std::system_error&) {
      // The system has no more threads to give. Fewer find the same scores.
    }
  }

  const Puzzle& puzzle_;
  std::span<Contender* const> queue_;
  CaseSet cases_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::int64_t> done_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::vector<std::future<void>> helpers_;
};

// Takes the contenders in the order of their scores, so that none can beat an earlier one.
class Sweep {
 public:
  Sweep(const Puzzle& puzzle, const SampleOptions& sample, const Poll& poll)
      : puzzle_(puzzle), sample_(sample), progress_([&poll](std::int64_t) { poll(); }) {}

  struct Member {
    std::size_t index;
    Score score;
    Reliability reliability;
  };

  void offer(std::size_t index, const Score& score, Contender& contender) {
    const Member* rival = nullptr;  // An unreliable member that is at least as good.
    for (const Member& member : members_) {
      if (!member.score.covers(score)) continue;
      if (member.reliability.is_reliable()) return;
      rival = &member;
    }
    if (!contender.reliability) {
      const Board board = compile_board(contender.text, puzzle_.compile_context());
      // A variation of an unreliable board mostly shares its fault, and then needs no sample.
      if (rival != nullptr && fails(board, rival->reliability.seed)) return;
      contender.reliability = sample_reliability(puzzle_, board, sample_, progress_);
    }
    if (rival != nullptr && !contender.reliability->is_reliable()) return;
    std::erase_if(members_, [&](const Member& member) { return member.score == score; });
    members_.push_back({index, score, *contender.reliability});
  }

  const std::vector<Member>& members() const { return members_; }

 private:
  bool fails(const Board& board, std::optional<Seed> seed) const {
    return seed &&
           verify(puzzle_, board, {.cases = 1, .first_seed = *seed}, progress_).failed.has_value();
  }

  const Puzzle& puzzle_;
  const SampleOptions& sample_;
  Progress progress_;
  std::vector<Member> members_;
};

}  // namespace

void score_contenders(const Puzzle& puzzle, std::span<Contender> contenders, int jobs,
                      const Progress& progress) {
  // A folder of boards is full of copies, and each text needs judging only once.
  const auto earlier = [](const BoardText& a, const BoardText& b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  };
  std::map<BoardText, Contender*, decltype(earlier)> firsts(earlier);
  std::vector<Contender*> queue;
  for (Contender& contender : contenders) {
    if (!contender.score && firsts.emplace(contender.text, &contender).second) {
      queue.push_back(&contender);
    }
  }
  Scoring(puzzle, queue).run(jobs, progress);
  for (Contender& contender : contenders) {
    if (contender.score) continue;
    const Contender& first = *firsts.at(contender.text);
    contender.score = first.score;
    contender.failure = first.failure;
  }
}

std::vector<std::size_t> find_frontier(const Puzzle& puzzle, std::span<Contender> contenders,
                                       const SampleOptions& sample, const Poll& poll) {
  std::vector<std::pair<Score, std::size_t>> order;
  for (std::size_t index = 0; index < contenders.size(); ++index) {
    if (const std::optional<Score>& score = contenders[index].score) {
      order.emplace_back(*score, index);
    }
  }
  std::stable_sort(order.begin(), order.end(), [](const auto& a, const auto& b) {
    return a.first.rank(Measure::kTicks) < b.first.rank(Measure::kTicks);
  });
  Sweep sweep(puzzle, sample, poll);
  for (const auto& [score, index] : order) sweep.offer(index, score, contenders[index]);
  std::vector<std::size_t> frontier;
  for (const Sweep::Member& member : sweep.members()) frontier.push_back(member.index);
  return frontier;
}

}  // namespace asm_blox
