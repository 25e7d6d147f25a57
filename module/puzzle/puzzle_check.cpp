#include "puzzle/puzzle_check.h"

#include <algorithm>

#include "lang/misfit.h"
#include "puzzle/dealer.h"
#include "puzzle/game_scene.h"
#include "puzzle/json_field.h"
#include "puzzle/json_places.h"
#include "vm/machine.h"

namespace asm_blox {
namespace {

// Scenes are checked on fewer cases than answers are, as each case has many frames.
constexpr std::int64_t kCasesWithScenes = 10;

// All that a case asks of a board.
std::vector<Values> answers_of(const Case& task) {
  std::vector<Values> answers;
  for (const Output& output : task.outputs) answers.push_back(output.values.value_or(Values()));
  if (task.editor) answers.emplace_back(task.editor->target.begin(), task.editor->target.end());
  if (task.screen) answers.push_back(task.screen->target.value_or(Values()));
  return answers;
}

class PuzzleCheck {
 public:
  explicit PuzzleCheck(const Puzzle& puzzle) : puzzle_(puzzle) {}

  const std::vector<Problem>& problems() const { return problems_; }

  void check_prose() {
    check_length(puzzle_.description, "description");
    for (std::size_t i = 0; i < puzzle_.hints.size(); ++i) {
      check_length(puzzle_.hints[i], item_key("hints", i));
    }
  }

  void check_starter() {
    for (CellId cell : kAllCells) {
      if (const std::optional<Misfit> found = misfit(U"", decode_utf8(puzzle_.starter[cell]))) {
        const std::string key = concat(puzzle_.fixed[cell] ? "fixed." : "starter.", cell.index());
        report({found->message, key, found->offset});
      }
    }
  }

  void check_ports() {
    const Case& blank = puzzle_.blank;
    for (std::size_t i = 0; i < blank.inputs.size(); ++i) {
      check_port(blank.inputs[i].port, item_key("inputs", i));
    }
    for (std::size_t i = 0; i < blank.outputs.size(); ++i) {
      check_port(blank.outputs[i].port, item_key("outputs", i));
    }
    if (blank.screen) check_port(blank.screen->port, "screen");
  }

  void check_best() {
    if (!puzzle_.par || !puzzle_.best) return;
    for (Measure measure : kMeasures) {
      if ((*puzzle_.best)[measure] <= (*puzzle_.par)[measure]) continue;
      warn(concat("the best known is worse than the par of ", (*puzzle_.par)[measure]),
           concat("best.", name_of(measure)));
    }
  }

  void check_cases(const CheckOptions& options, const Poll& poll) {
    const Board empty = compile_board({}, puzzle_.compile_context());
    Dealer dealer(puzzle_);
    std::size_t failures = 0;
    std::size_t steps_of_failures = 0;
    std::vector<Values> first_answers;
    bool answers_vary = false;
    for (std::int64_t index = 0; index < options.cases; ++index) {
      poll();
      const Seed seed = options.first_seed + index;
      try {
        const Case& task = dealer.deal(seed);
        if (index == 0) first_answers = answers_of(task);
        answers_vary = answers_vary || answers_of(task) != first_answers;
        if (Machine(empty, task).run(kSliceTicks) == Status::kPassed) {
          throw BadPuzzle(puzzle_, {concat("an empty board passes (seed ", seed, ")"), goal_key()});
        }
        if (puzzle_.game && puzzle_.has_goal && index < kCasesWithScenes) {
          check_game(puzzle_, task, poll);
        }
      } catch (const BadPuzzle& failure) {
        report(failure.problem());
        steps_of_failures += dealer.effort();
        // More seeds are unlikely to fail in a new way, and may take long to fail in this one.
        if (++failures == kProblemsShown || steps_of_failures > kRuleSteps) break;
      }
    }
    if (puzzle_.has_goal && options.cases > 1 && failures == 0 && !answers_vary) {
      warn("every seed gives the same answers, so a board of constants wins", goal_key());
    }
  }

 private:
  void report(const Problem& problem) {
    const auto same_key = [&](const Problem& other) { return other.key == problem.key; };
    if (problems_.size() < kProblemsShown &&
        std::none_of(problems_.begin(), problems_.end(), same_key)) {
      problems_.push_back(problem);
    }
  }

  void warn(const std::string& message, const std::string& key) {
    report({.message = message, .key = key, .severity = Severity::kWarning});
  }

  std::string goal_key() const {
    if (puzzle_.blank.editor) return "editor.target";
    return puzzle_.blank.screen ? "screen.target" : "outputs";
  }

  void check_length(const std::string& text, const std::string& key) {
    const std::size_t length = decode_utf8(text).size();
    if (length <= kProseLength) return;
    report({concat("the text has ", length, " characters, and the limit is ", kProseLength), key});
  }

  void check_port(const Port& port, const std::string& key) {
    if (!puzzle_.damaged[port.side.cell]) return;
    report({concat(port.name, " is beside the damaged cell ", port.side.cell.index(),
                   ", so no board can use it"),
            key});
  }

  const Puzzle& puzzle_;
  std::vector<Problem> problems_;
};

}  // namespace

std::vector<Problem> check_puzzle(const Puzzle& puzzle, const Poll& poll,
                                  const CheckOptions& options) {
  if (options.first_seed + options.cases - 1 > kMaxCount) {
    throw BadRequest(concat("The last seed would be over ", kMaxCount));
  }
  PuzzleCheck check(puzzle);
  check.check_prose();
  check.check_starter();
  check.check_ports();
  check.check_best();
  check.check_cases(options, poll);
  return place_in_file(puzzle.json, check.problems());
}

}  // namespace asm_blox
