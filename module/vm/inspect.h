// What a machine is doing, and why it stopped, in the player's terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vm/machine.h"

namespace asm_blox {

// A cell that is reading or sending waits for a link.
enum class Activity : std::uint8_t { kIdle, kRunning, kReading, kSending };

// What the cell will do in the next tick.
Activity activity_of(const Machine& machine, CellId cell);

// The index of the instruction that a code cell runs next.
std::optional<std::size_t> instruction_of(const Machine& machine, CellId cell);

// The links of `cell` on which a value may have to wait: where it sends or shows values,
// unless an output takes them at once.
std::vector<Direction> holding_links(const Machine& machine, CellId cell);

struct Mismatch {
  std::size_t outlet;
  std::size_t position;
  Value received;
  std::optional<Value> expected;
};

struct Failure {
  std::string message;
  std::optional<CellId> cell = {};
  std::optional<std::size_t> instruction = {};
  std::optional<Mismatch> mismatch = {};
  std::vector<CellId> waiting = {};
};

// Nothing, unless the run has failed.
std::optional<Failure> explain_failure(const Machine& machine);

struct Wait {
  CellId cell;
  Activity activity;
  Direction direction;
  std::string partner;  // Such as "cell 4 (idle)".
};

// The cells that wait, in chains in which each waits for the next.
// A chain starts, if it can, at a cell that none waits for.
std::vector<std::vector<Wait>> wait_chains(const Machine& machine);

}  // namespace asm_blox
