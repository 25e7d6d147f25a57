#include "vm/steps.h"

#include <algorithm>

#include "lang/flow.h"

namespace asm_blox {
namespace {

constexpr std::size_t kDepths = kStackDepth + 1;
// The shortest instruction, (up), has four characters.
constexpr std::size_t kMostInstructions = kCellLines * kCellColumns / 4;

// The actions from kAdd to kLz are in the order of their opcodes.
constexpr Action calculation_of(Opcode opcode) {
  return static_cast<Action>(static_cast<int>(Action::kAdd) + static_cast<int>(opcode) -
                             static_cast<int>(Opcode::kAdd));
}
static_assert(calculation_of(Opcode::kLz) == Action::kLz);

// The faults of the stack come first, and in the same order.
constexpr Fault fault_of(StackFault fault) { return static_cast<Fault>(fault); }
static_assert(fault_of(StackFault::kNoSuchSlot) == Fault::kNoSuchSlot);

class StepLayout {
 public:
  StepLayout(CellId cell, const Program& program, const Case& ports, Slots& slots, Links& links,
             std::vector<Step>& steps)
      : cell_(cell), program_(program), ports_(ports), slots_(slots), links_(links), steps_(steps) {
    std::fill_n(places_.begin(), program.size() * kDepths, nullptr);
  }

  void lay_out() {
    steps_.clear();
    steps_.reserve(program_.size() * kDepths);  // So that no step ever moves.
    step_at(0, 0);
    // Laying a step out adds those that it leads to, so this visits all that can be reached.
    for (std::size_t index = 0; index < steps_.size(); ++index) lay_out_step(steps_[index]);
  }

 private:
  const Step* step_at(std::size_t instruction, int depth) {
    if (instruction == program_.size()) instruction = 0;
    const Step*& place = places_[instruction * kDepths + static_cast<std::size_t>(depth)];
    if (place == nullptr) {
      Step& step = steps_.emplace_back();
      step.source = &program_[instruction];
      step.depth = static_cast<std::uint8_t>(depth);
      place = &step;
    }
    return place;
  }

  // A position outside the stack belongs to a step that does not use it.
  Value* slot(int position) const {
    return &slots_[static_cast<std::size_t>(std::clamp(position, 0, kStackDepth - 1))];
  }

  void lay_out_step(Step& step) {
    const Instruction& instruction = *step.source;
    const int depth = step.depth;
    step.cell = cell_;
    step.from = slot(depth - 1);
    step.to = slot(depth - instruction.info->pops);
    choose_action(step, instruction, depth);

    step.fault = fault_of(stack_fault(instruction, depth));
    if (step.fault == Fault::kUnderflow) {
      // Even a send fails at once.
      step.waits_for = WaitsFor::kNothing;
      step.uses = kProgress;
    }
    if (step.fault != Fault::kNone) {
      step.action = Action::kFault;
      return;
    }
    if (step.action == Action::kDiv || step.action == Action::kRem)
      step.fault = Fault::kDivisionByZero;
    const int new_depth = depth_after(instruction, depth);
    const auto following = static_cast<std::size_t>(step.source - program_.data()) + 1;
    if (is_branch(instruction.opcode)) step.jump = step_at(instruction.target, new_depth);
    step.next = instruction.opcode == Opcode::kBr ? step.jump : step_at(following, new_depth);
    // A step that leads to itself, like a lone (nop), changes nothing ever again.
    if (step.next == &step) step.uses = 0;
  }

  void choose_action(Step& step, const Instruction& instruction, int depth) const {
    const auto named_slot = [&] {
      return slot(instruction.operand + (instruction.operand < 0 ? depth : 0));
    };
    switch (instruction.opcode) {
      case Opcode::kConst:
        step.from = &instruction.operand;
        break;
      case Opcode::kGet:
        step.from = named_slot();
        break;
      case Opcode::kSet:
        step.to = named_slot();
        break;
      case Opcode::kInc:
      case Opcode::kDec:
        step.action = Action::kAddConstant;
        step.constant = instruction.opcode == Opcode::kInc ? 1 : -1;
        step.to = named_slot();
        break;
      case Opcode::kDup:
        if (depth > 1) step.action = Action::kCopyTwo;
        step.from = slot(0);
        break;
      case Opcode::kSend:
        wire_send(step, {cell_, instruction.direction});
        break;
      case Opcode::kReceive:
        wire_receive(step, {cell_, instruction.direction});
        break;
      case Opcode::kBrIf:
        step.action = Action::kBranchIf;
        break;
      case Opcode::kDrop:
      case Opcode::kClr:
      case Opcode::kNop:
      case Opcode::kBr:
        step.from = step.to = &step.constant;
        break;
      default:
        step.action = calculation_of(instruction.opcode);
    }
  }

  static void wire(Step& step, Link link, WaitsFor what) {
    step.link = link;
    step.waits_for = what;
    step.uses |= link.bit();
  }

  void wire_send(Step& step, Side side) const {
    wire(step, Link::out_of(side), WaitsFor::kRoom);
    step.to = &links_.value(step.link);
  }

  void wire_receive(Step& step, Side side) const {
    for (std::size_t input = 0; input < ports_.inputs.size(); ++input) {
      if (ports_.inputs[input].port.side != side) continue;
      step.action = Action::kReadInput;
      step.waits_for = WaitsFor::kInput;
      step.input = static_cast<std::uint8_t>(input);
      return;
    }
    wire(step, Link::into(side), WaitsFor::kValue);
    step.from = &links_.value(step.link);
    // Between two cells, a link that is busy when a tick starts offers a value.
    step.open = step.link.exists() ? step.link.bit() : kNeverOpen;
  }

  CellId cell_;
  const Program& program_;
  const Case& ports_;
  Slots& slots_;
  Links& links_;
  std::vector<Step>& steps_;
  std::array<const Step*, kMostInstructions * kDepths> places_;  // By instruction and depth.
};

}  // namespace

void lay_out_steps(CellId cell, const Program& program, const Case& ports, Slots& slots,
                   Links& links, std::vector<Step>& steps) {
  StepLayout(cell, program, ports, slots, links, steps).lay_out();
}

}  // namespace asm_blox
