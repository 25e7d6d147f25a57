// A judge that can be called a million times: its cases are dealt once, each run has a budget of
// ticks, and a change to one cell lays out only that cell.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/poll.h"
#include "puzzle/puzzle.h"
#include "vm/machine.h"

namespace asm_blox {

using CaseSet = std::vector<Case>;

enum class Luck : std::uint8_t { kFair, kSkewed };  // See Dealer::deal_skewed.

// The cases of `count` seeds from `first`. A seed on which the puzzle fails is left out, and the
// set ends early rather than hold more than `most_values`, though never before its first case.
CaseSet deal_cases(const Puzzle& puzzle, Seed first, std::int64_t count, std::size_t most_values,
                   const Poll& poll, Luck luck = Luck::kFair);

class Runner {
 public:
  // It starts with an empty board. Every case must have the ports of `ports`, which must outlive
  // it.
  Runner(const Case& ports, Poll poll) : machine_(board_, ports), poll_(std::move(poll)) {}

  // Calls `change` with a cell of the board, which it must leave free of errors.
  template <typename Change>
  void change_cell(CellId cell, const Change& change) {
    change(board_.cells[cell]);
    machine_.reload(cell);
  }

  // The ticks in which the board passes the case, unless it fails or needs more than `budget`.
  std::optional<Ticks> run(const Case& task, Ticks budget);

  const Board& board() const { return board_; }
  Machine& machine() { return machine_; }
  const Machine& machine() const { return machine_; }

 private:
  Board board_;
  Machine machine_;
  Poll poll_;
};

}  // namespace asm_blox
