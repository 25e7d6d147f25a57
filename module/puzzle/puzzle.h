// A puzzle, as its file defines it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzle/game.h"
#include "puzzle/score.h"
#include "rules/rule_book.h"
#include "vm/case.h"

namespace asm_blox {

using Seed = std::int64_t;

// In a fixed case, values that take the place of a rule.
struct Given {
  RuleId rule;
  Values values;
};

using FixedCase = std::vector<Given>;

struct Puzzle {
  std::string json;  // The text of its file, in which a later problem finds its place.
  std::string name;
  std::string title;
  std::string author;  // Empty if the file names none.
  std::string chapter;
  std::string difficulty;
  std::string description;
  std::vector<std::string> hints;
  Bans bans;
  PerCell<bool> damaged;
  PerCell<std::optional<std::string>> fixed;
  BoardText starter;  // With the code of the fixed cells.
  std::optional<Score> par;
  std::optional<Score> best;
  // Changes with whatever decides verdicts and scores, but not with prose, par or best.
  std::uint64_t fingerprint = 0;
  bool has_goal = true;
  std::optional<Game> game;

  Case blank;  // The ports, with no values yet.
  RuleBook rules;
  std::vector<RuleId> inputs;
  std::vector<RuleId> outputs;
  RuleId text = {};  // These three, if the blank case has an editor or a screen.
  RuleId target = {};
  RuleId picture = {};
  std::optional<RuleId> condition;
  std::vector<FixedCase> fixed_cases;

  CompileContext compile_context() const {
    CompileContext context = blank.compile_context(bans);
    context.damaged = damaged;
    context.fixed = fixed;
    return context;
  }
};

// A puzzle that loaded has failed at work. The message names it, the key and the cause.
class BadPuzzle : public std::runtime_error {
 public:
  BadPuzzle(const Puzzle& puzzle, const Problem& problem)
      : std::runtime_error(concat(puzzle.name, ": ", problem.key, ": ", problem.message)),
        problem_(problem) {}

  const Problem& problem() const { return problem_; }

 private:
  Problem problem_;
};

}  // namespace asm_blox
