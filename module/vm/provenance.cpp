#include "vm/provenance.h"

#include <algorithm>
#include <utility>

#include "vm/inspect.h"
#include "vm/module_steps.h"

namespace asm_blox {
namespace {

// Tags lie above the range of values. So the real modules can store and show them, and
// whatever else a module shows is known to be of its own making.
using Tag = Value;
constexpr Tag kFirstTag = kMaxValue + 1;

constexpr bool is_tag(Value value) { return value >= kFirstTag; }

// The origins that tags stand for. Tags are reused, so that a long run needs no more memory.
class Origins {
 public:
  const Origin& operator[](Tag tag) const { return origins_[index_of(tag)]; }

  Tag add(Origin origin) {
    if (free_.empty()) {
      origins_.push_back(std::move(origin));
      return kFirstTag + static_cast<Tag>(origins_.size() - 1);
    }
    const Tag tag = free_.back();
    free_.pop_back();
    origins_[index_of(tag)] = std::move(origin);
    return tag;
  }

  // Whether the next tick could take the table past its size.
  bool full() const { return origins_.size() >= kSize && free_.size() < kLinkCount + kCellCount; }

  void keep_only(const Values& live) {
    std::vector<bool> kept(origins_.size());
    for (Value value : live) {
      if (is_tag(value)) kept[index_of(value)] = true;
    }
    free_.clear();
    for (std::size_t index = 0; index < kept.size(); ++index) {
      if (!kept[index]) free_.push_back(kFirstTag + static_cast<Tag>(index));
    }
  }

 private:
  // Well above the values that a board of full heaps can hold.
  static constexpr std::size_t kSize = 1 << 15;

  static std::size_t index_of(Tag tag) { return static_cast<std::size_t>(tag - kFirstTag); }

  std::vector<Origin> origins_;
  Values free_;
};

std::size_t slot_of(const Instruction& instruction, std::size_t depth) {
  return static_cast<std::size_t>(instruction.operand) + (instruction.operand < 0 ? depth : 0);
}

bool changes_slot(const Instruction& instruction) {
  return instruction.opcode == Opcode::kInc || instruction.opcode == Opcode::kDec;
}

// A machine, and its shadow of tags.
class Tracer {
 public:
  Tracer(const Board& board, const Case& task) : machine_(board, task) {
    for (CellId cell : kAllCells) {
      if (const Module* module = machine_.module_of(cell)) modules_[cell] = *module;
    }
  }

  const Machine& machine() const { return machine_; }

  void step() {
    if (origins_.full()) origins_.keep_only(live_tags());
    PerCell<std::optional<Moment>> running;
    PerCell<std::optional<std::size_t>> inputs;
    for (CellId cell : kAllCells) {
      const Step* next = machine_.step_of(cell);
      if (next == nullptr || machine_.must_wait(*next)) continue;
      running[cell] = {machine_.tick(), cell, instruction_of(machine_, cell)};
      if (next->waits_for == WaitsFor::kInput) inputs[cell] = next->input;
    }
    machine_.run(1);
    follow_tick(running, inputs);
    links_.offered = machine_.links().offered;
    links_.pending = machine_.links().pending;
  }

  std::optional<Origin> origin_at(const place::Held& held) const {
    const Values tags = tags_in(held.cell);
    if (held.index >= tags.size()) return std::nullopt;
    const Value tag = tags[held.index];
    return is_tag(tag) ? origins_[tag] : Origin{tag, {0, held.cell}};
  }

  std::optional<Origin> origin_at(const place::Operand& operand) const {
    if (const Heap* heap = module_in<Heap>(operand.cell)) {
      const Tag seek = last_seeks_[operand.cell];
      if (is_tag(seek) && origins_[seek].value == heap->address()) return origins_[seek];
      return Origin{heap->address(), {machine_.tick(), operand.cell}};
    }
    const std::size_t depth = tags_in(operand.cell).size();
    const Step* next = machine_.step_of(operand.cell);
    const bool in_slot = next != nullptr && changes_slot(*next->source);
    return origin_at(
        place::Held{operand.cell, in_slot ? slot_of(*next->source, depth) : depth - 1});
  }

  std::optional<Origin> origin_at(const place::OnLink& on) const {
    const Link link = Link::out_of(on.side);
    return links_.is_offered(link) ? std::optional(origins_[links_.value(link)]) : std::nullopt;
  }

  // The value must have arrived in the last tick.
  std::optional<Origin> origin_at(const place::Received& received) const {
    return origins_[links_.value(Link::out_of(machine_.task().outlets()[received.outlet].side))];
  }

 private:
  template <typename Kind>
  const Kind* module_in(CellId cell) const {
    return modules_[cell] ? std::get_if<Kind>(&*modules_[cell]) : nullptr;
  }

  Values tags_in(CellId cell) const {
    if (const auto* stack = module_in<Stack>(cell)) return stack->contents(links_);
    if (const auto* heap = module_in<Heap>(cell)) return heap->contents();
    return stacks_[cell];
  }

  Values live_tags() const {
    Values live(last_seeks_.begin(), last_seeks_.end());
    for (CellId cell : kAllCells) {
      for (Tag tag : tags_in(cell)) live.push_back(tag);
      for (Direction way : kDirections) live.push_back(links_.value(Link::out_of({cell, way})));
    }
    return live;
  }

  // Does to the tags what the machine has just done to the values, as far as it got.
  void follow_tick(const PerCell<std::optional<Moment>>& running,
                   const PerCell<std::optional<std::size_t>>& inputs) {
    const auto failed = [&](CellId cell) {
      return machine_.status() == Status::kRuntimeError && machine_.fault().cell == cell;
    };
    for (CellId cell : kAllCells) {
      if (!running[cell]) continue;
      if (failed(cell)) return;
      follow_instruction(*running[cell], inputs[cell]);
    }
    for (int index = kCellCount - 1; index >= 0; --index) {
      const CellId cell(index);
      if (modules_[cell]) follow_module(cell);
      if (failed(cell)) return;
    }
  }

  void follow_instruction(const Moment& now, std::optional<std::size_t> input) {
    const Instruction& instruction = machine_.board().cells[now.cell].program[*now.instruction];
    const Side side{now.cell, instruction.direction};
    const std::span<const Value> values = machine_.stack_of(now.cell);
    Values& stack = stacks_[now.cell];
    const std::size_t depth = stack.size();
    const std::size_t slot = slot_of(instruction, depth);
    const Tag top = depth > 0 ? stack.back() : 0;
    const auto make = [&](std::size_t index) {
      stack[index] = origins_.add({values[index], now, input});
    };
    stack.resize(std::max(depth, values.size()));
    if (instruction.opcode == Opcode::kGet) {
      stack.back() = stack[slot];
    } else if (instruction.opcode == Opcode::kSet) {
      stack[slot] = top;
    } else if (instruction.opcode == Opcode::kDup) {
      std::copy_n(stack.begin(), depth, stack.begin() + static_cast<std::ptrdiff_t>(depth));
    } else if (instruction.opcode == Opcode::kSend) {
      Origin sent = passed_through(now.cell, origins_[top]);
      sent.last_send = now;
      links_.show(Link::out_of(side), origins_.add(std::move(sent)));
    } else if (instruction.opcode == Opcode::kReceive && !input) {
      stack.back() = links_.take(Link::into(side));
    } else if (changes_slot(instruction)) {
      make(slot);
    } else if (instruction.info->pushes > 0) {
      make(values.size() - 1);
    }
    stack.resize(values.size());
  }

  void follow_module(CellId cell) {
    const std::vector<ModulePort>& ports = machine_.board().cells[cell].module->ports;
    for (const ModulePort& port : ports) {
      // An address is the one value that a module works with, so it must be the true one.
      const Link link = link_of(cell, port);
      if (port.key->key != Key::kSeek || !(links_.is_offered(link) || links_.is_pending(link))) {
        continue;
      }
      last_seeks_[cell] = links_.value(link);
      links_.value(link) = origins_[last_seeks_[cell]].value;
    }
    try {
      std::visit([&](auto& module) { module.step(links_, unused_editor_); }, *modules_[cell]);
    } catch (const ModuleFault&) {
      return;  // The machine has stopped at the same fault.
    }
    for (const ModulePort& port : ports) {
      const Link link = link_of(cell, port);
      if (!port.shows() || !links_.is_pending(link)) continue;
      Value& shown = links_.value(link);
      shown = origins_.add(is_tag(shown) ? passed_through(cell, origins_[shown])
                                         : Origin{.value = machine_.links().value(link),
                                                  .made = {machine_.tick(), cell},
                                                  .port = port.key->name});
    }
  }

  static Origin passed_through(CellId cell, Origin origin) {
    if (cell != origin.made.cell && std::ranges::count(origin.route, cell) == 0) {
      origin.route.push_back(cell);
    }
    return origin;
  }

  Machine machine_;
  Origins origins_;
  Links links_;
  PerCell<Values> stacks_;
  PerCell<std::optional<Module>> modules_;
  PerCell<Tag> last_seeks_;
  Editor unused_editor_;  // A controller types no tag, as none is a character.
};

}  // namespace

Origin origin_of(const Machine& machine, const ValuePlace& place, const Poll& poll) {
  const auto* received = std::get_if<place::Received>(&place);
  const auto has_arrived = [&](const Machine& run) {
    return received != nullptr && received->outlet < run.task().outlets().size() &&
           received->position < run.io().received_count(received->outlet);
  };
  if (received != nullptr && !has_arrived(machine)) throw BadRequest("That value has not arrived");

  // Polling runs Lisp, which may move or feed the original.
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
  const Case task = machine.task();
  const Ticks ticks = machine.tick();
  Tracer tracer(machine.board(), task);
  for (Ticks tick = 1; tick <= ticks && !has_arrived(tracer.machine()); ++tick) {
    tracer.step();
    if (tick % kSliceTicks == 0) poll();
  }
  std::optional<Origin> origin =
      std::visit([&](const auto& where) { return tracer.origin_at(where); }, place);
  if (!origin) throw BadRequest("There is no value to follow here");
  return *origin;
}

}  // namespace asm_blox
