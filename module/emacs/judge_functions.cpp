// What Lisp may ask of the judge. The puzzle is always the first argument.

#include <chrono>

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "judge/verify.h"

namespace asm_blox {
namespace {

VerifyOptions verify_options_from_lisp(const Properties& options) {
  options.allow_only({":cases", ":seed", ":max-ticks", ":jobs", ":progress", ":spread"});
  return {options.integer(":cases", 1, kMaxCount, kDefaultCases),
          options.integer(":seed", 0, kMaxCount, 1),
          options.integer(":max-ticks", 1, kMaxCount, kDefaultTicks), jobs_from_lisp(options),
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

constexpr auto kFunctions = std::to_array<Function>({
    {"verify", 3, verify_board},
});

}  // namespace

std::span<const Function> judge_functions() { return kFunctions; }

}  // namespace asm_blox
