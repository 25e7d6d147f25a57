// What Lisp may do with a puzzle. Once loaded, it is always the first argument.

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/game.h"
#include "emacs/handle.h"
#include "judge/shrink.h"
#include "puzzle/example.h"
#include "puzzle/json_places.h"
#include "puzzle/own_input.h"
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

OwnInput own_input_from_lisp(Env env, Lisp plist) {
  const Properties input(env, plist, "an input");
  return {env.string(input[":name"], "an input's :name"),
          values_from_lisp(env, input[":values"], ":values")};
}

Lisp puzzle_case(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const Properties options(env, arguments[2], "the options");
  options.allow_only({":inputs"});
  std::vector<OwnInput> inputs;
  if (const std::optional<Lisp> vector = options.find(":inputs")) {
    for (Lisp input : env.items(*vector, kEdgeCount, ":inputs")) {
      inputs.push_back(own_input_from_lisp(env, input));
    }
  }
  const OwnCase own = own_case(*puzzle, seed_from_lisp(env, arguments[1]), inputs);
  Lisp task = case_to_lisp(env, own.task);
  return own.note.empty() ? task : env.call("plist-put", task, Symbol{":note"}, own.note);
}

Lisp shrink_case(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const Board board = compile_board(board_from_lisp(env, arguments[1]), puzzle->compile_context());
  const Properties options(env, arguments[3], "the options");
  options.allow_only({":max-ticks"});
  refuse_errors(env, board);
  const std::optional<Case> task =
      shrink(*puzzle, board, seed_from_lisp(env, arguments[2]),
             options.integer(":max-ticks", 1, kMaxCount, kDefaultTicks), poll_of(env));
  return task ? case_to_lisp(env, *task) : env.nil();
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

Lisp place_of_name(Env env, Arguments arguments) {
  const Place place = place_of_key(puzzle_of(env, arguments[0])->json, "name");
  return Plist(env).add(":line", place.line).add(":column", place.column).done();
}

Lisp example(Env env, Arguments arguments) {
  return env.make(worked_example(*puzzle_of(env, arguments[0])));
}

constexpr auto kPuzzleFunctions = std::to_array<Function>({
    {"load-puzzle", 1, load},
    {"puzzle-info", 1, info},
    {"puzzle-case", 3, puzzle_case},
    {"shrink", 4, shrink_case},
    {"check-puzzle", 2, check},
    {"place-of-name", 1, place_of_name},
    {"puzzle-example", 1, example},
});

}  // namespace

std::span<const Function> puzzle_functions() { return kPuzzleFunctions; }

}  // namespace asm_blox
