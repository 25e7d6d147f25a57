#include "rules/evaluator.h"

#include <algorithm>
#include <utility>

#include "rules/constants.h"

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
  space_.free_all();
  if (space_.log != nullptr) space_.log->clear();
}

void Evaluator::give(RuleId rule, Datum value) {
  memos_[static_cast<std::size_t>(rule)] = {draw_, value};
}

Datum Evaluator::value_of(RuleId rule) {
  Memo& memo = memos_[static_cast<std::size_t>(rule)];
  if (memo.draw < draw_) memo = book_[rule].is_constant ? work_out_constant(rule) : work_out(rule);
  return memo.value;
}

Evaluator::Memo Evaluator::work_out(RuleId rule) {
  const Datum value = evaluate_rule(rule);
  // A loop may be the first to ask for the rule, and must not free its value.
  space_.pin();
  return {draw_, value};
}

Evaluator::Memo Evaluator::work_out_constant(RuleId rule) {
  Constants& constants = book_.constants();
  if (const std::optional<Datum> known = constants.find(rule)) return {kEveryDraw, *known};
  const Workspace::TableWork table_work(space_);
  const std::size_t start = space_.mark();
  try {
    const Datum value = evaluate_rule(rule);
    const std::optional<Datum> kept = constants.keep(rule, value, space_);
    if (!kept) space_.pin();
    space_.free_since(start);
    return kept ? Memo{kEveryDraw, *kept} : Memo{draw_, value};
  } catch (const Problem& problem) {
    if (space_.budget.ran_out()) constants.give_up(rule, problem);
    throw;
  }
}

Datum Evaluator::evaluate_rule(RuleId id) {
  const Rule& rule = book_[id];
  if (!rule.body) throw Problem{"another rule uses this, but it has no value here", rule.key};
  const RuleId outer_rule = std::exchange(rule_at_work_, id);
  const Random outer_stream = space_.random;
  if (chance_) space_.random = chance_->split(rule.stream);
  Datum value = 0;
  try {
    value = evaluate_body(*rule.body);
    form_at_work_ = nullptr;
    if (rule.is_flat) value = space_.flatten(value);
  } catch (const Problem& problem) {
    if (!problem.key.empty()) throw;
    // The form that takes the last step is no more to blame than any other.
    throw blame(space_.budget.ran_out() ? nullptr : form_at_work_, problem.message);
  }
  space_.random = outer_stream;
  rule_at_work_ = outer_rule;
  return value;
}

// A problem at `form` or, if that is null, with the whole rule at work.
Problem Evaluator::blame(const Expression* form, const std::string& message) const {
  const std::string& key = book_[rule_at_work_].key;
  if (form == nullptr) return {message, key};
  return {concat(form->primitive != nullptr ? concat("in ", form->primitive->usage(), ", ") : "",
                 message, form->rule != rule_at_work_ ? ", when called by " + key : ""),
          book_[form->rule].key, form->offset};
}

bool Evaluator::holds(RuleId rule) {
  return read(rule, [&](Datum value) { return space_.has_no_zero(value); });
}

void Evaluator::read_values(RuleId rule, Values& values) {
  const Data numbers = value_of(rule).items();
  if (numbers.size() > kPortValues) {
    throw Problem{concat("there are over ", kPortValues, " values"), book_[rule].key};
  }
  values.resize(numbers.size());
  // Every port's values pass through here, so the loop has no branch.
  std::uint32_t greatest = 0;  // Counted from the least value, below which it wraps round.
  Value* next = values.data();
#pragma GCC unroll 8
  for (const Datum& number : numbers) {
    *next++ = number.unchecked_number();
    greatest =
        std::max(greatest, static_cast<std::uint32_t>(number.unchecked_number()) + kMaxValue);
  }
  if (greatest <= 2 * kMaxValue) return;
  const auto culprit = std::find_if_not(values.begin(), values.end(), is_value);
  throw Problem{concat("value ", culprit - values.begin() + 1, " is ", *culprit, ", outside ",
                       -kMaxValue, " to ", kMaxValue),
                book_[rule].key};
}

Text Evaluator::read_text(RuleId rule) {
  return read(rule, [&](Datum value) { return text_of(value); });
}

Text Evaluator::text_of(Datum value) {
  constexpr Number kFirstSurrogate = 0xD800;
  Text text;
  space_.for_each_number(value, [&](Number code) {
    const auto c = static_cast<char32_t>(code);
    if (code < 0 || code >= kFirstSurrogate || (is_control(c) && c != '\n')) {
      throw Problem{concat(code, " is not the code of a printable character")};
    }
    text += c;
  });
  return text;
}

}  // namespace asm_blox
