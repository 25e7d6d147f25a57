#include "vm/machine.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace asm_blox {

Machine::Machine(const Board& board, const Case& task) : board_(board), task_(task), io_(task) {
  for (CellId id : kAllCells) {
    const Cell& cell = board.cells[id];
    if (cell.kind == CellKind::kCode) {
      steps_[id] = lay_out_steps(id, cell.program, task, slots_[id], links_);
      next_steps_.push_back(steps_[id].data());
    } else if (cell.module && is_module(cell.kind)) {
      add_module(id, *cell.module);
    }
  }
  std::reverse(modules_.begin(), modules_.end());
  restart();
}

void Machine::add_module(CellId cell, const ModuleSpec& spec) {
  ModuleCell added{cell, make_module(cell, spec)};
  const auto is_controller = [](const Cell& other) { return other.kind == CellKind::kController; };
  added.restless = spec.kind == ModuleKind::kController &&
                   std::count_if(board_.cells.begin(), board_.cells.end(), is_controller) > 1;
  for (const ModulePort& port : spec.ports) {
    const LinkSet link = link_of(cell, port).bit();
    const std::optional<CellId> neighbour = cell.neighbour(port.direction);
    const CellKind kind = neighbour ? board_.cells[*neighbour].kind : CellKind::kIdle;
    added.links |= link;
    if (kind == CellKind::kCode && !port.shows()) from_code_to_modules_ |= link;
    if (is_module(kind) || (link & io_.outlet_links()) != 0) added.restless = true;
  }
  module_links_ |= added.links;
  modules_.push_back(std::move(added));
}

void Machine::restart() {
  tick_ = 0;
  status_ = Status::kRunning;
  for (const Step*& step : next_steps_) step = steps_[step->cell].data();
  for (ModuleCell& each : modules_) {
    std::visit([](auto& module) { module.restart(); }, each.module);
    each.unsteady = true;
  }
  some_module_stirs_ = !modules_.empty();
  links_.traffic() = {};
  io_.restart();
  recorded_at_ = -1;
  frame_ = 0;
  frame_deadline_ = std::numeric_limits<Ticks>::max();
  if (task_.frames) open_frame();
}

Status Machine::run(Ticks ticks) {
  const Ticks last = tick_ + ticks;
  try {
    while (status_ == Status::kRunning && tick_ < last) {
      stop_ = std::min(last, frame_deadline_);
      run_to_stop();
      if (task_.frames && status_ == Status::kRunning) keep_frames();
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
  const auto a = [&]() -> Value& { return *step.to; };
  const auto b = [&] { return *step.from; };
  // clang-format off
  switch (step.action) {
    case Action::kReadInput: if (!io_.can_read(step.input)) return nullptr; a() = io_.read(step.input); break;
    case Action::kCopyTwo: std::copy_n(step.from, 2, step.to); break;
    case Action::kAddConstant: a() = wrap(a() + step.constant); break;
    case Action::kAdd: a() = wrap(a() + b()); break;
    case Action::kSub: a() = wrap(a() - b()); break;
    case Action::kMul: a() = wrap(a() * b()); break;
    case Action::kDiv: if (b() == 0) return nullptr; a() /= b(); break;
    case Action::kRem: if (b() == 0) return nullptr; a() %= b(); break;
    case Action::kNeg: a() = -b(); break;
    case Action::kAbs: a() = std::abs(b()); break;
    case Action::kEq: a() = a() == b(); break;
    case Action::kNe: a() = a() != b(); break;
    case Action::kLt: a() = a() < b(); break;
    case Action::kLe: a() = a() <= b(); break;
    case Action::kGt: a() = a() > b(); break;
    case Action::kGe: a() = a() >= b(); break;
    case Action::kAnd: a() = a() != 0 && b() != 0; break;
    case Action::kOr: a() = a() != 0 || b() != 0; break;
    case Action::kEqz: a() = b() == 0; break;
    case Action::kGz: a() = b() > 0; break;
    case Action::kLz: a() = b() < 0; break;
    case Action::kBranchIf: return b() != 0 ? step.jump : step.next;
    default: return nullptr;
  }
  // clang-format on
  return step.next;
}

// Each code cell runs one instruction, or waits. Returns false on a runtime error.
// Asking a cell that waits is cheaper than keeping track of which ones do.
[[gnu::always_inline]] inline bool Machine::run_code(LinkSet busy, LinkSet& used) {
  for (const Step*& current : next_steps_) {
    const Step& step = *current;
    if ((busy & step.gate) != step.open) continue;
    if (step.action == Action::kMove) [[likely]] {
      *step.to = *step.from;
      current = step.next;
    } else if (const Step* next = compute(step)) {
      current = next;
    } else if (step.waits_for == WaitsFor::kInput && !io_.can_read(step.input)) {
      continue;
    } else {
      return fail(step.cell);
    }
    used |= step.uses;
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

// What follows the code in a tick: the modules, the links, the outputs and the verdict.
[[gnu::always_inline]] inline void Machine::finish_tick(Traffic& traffic, LinkSet used) {
  const LinkSet active = (used & module_links_) | (traffic.offered & from_code_to_modules_);
  if (active != 0 || some_module_stirs_) {
    links_.traffic() = traffic;
    run_modules(active);
    traffic = links_.traffic();
  }
  traffic.settle();
  if (const LinkSet due = traffic.offered & io_.outlet_links(); due != 0) {
    traffic.offered ^= due;
    if (task_.frames) stop_ = tick_;
    if (!io_.collect(due, links_)) return end(Status::kWrongOutput);
  }
  if (io_.complete()) end(Status::kPassed);
}

// The traffic lives in a local, and is written back for whatever else needs it.
void Machine::run_to_stop() {
  Traffic traffic = links_.traffic();
  while (tick_ < stop_) {
    ++tick_;
    LinkSet used = 0;
    const bool survives = run_code(traffic.busy, used);
    traffic.use(used & ~kProgress);
    if (!survives) break;
    if (used != 0 || traffic.unsettled() || (traffic.offered & from_code_to_modules_) != 0)
        [[likely]] {
      finish_tick(traffic, used);
    } else {
      links_.traffic() = traffic;
      finish_quiet_tick();
      traffic = links_.traffic();
    }
  }
  links_.traffic() = traffic;
}

// No code has moved, so this is a deadlock unless a module changes something.
void Machine::finish_quiet_tick() {
  if (recorded_at_ != tick_ - 1) record_memory(memory_before_);
  finish_tick(links_.traffic(), 0);
  if (status_ != Status::kRunning || links_.unsettled()) return;
  record_memory(memory_after_);
  if (memory_before_ == memory_after_) end(Status::kDeadlock);
  std::swap(memory_before_, memory_after_);
  recorded_at_ = tick_;
}

void Machine::run_modules(LinkSet active) {
  some_module_stirs_ = false;
  for (ModuleCell& each : modules_) {
    if ((active & each.links) == 0 && !each.unsteady) continue;
    const auto step = [this](auto& module) { return module.step(links_, io_.editor()); };
    each.unsteady = std::visit(step, each.module) == AfterStep::kUnsteady || each.restless;
    some_module_stirs_ |= each.unsteady;
  }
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
  const Frames& frames = *task_.frames;
  const Input& keys = task_.inputs[frames.input];
  io_.release(frames.input, frame_ + 1);
  frame_deadline_ = tick_ + frames.ticks;
  status_ = frames.live && frame_ >= keys.values.size() ? Status::kSuspended : Status::kRunning;
}

const Step* Machine::step_of(CellId cell) const {
  for (const Step* step : next_steps_) {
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
