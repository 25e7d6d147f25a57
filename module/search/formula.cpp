#include "search/formula.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "vm/arithmetic.h"

namespace asm_blox::search {
namespace {

// Formulas are told apart by this many examples. Only one that fits them meets the rest.
constexpr int kSampleSize = 12;
constexpr int kMostOperations = 3;
using Sample = std::array<Value, kSampleSize>;

// It is linear, so the hash of a difference is the difference of the hashes.
std::uint64_t hash_of(const Sample& sample) {
  std::uint64_t hash = 0;
  for (Value value : sample) hash = (hash + value) * 0x9E3779B97F4A7C15;
  return hash;
}

Value calculate_safely(Opcode opcode, Value a, Value b) {
  return divides(opcode) && b == 0 ? 0 : calculate(opcode, a, b);
}

// Builds formulas from the smallest up, and asks of each whether one more operation would do.
class FormulaSearch {
 public:
  FormulaSearch(Examples& examples, const Values& target, int effort, const Vocabulary& vocabulary,
                Dice& dice)
      : examples_(examples),
        target_(target),
        effort_(effort),
        dice_(dice),
        vocabulary_(vocabulary) {
    using enum Opcode;
    for (Opcode opcode : {kInc, kDec, kNeg, kAbs, kEqz, kGz, kLz}) {
      if (vocabulary.allows(opcode)) unary_.push_back(opcode);
    }
    for (Opcode opcode : {kAdd, kSub, kMul, kDiv, kRem, kEq, kNe, kLt, kLe, kAnd, kOr}) {
      if (vocabulary.allows(opcode)) binary_.push_back(opcode);
    }
    dice.shuffle(unary_);
    dice.shuffle(binary_);
    choose_rows();
    goal_ = sample_of(target);
    goal_hash_ = hash_of(goal_);
  }

  std::optional<TermId> search(const std::vector<TermId>& operands) {
    for (TermId operand : operands) keep({sample_of(examples_.columns[operand]), {}, operand});
    if (!found_) accept(constant(goal_[0]));
    for (Value number : {2, dice_.pick(vocabulary_.numbers()), dice_.pick(vocabulary_.numbers())}) {
      keep(formulas_[constant(number)]);
    }
    for (int size = 0; size <= kMostOperations && !done(); ++size) {
      size_ = size;
      if (size > 0) grow();
      for (int index = 0; index < size_of(by_size_[size]) && !found_; ++index)
        finish(by_size_[size][index]);
    }
    return found_ ? std::optional(add_terms(*found_)) : std::nullopt;
  }

 private:
  struct Formula {
    Sample sample;
    Term term;  // Its operands are formulas.
    TermId given = kNoTerm;
  };

  bool done() const { return found_ || effort_ <= 0; }

  // Rare results say the most, so the rows have as many different ones as they can.
  void choose_rows() {
    for (int index = 0; index < kSampleSize; ++index) {
      const auto seen = [&](int row) {
        return std::count_if(rows_.begin(), rows_.begin() + index,
                             [&](int other) { return target_[other] == target_[row]; });
      };
      rows_[index] = dice_.below(examples_.count);
      for (int tries = 0; tries < 6; ++tries) {
        const int row = dice_.below(examples_.count);
        if (seen(row) < seen(rows_[index])) rows_[index] = row;
      }
    }
  }

  Sample sample_of(const Values& column) const {
    Sample sample;
    for (int index = 0; int row : rows_) sample[index++] = column[row];
    return sample;
  }

  int constant(Value number) {
    Formula& formula = formulas_.emplace_back(Formula{{}, {Op::of(Opcode::kConst, number)}});
    formula.sample.fill(number);
    return size_of(formulas_) - 1;
  }

  // Keeps a formula to build on, unless a smaller one has the same sample.
  void keep(Formula formula) {
    const bool is_new = known_.emplace(hash_of(formula.sample), size_of(formulas_)).second;
    if (!is_new && formula.sample != goal_) return;
    formulas_.push_back(formula);
    if (is_new) by_size_[size_].push_back(size_of(formulas_) - 1);
    accept(size_of(formulas_) - 1);
  }

  void combine(Opcode opcode, int a, int b) {
    --effort_;
    Formula formula{{}, {Op::of(opcode), a, b}};
    const Sample& left = formulas_[a == kNoTerm ? b : a].sample;
    const Sample& right = formulas_[b].sample;
    if (divides(opcode) && std::count(right.begin(), right.end(), 0) > 0) return;
    for (int row = 0; row < kSampleSize; ++row)
      formula.sample[row] = calculate(opcode, left[row], right[row]);
    keep(formula);
  }

  void grow() {
    for (int size = 0; size < size_; ++size) dice_.shuffle(by_size_[size]);
    for (int larger = size_ - 1; 2 * larger >= size_ - 1; --larger) {
      for (int a : by_size_[larger]) {
        if (done()) return;
        if (larger == size_ - 1) {
          for (Opcode opcode : unary_) combine(opcode, kNoTerm, a);
        }
        for (int b : by_size_[size_ - 1 - larger]) {
          for (Opcode opcode : binary_) {
            combine(opcode, a, b);
            if (opcode == Opcode::kSub || divides(opcode) || opcode == Opcode::kLt ||
                opcode == Opcode::kLe) {
              combine(opcode, b, a);
            }
          }
        }
      }
    }
  }

  // Solves for the other operand of a last operation.
  void finish(int index) {
    using enum Opcode;
    const Sample sample = formulas_[index].sample;
    const std::uint64_t hash = hash_of(sample);
    const auto largest = static_cast<int>(
        std::max_element(goal_.begin(), goal_.end(),
                         [](Value a, Value b) { return std::abs(a) < std::abs(b); }) -
        goal_.begin());
    const Value given = sample[largest];
    const Value wanted = goal_[largest];
    for (const auto& [opcode, number] : {std::pair(kAdd, wanted - given),
                                         {kMul, given != 0 ? wanted / given : 0},
                                         {kDiv, wanted != 0 ? given / wanted : 0},
                                         {kRem, std::abs(wanted) + 1},
                                         {kEq, given}}) {
      try_number(opcode, index, number);
    }
    try_number(kSub, index, wanted + given, true);
    if (wanted == 1) try_thresholds(index);
    if (const auto other = known_.find(goal_hash_ - hash); other != known_.end())
      try_last(kAdd, index, other->second);
    if (const auto other = known_.find(hash - goal_hash_); other != known_.end())
      try_last(kSub, index, other->second);
    for (int size = 0;
         size <= std::min(size_, 1) && given != 0 && wanted % given == 0 && wanted != 1; ++size) {
      for (int other : by_size_[size]) {
        if (formulas_[other].sample[largest] * given == wanted) try_last(kMul, index, other);
      }
    }
  }

  // The sample brackets a threshold, and all the examples fix it.
  void try_thresholds(int index) {
    for (Opcode opcode : {Opcode::kGe, Opcode::kLe}) {
      const auto bound_of = [&](const auto& values, const auto& goal) {
        Value bound = opcode == Opcode::kGe ? kMaxValue : -kMaxValue;
        for (int row = 0; row < size_of(values); ++row) {
          if (goal[row] != 0 && calculate(opcode, bound, values[row]) != 0) bound = values[row];
        }
        return bound;
      };
      const Sample& sample = formulas_[index].sample;
      if (fits(opcode, sample, bound_of(sample, goal_), false) && --effort_ > 0) {
        try_number(opcode, index, bound_of(column_of(index), target_));
      }
    }
  }

  bool fits(Opcode opcode, const Sample& sample, Value number, bool reversed) const {
    for (int row = 0; row < kSampleSize; ++row) {
      const auto [a, b] =
          reversed ? std::pair(number, sample[row]) : std::pair(sample[row], number);
      if ((divides(opcode) && b == 0) || calculate(opcode, a, b) != goal_[row]) return false;
    }
    return true;
  }

  void try_number(Opcode opcode, int index, Value number, bool reversed = false) {
    if (!is_value(number) || !fits(opcode, formulas_[index].sample, number, reversed)) return;
    reversed ? try_last(opcode, constant(number), index)
             : try_last(opcode, index, constant(number));
  }

  void try_last(Opcode opcode, int a, int b) {
    for (int row = 0; row < kSampleSize; ++row) {
      if (calculate_safely(opcode, formulas_[a].sample[row], formulas_[b].sample[row]) !=
          goal_[row])
        return;
    }
    if (!vocabulary_.allows(opcode)) return;
    formulas_.push_back({goal_, {Op::of(opcode), a, b}});
    accept(size_of(formulas_) - 1);
  }

  Value value_of(int index, int row) const {
    const auto& [sample, term, given] = formulas_[index];
    if (given != kNoTerm) return examples_.columns[given][row];
    if (term.is_leaf()) return term.op.operand;
    return calculate_safely(term.op.opcode, term.a == kNoTerm ? 0 : value_of(term.a, row),
                            value_of(term.b, row));
  }

  Values column_of(int index) {
    effort_ -= examples_.count / kSampleSize;
    Values column(examples_.count);
    for (int row = 0; Value & value : column) value = value_of(index, row++);
    return column;
  }

  void accept(int index) {
    if (found_ || formulas_[index].sample != goal_) return;
    for (int row = 0; row < examples_.count; ++row) {
      if (value_of(index, row) != target_[row]) return;
    }
    found_ = index;
  }

  TermId add_terms(int index) {
    if (index == kNoTerm) return kNoTerm;
    const Formula& formula = formulas_[index];
    if (formula.given != kNoTerm) return formula.given;
    return examples_.add({formula.term.op, add_terms(formula.term.a), add_terms(formula.term.b)});
  }

  Examples& examples_;
  const Values& target_;
  int effort_;
  Dice& dice_;
  const Vocabulary& vocabulary_;
  std::vector<Opcode> unary_, binary_;
  std::array<int, kSampleSize> rows_{};
  Sample goal_{};
  std::uint64_t goal_hash_ = 0;
  std::vector<Formula> formulas_;
  std::unordered_map<std::uint64_t, int> known_;
  std::array<std::vector<int>, kMostOperations + 1> by_size_;
  int size_ = 0;
  std::optional<int> found_;
};

}  // namespace

Examples::Examples(const std::vector<Values>& start, int example_count)
    : flow(size_of(start)), columns(start), count(example_count) {}

TermId Examples::add(const Term& term, const Values& values) {
  columns.push_back(values);
  return flow.add(term);
}

TermId Examples::add(const Term& term) {
  const TermId id = flow.add(term);
  if (id < size_of(columns)) return id;
  const Term& added = flow.terms[id];
  Values column(count, added.op.operand);
  for (int row = 0; row < count && !added.is_leaf(); ++row) {
    const Value a = added.a == kNoTerm ? 0 : columns[added.a][row];
    column[row] = calculate_safely(added.op.opcode, a, columns[added.b][row]);
  }
  columns.push_back(std::move(column));
  return id;
}

std::optional<TermId> find_formula(Examples& examples, const Values& target,
                                   const std::vector<TermId>& operands, int effort,
                                   const Vocabulary& vocabulary, Dice& dice) {
  return FormulaSearch(examples, target, effort, vocabulary, dice).search(operands);
}

}  // namespace asm_blox::search
