#include "puzzle/dealer.h"

#include <algorithm>

#include "puzzle/picture.h"

namespace asm_blox {
namespace {

// A skew may never meet a puzzle's condition, and then another seed is the better use of time.
constexpr std::int64_t kSkewedDraws = 50;
constexpr std::string_view kRedrawAdvice = "; to draw one item again, use (redraw (NAME X) TEST)";

Text editor_text(const Puzzle& puzzle, Evaluator& evaluator, RuleId rule) {
  Text text = evaluator.read_text(rule);
  if (std::ssize(text) > kEditorLength) {
    throw Problem{concat("the text is over ", kEditorLength, " characters"),
                  puzzle.rules[rule].key};
  }
  if (std::any_of(text.begin(), text.end(), [](char32_t c) { return c > kMaxValue; })) {
    throw Problem{concat("the text has a character code over ", kMaxValue), puzzle.rules[rule].key};
  }
  return text;
}

}  // namespace

const Case& Dealer::deal(Seed seed) {
  evaluator_.space().refill_steps();
  if (same_for_all_seeds_) return case_;
  try {
    if (!draw_case(seed, kDraws)) {
      throw Problem{concat("none of ", kDraws, " draws meets the condition", kRedrawAdvice),
                    "require"};
    }
  } catch (const Problem& problem) {
    throw BadPuzzle(puzzle_, {concat(problem.message, " (seed ", seed, ")"),
                              problem.key.empty() ? "cases" : problem.key, problem.offset});
  }
  same_for_all_seeds_ = !evaluator_.has_drawn() && puzzle_.fixed_cases.size() <= 1;
  return case_;
}

bool Dealer::deal_through(DrawLog& log, Seed seed) {
  return try_to_deal(log, seed, log.has_script() ? 1 : kDraws);
}

bool Dealer::deal_skewed(Seed seed) {
  DrawLog log{Random(static_cast<std::uint64_t>(seed))};
  return try_to_deal(log, seed, kSkewedDraws);
}

bool Dealer::try_to_deal(DrawLog& log, Seed seed, std::int64_t most_draws) {
  Workspace& space = evaluator_.space();
  space.refill_steps();
  space.log = &log;
  bool dealt = false;
  try {
    dealt = draw_case(seed, most_draws);
  } catch (const Problem&) {
    // The puzzle could not have dealt this, which is all that the caller asks.
  }
  space.log = nullptr;
  return dealt;
}

// Returns false if no draw meets the condition.
bool Dealer::draw_case(Seed seed, std::int64_t most_draws) {
  const Budget& budget = evaluator_.space().budget;
  std::int64_t rejected = 0;
  std::int64_t spent_on_rejected = 0;
  try {
    for (; rejected < most_draws; ++rejected) {
      spent_on_rejected = budget.spent();
      begin_draw(seed, rejected);
      if (puzzle_.condition && !evaluator_.holds(*puzzle_.condition)) continue;
      fill_case();
      return true;
    }
    return false;
  } catch (const Problem&) {
    if (!budget.ran_out_through(spent_on_rejected)) throw;
    throw Problem{concat("the condition never held in ", count_of(rejected, "draw"),
                         ", which is all that one case has time for", kRedrawAdvice),
                  "require"};
  }
}

void Dealer::begin_draw(Seed seed, std::int64_t draw) {
  evaluator_.begin_draw(
      Random().split(static_cast<std::uint64_t>(seed)).split(static_cast<std::uint64_t>(draw)));
  const std::int64_t fixed_count = std::ssize(puzzle_.fixed_cases);
  if (fixed_count == 0) return;
  const auto index = static_cast<std::size_t>((seed + fixed_count - 1) % fixed_count);
  for (const Given& given : puzzle_.fixed_cases[index]) {
    evaluator_.give(given.rule, evaluator_.space().list_of(given.values));
  }
}

void Dealer::fill_case() {
  for (std::size_t i = 0; i < case_.inputs.size(); ++i) {
    evaluator_.read_values(puzzle_.inputs[i], case_.inputs[i].values);
  }
  for (std::size_t i = 0; i < case_.outputs.size(); ++i) deal_output(puzzle_, evaluator_, i, case_);
  if (case_.editor) deal_editor(puzzle_, evaluator_, *case_.editor);
  if (case_.screen) deal_screen(puzzle_, evaluator_, *case_.screen);
}

void deal_output(const Puzzle& puzzle, Evaluator& evaluator, std::size_t index, Case& task) {
  std::optional<Values>& values = task.outputs[index].values;
  if (!values) return;
  evaluator.read_values(puzzle.outputs[index], *values);
  if (!task.frames) return;
  const std::size_t keys = task.inputs[task.frames->input].values.size();
  if (values->size() == keys) return;
  throw Problem{concat("a game's output gives one value a frame, but there are ", values->size(),
                       " for ", keys, " keys"),
                puzzle.rules[puzzle.outputs[index]].key};
}

void deal_editor(const Puzzle& puzzle, Evaluator& evaluator, EditorTask& editor) {
  editor = {editor_text(puzzle, evaluator, puzzle.text),
            editor_text(puzzle, evaluator, puzzle.target)};
}

void deal_screen(const Puzzle& puzzle, Evaluator& evaluator, ScreenTask& screen) {
  if (screen.target) paint(evaluator, puzzle.rules, puzzle.picture, screen.size, *screen.target);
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
