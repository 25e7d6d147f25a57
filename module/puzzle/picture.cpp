#include "puzzle/picture.h"

#include <algorithm>

namespace asm_blox {

void paint(Evaluator& evaluator, const RuleBook& rules, RuleId rule, PictureSize size,
           Values& pixels) {
  constexpr std::size_t kParts = 5;
  Values numbers;
  evaluator.read_values(rule, numbers);
  if (numbers.size() % kParts != 0) {
    throw Problem{concat("a rectangle is five numbers (x, y, width, height and colour), but there "
                         "are ",
                         numbers.size(), " in all"),
                  rules[rule].key};
  }
  pixels.assign(size.pixels(), 0);
  for (auto part = numbers.begin(); part != numbers.end(); part += kParts) {
    const Value left = part[0], top = part[1], width = part[2], height = part[3], colour = part[4];
    if (!is_colour(colour)) {
      throw Problem{concat("the colour ", colour, " is not from 0 to ", kColours - 1),
                    rules[rule].key};
    }
    for (int y = std::max(top, 0); y < std::min(top + height, size.height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + width, size.width); ++x) {
        pixels[size.index(x, y)] = colour;
      }
    }
  }
}

Values scene_of(const Puzzle& puzzle, const Case& task, std::size_t frame, const Values& answers) {
  if (!puzzle.game) throw BadRequest(concat(puzzle.name, " is not a game"));
  if (task.inputs.size() != puzzle.inputs.size() || answers.size() != puzzle.outputs.size()) {
    throw BadRequest(concat("The machine does not work on a case of ", puzzle.name));
  }
  Evaluator evaluator(puzzle.rules);
  evaluator.begin_draw(std::nullopt);
  Values pixels;
  try {
    for (std::size_t i = 0; i < task.inputs.size(); ++i) {
      evaluator.give(puzzle.inputs[i], evaluator.space().list_of(task.inputs[i].values));
    }
    for (std::size_t i = 0; i < answers.size(); ++i) evaluator.give(puzzle.outputs[i], answers[i]);
    evaluator.give(puzzle.game->frame, static_cast<Number>(frame));
    paint(evaluator, puzzle.rules, puzzle.game->scene, puzzle.game->size, pixels);
  } catch (const Problem& problem) {
    throw BadPuzzle(puzzle, {concat(problem.message, " (frame ", frame, ")"),
                             problem.key.empty() ? "game.scene" : problem.key});
  }
  return pixels;
}

void check_game(const Puzzle& puzzle, const Case& task, const Poll& poll) {
  for (std::size_t frame = 0; frame < task.outputs[0].values->size(); ++frame) {
    Values answers;
    for (const Output& output : task.outputs) answers.push_back((*output.values)[frame]);
    scene_of(puzzle, task, frame, answers);
    poll();
  }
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

}  // namespace asm_blox
