// Straight code with the stack taken away: which value is made from which.
#pragma once

#include <optional>
#include <vector>

#include "search/design.h"

namespace asm_blox::search {

// Indexes Dataflow::terms.
using TermId = int;
inline constexpr TermId kNoTerm = -1;

// An op and its operands. A kGet stands for the value that was in that slot at the start, and a
// kInc or kDec for the value after it. A send is a term too, though it has no value.
struct Term {
  Op op;
  TermId a = kNoTerm;  // Only for an op with two operands.
  TermId b = kNoTerm;
  TermId after = kNoTerm;  // The send that a receive answers.

  bool operator==(const Term&) const = default;
  bool is_leaf() const { return b == kNoTerm; }
};

// A set of terms, a bit for each.
using TermSet = std::uint64_t;
inline constexpr int kMostTerms = 63;

constexpr TermSet term_bit(TermId term) { return term == kNoTerm ? 0 : TermSet{1} << term; }

struct Dataflow {
  std::vector<Term> terms;    // Operands first; sends and receives in the order that they run.
  std::vector<TermId> start;  // The stack before,
  std::vector<TermId> stack;  // and after.

  explicit Dataflow(int depth = 0);

  // Gives an earlier term if that is the same calculation.
  TermId add(const Term& term);
  // Runs an op, which must be no branch and have no fault, on `stack`.
  void run(const Op& op);
  // The terms that the sends and the final stack depend on, and all sends and receives.
  TermSet live() const;
};

// The range must be straight. Nothing if it has a fault, or can meet several depths.
std::optional<Dataflow> dataflow_of(const Code& code, Range range);

// How far sends and receives may move. Those of one channel always keep their order.
enum class Order : std::uint8_t { kKept, kAnswersFollowQuestions, kFree };

// Short code for a dataflow, if any is found with bounded effort. Equally short ones take turns.
std::optional<Code> schedule(const Dataflow& flow, Order order, const Vocabulary& vocabulary,
                             Dice& dice);

// Puts the code for `flow` in the place of `range`. Returns false if there is none.
bool replace_range(Code& code, Range range, const Dataflow& flow, const Vocabulary& vocabulary,
                   Dice& dice);

}  // namespace asm_blox::search
