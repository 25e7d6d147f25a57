#include "vm/steps.h"

#include <algorithm>

namespace asm_blox {
namespace {

constexpr std::size_t kDepths = kStackDepth + 1;

// The actions from kAdd to kLz are in the order of their opcodes.
constexpr Action calculation_of(Opcode opcode) {
  return static_cast<Action>(static_cast<int>(Action::kAdd) + static_cast<int>(opcode) -
                             static_cast<int>(Opcode::kAdd));
}
static_assert(calculation_of(Opcode::kLz) == Action::kLz);

class StepLayout {
 public:
  StepLayout(CellId cell, const Program& program, const Case& ports, Slots& slots, Links& links)
      : cell_(cell),
        program_(program),
        ports_(ports),
        slots_(slots),
        links_(links),
        steps_(program.size() * kDepths) {}

  std::vector<Step> lay_out() && {
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      lay_out_step(steps_[index], index / kDepths, static_cast<int>(index % kDepths));
    }
    return std::move(steps_);
  }

 private:
  const Step* step_at(std::size_t instruction, int depth) const {
    return &steps_[instruction % program_.size() * kDepths + static_cast<std::size_t>(depth)];
  }

  // A position outside the stack belongs to a step that does not use it.
  Value* slot(int position) const {
    return &slots_[static_cast<std::size_t>(std::clamp(position, 0, kStackDepth - 1))];
  }

  void lay_out_step(Step& step, std::size_t index, int depth) const {
    const Instruction& instruction = program_[index];
    step.source = &instruction;
    step.depth = static_cast<std::uint8_t>(depth);
    step.cell = cell_;
    step.from = slot(depth - 1);
    step.to = slot(depth - instruction.info->pops);
    choose_action(step, instruction, depth);

    const int depth_after = depth_after_running(instruction, depth);
    if (depth < instruction.info->pops) {
      // Even a send fails at once.
      step.fault = Fault::kUnderflow;
      step.waits_for = WaitsFor::kNothing;
      step.gate = 0;
    }
    if (depth_after > kStackDepth && step.fault == Fault::kNone) step.fault = Fault::kOverflow;
    if (step.fault != Fault::kNone) {
      step.action = Action::kFault;
      return;
    }
    if (step.action == Action::kDiv || step.action == Action::kRem)
      step.fault = Fault::kDivisionByZero;
    step.jump = step_at(instruction.target, depth_after);
    step.next = instruction.opcode == Opcode::kBr ? step.jump : step_at(index + 1, depth_after);
    // A step that leads to itself, like a lone (nop), changes nothing ever again.
    if (step.next == &step) step.uses = 0;
  }

  static int depth_after_running(const Instruction& instruction, int depth) {
    if (instruction.opcode == Opcode::kClr) return 0;
    if (instruction.opcode == Opcode::kDup) return 2 * depth;
    return depth - instruction.info->pops + instruction.info->pushes;
  }

  void choose_action(Step& step, const Instruction& instruction, int depth) const {
    const auto named_slot = [&] {
      const int position = instruction.operand + (instruction.operand < 0 ? depth : 0);
      if (position < 0 || position >= depth) step.fault = Fault::kNoSuchSlot;
      return slot(position);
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
    step.gate = link.bit();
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
    step.open = step.link.exists() ? step.gate : ~LinkSet{0};
  }

  CellId cell_;
  const Program& program_;
  const Case& ports_;
  Slots& slots_;
  Links& links_;
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Step> lay_out_steps(CellId cell, const Program& program, const Case& ports,
                                Slots& slots, Links& links) {
  return StepLayout(cell, program, ports, slots, links).lay_out();
}

}  // namespace asm_blox
