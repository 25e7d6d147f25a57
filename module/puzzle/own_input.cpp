#include "puzzle/own_input.h"

#include <algorithm>
#include <optional>
#include <set>

#include "puzzle/dealer.h"

namespace asm_blox {
namespace {

// Puts `inputs` into `task`, and returns the indices of those that differ from what it had.
std::vector<std::size_t> put_inputs(const Puzzle& puzzle, const std::vector<OwnInput>& inputs,
                                    Case& task) {
  const Names names = names_in(task.compile_context().inputs);
  std::set<std::string> seen;
  std::vector<std::size_t> changed;
  for (const OwnInput& input : inputs) {
    const auto name = std::find(names.begin(), names.end(), input.name);
    if (name == names.end()) {
      throw BadRequest(concat(puzzle.name, " has no input ", quote(input.name),
                              names.empty() ? "" : "; use " + enumerate(names, "or")));
    }
    if (!seen.insert(input.name).second) {
      throw BadRequest(concat("The input ", input.name, " is given twice"));
    }
    const auto index = static_cast<std::size_t>(name - names.begin());
    if (task.inputs[index].values != input.values) changed.push_back(index);
    task.inputs[index].values = input.values;
  }
  return changed;
}

// Works out answers from what a board can see, which is the inputs and the editor's text.
class Answerer {
 public:
  Answerer(const Puzzle& puzzle, const Case& task, const std::vector<std::size_t>& changed)
      : puzzle_(puzzle),
        task_(task),
        evaluator_(puzzle.rules),
        visible_(puzzle.inputs.begin(), puzzle.inputs.end()) {
    std::vector<RuleId> answers = puzzle.outputs;
    if (task.editor) {
      visible_.insert(puzzle.text);
      answers.push_back(puzzle.target);
    }
    if (task.screen) answers.push_back(puzzle.picture);
    const std::set<RuleId> needed = puzzle.rules.needed_for(answers, visible_);
    for (std::size_t index : changed) {
      if (!needed.contains(puzzle.inputs[index])) ignored_input_ = task.inputs[index].port.name;
    }
  }

  // Calls `deal` to put the answer of `rule` into the case. If that cannot be done, says why.
  template <typename Deal>
  std::optional<std::string> answer(RuleId rule, const Deal& deal) {
    for (RuleId used : puzzle_.rules.needed_for({rule}, visible_)) {
      if (visible_.contains(used)) continue;
      if (!puzzle_.rules[used].body) return "the puzzle has answers for its fixed cases only";
      if (puzzle_.rules[used].draws) return "the puzzle draws the answers along with the input";
    }
    // The rules would give answers, but those of the input that they were written for.
    if (ignored_input_) return concat("the puzzle's rules do not look at ", *ignored_input_);
    try {
      give_what_is_visible();
      deal(evaluator_);
      return std::nullopt;
    } catch (const Problem& problem) {
      return concat("the puzzle's rules fail on this input: ", problem.message);
    }
  }

 private:
  void give_what_is_visible() {
    Workspace& space = evaluator_.space();
    space.refill_steps();
    evaluator_.begin_draw(std::nullopt);
    for (std::size_t i = 0; i < task_.inputs.size(); ++i) {
      evaluator_.give(puzzle_.inputs[i], space.list_of(task_.inputs[i].values));
    }
    if (task_.editor) evaluator_.give(puzzle_.text, space.list_of(task_.editor->text));
  }

  const Puzzle& puzzle_;
  const Case& task_;
  Evaluator evaluator_;
  std::set<RuleId> visible_;
  std::optional<std::string> ignored_input_;
};

}  // namespace

OwnCase own_case(const Puzzle& puzzle, Seed seed, const std::vector<OwnInput>& inputs) {
  Case task = Dealer(puzzle).deal(seed);
  const std::vector<std::size_t> changed = put_inputs(puzzle, inputs, task);
  if (changed.empty() || !puzzle.has_goal) return {task};

  Answerer answerer(puzzle, task, changed);
  Names unanswered;
  std::string first_reason;
  const auto answer_or_free = [&](RuleId rule, const Port& port, std::optional<Values>& answers,
                                  const auto& deal) {
    const std::optional<std::string> reason = answerer.answer(rule, deal);
    if (!reason) return;
    if (unanswered.empty()) first_reason = *reason;
    unanswered.push_back(port.name);
    answers.reset();
  };
  for (std::size_t i = 0; i < task.outputs.size(); ++i) {
    answer_or_free(puzzle.outputs[i], task.outputs[i].port, task.outputs[i].values,
                   [&](Evaluator& rules) { deal_output(puzzle, rules, i, task); });
  }
  if (task.screen) {
    answer_or_free(puzzle.picture, task.screen->port, task.screen->target,
                   [&](Evaluator& rules) { deal_screen(puzzle, rules, *task.screen); });
  }
  if (task.editor) {
    const auto reason = answerer.answer(
        puzzle.target, [&](Evaluator& rules) { deal_editor(puzzle, rules, *task.editor); });
    // An editor cannot accept anything: its target is what ends the run.
    if (reason) throw BadRequest("The editor has no target, as " + *reason);
  }
  if (unanswered.empty()) return {task};
  return {task,
          concat(enumerate(unanswered, "and"), unanswered.size() == 1 ? " accepts" : " accept",
                 " anything, as ", first_reason)};
}

}  // namespace asm_blox
