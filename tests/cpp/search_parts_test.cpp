// The parts of the optimiser that must be exact, or else they waste its candidates in silence.

#include "cpp/catch.h"
#include "cpp/random_board.h"
#include "cpp/support.h"
#include "search/formula.h"
#include "vm/trace.h"

namespace asm_blox::search {
namespace {

Code code_of(const std::string& text) { return design_of(board_of({{0, text}}))[CellId(0)].ops; }

// Straight code with no fault, which reads from above and sends to the left.
Code random_straight_code(Dice& dice) {
  using enum Opcode;
  Code code;
  for (int depth = 0; size_of(code) < 10 || depth > 0;) {
    Op op = Op::of(dice.one_of(
        {kConst, kGet, kSet, kInc, kDec, kDup, kDrop, kAdd, kSub, kMul, kNeg, kLt, kGe}));
    if (op.names_slot() || op.opcode == kConst) op.operand = dice.between(-2, 3);
    if (dice.percent(20)) op = Op::receive(channel_of(Direction::kUp));
    if (dice.percent(15) || size_of(code) >= 10) op = Op::send(channel_of(Direction::kLeft));
    if (const std::optional<int> after = op.depth_after(depth)) {
      code.push_back(op);
      depth = *after;
    }
  }
  return code;
}

// The first values that the code sends, in cell 0 of a real machine.
Values values_sent_by(const Code& code, const Vocabulary& vocabulary) {
  Case task;
  task.inputs.push_back({port_at("A", -1, 0), {}});
  task.outputs.push_back({port_at("O", 0, -1), std::nullopt});
  for (Value value = -300; value < 300; ++value) task.inputs[0].values.push_back(value * 7 % 99);
  Board board;
  vocabulary.compile({code}, board.cells[CellId(0)]);
  Machine machine(board, task);
  machine.run(300);
  Values sent = machine.io().received(0);
  sent.resize(std::min(size_of(sent), 12));
  return sent;
}

TEST_CASE("Code that is scheduled anew from its dataflow sends the same values") {
  const Vocabulary vocabulary({}, {});
  Dice dice{Random(1)};
  int scheduled = 0;
  int shorter = 0;
  for (int round = 0; round < 300; ++round) {
    const Code code = random_straight_code(dice);
    const Dataflow flow = dataflow_of(code, {0, size_of(code)}).value();
    const std::optional<Code> anew = schedule(flow, Order::kFree, vocabulary, dice);
    if (!anew) continue;
    ++scheduled;
    shorter += anew->size() < code.size();
    CHECK(values_sent_by(*anew, vocabulary) == values_sent_by(code, vocabulary));
  }
  CHECK(scheduled > 270);
  CHECK(shorter > 150);
}

TEST_CASE("Cutting and pasting code keeps its jumps right") {
  const Code loop = code_of("(const 3) (loop\n(dec 0) (dup)\n(br_if 0)) (drop)");
  Code code = loop;
  insert(code, 1, {Op()}, Jumps::kEnter);
  CHECK(code == code_of("(const 3) (loop\n(nop) (dec 0) (dup)\n(br_if 0)) (drop)"));
  erase(code, {1, 2});
  CHECK(code == loop);
  insert(code, 1, {Op()}, Jumps::kSkip);
  CHECK(code == code_of("(const 3) (nop)\n(loop (dec 0) (dup)\n(br_if 0)) (drop)"));
  code = code_of("(block (up)\n(br_if 0) (nop))\n(clr)");
  insert_copy(code, {0, 3}, 0, Jumps::kEnter);
  CHECK(code == code_of("(block (up)\n(br_if 0) (nop))\n(block (up)\n(br_if 0) (nop))\n(clr)"));
}

TEST_CASE("The search follows the depth of the stack through branches and restarts") {
  CHECK(Depths(code_of("(const 0) (loop\n(up) (add) (br 0))")).sound());
  CHECK_FALSE(Depths(code_of("(up)")).sound());
  CHECK_FALSE(Depths(code_of("(up) (get 1) (clr)")).sound());
  const Depths depths(code_of("(block (up)\n(br_if 0) (up))\n(clr)"));
  CHECK(depths.certain(2));
  CHECK_FALSE(depths.certain(3));
}

TEST_CASE("A formula is found from examples") {
  const Vocabulary vocabulary({}, {});
  Dice dice{Random(1)};
  Values a;
  Values b;
  Values target;
  for (int row = 0; row < 100; ++row) {
    a.push_back(dice.between(-20, 20));
    b.push_back(dice.between(-20, 20));
    target.push_back(std::abs(a.back() - b.back()) >= 10);
  }
  Examples examples({a, b}, 100);
  const std::optional<TermId> term =
      find_formula(examples, target, {0, 1}, 12'000, vocabulary, dice);
  CHECK(examples.columns.at(term.value()) == target);
}

TEST_CASE("A board that goes through the search's form of it runs as before") {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const RandomBoard random(seed);
    INFO(random.listing());
    const Vocabulary vocabulary({}, random.board);
    const Design design = design_of(random.board);
    Board board;
    for (CellId cell : kAllCells) vocabulary.compile(design[cell], board.cells[cell]);
    Machine before(random.board, random.task);
    Machine after(board, random.task);
    CHECK(before.run(40) == after.run(40));
    CHECK(trace_line(before) == trace_line(after));
  }
}

}  // namespace
}  // namespace asm_blox::search
