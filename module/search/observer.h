// Watches a cell of a working board, to learn what values its code really meets.
#pragma once

#include <optional>
#include <vector>

#include "judge/runner.h"
#include "search/design.h"

namespace asm_blox::search {

// A cell, just before it runs an op.
struct Moment {
  int index;
  int depth;
  Slots stack;

  Value top() const { return stack[depth - 1]; }
};

// The moments of a cell in each of some cases.
using History = std::vector<std::vector<Moment>>;

class Observer {
 public:
  // The first request for a history runs the board that `runner` then has.
  Observer(Runner& runner, const CaseSet& cases) : runner_(runner), cases_(cases) {}

  const CaseSet& cases() const { return cases_; }
  const History& history_of(CellId cell);

 private:
  Runner& runner_;
  const CaseSet& cases_;
  PerCell<std::optional<History>> histories_;
};

// The values that `op`, a send or a receive, passes in each case.
std::vector<Values> values_passed(const History& history, const Code& code, const Op& op);

// The longest of the sequences, if each of the others is a start of it.
std::optional<Values> common_sequence(const std::vector<Values>& sequences);

// What a range of code did each time that it ran, one column for each value.
struct Passes {
  std::vector<Values> start;  // The slots of the stack before,
  std::vector<Values> stack;  // and after.
  Code talk;                  // The sends and receives, in order.
  std::vector<Values> said;   // For each of those.
  std::vector<int> per_case;  // How many passes each case had.
};

// Nothing unless every pass has the same depths, sends and receives, and ends at the range's end.
std::optional<Passes> passes_through(const History& history, const Code& code, Range range);

}  // namespace asm_blox::search
