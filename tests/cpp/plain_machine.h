// The rules of the machine, written as plainly as can be: nothing is worked out
// in advance, and nothing sleeps. The real machine must agree with it.
#pragma once

#include <optional>
#include <string>

#include "vm/machine.h"

namespace asm_blox {

class PlainMachine {
 public:
  PlainMachine(const Board& board, const Case& task);

  void step();
  Status status() const { return status_; }
  Ticks tick() const { return tick_; }
  CellId cell_at_work() const { return cell_; }
  std::string trace() const;

 private:
  struct Wire {
    std::optional<Value> pending;
    std::optional<Value> offered;
    bool busy = false;

    bool operator==(const Wire&) const = default;
  };

  struct CellState {
    std::size_t instruction = 0;
    Values values;  // The stack of code, or the contents of a module.
    Value address = -1;
    std::array<Wire, 4> wires;

    bool operator==(const CellState&) const = default;
  };

  struct State {
    PerCell<CellState> cells;
    std::vector<std::size_t> taken;
    std::vector<std::size_t> received;
    Text text;
    std::size_t cursor = 0;

    bool operator==(const State&) const = default;
  };

  struct Crash {};

  CellState& own() { return state_.cells[cell_]; }
  Wire& outgoing(Side side);
  Wire* incoming(Direction direction);
  std::optional<Value> receive(Direction direction);
  void push(Value value);
  Value pop();
  Value& slot(Value index);
  void run_code(const Program& program);
  bool run_instruction(const Instruction& instruction);
  Value calculate(Opcode opcode);

  std::optional<Direction> port(Key key) const;
  std::optional<Value> take(Key key);
  void show(Key key, Value value);
  void run_stack(const ModuleSpec& spec);
  void run_heap();
  void run_controller();
  void judge();

  const Board& board_;
  const Case& task_;
  State state_;
  CellId cell_;
  Ticks tick_ = 0;
  Status status_ = Status::kRunning;
};

}  // namespace asm_blox
