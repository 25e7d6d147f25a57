// Finds the tick at which something happens, by replaying a run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "base/poll.h"
#include "vm/machine.h"

namespace asm_blox {

struct Breakpoint {
  CellId cell;
  std::size_t instruction = 0;
};

namespace event {

struct InputTaken {
  std::size_t input = 0;
  std::size_t position = 0;
};
struct OutputReceived {
  std::size_t outlet = 0;
  std::size_t position = 0;
};
struct ValueSent {  // A link starts to hold the value.
  Value value = 0;
  std::optional<Side> link = {};  // With none, any link.
};
struct BreakpointReached {
  std::vector<Breakpoint> breakpoints;
};

}  // namespace event

using Event = std::variant<event::InputTaken, event::OutputReceived, event::ValueSent,
                           event::BreakpointReached>;

// Runs one tick. If the event happens in it, returns the cell where it does.
std::optional<CellId> step_watching(Machine& machine, const Event& event);

enum class Occurrence : std::uint8_t { kFirst, kLast };

struct Sighting {
  Ticks tick = 0;
  CellId cell;
};

// The first or the last time that the event happens in the ticks `from` to `to`, inclusive.
// The machine only lends its board and its case.
std::optional<Sighting> find_event(const Machine& machine, const Event& event, Occurrence which,
                                   Ticks from, Ticks to, const Poll& poll);

}  // namespace asm_blox
