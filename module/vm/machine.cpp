#include "vm/machine.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace asm_blox {

Machine::Machine(const Board& board, const Case& task) : board_(board), task_(task), rim_(task) {
  for (CellId id : kAllCells) {
    const Cell& cell = board.cells[id];
    if (cell.kind == CellKind::kCode) {
      steps_[id] = lay_out_steps(id, board, task);
      code_cells_.add(id);
    } else if (cell.module && is_module(cell.kind)) {
      add_module(id, *cell.module);
    }
  }
  restart();
}

void Machine::add_module(CellId cell, const ModuleSpec& spec) {
  modules_[cell] = make_module(cell, spec);
  module_cells_.add(cell);
  // Only code wakes a module. One that deals with anything else never sleeps.
  const auto is_controller = [](const Cell& other) { return other.kind == CellKind::kController; };
  bool restless = spec.kind == ModuleKind::kController &&
                  std::count_if(board_.cells.begin(), board_.cells.end(), is_controller) > 1;
  for (const ModulePort& port : spec.ports) {
    const LinkSet link = link_of(cell, port).bit();
    const std::optional<CellId> neighbour = cell.neighbour(port.direction);
    const CellKind kind = neighbour ? board_.cells[*neighbour].kind : CellKind::kIdle;
    if (neighbour && kind == CellKind::kCode) {
      woken_by_module_[cell] |= Wake::next_tick(*neighbour);
      if (!port.shows()) from_code_to_modules_ |= link;
    }
    if (is_module(kind) || (link & rim_.outlet_links()) != 0) restless = true;
  }
  if (restless) woken_by_module_[cell] |= Wake::next_tick(cell);
}

void Machine::restart() {
  tick_ = 0;
  status_ = Status::kRunning;
  awake_ = code_cells_ | module_cells_;
  for (CellSet cells = code_cells_; !cells.empty();) {
    const CellId cell = cells.take_lowest();
    next_step_[cell] = steps_[cell].data();
  }
  for (CellSet cells = module_cells_; !cells.empty();) {
    std::visit([](auto& module) { module.restart(); }, *modules_[cells.take_lowest()]);
  }
  links_.traffic() = {};
  rim_.restart();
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

// Runs a step that uses no link. Returns the step that follows, or null if there is none.
[[gnu::always_inline]] inline const Step* Machine::compute(const Step& step) {
  const auto a = [&]() -> Value& { return slots_[step.to]; };
  const auto b = [&] { return slots_[step.from]; };
  // clang-format off
  switch (step.action) {
    case Action::kGoOn: break;
    case Action::kConst: a() = step.constant; break;
    case Action::kCopy: a() = b(); break;
    case Action::kCopyTwo: std::copy_n(&slots_[step.from], 2, &a()); break;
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

// Each cell that is due runs one instruction, or waits. Returns false on a runtime error.
// Most steps move a value, and testing for those is faster than a jump table.
[[gnu::always_inline]] inline bool Machine::run_code(CellSet due, Traffic& traffic, Wake& wake) {
  while (!due.empty()) {
    const CellId cell = due.take_lowest();
    const Step& step = *next_step_[cell];
    const Step* next = step.next;
    if (step.action == Action::kReceive) {
      if (!traffic.is_offered(step.link)) continue;
      slots_[step.to] = links_.value(step.link);
      traffic.empty(step.link);
    } else if (step.action == Action::kSend) {
      if (traffic.is_busy(step.link)) {
        wake |= step.wake_if_waiting;
        continue;
      }
      links_.value(step.link) = slots_[step.from];
      traffic.fill(step.link);
    } else if (step.action == Action::kReadInput) {
      if (!rim_.can_read(step.input)) continue;
      slots_[step.to] = rim_.read(step.input);
    } else if (next = compute(step); next == nullptr) [[unlikely]] {
      links_.traffic() = traffic;
      if (must_wait(step)) continue;
      return fail(cell);
    }
    next_step_[cell] = next;
    wake |= step.wake;
  }
  return true;
}

bool Machine::fail(CellId cell) {
  fault_ = {cell, ""};
  end(Status::kRuntimeError);
  return false;
}

bool Machine::must_wait(const Step& step) const {
  if (step.intended == Action::kReceive) return !links_.is_offered(step.link);
  if (step.intended == Action::kReadInput) return !rim_.can_read(step.input);
  return step.action == Action::kSend && links_.is_busy(step.link);
}

// What follows the code in a tick: the modules, the links, the outputs and the verdict.
// Returns the cells that are awake in the next.
[[gnu::always_inline]] inline CellSet Machine::finish_tick(CellSet awake, Traffic& traffic,
                                                           Wake wake) {
  if (const CellSet due = (awake | wake.for_this_tick()) & module_cells_; !due.empty()) {
    links_.traffic() = traffic;
    wake |= run_modules(due);
    traffic = links_.traffic();
  }
  traffic.settle();
  if (const LinkSet due = traffic.offered & rim_.outlet_links(); due != 0) {
    traffic.offered ^= due;
    if (task_.frames) stop_ = tick_;
    if (!rim_.collect(due, links_)) {
      end(Status::kWrongOutput);
      return {};
    }
  }
  if (rim_.complete()) end(Status::kPassed);
  return wake.for_next_tick();
}

// The hottest state lives in locals, and is written back for whatever else needs it.
void Machine::run_to_stop() {
  Traffic traffic = links_.traffic();
  CellSet awake = awake_;
  while (tick_ < stop_) {
    ++tick_;
    Wake wake;
    if (!run_code(awake & code_cells_, traffic, wake)) break;
    const bool surely_changes = wake.made_progress() || traffic.unsettled() ||
                                (traffic.offered & from_code_to_modules_) != 0;
    if (surely_changes) [[likely]] {
      awake = finish_tick(awake, traffic, wake);
    } else {
      links_.traffic() = traffic;
      awake = finish_quiet_tick(awake, wake);
      traffic = links_.traffic();
    }
  }
  links_.traffic() = traffic;
  awake_ = awake;
}

// No code has moved, so this is a deadlock unless a module changes something.
CellSet Machine::finish_quiet_tick(CellSet awake, Wake wake) {
  if (recorded_at_ != tick_ - 1) record_memory(memory_before_);
  awake = finish_tick(awake, links_.traffic(), wake);
  if (status_ != Status::kRunning || links_.unsettled()) return awake;
  record_memory(memory_after_);
  if (memory_before_ == memory_after_) end(Status::kDeadlock);
  std::swap(memory_before_, memory_after_);
  recorded_at_ = tick_;
  return awake;
}

Wake Machine::run_modules(CellSet due) {
  Wake wake;
  while (!due.empty()) {
    const CellId cell = due.take_highest();
    const auto step = [this](auto& module) { return module.step(links_, rim_.editor()); };
    if (std::visit(step, *modules_[cell]) == AfterStep::kUnsteady) wake |= Wake::next_tick(cell);
    wake |= woken_by_module_[cell];
  }
  return wake;
}

void Machine::record_memory(Memory& memory) const {
  Values& values = memory.values;
  values.assign(1, rim_.editor().point());
  memory.text = rim_.editor().text();
  for (CellSet cells = module_cells_; !cells.empty();) {
    std::visit([&](const auto& module) { module.append_memory(values); },
               *modules_[cells.take_lowest()]);
  }
  for (LinkSet offered = links_.offered; offered != 0; offered &= offered - 1) {
    const Link link = Link::lowest_of(offered);
    values.push_back(static_cast<Value>(link.index()));
    values.push_back(links_.value(link));
  }
}

void Machine::keep_frames() {
  if (rim_.frames_answered() > frame_) {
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
  rim_.release(frames.input, frame_ + 1);
  awake_.add(keys.port.side.cell);
  frame_deadline_ = tick_ + frames.ticks;
  status_ = frames.live && frame_ >= keys.values.size() ? Status::kSuspended : Status::kRunning;
}

std::span<const Value> Machine::stack_of(CellId cell) const {
  const Step* step = next_step_[cell];
  return std::span(slots_).subspan(bottom_slot(cell), step != nullptr ? step->depth : 0);
}

}  // namespace asm_blox
