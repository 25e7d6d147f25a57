// A run that can go backward, stop at breakpoints, and be profiled.
//
// It keeps no history. A machine is deterministic, and runs 100,000 ticks in
// a few milliseconds, so the past is found by running again from the start.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/poll.h"
#include "vm/events.h"
#include "vm/inspect.h"
#include "vm/machine.h"

namespace asm_blox {

enum class Until : std::uint8_t { kEnd, kOutput };

// How far a run goes, if no breakpoint stops it.
struct RunLimits {
  Ticks tick_limit = kDefaultTicks;  // At this tick it ends as a timeout.
  Ticks ticks = kMaxCount;           // After this many it only pauses.
  Until until = Until::kEnd;
};

// Ticks, by the Activity that they were spent on.
class TimeSpent {
 public:
  Ticks& operator[](Activity activity) { return ticks_[static_cast<std::size_t>(activity)]; }
  Ticks operator[](Activity activity) const { return ticks_[static_cast<std::size_t>(activity)]; }

 private:
  std::array<Ticks, 4> ticks_{};
};

struct CellProfile {
  TimeSpent total;
  std::vector<Ticks> counts;        // For each instruction.
  std::vector<TimeSpent> timeline;  // For each stretch of the run.
};

class Debugger {
 public:
  // The board must be free of errors, and the case must have passed check_case.
  Debugger(Board board, Case task);

  const Machine& machine() const { return machine_; }
  const event::BreakpointReached& stops() const { return stops_; }

  Status step(Ticks ticks, const Poll& poll);
  Status go_to(Ticks tick, const Poll& poll);
  // Stops when a cell arrives at a breakpoint.
  Status run(const RunLimits& limits, const Poll& poll);
  void set_breakpoints(std::vector<Breakpoint> breakpoints);
  // Adds a key to a live case, and runs until it is answered.
  Status feed(Value key, const Poll& poll);
  PerCell<CellProfile> profile(Ticks stretches, const Poll& poll) const;

 private:
  Board board_;
  Case task_;
  Machine machine_;
  event::BreakpointReached stops_;
};

}  // namespace asm_blox
