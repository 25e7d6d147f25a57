#include "puzzle/game_scene.h"

#include <utility>

#include "puzzle/picture.h"
#include "rules/evaluator.h"

namespace asm_blox {
namespace {

// Works out the rules of a game on one case. A failure is thrown as a Problem.
class SceneMaker {
 public:
  SceneMaker(const Puzzle& puzzle, const Case& task)
      : puzzle_(puzzle), game_(game_of(puzzle)), evaluator_(puzzle.rules) {
    for (const Input& input : task.inputs) {
      std::vector<Datum>& items = inputs_.emplace_back(input.values.begin(), input.values.end());
      items.reserve(1);  // Even an empty list needs an address.
    }
  }

  GameState start() {
    give_inputs();
    return {0, variables_from(&GameVariable::start)};
  }

  // Takes `state` past one more frame, in which the outputs gave `answers`.
  void advance(GameState& state, const Values& answers) {
    give_frame(state.frames, state, answers);
    state = {state.frames + 1, variables_from(&GameVariable::next)};
  }

  // The scene of the frame that `state` has just gone past.
  Scene scene(const GameState& state, const Values& answers) {
    give_frame(state.frames - 1, state, answers);
    Scene scene{state, answers};
    paint(evaluator_, puzzle_.rules, game_.scene, game_.size, scene.pixels);
    if (game_.text) scene.text = game_.text->fill(evaluator_);
    if (game_.blocked) scene.blocked = blocked_keys(*game_.blocked);
    if (game_.ending && evaluator_.holds(game_.ending->when)) {
      scene.result = {numbers_of(game_.ending->score), game_.ending->result.fill(evaluator_)};
    }
    return scene;
  }

 private:
  void give_inputs() {
    evaluator_.space().refill_steps();
    evaluator_.begin_draw(std::nullopt);
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      evaluator_.give(puzzle_.inputs[i], Data(inputs_[i]));
    }
  }

  void give_frame(std::size_t frame, const GameState& state, const Values& answers) {
    give_inputs();
    evaluator_.give(game_.frame, static_cast<Number>(frame));
    for (std::size_t i = 0; i < answers.size(); ++i) {
      evaluator_.give(puzzle_.outputs[i], answers[i]);
    }
    for (std::size_t i = 0; i < state.variables.size(); ++i) {
      const VariableValue& value = state.variables[i];
      const Numbers* list = std::get_if<Numbers>(&value);
      evaluator_.give(game_.variables[i].value, list != nullptr ? evaluator_.space().list_of(*list)
                                                                : std::get<Number>(value));
    }
  }

  // `which` is the rule to use of each variable: its start or its next.
  std::vector<VariableValue> variables_from(RuleId GameVariable::*which) {
    std::vector<VariableValue> values;
    for (const GameVariable& variable : game_.variables) {
      const RuleId rule = variable.*which;
      const Datum value = evaluator_.value_of(rule);
      values.push_back(value.is_list() ? VariableValue(numbers_of(rule)) : value.number());
    }
    return values;
  }

  Numbers numbers_of(RuleId rule) {
    Numbers numbers;
    evaluator_.read(rule, [&](Datum value) {
      evaluator_.space().for_each_number(value, [&](Number number) { numbers.push_back(number); });
    });
    return numbers;
  }

  std::vector<BlockedKey> blocked_keys(RuleId rule) {
    std::vector<BlockedKey> keys;
    evaluator_.read(rule, [&](Datum pairs) {
      for (const Datum pair : pairs.items()) {
        if (!pair.is_list() || pair.items().size() != 2) {
          throw Problem{"each item is a list of two: the value of a key, and a text"};
        }
        keys.push_back(
            {pair.items()[0].number(), encode_utf8(evaluator_.text_of(pair.items()[1]))});
      }
    });
    return keys;
  }

  const Puzzle& puzzle_;
  const Game& game_;
  Evaluator evaluator_;
  std::vector<std::vector<Datum>> inputs_;  // Made once, however many frames are followed.
};

[[noreturn]] void blame(const Puzzle& puzzle, Problem problem, std::size_t frame) {
  problem.message += concat(" (frame ", frame, ")");
  if (problem.key.empty()) problem.key = "game";
  throw BadPuzzle(puzzle, problem);
}

std::optional<Values> answers_in(const Machine& machine, std::size_t frame) {
  Values answers;
  for (std::size_t output = 0; output < machine.task().outputs.size(); ++output) {
    const std::optional<Value> answer = machine.io().received_at(output, frame);
    if (!answer) return std::nullopt;
    answers.push_back(*answer);
  }
  return answers;
}

}  // namespace

const Game& game_of(const Puzzle& puzzle) {
  if (!puzzle.game) throw BadRequest(concat(puzzle.name, " is not a game"));
  return *puzzle.game;
}

std::optional<Scene> scene_in(const Puzzle& puzzle, const Machine& machine, std::size_t frame,
                              const std::optional<GameState>& earlier, const Poll& poll) {
  const Game& game = game_of(puzzle);
  const Case& task = machine.task();
  if (!task.frames) throw BadRequest("The machine's case has no frames");
  if (task.inputs.size() != puzzle.inputs.size() || task.outputs.size() != puzzle.outputs.size()) {
    throw BadRequest(concat("The machine does not work on a case of ", puzzle.name));
  }
  if (earlier && (earlier->frames > frame || earlier->variables.size() != game.variables.size())) {
    throw BadRequest(concat("That is no earlier scene of ", puzzle.name));
  }
  const std::optional<Values> answers = answers_in(machine, frame);
  if (!answers) return std::nullopt;

  SceneMaker maker(puzzle, task);
  GameState state;
  try {
    // Without variables, no frame depends on those before it.
    state = game.variables.empty() ? GameState{frame} : earlier ? *earlier : maker.start();
    while (state.frames < frame) {
      const std::optional<Values> former = answers_in(machine, state.frames);
      if (!former) return std::nullopt;  // Polling runs Lisp, which may take the machine back.
      maker.advance(state, *former);
      poll();
    }
    GameState last = state;
    maker.advance(last, *answers);
    return maker.scene(last, *answers);
  } catch (const Problem& problem) {
    blame(puzzle, problem, state.frames);
  }
}

void check_game(const Puzzle& puzzle, const Case& task, const Poll& poll) {
  SceneMaker maker(puzzle, task);
  std::size_t frame = 0;
  try {
    GameState state = maker.start();
    for (; task.frames && frame < task.inputs[task.frames->input].values.size(); ++frame) {
      Values answers;
      for (const Output& output : task.outputs) {
        answers.push_back(output.values ? (*output.values)[frame] : 0);
      }
      maker.advance(state, answers);
      maker.scene(state, answers);
      poll();
    }
  } catch (const Problem& problem) {
    blame(puzzle, problem, frame);
  }
}

}  // namespace asm_blox
