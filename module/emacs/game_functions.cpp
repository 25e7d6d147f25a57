// What Lisp may do with a puzzle that is a game. It is always the first argument.

#include <algorithm>
#include <limits>

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/game.h"
#include "emacs/handle.h"
#include "puzzle/dealer.h"
#include "puzzle/game_scene.h"

namespace asm_blox {
namespace {

Lisp puzzle_live_case(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  return case_to_lisp(env, live_case(*puzzle, seed_from_lisp(env, arguments[1])));
}

Number number_from_lisp(Env env, Lisp number) {
  using Range = std::numeric_limits<Number>;
  return static_cast<Number>(env.integer(number, Range::min(), Range::max(), "a variable's value"));
}

VariableValue variable_from_lisp(Env env, Lisp value) {
  if (!env.has_type(value, "vector")) return number_from_lisp(env, value);
  Numbers numbers;
  for (Lisp item : env.items(value, kRuleSteps, "a variable's values")) {
    numbers.push_back(number_from_lisp(env, item));
  }
  return numbers;
}

Lisp variable_to_lisp(Env env, const VariableValue& value) {
  const Numbers* list = std::get_if<Numbers>(&value);
  return list != nullptr ? env.vector(*list) : env.make(std::get<Number>(value));
}

std::optional<GameState> state_from_lisp(Env env, Lisp scene) {
  if (env.is_nil(scene)) return std::nullopt;
  const Properties plist(env, scene, "a scene");
  GameState state{static_cast<std::size_t>(plist.integer(":frame", 0, kMaxCount)) + 1};
  for (Lisp value : env.items(plist[":variables"], kFileBytes, "the variables")) {
    state.variables.push_back(variable_from_lisp(env, value));
  }
  return state;
}

Lisp scene_to_lisp(Env env, const Scene& scene, PictureSize size) {
  const auto variable = [&](const VariableValue& value) { return variable_to_lisp(env, value); };
  const auto blocked = [&](const BlockedKey& key) {
    return Plist(env).add(":value", key.value).add(":reason", key.reason).done();
  };
  Plist plist(env);
  plist.add(":width", size.width)
      .add(":height", size.height)
      .add(":pixels", env.vector(scene.pixels))
      .add(":outputs", env.vector(scene.answers))
      .add(":frame", scene.state.frames - 1)
      .add(":variables", env.vector(scene.state.variables, variable))
      .add(":blocked", env.vector(scene.blocked, blocked))
      .add(":text", scene.text);
  if (scene.result) {
    plist.add(":score", env.vector(scene.result->score)).add(":result", scene.result->text);
  }
  return plist.done();
}

Lisp scene(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const auto debugger = machine_of(env, arguments[1]);
  const Machine& machine = debugger->machine();
  const std::size_t frame =
      env.is_nil(arguments[2])
          ? std::max<std::size_t>(machine.io().frames_answered(), 1) - 1
          : static_cast<std::size_t>(env.integer(arguments[2], 0, kMaxCount, "a frame"));
  const std::optional<Scene> found =
      scene_in(*puzzle, machine, frame, state_from_lisp(env, arguments[3]), poll_of(env));
  return found ? scene_to_lisp(env, *found, game_of(*puzzle).size) : env.nil();
}

constexpr auto kGameFunctions = std::to_array<Function>({
    {"live-case", 2, puzzle_live_case},
    {"scene", 4, scene},
});

}  // namespace

Lisp game_to_lisp(Env env, const Game& game, const Frames& frames) {
  const auto binding = [&](const KeyBinding& key) {
    return Plist(env).add(":key", key.key).add(":value", key.value).add(":label", key.label).done();
  };
  Plist plist(env);
  plist.add(":input", frames.input)
      .add(":frame-ticks", frames.ticks)
      .add(":width", game.size.width)
      .add(":height", game.size.height)
      .add(":idle", game.idle)
      .add(":keys", env.vector(game.keys, binding));
  if (game.real_time) plist.add(":real-time", Symbol{"t"});
  if (game.ending) plist.add(":scoring", concat(game.ending->fingerprint));
  return plist.done();
}

std::span<const Function> game_functions() { return kGameFunctions; }

}  // namespace asm_blox
