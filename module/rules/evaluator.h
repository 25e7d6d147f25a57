// Works out rules. A rule is worked out when it is first needed, and once a draw.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/grid.h"
#include "rules/rule_book.h"

namespace asm_blox {

// Every failure is thrown as a Problem that has the key of its rule.
class Evaluator {
 public:
  // The book must have compiled without problems, and must outlive the evaluator.
  explicit Evaluator(const RuleBook& book);

  // Forgets all values. Without `chance`, a rule that draws a number fails.
  void begin_draw(std::optional<Random> chance);
  // Makes `value` the value of a rule for this draw.
  void give(RuleId rule, Datum value);
  Datum value_of(RuleId rule);

  // The rule must be a flat one.
  void read_values(RuleId rule, Values& values);
  // These read a value as all the numbers in it, in order.
  bool holds(RuleId rule);
  Text read_text(RuleId rule);

  Workspace& space() { return space_; }

 private:
  struct Memo {
    std::uint64_t draw = 0;
    Datum value = 0;
  };

  template <typename Visit>
  void for_each_number(RuleId rule, const Visit& visit);
  Datum evaluate(const Expression& expression);
  Datum evaluate_form(const Expression& form);
  Datum call(const Expression& form);
  Datum choose(const Expression& form);
  Datum let(const Expression& form);
  Datum loop(const Expression& form);
  void bind(const Binding& binding, Datum value);
  std::span<Datum> push_operands(std::span<const Expression> operands);

  const RuleBook& book_;
  Workspace space_;
  std::optional<Random> chance_;
  std::uint64_t draw_ = 0;
  std::vector<Memo> memos_;
  std::vector<Datum> locals_;
  std::vector<Datum> stack_;  // With room for every expression of the book, so it never moves.
  Datum* top_ = nullptr;
  const Primitive* at_work_ = nullptr;
};

}  // namespace asm_blox
