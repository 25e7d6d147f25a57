#include "vm/machine.h"

#include <algorithm>
#include <limits>

#include "vm/arithmetic.h"
#include "vm/module_steps.h"

namespace asm_blox {

Machine::Machine(const Board& board, const Case& task) : board_(board), task_(&task), io_(task) {
  for (CellId cell : kAllCells) lay_out(cell);
  connect();
  restart();
}

void Machine::lay_out(CellId cell) {
  kinds_[cell] = board_.cells[cell].kind;
  if (kinds_[cell] == CellKind::kCode) {
    lay_out_steps(cell, board_.cells[cell].program, *task_, slots_[cell], links_, steps_[cell]);
  } else {
    steps_[cell].clear();
  }
}

void Machine::reload(CellId cell) {
  const CellKind before = kinds_[cell];
  lay_out(cell);
  // When a module may sleep depends on the kinds of its neighbours.
  if (kinds_[cell] != before || is_module(before)) connect();
}

void Machine::connect() {
  modules_.clear();
  from_code_to_modules_ = 0;
  alarms_ = {};
  for (auto cell = kAllCells.rbegin(); cell != kAllCells.rend(); ++cell) {
    const std::optional<ModuleSpec>& spec = board_.cells[*cell].module;
    if (spec && is_module(kinds_[*cell])) add_module(*cell, *spec);
  }
}

void Machine::add_module(CellId cell, const ModuleSpec& spec) {
  ModuleCell added{cell, make_module(cell, spec)};
  const auto is_controller = [](const Cell& other) { return other.kind == CellKind::kController; };
  bool restless = spec.kind == ModuleKind::kController &&
                  std::count_if(board_.cells.begin(), board_.cells.end(), is_controller) > 1;
  for (const ModulePort& port : spec.ports) {
    const LinkSet link = link_of(cell, port).bit();
    const std::optional<CellId> neighbour = cell.neighbour(port.direction);
    const CellKind kind = neighbour ? kinds_[*neighbour] : CellKind::kIdle;
    if (port.shows()) {
      // Only by showing it anew does it hide a value from a module that steps later.
      restless |= is_module(kind) && neighbour->index() < cell.index();
      continue;
    }
    added.alarms.if_offered |= link;
    if (port.key->key == Key::kSeek) added.alarms.if_pending |= link;
    if (kind == CellKind::kCode) from_code_to_modules_ |= link;
  }
  added.restlessness = restless ? kStaysAwake : 0;
  alarms_.if_offered |= added.alarms.if_offered;
  alarms_.if_pending |= added.alarms.if_pending;
  modules_.push_back(std::move(added));
}

void Machine::restart(const Case& task) {
  task_ = &task;
  tick_ = 0;
  status_ = Status::kRunning;
  code_cells_ = 0;
  for (const std::vector<Step>& steps : steps_) {
    if (!steps.empty()) next_steps_[code_cells_++] = steps.data();
  }
  for (ModuleCell& each : modules_) {
    std::visit([](auto& module) { module.restart(); }, each.module);
    each.alarms.if_empty = kStaysAwake;
  }
  // Even with no module the first tick is finished in full, as a case may be complete from the
  // start.
  alarms_.if_empty = kStaysAwake;
  links_.clear();
  io_.restart(task);
  recorded_at_ = -1;
  frame_ = 0;
  frame_deadline_ = std::numeric_limits<Ticks>::max();
  if (task_->frames) open_frame();
}

Status Machine::run(Ticks ticks) { return run_for<Counting::kNo>(ticks); }
Status Machine::run_counting(Ticks ticks) { return run_for<Counting::kYes>(ticks); }

void Machine::forget_counts() {
  for (const std::vector<Step>& steps : steps_) {
    for (const Step& step : steps) step.runs = 0;
  }
}

template <Machine::Counting kCounting>
Status Machine::run_for(Ticks ticks) {
  const Ticks last = tick_ + ticks;
  try {
    while (status_ == Status::kRunning && tick_ < last) {
      stop_ = std::min(last, frame_deadline_);
      run_to_stop<kCounting>();
      if (task_->frames && status_ == Status::kRunning) keep_frames();
    }
  } catch (const ModuleFault& fault) {
    fault_ = fault;
    end(Status::kRuntimeError);
  }
  return status_;
}

void Machine::end(Status status) {
  status_ = status;
  stop_ = tick_;
}

// Runs a step that is no plain move. Returns the one that follows, or null if it cannot run.
[[gnu::always_inline]] inline const Step* Machine::compute(const Step& step) {
  const auto result = [&](Opcode opcode) __attribute__((always_inline)) {
    *step.to = calculate(opcode, *step.to, *step.from);
  };
  // clang-format off
  switch (step.action) {
    case Action::kCopyTwo: std::copy_n(step.from, 2, step.to); break;
    case Action::kAddConstant: *step.to = calculate(Opcode::kAdd, *step.to, step.constant); break;
    case Action::kDiv: if (*step.from == 0) return nullptr; result(Opcode::kDiv); break;
    case Action::kRem: if (*step.from == 0) return nullptr; result(Opcode::kRem); break;
    case Action::kAdd: result(Opcode::kAdd); break;
    case Action::kSub: result(Opcode::kSub); break;
    case Action::kMul: result(Opcode::kMul); break;
    case Action::kNeg: result(Opcode::kNeg); break;
    case Action::kAbs: result(Opcode::kAbs); break;
    case Action::kEq: result(Opcode::kEq); break;
    case Action::kNe: result(Opcode::kNe); break;
    case Action::kLt: result(Opcode::kLt); break;
    case Action::kLe: result(Opcode::kLe); break;
    case Action::kGt: result(Opcode::kGt); break;
    case Action::kGe: result(Opcode::kGe); break;
    case Action::kAnd: result(Opcode::kAnd); break;
    case Action::kOr: result(Opcode::kOr); break;
    case Action::kEqz: result(Opcode::kEqz); break;
    case Action::kGz: result(Opcode::kGz); break;
    case Action::kLz: result(Opcode::kLz); break;
    case Action::kBranchIf: return *step.from != 0 ? step.jump : step.next;
    default: return nullptr;
  }
  // clang-format on
  return step.next;
}

// Each code cell runs one instruction, or waits. Returns false on a runtime error.
// Asking a cell that waits is cheaper than keeping track of which ones do.
template <Machine::Counting kCounting>
[[gnu::always_inline]] inline bool Machine::run_code(LinkSet busy, LinkSet& used) {
  const std::size_t cells = code_cells_;
  // Unrolled, each cell has branches of its own, which the processor predicts better.
#pragma GCC unroll 12
  for (std::size_t index = 0; index < kCellCount; ++index) {
    if (index == cells) break;
    const Step*& current = next_steps_[index];
    const Step& step = *current;
    const LinkSet uses = step.uses;
    if ((busy & uses) != step.open) continue;
    if (step.action == Action::kMove) [[likely]] {
      *step.to = *step.from;
      current = step.next;
    } else if (step.action == Action::kReadInput) {
      if (!io_.can_read(step.input)) continue;
      *step.to = io_.read(step.input);
      current = step.next;
    } else if (const Step* next = compute(step)) {
      current = next;
    } else {
      if (step.waits_for == WaitsFor::kInput && !io_.can_read(step.input)) continue;
      return fail(step.cell);
    }
    used |= uses;
    if (kCounting == Counting::kYes) ++step.runs;
  }
  return true;
}

bool Machine::fail(CellId cell) {
  fault_ = {cell, ""};
  end(Status::kRuntimeError);
  return false;
}

bool Machine::must_wait(const Step& step) const {
  if (step.waits_for == WaitsFor::kValue) return !links_.is_offered(step.link);
  if (step.waits_for == WaitsFor::kInput) return !io_.can_read(step.input);
  return step.waits_for == WaitsFor::kRoom && links_.is_busy(step.link);
}

// The outputs take what is offered to them, and the run may be over.
[[gnu::always_inline]] inline void Machine::deliver(LinkSet& offered) {
  const LinkSet due = offered & io_.outlet_links();
  offered ^= due;
  if (due != 0 && task_->frames) stop_ = tick_;
  if (!io_.collect(due, links_)) {
    end(Status::kWrongOutput);
  } else if (io_.complete()) {
    end(Status::kPassed);
  }
}

[[gnu::always_inline]] inline void Machine::run_modules() {
  LinkSet if_empty = 0;
  for (ModuleCell& each : modules_) {
    if (each.alarms.ring(links_)) {
      const auto step = [this](auto& module) { return module.step(links_, io_.editor()); };
      each.alarms.if_empty = std::visit(step, each.module) | each.restlessness;
    }
    if_empty |= each.alarms.if_empty;
  }
  alarms_.if_empty = if_empty;
}

// What follows the code in a tick: the modules, the links, the outputs and the verdict.
[[gnu::always_inline]] inline void Machine::finish_busy_tick() {
  if (alarms_.ring(links_)) run_modules();
  links_.settle();
  deliver(links_.offered);
}

[[gnu::always_inline]] inline void Machine::finish_tick(LinkSet used) {
  links_.use(used & ~kProgress);
  if (status_ != Status::kRunning) return;
  if (used != 0 || links_.unsettled() || (links_.offered & from_code_to_modules_) != 0) {
    finish_busy_tick();
  } else {
    finish_quiet_tick();
  }
}

// In most ticks some code runs and no module has anything to do. Those stay in this loop, where
// the links are two registers, and the rest go through finish_tick.
template <Machine::Counting kCounting>
void Machine::run_to_stop() {
  while (tick_ < stop_) {
    LinkSet offered = links_.offered;
    LinkSet busy = links_.busy;
    const Alarms alarms = alarms_;
    const LinkSet watched = alarms.if_empty | alarms.if_pending;
    LinkSet used = 0;
    bool finished = false;
    do {
      ++tick_;
      used = 0;
      finished = run_code<kCounting>(busy, used) && used != 0 &&
                 ((offered ^ used) & watched) == alarms.if_empty &&
                 (offered & alarms.if_offered) == 0;
      if (!finished) [[unlikely]] {
        break;
      }
      // A read empties a link that offered a value, and a send fills one that was free.
      busy = offered ^= used & ~kProgress;
      if ((offered & io_.outlet_links()) != 0) deliver(offered);
    } while (tick_ < stop_);
    links_.offered = offered;
    links_.busy = busy;
    if (!finished) finish_tick(used);
  }
}

// No code has moved, so this is a deadlock unless a module changes something.
void Machine::finish_quiet_tick() {
  if (recorded_at_ != tick_ - 1) record_memory(memory_before_);
  finish_busy_tick();
  if (status_ != Status::kRunning || links_.unsettled()) return;
  record_memory(memory_after_);
  if (memory_before_ == memory_after_) end(Status::kDeadlock);
  std::swap(memory_before_, memory_after_);
  recorded_at_ = tick_;
}

void Machine::record_memory(Memory& memory) const {
  Values& values = memory.values;
  values.assign(1, io_.editor().point());
  memory.text = io_.editor().text();
  for (const ModuleCell& each : modules_) {
    std::visit([&](const auto& module) { module.append_memory(values); }, each.module);
  }
  for (LinkSet offered = links_.offered; offered != 0; offered &= offered - 1) {
    const Link link = Link::lowest_of(offered);
    values.push_back(static_cast<Value>(link.index()));
    values.push_back(links_.value(link));
  }
}

void Machine::keep_frames() {
  if (io_.frames_answered() > frame_) {
    ++frame_;
    open_frame();
  } else if (frame_overran()) {
    end(Status::kTimeout);
  }
}

// The board gets a key only when it has answered the one before, as it would from a player.
void Machine::open_frame() {
  const Frames& frames = *task_->frames;
  const Input& keys = task_->inputs[frames.input];
  io_.release(frames.input, frame_ + 1);
  frame_deadline_ = tick_ + frames.ticks;
  status_ = frames.live && frame_ >= keys.values.size() ? Status::kSuspended : Status::kRunning;
}

const Step* Machine::step_of(CellId cell) const {
  for (const Step* step : std::span(next_steps_).first(code_cells_)) {
    if (step->cell == cell) return step;
  }
  return nullptr;
}

const Module* Machine::module_of(CellId cell) const {
  for (const ModuleCell& each : modules_) {
    if (each.cell == cell) return &each.module;
  }
  return nullptr;
}

std::span<const Value> Machine::stack_of(CellId cell) const {
  const Step* step = step_of(cell);
  return std::span(slots_[cell]).first(step != nullptr ? step->depth : 0);
}

}  // namespace asm_blox
