// What helps a player to write a board: its checks, fitting text, and moving code about.

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "judge/goal.h"
#include "lang/fit.h"
#include "lang/flow.h"
#include "lang/misfit.h"
#include "lang/pipe.h"
#include "lang/printer.h"
#include "lang/rearrange.h"
#include "lang/wiring.h"

namespace asm_blox {
namespace {

// For each cell, a vector of the directions of its sides that `is_wanted` holds for.
Lisp sides_where(Env env, const auto& is_wanted) {
  return env.vector(kAllCells, [&](CellId cell) {
    std::vector<Symbol> directions;
    for (Direction direction : kDirections) {
      if (is_wanted(Side{cell, direction})) directions.push_back({name_of(direction)});
    }
    return env.vector(directions);
  });
}

Lisp survey_board(Env env, Arguments arguments) {
  const std::shared_ptr<const Puzzle> puzzle = puzzle_of(env, arguments[0]);
  const BoardText text = board_from_lisp(env, arguments[1]);
  const CompileContext context = puzzle->compile_context();
  const Board board = compile_board(text, context);
  const Wiring wiring(board, context);
  return Plist(env)
      .add(":diagnostics",
           diagnostics_to_lisp(env, check_board(board, text, context, goal_of(*puzzle, board))))
      .add(":sends", sides_where(env, [&](Side side) { return wiring.feeds(side); }))
      .add(":reads", sides_where(env, [&](Side side) { return wiring.is_fed(side); }))
      .done();
}

Text text_from_lisp(Env env, Lisp text) {
  return decode_utf8(env.string(text, "the text of a cell"));
}

Draft draft_from_lisp(Env env, Lisp text, Lisp offset) {
  Draft draft{text_from_lisp(env, text)};
  draft.point =
      static_cast<std::size_t>(env.integer(offset, 0, std::ssize(draft.text), "an offset"));
  return draft;
}

Lisp stack_depth(Env env, Arguments arguments) {
  const Draft draft = draft_from_lisp(env, arguments[0], arguments[1]);
  const std::optional<DepthRange> depth = stack_depth_at(draft.text, draft.point);
  return depth ? env.call("cons", depth->least, depth->most) : env.nil();
}

Lisp misfit_of(Env env, Arguments arguments) {
  const std::optional<Misfit> found =
      misfit(text_from_lisp(env, arguments[0]), text_from_lisp(env, arguments[1]));
  if (!found) return env.nil();
  return Plist(env)
      .add(":offset", found->offset)
      .add(":message", found->message)
      .add(":size", Symbol{found->is_size ? "t" : "nil"})
      .done();
}

Lisp fit_text(Env env, Arguments arguments) {
  const std::optional<Draft> fitted = fit(draft_from_lisp(env, arguments[0], arguments[1]));
  if (!fitted) return env.nil();
  return Plist(env).add(":text", encode_utf8(fitted->text)).add(":point", fitted->point).done();
}

Lisp format(Env env, Arguments arguments) {
  return env.make(format_cell(env.string(arguments[0], "the text of a cell")));
}

// The functions that move code take a puzzle, the cells and a cell's number, and then their own.
Lisp rearrange(Env env, Arguments arguments, const auto& operation, const auto& operand) {
  const Rearranged result =
      operation(board_from_lisp(env, arguments[1]), puzzle_of(env, arguments[0])->compile_context(),
                cell_from_lisp(env, arguments[2]), operand);
  return Plist(env).add(":cells", env.vector(result.text)).add(":message", result.message).done();
}

Lisp move(Env env, Arguments arguments) {
  return rearrange(env, arguments, move_cell, cell_from_lisp(env, arguments[3]));
}

Lisp copy(Env env, Arguments arguments) {
  return rearrange(env, arguments, copy_cell, cell_from_lisp(env, arguments[3]));
}

Lisp turn(Env env, Arguments arguments) {
  for (const Turn& each : kTurns) {
    if (env.is(arguments[3], each.name)) return rearrange(env, arguments, turn_cell, each);
  }
  env.reject(arguments[3], enumerate(names_in(kTurns), "or"));
}

Lisp lay_pipe(Env env, Arguments arguments) {
  const Lisp to = arguments[3];
  return env.has_type(to, "string")
             ? rearrange(env, arguments, pipe_to_output, env.string(to, "an output's name"))
             : rearrange(env, arguments, pipe_to_cell, cell_from_lisp(env, to));
}

constexpr auto kEditingFunctions = std::to_array<Function>({
    {"survey-board", 2, survey_board},
    {"stack-depth", 2, stack_depth},
    {"misfit", 2, misfit_of},
    {"fit-text", 2, fit_text},
    {"format-cell", 1, format},
    {"move-cell", 4, move},
    {"copy-cell", 4, copy},
    {"turn-cell", 4, turn},
    {"lay-pipe", 4, lay_pipe},
});

}  // namespace

std::span<const Function> editing_functions() { return kEditingFunctions; }

}  // namespace asm_blox
