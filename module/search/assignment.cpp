#include "search/assignment.h"

#include <algorithm>

#include "judge/verify.h"
#include "lang/printer.h"
#include "puzzle/dealer.h"

namespace asm_blox::search {
namespace {

// Each of the two sets of cases takes at most 24 MB.
constexpr std::size_t kValuesInSet = 6'000'000;
constexpr std::int64_t kScreeningCases = 3000;
constexpr Ticks kScreeningTicks = 1'500'000;
constexpr std::int64_t kFreshCases = 100'000;
// For a game or a picture, about a second's work; for any other puzzle, about half a minute's.
constexpr Ticks kFreshTicksIfLong = 30'000'000;
constexpr Ticks kFreshTicks = 1'000'000'000;
// Far from the seeds that anyone tries by hand, with room between the rounds.
constexpr Seed kSeedsApart = 1'000'000'000;

Verdict judge(const Puzzle& puzzle, const Board& board, const VerifyOptions& options,
              const Poll& poll) {
  return verify(puzzle, board, options, [&](std::int64_t) { poll(); });
}

Score score_of(const Puzzle& puzzle, const Board& board, const Poll& poll) {
  if (const Diagnostic* error = first_error(board.diagnostics)) {
    throw BadRequest(concat("Only a board that passes can be improved; cell ", error->cell.index(),
                            " has an error: ", error->message));
  }
  const Verdict verdict = judge(puzzle, board, {}, poll);
  if (!verdict.failed) return verdict.score;
  throw BadRequest(concat("Only a board that passes can be improved; this one fails on seed ",
                          verdict.failed->seed, ": ", verdict.failed->failure.message));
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
      standard_(deal_cases(puzzle, 1, kDefaultCases, kValuesInSet, poll)) {
  const std::int64_t count =
      std::clamp<Ticks>(kScreeningTicks / score_.ticks, kDefaultCases, kScreeningCases);
  screening_ = deal_cases(puzzle, kSeedsApart, count, kValuesInSet, poll);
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
  return std::min((is_long ? kFreshTicksIfLong : kFreshTicks) / ticks, kFreshCases);
}

Assignment::Ruling Assignment::confirm(const BoardText& text, int round, int jobs,
                                       const Poll& poll) const {
  const Board board = compile_board(text, vocabulary_.context());
  if (first_error(board.diagnostics) != nullptr) return {};
  const Verdict standard = judge(puzzle_, board, {}, poll);
  if (standard.failed) return {.counterexample = Dealer(puzzle_).deal(standard.failed->seed)};

  Runner original(puzzle_.blank, poll);
  load(original, board_);
  Dealer dealer(puzzle_);
  VerifyOptions fresh{.cases = fresh_cases(standard.score.ticks),
                      .first_seed = (round + 2) * kSeedsApart,
                      .jobs = jobs};
  // A case that the original fails too, or that the puzzle cannot deal, counts neither way.
  for (std::int64_t excused = 0; fresh.cases > 0 && excused < kFreshCases; ++excused) {
    const Verdict verdict = judge(puzzle_, board, fresh, poll);
    if (!verdict.failed) break;
    const Case& task = dealer.deal(verdict.failed->seed);
    if (original.run(task, kDefaultTicks)) return {.counterexample = task};
    fresh.cases -= verdict.cases_passed;
    fresh.first_seed = verdict.failed->seed + 1;
  }
  return {standard.score};
}

}  // namespace asm_blox::search
