// Works out rules. A rule is worked out when it is first needed, and once a draw; a constant one
// is worked out once for the puzzle.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/grid.h"
#include "rules/rule_book.h"
#include "rules/workspace.h"

namespace asm_blox {

// Every failure is thrown as a Problem that has the key of its rule.
class Evaluator {
 public:
  // The book must have compiled without problems, and must outlive the evaluator.
  explicit Evaluator(const RuleBook& book);

  // Forgets all values. Without `chance`, a rule that draws a number fails.
  void begin_draw(std::optional<Random> chance);
  // Makes `value` the value of a rule for this draw. The rule must be flat, or have no source.
  void give(RuleId rule, Datum value);
  Datum value_of(RuleId rule);

  // The rule must be a flat one.
  void read_values(RuleId rule, Values& values);
  // These read a value as all the numbers in it, in order.
  bool holds(RuleId rule);
  Text read_text(RuleId rule);
  Text text_of(Datum value);

  // What `read_value` makes of the value of `rule`. A Problem that it throws gets the rule's key.
  template <typename Read>
  auto read(RuleId rule, const Read& read_value) {
    const Datum value = value_of(rule);
    try {
      return read_value(value);
    } catch (const Problem& problem) {
      throw Problem{problem.message, book_[rule].key};
    }
  }

  bool has_drawn() const { return has_drawn_; }
  Workspace& space() { return space_; }

 private:
  static constexpr std::uint64_t kEveryDraw = UINT64_MAX;

  struct Memo {
    std::uint64_t draw = 0;  // The last one in which the value is good.
    Datum value = 0;
  };

  // Rules, in evaluator.cpp.
  Memo work_out(RuleId rule);
  Memo work_out_constant(RuleId rule);
  Datum evaluate_rule(RuleId id);
  Problem blame(const Expression* form, const std::string& message) const;

  // Expressions, in forms.cpp.
  Datum evaluate_body(const Expression& body);
  Datum evaluate(const Expression& expression);
  Datum evaluate_form(const Expression& form);
  Datum call(const Expression& form);
  Datum call_function(const Expression& form);
  Datum draw(const Expression& form);
  Datum choose(const Expression& form);
  Datum let(const Expression& form);
  Datum walk_lists(const Expression& form);
  Datum loop_while(const Expression& form);
  Datum redraw(const Expression& form);
  template <typename Round>
  void repeat_until_done(const Expression& form, const Round& round);
  void bind(const Binding& binding, Datum value);
  std::span<Datum> push_operands(std::span<const Expression> operands);

  const RuleBook& book_;
  Workspace space_;
  std::optional<Random> chance_;
  bool has_drawn_ = false;
  std::uint64_t draw_ = 0;
  std::vector<Memo> memos_;
  std::vector<Datum> locals_;
  std::vector<Datum> stack_;  // With room for every expression of the book, so it never moves.
  Datum* top_ = nullptr;
  RuleId rule_at_work_ = {};
  const Expression* form_at_work_ = nullptr;  // Set before anything that may fail.
};

}  // namespace asm_blox
