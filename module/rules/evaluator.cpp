#include "rules/evaluator.h"

#include <algorithm>

#include "rules/spread.h"

namespace asm_blox {

Evaluator::Evaluator(const RuleBook& book)
    : book_(book),
      memos_(book.size()),
      locals_(book.local_count()),
      stack_(book.expression_count() + 1) {}

void Evaluator::begin_draw(std::optional<Random> chance) {
  chance_ = chance;
  ++draw_;
  top_ = stack_.data();
  space_.forget_lists();
}

void Evaluator::give(RuleId rule, Datum value) {
  memos_[static_cast<std::size_t>(rule)] = {draw_, value};
}

Datum Evaluator::value_of(RuleId id) {
  Memo& memo = memos_[static_cast<std::size_t>(id)];
  if (memo.draw == draw_) return memo.value;
  const Rule& rule = book_[id];
  if (!rule.body) throw Problem{"another rule uses this, but it has no value here", rule.key};
  const std::optional<Random> outer = space_.random;
  space_.random = chance_ ? std::optional(chance_->split(rule.stream)) : std::nullopt;
  at_work_ = nullptr;
  try {
    const Datum value = evaluate(*rule.body);
    at_work_ = nullptr;
    memo = {draw_, rule.is_flat ? space_.flatten(value) : value};
  } catch (const Problem& problem) {
    if (!problem.key.empty()) throw;
    const std::string place = at_work_ != nullptr ? concat("in ", at_work_->usage(), ", ") : "";
    throw Problem{place + problem.message, rule.key};
  }
  space_.random = outer;
  return memo.value;
}

template <typename Visit>
void Evaluator::for_each_number(RuleId rule, const Visit& visit) {
  const Datum value = value_of(rule);
  try {
    space_.for_each_number(value, visit);
  } catch (const Problem& problem) {
    throw Problem{problem.message, book_[rule].key};
  }
}

bool Evaluator::holds(RuleId rule) {
  bool all = true;
  for_each_number(rule, [&](Number number) { all &= number != 0; });
  return all;
}

void Evaluator::read_values(RuleId rule, Values& values) {
  const Data numbers = value_of(rule).items();
  if (numbers.size() > kPortValues) {
    throw Problem{concat("there are over ", kPortValues, " values"), book_[rule].key};
  }
  values.resize(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    values[i] = numbers[i].number();
    if (is_value(values[i])) continue;
    throw Problem{
        concat("value ", i + 1, " is ", values[i], ", outside ", -kMaxValue, " to ", kMaxValue),
        book_[rule].key};
  }
}

Text Evaluator::read_text(RuleId rule) {
  constexpr Number kFirstSurrogate = 0xD800;
  Text text;
  for_each_number(rule, [&](Number code) {
    const auto c = static_cast<char32_t>(code);
    if (code < 0 || code >= kFirstSurrogate || (is_control(c) && c != '\n')) {
      throw Problem{concat(code, " is not the code of a printable character")};
    }
    text += c;
  });
  return text;
}

[[gnu::always_inline]] inline Datum Evaluator::evaluate(const Expression& expression) {
  if (expression.kind == Expression::Kind::kLocal) return locals_[expression.index];
  if (expression.kind == Expression::Kind::kNumber) return expression.number;
  space_.spend(1 + expression.operands.size());
  return expression.kind == Expression::Kind::kCall ? call(expression) : evaluate_form(expression);
}

[[gnu::always_inline]] inline std::span<Datum> Evaluator::push_operands(
    std::span<const Expression> operands) {
  Datum* const first = top_;
  top_ += operands.size();
  for (std::size_t i = 0; i < operands.size(); ++i) first[i] = evaluate(operands[i]);
  return {first, operands.size()};
}

Datum Evaluator::call(const Expression& form) {
  const std::span<Datum> operands = push_operands(form.operands);
  top_ = operands.data();
  at_work_ = form.primitive;
  return form.primitive->call(space_, operands);
}

Datum Evaluator::evaluate_form(const Expression& form) {
  switch (form.kind) {
    case Expression::Kind::kRule:
      return value_of(static_cast<RuleId>(form.index));
    case Expression::Kind::kText:
      return space_.list_of(form.text);
    case Expression::Kind::kIf:
      return choose(form);
    case Expression::Kind::kLet:
      return let(form);
    default:
      return loop(form);
  }
}

Datum Evaluator::choose(const Expression& form) {
  const Datum test = evaluate(form.operands[0]);
  if (!test.is_list()) return evaluate(form.operands[test.number() != 0 ? 1 : 2]);
  const std::array<Datum, 2> choices = {evaluate(form.operands[1]), evaluate(form.operands[2])};
  at_work_ = form.primitive;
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

Datum Evaluator::let(const Expression& form) {
  for (std::size_t clause = 0; clause < form.bindings.size(); ++clause) {
    const Datum value = evaluate(form.operands[clause]);
    at_work_ = form.primitive;
    bind(form.bindings[clause], value);
  }
  return evaluate(form.operands.back());
}

// A `for`, or a `scan`, whose first clause is its state.
Datum Evaluator::loop(const Expression& form) {
  const std::size_t first_list = form.kind == Expression::Kind::kScan ? 1 : 0;
  const std::span<Datum> values =
      push_operands(std::span(form.operands).first(form.bindings.size()));
  at_work_ = form.primitive;
  const std::size_t length = values.back().items().size();
  for (Datum list : values.subspan(first_list)) check_same_length(list.items().size(), length);
  const std::span<Datum> result = space_.make_list(length);
  space_.spend(length * values.size());
  for (std::size_t i = 0; i < length; ++i) {
    at_work_ = form.primitive;
    if (first_list > 0) bind(form.bindings[0], i == 0 ? values[0] : result[i - 1]);
    for (std::size_t clause = first_list; clause < values.size(); ++clause) {
      bind(form.bindings[clause], values[clause].items()[i]);
    }
    result[i] = evaluate(form.operands.back());
  }
  top_ = values.data();
  return result;
}

}  // namespace asm_blox
