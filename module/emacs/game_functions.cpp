// What Lisp may do with a puzzle that is a game. It is always the first argument.

#include <algorithm>

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/game.h"
#include "emacs/handle.h"
#include "puzzle/dealer.h"
#include "puzzle/picture.h"

namespace asm_blox {
namespace {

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

constexpr auto kFunctions = std::to_array<Function>({
    {"live-case", 2, puzzle_live_case},
    {"scene", 3, scene},
});

}  // namespace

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

std::span<const Function> game_functions() { return kFunctions; }

}  // namespace asm_blox
