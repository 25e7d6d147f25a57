// The stepping machine: one board at work on one case.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lang/board.h"
#include "vm/board_io.h"
#include "vm/case.h"
#include "vm/links.h"
#include "vm/modules.h"
#include "vm/steps.h"

namespace asm_blox {

enum class Status : std::uint8_t {
  kRunning,
  kPassed,
  kWrongOutput,
  kRuntimeError,
  kDeadlock,
  kTimeout,
  kSuspended,  // A live game waits for its next key.
};

constexpr std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 7> kNames = {
      "running", "passed", "wrong-output", "runtime-error", "deadlock", "timeout", "suspended"};
  return kNames[static_cast<std::size_t>(status)];
}

// Long runs go in slices of this many ticks, between which they can be interrupted.
inline constexpr Ticks kSliceTicks = 4096;

class Machine {
 public:
  // The board must be free of errors. Both it and the case must outlive the machine.
  Machine(const Board& board, const Case& task);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  // Goes back to tick 0. The values of the case may have changed, but not its ports.
  void restart() { restart(*task_); }
  // Likewise, on another case that has the same ports.
  void restart(const Case& task);
  // Takes in a change to one cell of the board. Restart before the next run.
  void reload(CellId cell);
  // Runs up to `ticks` ticks, and fewer if the run ends.
  Status run(Ticks ticks);
  // Likewise, and adds to the `runs` of each step.
  Status run_counting(Ticks ticks);
  void forget_counts();
  // Ends the run, because its caller's tick limit is reached.
  void time_out() { end(Status::kTimeout); }
  // Carries on from kSuspended, once a key has been added to the case.
  void resume() { open_frame(); }

  const Board& board() const { return board_; }
  const Case& task() const { return *task_; }
  Ticks tick() const { return tick_; }
  Status status() const { return status_; }
  const Links& links() const { return links_; }
  const BoardIo& io() const { return io_; }
  // What a code cell runs next. Null for every other cell.
  const Step* step_of(CellId cell) const;
  std::span<const Step> steps_of(CellId cell) const { return steps_[cell]; }
  bool must_wait(const Step& step) const;
  std::span<const Value> stack_of(CellId cell) const;
  const Module* module_of(CellId cell) const;
  // After a runtime error. The message is empty for a code cell, whose step tells.
  const ModuleFault& fault() const { return fault_; }
  bool frame_overran() const { return tick_ >= frame_deadline_; }

 private:
  // All that modules can change.
  struct Memory {
    Values values;
    Text text;

    bool operator==(const Memory&) const = default;
  };

  // The links that wake a module, or any module.
  struct Alarms {
    LinkSet if_offered = 0;
    LinkSet if_pending = 0;
    LinkSet if_empty = 0;  // As its last step said.

    bool ring(const Links& links) const {
      return ((links.offered & if_offered) | (links.pending & if_pending) |
              (~links.offered & if_empty)) != 0;
    }
  };

  struct ModuleCell {
    CellId cell;
    Module module;
    Alarms alarms = {};
    LinkSet restlessness = 0;  // kStaysAwake, if it must never sleep.
  };

  enum class Counting : std::uint8_t { kNo, kYes };

  void lay_out(CellId cell);
  void connect();
  void add_module(CellId cell, const ModuleSpec& spec);
  template <Counting kCounting>
  Status run_for(Ticks ticks);
  template <Counting kCounting>
  void run_to_stop();
  template <Counting kCounting>
  bool run_code(LinkSet busy, LinkSet& used);
  const Step* compute(const Step& step);
  bool fail(CellId cell);
  void deliver(LinkSet& offered);
  void finish_tick(LinkSet used);
  void finish_busy_tick();
  void finish_quiet_tick();
  void run_modules();
  void record_memory(Memory& memory) const;
  void keep_frames();
  void open_frame();
  void end(Status status);

  const Board& board_;
  const Case* task_;

  // These change only with the board.
  PerCell<CellKind> kinds_;
  PerCell<std::vector<Step>> steps_;
  LinkSet from_code_to_modules_ = 0;

  Ticks tick_ = 0;
  Ticks stop_ = 0;  // The inner loop runs until this tick.
  Status status_ = Status::kRunning;
  std::size_t code_cells_ = 0;
  std::array<const Step*, kCellCount> next_steps_{};  // Of the code cells, in order.
  PerCell<Slots> slots_;
  Links links_;
  std::vector<ModuleCell> modules_;  // In the order in which they step.
  Alarms alarms_;
  BoardIo io_;
  ModuleFault fault_;
  std::size_t frame_ = 0;
  Ticks frame_deadline_ = 0;
  Memory memory_before_;
  Memory memory_after_;
  Ticks recorded_at_ = -1;  // The tick after which `memory_before_` was written down.
};

}  // namespace asm_blox
