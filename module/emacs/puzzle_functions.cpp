// What Lisp may do with a puzzle. Once loaded, it is always the first argument.

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/game.h"
#include "emacs/handle.h"
#include "puzzle/dealer.h"
#include "puzzle/example.h"
#include "puzzle/puzzle_check.h"
#include "puzzle/puzzle_file.h"

namespace asm_blox {
namespace {

Lisp problems_to_lisp(Env env, const std::vector<Problem>& problems) {
  return env.vector(problems, [&](const Problem& problem) {
    Plist plist(env);
    if (!problem.key.empty()) plist.add(":key", problem.key);
    if (const auto& place = problem.place) {
      plist.add(":line", place->line).add(":column", place->column);
    }
    if (problem.severity == Severity::kWarning) plist.add(":severity", Symbol{"warning"});
    return plist.add(":message", problem.message).done();
  });
}

template <typename Mark>
Lisp numbers_of_marked(Env env, const PerCell<Mark>& marks) {
  std::vector<int> numbers;
  for (CellId cell : kAllCells) {
    if (marks[cell]) numbers.push_back(cell.index());
  }
  return env.vector(numbers);
}

Plist info_of(Env env, const Puzzle& puzzle) {
  const Case& blank = puzzle.blank;
  const auto port = [&](const auto& each) { return port_plist(env, each.port).done(); };
  Plist plist(env);
  plist.add(":name", puzzle.name)
      .add(":title", puzzle.title)
      .add(":chapter", puzzle.chapter)
      .add(":difficulty", puzzle.difficulty)
      .add(":description", puzzle.description)
      .add(":hints", env.vector(puzzle.hints))
      .add(":banned", env.vector(puzzle.bans.names()))
      .add(":damaged", numbers_of_marked(env, puzzle.damaged))
      .add(":fixed", numbers_of_marked(env, puzzle.fixed))
      .add(":inputs", env.vector(blank.inputs, port))
      .add(":outputs", env.vector(blank.outputs, port))
      .add(":starter", env.vector(puzzle.starter))
      .add(":fingerprint", concat(puzzle.fingerprint));
  if (!puzzle.author.empty()) plist.add(":author", puzzle.author);
  if (puzzle.has_goal) plist.add(":goal", Symbol{"t"});
  if (puzzle.par) plist.add(":par", score_to_lisp(env, *puzzle.par));
  if (puzzle.best) plist.add(":best", score_to_lisp(env, *puzzle.best));
  if (blank.editor) plist.add(":editor", Symbol{"t"});
  if (blank.screen) plist.add(":screen", screen_plist(env, *blank.screen).done());
  if (puzzle.game) plist.add(":game", game_to_lisp(env, *puzzle.game, *blank.frames));
  return plist;
}

Lisp load(Env env, Arguments arguments) {
  const PuzzleFile file = load_puzzle(env.string(arguments[0], "the text of a puzzle"));
  if (!file.puzzle) {
    return Plist(env).add(":problems", problems_to_lisp(env, file.problems)).done();
  }
  Lisp puzzle = info_of(env, *file.puzzle).add(":handle", make_handle(env, file.puzzle)).done();
  return Plist(env).add(":puzzle", puzzle).done();
}

Lisp info(Env env, Arguments arguments) {
  return info_of(env, *puzzle_of(env, arguments[0])).done();
}

Lisp puzzle_case(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  return case_to_lisp(env, Dealer(*puzzle).deal(seed_from_lisp(env, arguments[1])));
}

Lisp check(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const Properties options(env, arguments[1], "the options");
  options.allow_only({":cases", ":seed", ":warnings"});
  std::vector<Problem> problems =
      check_puzzle(*puzzle, poll_of(env),
                   {options.integer(":cases", 1, kMaxCount, kCheckedSeeds),
                    options.integer(":seed", 0, kMaxCount, 1)});
  if (!options.find(":warnings")) {
    std::erase_if(problems,
                  [](const Problem& each) { return each.severity == Severity::kWarning; });
  }
  return problems_to_lisp(env, problems);
}

Lisp example(Env env, Arguments arguments) {
  return env.make(worked_example(*puzzle_of(env, arguments[0])));
}

constexpr auto kFunctions = std::to_array<Function>({
    {"load-puzzle", 1, load},
    {"puzzle-info", 1, info},
    {"puzzle-case", 2, puzzle_case},
    {"check-puzzle", 2, check},
    {"puzzle-example", 1, example},
});

}  // namespace

std::span<const Function> puzzle_functions() { return kFunctions; }

}  // namespace asm_blox
