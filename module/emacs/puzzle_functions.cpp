// What Lisp may do with a puzzle. Once loaded, it is always the first argument.

#include <algorithm>
#include <chrono>
#include <thread>

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "judge/verify.h"
#include "puzzle/dealer.h"
#include "puzzle/picture.h"
#include "puzzle/puzzle_file.h"
#include "puzzle/review.h"

namespace asm_blox {
namespace {

Lisp problems_to_lisp(Env env, const std::vector<Problem>& problems, std::optional<Place> place) {
  return env.vector(problems, [&](const Problem& problem) {
    Plist plist(env);
    if (!problem.key.empty()) plist.add(":key", problem.key);
    if (place) plist.add(":line", place->line).add(":column", place->column);
    return plist.add(":message", problem.message).done();
  });
}

Lisp score_to_lisp(Env env, const Score& score) {
  return Plist(env)
      .add(":ticks", score.ticks)
      .add(":cells", score.cells)
      .add(":instructions", score.instructions)
      .done();
}

Lisp game_to_lisp(Env env, const Game& game, const Frames& frames) {
  const auto binding = [&](const KeyBinding& key) {
    return Plist(env).add(":key", key.key).add(":value", key.value).add(":label", key.label).done();
  };
  return Plist(env)
      .add(":input", frames.input)
      .add(":frame-ticks", frames.ticks)
      .add(":width", game.size.width)
      .add(":height", game.size.height)
      .add(":idle", game.idle)
      .add(":keys", env.vector(game.keys, binding))
      .done();
}

Plist info_of(Env env, const Puzzle& puzzle) {
  const Case& blank = puzzle.blank;
  const auto port = [&](const auto& each) { return port_plist(env, each.port).done(); };
  Names banned;
  for (const InstructionInfo& info : kInstructions) {
    if (puzzle.bans.contains(info)) banned.emplace_back(info.name);
  }
  Plist plist(env);
  plist.add(":name", puzzle.name)
      .add(":title", puzzle.title)
      .add(":chapter", puzzle.chapter)
      .add(":difficulty", puzzle.difficulty)
      .add(":description", puzzle.description)
      .add(":hints", env.vector(puzzle.hints))
      .add(":banned", env.vector(banned))
      .add(":inputs", env.vector(blank.inputs, port))
      .add(":outputs", env.vector(blank.outputs, port))
      .add(":starter", env.vector(puzzle.starter));
  if (puzzle.has_goal) plist.add(":goal", Symbol{"t"});
  if (puzzle.par) plist.add(":par", score_to_lisp(env, *puzzle.par));
  if (blank.editor) plist.add(":editor", Symbol{"t"});
  if (blank.screen) plist.add(":screen", screen_plist(env, *blank.screen).done());
  if (puzzle.game) plist.add(":game", game_to_lisp(env, *puzzle.game, *blank.frames));
  return plist;
}

Lisp load(Env env, Arguments arguments) {
  const PuzzleFile file = load_puzzle(env.string(arguments[0], "the text of a puzzle"));
  if (!file.puzzle) {
    return Plist(env)
        .add(":problems", problems_to_lisp(env, file.problems, file.syntax_error))
        .done();
  }
  Lisp puzzle = info_of(env, *file.puzzle).add(":handle", make_handle(env, file.puzzle)).done();
  return Plist(env).add(":puzzle", puzzle).done();
}

Lisp info(Env env, Arguments arguments) {
  return info_of(env, *puzzle_of(env, arguments[0])).done();
}

Seed seed_from_lisp(Env env, Lisp seed) { return env.integer(seed, 0, kMaxCount, "a seed"); }

Lisp puzzle_case(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  return case_to_lisp(env, Dealer(*puzzle).deal(seed_from_lisp(env, arguments[1])));
}

Lisp puzzle_live_case(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  return case_to_lisp(env, live_case(*puzzle, seed_from_lisp(env, arguments[1])));
}

Lisp scene(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const auto debugger = machine_of(env, arguments[1]);
  const Machine& machine = debugger->machine();
  if (!puzzle->game) throw BadRequest(concat(puzzle->name, " is not a game"));
  if (!machine.task().frames) throw BadRequest("The machine's case has no frames");
  const std::size_t frame =
      env.is_nil(arguments[2])
          ? std::max<std::size_t>(machine.io().frames_answered(), 1) - 1
          : static_cast<std::size_t>(env.integer(arguments[2], 0, kMaxCount, "a frame"));
  const std::optional<Values> answers = answers_in(machine, frame);
  if (!answers) return env.nil();
  return Plist(env)
      .add(":width", puzzle->game->size.width)
      .add(":height", puzzle->game->size.height)
      .add(":pixels", env.vector(scene_of(*puzzle, machine.task(), frame, *answers)))
      .add(":outputs", env.vector(*answers))
      .done();
}

VerifyOptions verify_options_from_lisp(const Properties& options) {
  // Asking costs a system call or more, and a short verification takes only microseconds.
  static const auto cores = std::clamp<std::int64_t>(std::thread::hardware_concurrency(), 1, kJobs);
  options.allow_only({":cases", ":seed", ":max-ticks", ":jobs", ":progress", ":spread"});
  // Threads beyond the cores would only starve the one that listens for C-g.
  const std::int64_t jobs = std::min(options.integer(":jobs", 1, kJobs, cores), cores);
  return {options.integer(":cases", 1, kMaxCount, kDefaultCases),
          options.integer(":seed", 0, kMaxCount, 1),
          options.integer(":max-ticks", 1, kMaxCount, kDefaultTicks), static_cast<int>(jobs),
          options.find(":spread").has_value()};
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

void add_verdict(Env env, Plist& report, const Verdict& verdict) {
  const std::optional<FailedCase>& failed = verdict.failed;
  report.add(":status", Symbol{name_of(failed ? failed->status : Status::kPassed)})
      .add(":cases", verdict.cases_passed);
  if (failed) {
    Plist failure = Plist(env).add(":seed", failed->seed).add(":tick", failed->tick);
    add_failure(env, failure, failed->failure);
    report.add(":failure", failure.done());
    return;
  }
  report.add(":total-ticks", verdict.total_ticks).add(":score", score_to_lisp(env, verdict.score));
  if (verdict.spread.empty()) return;
  report.add(":spread", env.vector(verdict.spread, [&](const auto& bar) {
    return Plist(env).add(":ticks", bar.first).add(":cases", bar.second).done();
  }));
}

Lisp verify_board(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const Board board = compile_board(board_from_lisp(env, arguments[1]), puzzle->compile_context());
  const Properties options(env, arguments[2], "the options");
  const VerifyOptions settings = verify_options_from_lisp(options);
  const Progress progress = progress_from_lisp(env, options.find(":progress"));
  Plist report = Plist(env).add(":puzzle", puzzle->name);
  if (const Diagnostic* error = first_error(board.diagnostics)) {
    report.add(":status", Symbol{"compile-error"})
        .add(":cases", 0)
        .add(":failure", diagnostic_to_lisp(env, *error));
  } else {
    add_verdict(env, report, verify(*puzzle, board, settings, progress));
  }
  if (!board.diagnostics.empty()) {
    report.add(":diagnostics", diagnostics_to_lisp(env, board.diagnostics));
  }
  return report.done();
}

Lisp check(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  return problems_to_lisp(env, check_puzzle(*puzzle, [env] { env.poll(); }), std::nullopt);
}

Lisp example(Env env, Arguments arguments) {
  return env.make(worked_example(*puzzle_of(env, arguments[0])));
}

constexpr auto kFunctions = std::to_array<Function>({
    {"load-puzzle", 1, load},
    {"puzzle-info", 1, info},
    {"puzzle-case", 2, puzzle_case},
    {"live-case", 2, puzzle_live_case},
    {"scene", 3, scene},
    {"verify", 3, verify_board},
    {"check-puzzle", 1, check},
    {"puzzle-example", 1, example},
});

}  // namespace

std::span<const Function> puzzle_functions() { return kFunctions; }

}  // namespace asm_blox
