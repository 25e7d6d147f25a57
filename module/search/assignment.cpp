#include "search/assignment.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "judge/verify.h"
#include "lang/printer.h"
#include "puzzle/dealer.h"

namespace asm_blox::search {
namespace {

// Each of the three sets of cases takes at most 16 MB.
constexpr std::size_t kValuesInSet = 4'000'000;
constexpr std::int64_t kScreeningCases = 1600;
constexpr Ticks kScreeningWork = 1'000'000;  // In ticks.
constexpr std::int64_t kFreshCases = 100'000;
// In ticks. For a game or a picture, about a second's work; for any other puzzle, about a minute's.
constexpr Ticks kFreshWorkIfLong = 30'000'000;
constexpr Ticks kFreshWork = 3'000'000'000;
constexpr Ticks kRuleStepsInATick = 2;

Verdict judge(const Puzzle& puzzle, const Board& board, const Poll& poll) {
  return verify(puzzle, board, {}, [&](std::int64_t) { poll(); });
}

Score score_of(const Puzzle& puzzle, const Board& board, const Poll& poll) {
  if (const Diagnostic* error = first_error(board.diagnostics)) {
    throw BadRequest(concat("Only a board that passes can be improved; cell ", error->cell.index(),
                            " has an error: ", error->message));
  }
  const Verdict verdict = judge(puzzle, board, poll);
  if (!verdict.failed) return verdict.score;
  throw BadRequest(concat("Only a board that passes can be improved; this one fails on seed ",
                          verdict.failed->seed, ": ", verdict.failed->failure.message));
}

// How many ticks take as long as dealing a case.
Ticks dealing_work_of(const Puzzle& puzzle) {
  Dealer dealer(puzzle);
  dealer.deal(kDefaultCases);
  return static_cast<Ticks>(dealer.effort()) / kRuleStepsInATick;
}

void load(Runner& runner, const Board& board) {
  for (CellId id : kAllCells) runner.change_cell(id, [&](Cell& cell) { cell = board.cells[id]; });
}

}  // namespace

Assignment::Assignment(const Puzzle& puzzle, const BoardText& text, const Poll& poll)
    : puzzle_(puzzle),
      text_(text),
      board_(compile_board(text, puzzle.compile_context())),
      score_(score_of(puzzle, board_, poll)),
      vocabulary_(puzzle.compile_context(), board_),
      original_(design_of(board_)),
      dealing_work_(dealing_work_of(puzzle)),
      standard_(deal_cases(puzzle, 1, kDefaultCases, kValuesInSet, poll)) {
  const std::int64_t count = std::clamp<Ticks>(kScreeningWork / (score_.ticks + dealing_work_),
                                               kDefaultCases / 2, kScreeningCases) /
                             2;
  const auto start = std::chrono::steady_clock::now();
  screening_ = deal_cases(puzzle, kSeedsApart, count, kValuesInSet, poll);
  time_per_deal_ = (std::chrono::steady_clock::now() - start) / std::max(size_of(screening_), 1);
  for (Case& task : deal_cases(puzzle, kSeedsApart, count, kValuesInSet, poll, Luck::kSkewed)) {
    screening_.push_back(std::move(task));
  }
  Dice(Random()).shuffle(screening_);
  Runner runner(puzzle.blank, poll);
  load(runner, board_);
  std::erase_if(screening_, [&](const Case& task) {
    poll();
    return !runner.run(task, kDefaultTicks);
  });
  if (screening_.empty()) screening_.push_back(standard_.front());
}

std::optional<BoardText> Assignment::text_of(const Design& design) const {
  BoardText text = text_;
  for (CellId cell : kAllCells) {
    if (design[cell] == original_[cell]) {
      // A file may hold a cell that is a little too large to type.
      Source source{cell, decode_utf8(text[cell])};
      check_size(source);
      if (!source.diagnostics.empty() && !board_.cells[cell].fixed)
        text[cell] = format_cell(text[cell]);
    } else if (const std::optional<std::string> printed = vocabulary_.text_of(design[cell], cell)) {
      text[cell] = *printed;
    } else {
      return std::nullopt;
    }
  }
  return text;
}

std::int64_t Assignment::fresh_cases(Ticks ticks) const {
  const bool is_long = puzzle_.blank.frames || puzzle_.blank.screen;
  return std::min((is_long ? kFreshWorkIfLong : kFreshWork) / (ticks + dealing_work_), kFreshCases);
}

std::optional<Case> Assignment::find_counterexample(const Board& board, Seed first,
                                                    std::int64_t count, const Poll& poll) const {
  Runner runner(puzzle_.blank, poll);
  Runner original(puzzle_.blank, poll);
  load(runner, board);
  load(original, board_);
  Dealer dealer(puzzle_);
  for (Seed seed = first; seed < first + count; ++seed) {
    poll();
    try {
      const Case& task = dealer.deal(seed);
      if (!runner.run(task, kDefaultTicks) && original.run(task, kDefaultTicks)) return task;
    } catch (const BadPuzzle&) {
      continue;  // That is no fault of a board.
    }
  }
  return std::nullopt;
}

Assignment::Ruling Assignment::confirm(const BoardText& text, int round, int jobs,
                                       const Poll& poll) const {
  const Board board = compile_board(text, vocabulary_.context());
  if (first_error(board.diagnostics) != nullptr) return {};
  const Verdict standard = judge(puzzle_, board, poll);
  if (standard.failed) return {.counterexample = Dealer(puzzle_).deal(standard.failed->seed)};

  const Seed first = (round + 2) * kSeedsApart;
  const Seed end = first + fresh_cases(standard.score.ticks);
  const std::int64_t at_once = (end - first) / (16 * jobs) + 1;
  std::atomic<Seed> next = first;
  const auto look = [&]() -> std::optional<Case> {
    for (Seed seed = 0; (seed = next.fetch_add(at_once)) < end;) {
      std::optional<Case> found = find_counterexample(board, seed, at_once, poll);
      if (!found) continue;
      next = end;
      return found;
    }
    return std::nullopt;
  };
  std::vector<std::future<std::optional<Case>>> helpers;
  while (size_of(helpers) + 1 < jobs) helpers.push_back(std::async(std::launch::async, look));
  std::optional<Case> counterexample = look();
  for (auto& helper : helpers) {
    if (std::optional<Case> found = helper.get()) counterexample = std::move(found);
  }
  return counterexample ? Ruling{.counterexample = counterexample} : Ruling{standard.score};
}

}  // namespace asm_blox::search
