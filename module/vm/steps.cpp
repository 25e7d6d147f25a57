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
  StepLayout(CellId cell, const Board& board, const Case& ports)
      : cell_(cell),
        board_(board),
        ports_(ports),
        program_(board.cells[cell].program),
        steps_(program_.size() * kDepths) {}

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

  // A position outside the stack belongs to a fault, which uses no slot.
  Slot slot(int position) const { return static_cast<Slot>(bottom_slot(cell_) + position); }

  void lay_out_step(Step& step, std::size_t index, int depth) const {
    const Instruction& instruction = program_[index];
    step.source = &instruction;
    step.depth = static_cast<std::uint8_t>(depth);
    step.wake = Wake::next_tick(cell_) | Wake::progress();
    step.from = slot(depth - 1);
    step.to = slot(depth - instruction.info->pops);
    choose_action(step, instruction, depth);
    step.intended = step.action;

    const int depth_after = depth_after_running(instruction, depth);
    if (depth < instruction.info->pops) step.fault = Fault::kUnderflow;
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
    if (step.next == &step) step.wake = {};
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
        step.action = Action::kConst;
        step.constant = instruction.operand;
        break;
      case Opcode::kGet:
        step.action = Action::kCopy;
        step.from = named_slot();
        break;
      case Opcode::kSet:
        step.action = Action::kCopy;
        step.to = named_slot();
        break;
      case Opcode::kInc:
      case Opcode::kDec:
        step.action = Action::kAddConstant;
        step.constant = instruction.opcode == Opcode::kInc ? 1 : -1;
        step.to = named_slot();
        break;
      case Opcode::kDup:
        if (depth > 0) step.action = depth == 1 ? Action::kCopy : Action::kCopyTwo;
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
        break;
      default:
        step.action = calculation_of(instruction.opcode);
    }
  }

  void wire_send(Step& step, Side side) const {
    step.action = Action::kSend;
    step.link = Link::out_of(side);
    if (const auto reader = cell_.neighbour(side.direction)) {
      step.wake |= seeks_by(*reader, opposite(side.direction)) ? Wake::this_tick(*reader)
                                                               : Wake::next_tick(*reader);
    } else {
      // An output frees its link a tick late, and wakes nobody.
      step.wake_if_waiting = Wake::next_tick(cell_);
    }
  }

  void wire_receive(Step& step, Side side) const {
    step.action = Action::kReceive;
    step.link = Link::into(side);
    if (const auto sender = cell_.neighbour(side.direction)) {
      step.wake |= is_module(board_.cells[*sender].kind) ? Wake::this_tick(*sender)
                                                         : Wake::next_tick(*sender);
    }
    for (std::size_t input = 0; input < ports_.inputs.size(); ++input) {
      if (ports_.inputs[input].port.side != side) continue;
      step.action = Action::kReadInput;
      step.input = static_cast<std::uint8_t>(input);
    }
  }

  // A seek port is the only reader that takes a value in the tick that sent it.
  bool seeks_by(CellId reader, Direction direction) const {
    const std::optional<ModuleSpec>& module = board_.cells[reader].module;
    return module && std::any_of(module->ports.begin(), module->ports.end(), [&](const auto& port) {
             return port.key->key == Key::kSeek && port.direction == direction;
           });
  }

  CellId cell_;
  const Board& board_;
  const Case& ports_;
  const Program& program_;
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Step> lay_out_steps(CellId cell, const Board& board, const Case& ports) {
  return StepLayout(cell, board, ports).lay_out();
}

}  // namespace asm_blox
