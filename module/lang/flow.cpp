#include "lang/flow.h"

#include <algorithm>

#include "lang/board.h"

namespace asm_blox {
namespace {

constexpr std::size_t kDepths = kStackDepth + 1;

// A way from one instruction to the next. One past the last instruction stands for the restart.
struct Edge {
  std::size_t to;
  bool is_jump;
};

// The condition of a `br_if`, if it can only come from the constant before it.
std::optional<bool> known_condition(const Program& program, std::size_t index) {
  const auto lands_here = [&](const Instruction& other) {
    return is_branch(other.opcode) && other.target == index;
  };
  if (index == 0 || program[index - 1].opcode != Opcode::kConst) return std::nullopt;
  if (std::any_of(program.begin(), program.end(), lands_here)) return std::nullopt;
  return program[index - 1].operand != 0;
}

std::vector<Edge> edges_from(const Program& program, std::size_t index) {
  const Instruction& instruction = program[index];
  const Edge onward{index + 1, false};
  if (!is_branch(instruction.opcode)) return {onward};
  const bool restarts = instruction.target == 0 && !instruction.loops;
  const Edge jump{restarts ? program.size() : instruction.target, true};
  const std::optional<bool> jumps =
      instruction.opcode == Opcode::kBr ? true : known_condition(program, index);
  if (!jumps) return {onward, jump};
  return {*jumps ? jump : onward};
}

// The nodes that can be reached from `starts`, these included, with the nearest first.
// `next` gives those that follow a node. Nodes are numbers below `count`.
std::vector<std::size_t> search(std::size_t count, const std::vector<std::size_t>& starts,
                                const auto& next) {
  std::vector<bool> seen(count);
  std::vector<std::size_t> found;
  const auto visit = [&](const std::vector<std::size_t>& nodes) {
    for (std::size_t node : nodes) {
      if (!seen[node]) found.push_back(node);
      seen[node] = true;
    }
  };
  visit(starts);
  for (std::size_t done = 0; done < found.size(); ++done) visit(next(found[done]));
  return found;
}

bool contains(const std::vector<std::size_t>& nodes, std::size_t node) {
  return std::find(nodes.begin(), nodes.end(), node) != nodes.end();
}

// The paths through a program. A state is an instruction, and the depth of the stack that it meets.
class Paths {
 public:
  enum class Passes : std::uint8_t { kFirst, kAll };

  Paths(const Program& program, const InstructionSet& stops) : program_(program), stops_(stops) {
    for (std::size_t index = 0; index < program.size(); ++index) {
      edges_.push_back(stops[index] ? std::vector<Edge>() : edges_from(program, index));
    }
  }

  static std::size_t index_of(std::size_t state) { return state / kDepths; }
  static int depth_of(std::size_t state) { return static_cast<int>(state % kDepths); }

  const std::vector<Edge>& edges(std::size_t index) const { return edges_[index]; }

  StackFault fault_of(std::size_t state) const {
    const std::size_t index = index_of(state);
    return stops_[index] ? StackFault::kNone : stack_fault(program_[index], depth_of(state));
  }

  std::vector<std::size_t> instructions_from(std::size_t start) const {
    return search(program_.size(), {start}, [&](std::size_t index) {
      std::vector<std::size_t> next;
      for (const Edge& edge : edges_[index]) next.push_back(edge.to % program_.size());
      return next;
    });
  }

  std::vector<std::size_t> states_from(const std::vector<std::size_t>& starts,
                                       Passes passes) const {
    return search(program_.size() * kDepths, starts,
                  [&](std::size_t state) { return states_after(state, passes); });
  }

  // Whether a cell in this state can stay out of trouble: it waits for ever, or it can go round its
  // main loop and come back as it is. An inner loop does not count, as the code after it is there
  // to be run.
  bool is_safe(std::size_t state) const {
    const std::size_t index = index_of(state);
    if (stops_[index]) return true;
    if (fault_of(state) != StackFault::kNone) return false;
    return std::any_of(edges_[index].begin(), edges_[index].end(), [&](const Edge& edge) {
      return closes_main_loop(program_[index], edge) &&
             contains(states_from({follow(state, edge)}, Passes::kAll), state);
    });
  }

 private:
  bool restarts(const Edge& edge) const { return edge.to == program_.size(); }

  std::size_t follow(std::size_t state, const Edge& edge) const {
    const int depth = depth_after(program_[index_of(state)], depth_of(state));
    return edge.to % program_.size() * kDepths + static_cast<std::size_t>(depth);
  }

  std::vector<std::size_t> states_after(std::size_t state, Passes passes) const {
    std::vector<std::size_t> next;
    if (fault_of(state) != StackFault::kNone) return next;
    for (const Edge& edge : edges_[index_of(state)]) {
      if (passes == Passes::kAll || !restarts(edge)) next.push_back(follow(state, edge));
    }
    return next;
  }

  // A main loop is the whole cell, or a loop that nothing leaves.
  bool closes_main_loop(const Instruction& instruction, const Edge& edge) const {
    if (!edge.is_jump || !instruction.loops) return restarts(edge);
    const Span loop = instruction.target_span;
    const std::vector<std::size_t> reached = instructions_from(edge.to);
    return std::all_of(reached.begin(), reached.end(), [&](std::size_t index) {
      const Span form = program_[index].span;
      return loop.start <= form.start && form.end <= loop.end;
    });
  }

  const Program& program_;
  const InstructionSet& stops_;
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace

std::string describe_fault(StackFault fault, const Instruction& instruction) {
  const std::string name = quote(instruction.info->name);
  if (fault == StackFault::kUnderflow) {
    return concat("Stack underflow: ", name, " needs ", count_of(instruction.info->pops, "value"));
  }
  if (fault == StackFault::kOverflow) {
    return concat("Stack overflow: ", name, " would make more than ", kStackDepth, " values");
  }
  return concat("No slot ", instruction.operand, " for ", name);
}

InstructionSet reachable(const Program& program, const InstructionSet& stops) {
  InstructionSet reached(program.size());
  if (program.empty()) return reached;
  for (std::size_t index : Paths(program, stops).instructions_from(0)) reached[index] = true;
  return reached;
}

std::optional<FoundFault> find_stack_fault(const Program& program, const InstructionSet& stops) {
  if (program.empty()) return std::nullopt;
  const Paths paths(program, stops);
  const std::vector<std::size_t> states = paths.states_from({0}, Paths::Passes::kAll);
  std::vector<std::size_t> failing;
  InstructionSet can_succeed(program.size());
  for (std::size_t state : states) {
    if (paths.fault_of(state) == StackFault::kNone) {
      can_succeed[Paths::index_of(state)] = true;
    } else {
      failing.push_back(state);
    }
  }
  if (failing.empty()) return std::nullopt;

  const auto always_fails = [&](std::size_t state) { return !can_succeed[Paths::index_of(state)]; };
  const auto hopeless = std::find_if(failing.begin(), failing.end(), always_fails);
  const std::size_t chosen = hopeless != failing.end() ? *hopeless : failing.front();
  const std::size_t index = Paths::index_of(chosen);
  return FoundFault{
      .fault = paths.fault_of(chosen),
      .instruction = index,
      .depth = Paths::depth_of(chosen),
      .after_restart = !contains(paths.states_from({0}, Paths::Passes::kFirst), chosen),
      .is_only = std::all_of(failing.begin(), failing.end(),
                             [&](std::size_t state) { return Paths::index_of(state) == index; }),
      .is_certain = std::none_of(states.begin(), states.end(),
                                 [&](std::size_t state) { return paths.is_safe(state); })};
}

std::optional<DepthRange> stack_depth_at(TextView text, std::size_t offset) {
  // With a space after it, a form that is still open ends beyond any offset in the text.
  Source source{CellId(), Text(text) + U" "};
  if (dialect_of(text) != Dialect::kCode || !check_size(source)) return std::nullopt;
  const Program program = compile_code(source, {});
  const auto has_run = [&](const Instruction& instruction) {
    return instruction.span.end <= offset;
  };
  const auto next =
      static_cast<std::size_t>(std::count_if(program.begin(), program.end(), has_run));

  std::vector<int> depths;
  if (next == 0) depths.push_back(0);
  const InstructionSet no_stops(program.size());
  const Paths paths(program, no_stops);
  for (std::size_t state : program.empty() ? std::vector<std::size_t>()
                                           : paths.states_from({0}, Paths::Passes::kFirst)) {
    if (paths.fault_of(state) != StackFault::kNone) continue;
    const Instruction& instruction = program[Paths::index_of(state)];
    // A jump lands just inside its loop, or just after its block: either may be past the offset.
    const Span& target = instruction.target_span;
    const bool lands_before = instruction.loops ? target.start < offset : target.end <= offset;
    for (const Edge& edge : paths.edges(Paths::index_of(state))) {
      if (edge.to != next || (edge.is_jump && !lands_before)) continue;
      depths.push_back(depth_after(instruction, Paths::depth_of(state)));
    }
  }
  if (depths.empty()) return std::nullopt;
  const auto [least, most] = std::minmax_element(depths.begin(), depths.end());
  return DepthRange{*least, *most};
}

}  // namespace asm_blox
