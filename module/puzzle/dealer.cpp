#include "puzzle/dealer.h"

#include <algorithm>

#include "puzzle/picture.h"

namespace asm_blox {

const Case& Dealer::deal(Seed seed) {
  evaluator_.space().refill_steps();
  if (same_for_all_seeds_) return case_;
  try {
    draw_until_condition_holds(seed);
    fill_case();
  } catch (const Problem& problem) {
    throw BadPuzzle(puzzle_, {concat(problem.message, " (seed ", seed, ")"),
                              problem.key.empty() ? "cases" : problem.key});
  }
  same_for_all_seeds_ = !evaluator_.space().used_chance && puzzle_.fixed_cases.size() <= 1;
  return case_;
}

void Dealer::draw_until_condition_holds(Seed seed) {
  const Random chance = Random().split(static_cast<std::uint64_t>(seed));
  const std::int64_t fixed_count = std::ssize(puzzle_.fixed_cases);
  for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
    evaluator_.begin_draw(chance.split(draw));
    if (fixed_count > 0) {
      const auto index = static_cast<std::size_t>((seed + fixed_count - 1) % fixed_count);
      for (const Given& given : puzzle_.fixed_cases[index]) {
        evaluator_.give(given.rule, evaluator_.space().list_of(given.values));
      }
    }
    if (!puzzle_.condition || evaluator_.holds(*puzzle_.condition)) return;
  }
  throw Problem{concat("none of ", kDraws, " draws meets the condition"), "require"};
}

void Dealer::fill_case() {
  for (std::size_t i = 0; i < case_.inputs.size(); ++i) {
    evaluator_.read_values(puzzle_.inputs[i], case_.inputs[i].values);
  }
  for (std::size_t i = 0; i < case_.outputs.size(); ++i) {
    std::optional<Values>& values = case_.outputs[i].values;
    if (values) evaluator_.read_values(puzzle_.outputs[i], *values);
  }
  if (case_.editor) *case_.editor = {editor_text(puzzle_.text), editor_text(puzzle_.target)};
  if (case_.screen && case_.screen->target) {
    paint(evaluator_, puzzle_.rules, puzzle_.picture, case_.screen->size, *case_.screen->target);
  }
  if (case_.frames) check_frames();
}

Text Dealer::editor_text(RuleId rule) {
  Text text = evaluator_.read_text(rule);
  if (std::ssize(text) > kEditorLength) {
    throw Problem{concat("the text is over ", kEditorLength, " characters"),
                  puzzle_.rules[rule].key};
  }
  if (std::any_of(text.begin(), text.end(), [](char32_t c) { return c > kMaxValue; })) {
    throw Problem{concat("the text has a character code over ", kMaxValue),
                  puzzle_.rules[rule].key};
  }
  return text;
}

void Dealer::check_frames() const {
  const std::size_t keys = case_.inputs[case_.frames->input].values.size();
  for (std::size_t i = 0; i < case_.outputs.size(); ++i) {
    const std::optional<Values>& values = case_.outputs[i].values;
    if (!values || values->size() == keys) continue;
    throw Problem{concat("a game's output gives one value a frame, but there are ", values->size(),
                         " for ", keys, " keys"),
                  puzzle_.rules[puzzle_.outputs[i]].key};
  }
}

Case live_case(const Puzzle& puzzle, Seed seed) {
  Case task = Dealer(puzzle).deal(seed);
  if (!task.frames) throw BadRequest(concat(puzzle.name, " is not a game"));
  task.frames->live = true;
  task.inputs[task.frames->input].values.clear();
  for (Output& output : task.outputs) output.values.reset();
  return task;
}

}  // namespace asm_blox
