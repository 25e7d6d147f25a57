// What Lisp may ask about whole boards: verdicts, frontiers, differences and their written forms.

#include <chrono>

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "judge/board_file.h"
#include "judge/comparison.h"
#include "judge/frontier.h"
#include "judge/short_form.h"
#include "judge/verify.h"
#include "search/bounds.h"

namespace asm_blox {
namespace {

VerifyOptions verify_options_from_lisp(const Properties& options) {
  options.allow_only({":cases", ":seed", ":max-ticks", ":jobs", ":progress", ":spread",
                      ":keep-going", ":reliability"});
  return {options.integer(":cases", 1, kMaxCount, kDefaultCases),
          options.integer(":seed", 0, kMaxCount, 1),
          options.integer(":max-ticks", 1, kMaxCount, kDefaultTicks),
          jobs_from_lisp(options),
          options.find(":spread").has_value(),
          options.find(":keep-going").has_value()};
}

// Lets C-g in at every call, and tells `function` ten times a second.
Progress progress_from_lisp(Env env, std::optional<Lisp> function) {
  using Clock = std::chrono::steady_clock;
  if (function && env.is_nil(env.call("functionp", *function))) {
    env.reject(*function, "a function for :progress");
  }
  return [env, function, told = Clock::now()](std::int64_t cases) mutable {
    env.poll();
    if (!function || Clock::now() - told < std::chrono::milliseconds(100)) return;
    env.call("funcall", *function, cases);
    told = Clock::now();
  };
}

Lisp failed_case_to_lisp(Env env, const FailedCase& failed) {
  Plist failure = Plist(env).add(":seed", failed.seed).add(":tick", failed.tick);
  add_failure(env, failure, failed.failure);
  return failure.done();
}

Lisp reliability_to_lisp(Env env, const Reliability& reliability) {
  return Plist(env)
      .add(":cases", reliability.cases)
      .add(":failed", reliability.failed)
      .add(":seed", reliability.seed)
      .done();
}

void add_verdict(Env env, Plist& report, const Verdict& verdict) {
  const std::optional<FailedCase>& failed = verdict.failed;
  report.add(":status", Symbol{name_of(failed ? failed->status : Status::kPassed)})
      .add(":cases", verdict.cases_passed);
  if (failed) {
    report.add(":failure", failed_case_to_lisp(env, *failed));
    return;
  }
  report.add(":total-ticks", verdict.total_ticks).add(":score", score_to_lisp(env, verdict.score));
  if (verdict.spread.empty()) return;
  report.add(":spread", env.vector(verdict.spread, [&](const auto& bar) {
    return Plist(env).add(":ticks", bar.first).add(":cases", bar.second).done();
  }));
}

// The :reliability of the options is t, or how many cases to run at least, the standard ones
// included.
std::optional<SampleOptions> sample_from_lisp(Env env, const Properties& options) {
  const std::optional<Lisp> wanted = options.find(":reliability");
  if (!wanted) return std::nullopt;
  const std::int64_t cases =
      env.is(*wanted, "t") ? 0 : options.integer(":reliability", 1, kMaxCount);
  return SampleOptions{.required_cases = std::max<std::int64_t>(cases - kDefaultCases, 0),
                       .jobs = jobs_from_lisp(options)};
}

void add_reliability(Env env, Plist& report, const Puzzle& puzzle, const Board& board,
                     const SampleOptions& sample, const Progress& progress) {
  const Reliability reliability = sample_reliability(puzzle, board, sample, progress);
  report.add(":reliability", reliability_to_lisp(env, reliability));
  if (!reliability.seed) return;
  const Verdict again =
      verify(puzzle, board, {.cases = 1, .first_seed = *reliability.seed}, [](std::int64_t) {});
  if (again.failed) report.add(":rare-failure", failed_case_to_lisp(env, *again.failed));
}

Lisp verify_board(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const Board board = compile_board(board_from_lisp(env, arguments[1]), puzzle->compile_context());
  const Properties options(env, arguments[2], "the options");
  const VerifyOptions settings = verify_options_from_lisp(options);
  const std::optional<SampleOptions> sample = sample_from_lisp(env, options);
  const Progress progress = progress_from_lisp(env, options.find(":progress"));
  Plist report = Plist(env).add(":puzzle", puzzle->name);
  if (const Diagnostic* error = first_error(board.diagnostics)) {
    report.add(":status", Symbol{"compile-error"})
        .add(":cases", 0)
        .add(":failure", diagnostic_to_lisp(env, *error));
  } else {
    const Verdict verdict = verify(*puzzle, board, settings, progress);
    add_verdict(env, report, verdict);
    if (settings.keep_going) report.add(":failed", verdict.cases_failed);
    if (sample && !verdict.failed) add_reliability(env, report, *puzzle, board, *sample, progress);
  }
  if (!board.diagnostics.empty()) {
    report.add(":diagnostics", diagnostics_to_lisp(env, board.diagnostics));
  }
  return report.done();
}

Score score_from_lisp(const Properties& score) {
  return {score.integer(":ticks", 0, kMaxCount),
          static_cast<int>(score.integer(":cells", 0, kCellCount)),
          static_cast<int>(score.integer(":instructions", 0, kFileBytes))};
}

Contender contender_from_lisp(Env env, Lisp plist) {
  const Properties keys(env, plist, "a board");
  Contender contender{board_from_lisp(env, keys[":cells"])};
  if (const std::optional<Lisp> score = keys.find(":score")) {
    contender.score = score_from_lisp({env, *score, "a score"});
  }
  if (const std::optional<Lisp> known = keys.find(":reliability")) {
    const Properties sample(env, *known, "a sample");
    const std::optional<Lisp> seed = sample.find(":seed");
    contender.reliability = {sample.integer(":cases", 0, kMaxCount),
                             sample.integer(":failed", 0, kMaxCount),
                             seed ? std::optional(seed_from_lisp(env, *seed)) : std::nullopt};
  }
  return contender;
}

Lisp contender_to_lisp(Env env, const Contender& contender) {
  Plist plist(env);
  if (!contender.score) return plist.add(":message", contender.failure).done();
  plist.add(":score", score_to_lisp(env, *contender.score));
  if (contender.reliability) {
    plist.add(":reliability", reliability_to_lisp(env, *contender.reliability));
  }
  return plist.done();
}

Lisp rank_boards(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  std::vector<Contender> contenders;
  for (Lisp board : env.items(arguments[1], kMaxCount, "the boards")) {
    contenders.push_back(contender_from_lisp(env, board));
  }
  const Properties options(env, arguments[2], "the options");
  const int jobs = jobs_from_lisp(options);
  score_contenders(*puzzle, contenders, jobs, progress_from_lisp(env, options.find(":progress")));
  const auto frontier = find_frontier(*puzzle, contenders, {.jobs = jobs}, poll_of(env));
  const auto result = [&](const Contender& each) { return contender_to_lisp(env, each); };
  return Plist(env)
      .add(":results", env.vector(contenders, result))
      .add(":frontier", env.vector(frontier))
      .done();
}

Lisp bounds(Env env, Arguments arguments) {
  return score_to_lisp(env, lower_bounds(*puzzle_of(env, arguments[0]), poll_of(env)));
}

Lisp compare(Env env, Arguments arguments) {
  const auto row = [&](const ComparedLines& lines) {
    Plist plist = Plist(env).add(":left", lines.left).add(":right", lines.right);
    if (lines.same) plist.add(":same", Symbol{"t"});
    return plist.done();
  };
  return env.vector(compare_cells(env.string(arguments[0], "the text of a cell"),
                                  env.string(arguments[1], "the text of a cell")),
                    row);
}

Lisp looks_like_board(Env env, Arguments arguments) {
  return looks_like_board_file(env.string(arguments[0], "a text")) ? env.make(Symbol{"t"})
                                                                   : env.nil();
}

// Lines and columns of a file count from 1.
Lisp places_to_lisp(Env env, const std::vector<Place>& places) {
  std::vector<std::size_t> numbers;
  for (const Place& place : places)
    numbers.insert(numbers.end(), {place.line + 1, place.column + 1});
  return env.vector(numbers);
}

Lisp read_board(Env env, Arguments arguments) {
  try {
    const BoardFile board = read_board_file(env.string(arguments[0], "the text of a board"));
    const auto places = [&](const auto& each) { return places_to_lisp(env, each); };
    Plist plist(env);
    plist.add(":puzzle", board.puzzle)
        .add(":cells", env.vector(board.cells))
        .add(":line", board.puzzle_line + 1)
        .add(":places", env.vector(board.places, places));
    if (!board.name.empty()) plist.add(":name", board.name);
    if (board.assisted) plist.add(":assisted", Symbol{"t"});
    return plist.done();
  } catch (const BadBoardFile& bad) {
    return Plist(env).add(":line", bad.line + 1).add(":problem", bad.message).done();
  }
}

Lisp short_form(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const Properties options(env, arguments[2], "the options");
  options.allow_only({":name", ":assisted"});
  const std::optional<Lisp> name = options.find(":name");
  const bool assisted = options.find(":assisted").has_value();
  Contender board{board_from_lisp(env, arguments[1])};
  score_contenders(*puzzle, {&board, 1}, 1, progress_from_lisp(env, std::nullopt));
  for (CellId cell : kAllCells) {
    // The puzzle supplies these to whoever reads the board.
    if (puzzle->fixed[cell]) board.text[cell].clear();
  }
  return env.make(write_short_form(
      {puzzle->name, board.text, name ? env.string(*name, ":name") : "", assisted}, board.score));
}

constexpr auto kJudgeFunctions = std::to_array<Function>({
    {"verify", 3, verify_board},
    {"rank", 3, rank_boards},
    {"bounds", 1, bounds},
    {"compare", 2, compare},
    {"looks-like-board", 1, looks_like_board},
    {"read-board", 1, read_board},
    {"short-form", 3, short_form},
});

}  // namespace

std::span<const Function> judge_functions() { return kJudgeFunctions; }

}  // namespace asm_blox
