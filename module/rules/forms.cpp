// How an Evaluator works out each kind of expression.

#include <algorithm>
#include <array>

#include "rules/evaluator.h"
#include "rules/spread.h"

namespace asm_blox {

[[gnu::always_inline]] inline Datum Evaluator::evaluate(const Expression& expression) {
  if (expression.syntax == Syntax::kLocal) return locals_[expression.index];
  if (expression.syntax == Syntax::kNumber) return expression.number;
  space_.spend(1 + expression.operands.size());
  return expression.syntax == Syntax::kCall ? call(expression) : evaluate_form(expression);
}

[[gnu::always_inline]] inline std::span<Datum> Evaluator::push_operands(
    std::span<const Expression> operands) {
  Datum* const first = top_;
  top_ += operands.size();
  for (std::size_t i = 0; i < operands.size(); ++i) first[i] = evaluate(operands[i]);
  return {first, operands.size()};
}

Datum Evaluator::evaluate_body(const Expression& body) { return evaluate(body); }

Datum Evaluator::call(const Expression& form) {
  const std::span<Datum> operands = push_operands(form.operands);
  top_ = operands.data();
  form_at_work_ = &form;
  return form.primitive->call(space_, operands);
}

Datum Evaluator::evaluate_form(const Expression& form) {
  switch (form.syntax) {
    case Syntax::kRule:
      return value_of(static_cast<RuleId>(form.index));
    case Syntax::kText:
      form_at_work_ = &form;
      return space_.list_of(form.text);
    case Syntax::kFunction:
      return call_function(form);
    case Syntax::kDraw:
      return draw(form);
    case Syntax::kIf:
      return choose(form);
    case Syntax::kLet:
      return let(form);
    case Syntax::kWhile:
      return loop_while(form);
    case Syntax::kRedraw:
      return redraw(form);
    default:
      return walk_lists(form);
  }
}

Datum Evaluator::draw(const Expression& form) {
  const std::span<Datum> operands = push_operands(form.operands);
  top_ = operands.data();
  form_at_work_ = &form;
  if (!chance_) throw Problem{"a description or a scene cannot draw random numbers"};
  has_drawn_ = true;
  if (space_.log != nullptr) space_.log->begin_batch({rule_at_work_, form.index});
  return form.primitive->call(space_, operands);
}

Datum Evaluator::choose(const Expression& form) {
  const Datum test = evaluate(form.operands[0]);
  if (!test.is_list()) return evaluate(form.operands[test.number() != 0 ? 1 : 2]);
  const std::array<Datum, 2> choices = {evaluate(form.operands[1]), evaluate(form.operands[2])};
  form_at_work_ = &form;
  const Data tests = test.items();
  for (Datum choice : choices) {
    if (choice.is_list()) check_same_length(tests.size(), choice.items().size());
  }
  const std::span<Datum> result = space_.make_list(tests.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Datum choice = choices[tests[i].number() != 0 ? 0 : 1];
    result[i] = choice.is_list() ? choice.items()[i] : choice;
  }
  return result;
}

[[gnu::always_inline]] inline void Evaluator::bind(const Binding& binding, Datum value) {
  if (!binding.parts) {
    locals_[binding.slot] = value;
    return;
  }
  const Data parts = value.items();
  if (parts.size() != *binding.parts) {
    throw Problem{concat(count_of(static_cast<std::int64_t>(*binding.parts), "name"),
                         " cannot take apart a list of ", count_of(std::ssize(parts), "item"))};
  }
  space_.spend(parts.size());
  std::copy(parts.begin(), parts.end(),
            locals_.begin() + static_cast<std::ptrdiff_t>(binding.slot));
}

Datum Evaluator::call_function(const Expression& form) {
  const Rule& function = book_[static_cast<RuleId>(form.index)];
  const std::span<Datum> operands = push_operands(form.operands);
  top_ = operands.data();
  form_at_work_ = &form;
  for (std::size_t i = 0; i < operands.size(); ++i) bind(function.parameters[i], operands[i]);
  const std::size_t start = space_.mark();
  return space_.keep_only(evaluate(*function.body), start);
}

Datum Evaluator::let(const Expression& form) {
  for (std::size_t clause = 0; clause < form.bindings.size(); ++clause) {
    const Datum value = evaluate(form.operands[clause]);
    form_at_work_ = &form;
    bind(form.bindings[clause], value);
  }
  return evaluate(form.operands.back());
}

// A `for`, or a `scan`, whose first clause is its state.
Datum Evaluator::walk_lists(const Expression& form) {
  const std::size_t first_list = form.syntax == Syntax::kScan ? 1 : 0;
  const std::span<Datum> values =
      push_operands(std::span(form.operands).first(form.bindings.size()));
  form_at_work_ = &form;
  const std::size_t length = values.back().items().size();
  for (Datum list : values.subspan(first_list)) check_same_length(list.items().size(), length);
  const std::span<Datum> result = space_.make_list(length);
  space_.spend(length * values.size());
  for (std::size_t i = 0; i < length; ++i) {
    form_at_work_ = &form;
    if (first_list > 0) bind(form.bindings[0], i == 0 ? values[0] : result[i - 1]);
    for (std::size_t clause = first_list; clause < values.size(); ++clause) {
      bind(form.bindings[clause], values[clause].items()[i]);
    }
    const std::size_t start = space_.mark();
    result[i] = space_.keep_only(evaluate(form.operands.back()), start);
  }
  top_ = values.data();
  return result;
}

// Calls `round` until it returns true. If the steps run out, the form at work is only the last
// straw, so this takes the blame whenever its own rounds have used most of them.
template <typename Round>
void Evaluator::repeat_until_done(const Expression& form, const Round& round) {
  const RuleId rule = rule_at_work_;
  const std::int64_t spent_before = space_.budget.spent();
  std::int64_t spent_on_rounds = 0;
  std::int64_t rounds = 0;
  try {
    do {
      spent_on_rounds = space_.budget.spent() - spent_before;
      space_.spend(1);
    } while (!round(++rounds));
  } catch (const Problem&) {
    if (!space_.budget.ran_out_through(spent_on_rounds)) throw;
    rule_at_work_ = rule;
    throw blame(&form, concat("the loop is not done after ", count_of(rounds, "round"),
                              ", and the limit of ", space_.budget.limit, " steps is reached"));
  }
}

Datum Evaluator::loop_while(const Expression& form) {
  const std::size_t start = space_.mark();
  Datum state = evaluate(form.operands[0]);
  repeat_until_done(form, [&](std::int64_t /*round*/) {
    form_at_work_ = &form;
    bind(form.bindings[0], state);
    const Datum test = evaluate(form.operands[1]);
    form_at_work_ = &form;
    if (test.number() == 0) return true;
    state = evaluate(form.operands[2]);
    // A large state may have to move in every round, so the move counts as steps.
    if (space_.is_crowded()) space_.spend(space_.movable_since(start));
    state = space_.keep_only(state, start);
    return false;
  });
  return state;
}

Datum Evaluator::redraw(const Expression& form) {
  DrawLog* const log = space_.log;
  const std::size_t start = space_.mark();
  const std::size_t start_of_log = log != nullptr ? log->mark() : 0;
  Datum value = 0;
  repeat_until_done(form, [&](std::int64_t round) {
    const Random before = space_.random;
    value = evaluate(form.operands[0]);
    form_at_work_ = &form;
    bind(form.bindings[0], value);
    const Datum test = evaluate(form.operands[1]);
    form_at_work_ = &form;
    if (space_.has_no_zero(test)) return true;
    if (space_.random == before) {
      throw Problem{"TEST fails, and X draws nothing anew: a name keeps its value for the case"};
    }
    // A log keeps only the draw that is accepted, so a script has no second one to offer.
    if (round == kDraws || (log != nullptr && log->has_script())) {
      throw Problem{concat("none of ", count_of(round, "draw"), " meets the test")};
    }
    if (log != nullptr) log->take_back(rule_at_work_, start_of_log);
    space_.free_since(start);
    return false;
  });
  return value;
}

}  // namespace asm_blox
