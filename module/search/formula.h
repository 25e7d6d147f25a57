// Guesses a formula from examples of what goes in and what must come out.
#pragma once

#include <optional>
#include <vector>

#include "search/dataflow.h"

namespace asm_blox::search {

// A dataflow, with the value that each of its terms has in each of some examples.
struct Examples {
  explicit Examples(const std::vector<Values>& start, int example_count);

  // For a send or a receive, whose values cannot be calculated.
  TermId add(const Term& term, const Values& values);
  // A division by zero gives 0 here, and fails before the judge.
  TermId add(const Term& term);

  Dataflow flow;
  std::vector<Values> columns;
  int count;
};

// Adds the terms of a small formula over `operands` that gives `target` in every example, and
// returns its last. It tries about `effort` formulas, the smallest first.
std::optional<TermId> find_formula(Examples& examples, const Values& target,
                                   const std::vector<TermId>& operands, int effort,
                                   const Vocabulary& vocabulary, Dice& dice);

}  // namespace asm_blox::search
