// Where a value came from, and when something happens.

#include "vm/provenance.h"

#include "cpp/catch.h"
#include "cpp/random_board.h"
#include "cpp/support.h"
#include "vm/debugger.h"

namespace asm_blox {
namespace {

// Input A above cell 0, and output O to its left, which accepts anything.
Case open_corner(const Values& input) {
  Case task;
  task.inputs.push_back({port_at("A", -1, 0), input});
  task.outputs.push_back({port_at("O", 0, -1)});
  return task;
}

std::string describe(const Origin& origin) {
  std::string text =
      concat(origin.value, " at tick ", origin.made.tick, " in cell ", origin.made.cell.index());
  if (origin.made.instruction) text += concat(", instruction ", *origin.made.instruction);
  if (origin.input) text += concat(", input ", *origin.input);
  if (!origin.port.empty()) text += concat(", ", origin.port);
  for (CellId cell : origin.route) text += concat(" > ", cell.index());
  return text;
}

std::string origin_after(const std::map<int, std::string>& cells, Ticks ticks,
                         const ValuePlace& place) {
  Debugger debugger(board_of(cells), open_corner({5, 6, 7}));
  debugger.step(ticks, never_interrupt);
  return describe(origin_of(debugger.machine(), place, never_interrupt));
}

TEST_CASE("A value is followed through slots, links and modules to what made it") {
  const std::map<int, std::string> cells = {
      {0, "(up) (neg)\n(send right)\n(dup (right))\n(set 0)\n(send left)"},
      {1, "(module stack\n:input-port left\n:output-port left)"}};
  CHECK(origin_after(cells, 40, place::Received{0, 1}) ==
        "-6 at tick 9 in cell 0, instruction 1 > 1");
  CHECK(origin_after(cells, 1, place::Held{CellId(0), 0}) ==
        "5 at tick 0 in cell 0, instruction 0, input 0");
  CHECK(origin_after(cells, 3, place::OnLink{{CellId(0), Direction::kRight}}) ==
        "-5 at tick 1 in cell 0, instruction 1");
  CHECK_THROWS_AS(origin_after(cells, 3, place::Operand{CellId(0)}), BadRequest);
  CHECK_THROWS_AS(origin_after(cells, 3, place::Received{0, 0}), BadRequest);
  CHECK_THROWS_AS(origin_after(cells, 40, place::Received{9, 0}), BadRequest);
}

TEST_CASE("A module is the origin of its own data, and a seek of its address") {
  const std::map<int, std::string> cells = {
      {0, "(const 1)\n(send right)\n(send left (right))\n(down)"},
      {1, "(module heap\n:data [8 9]\n:seek-port left\n:peek-port left)"}};
  CHECK(origin_after(cells, 9, place::Received{0, 0}) == "9 at tick 2 in cell 1, :peek-port > 0");
  CHECK(origin_after(cells, 9, place::Held{CellId(1), 0}) == "8 at tick 0 in cell 1");
  CHECK(origin_after(cells, 9, place::Operand{CellId(1)}) ==
        "1 at tick 0 in cell 0, instruction 0");
}

TEST_CASE("An old value keeps its origin while the tags of others are reused") {
  const std::map<int, std::string> cells = {{0, "(up) (const 0)\n(loop (inc 1)\n(inc 1) (br 0))"}};
  CHECK(origin_after(cells, 60000, place::Held{CellId(0), 0}) ==
        "5 at tick 0 in cell 0, instruction 0, input 0");
  CHECK_THAT(origin_after(cells, 60000, place::Operand{CellId(0)}),
             Contains("at tick 59999 in cell 0, instruction 2"));
}

TEST_CASE("On random boards, every value has an origin that made just that value") {
  int followed = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const RandomBoard random(seed);
    INFO("seed " << seed << "\n" << random.listing());
    Machine machine(random.board, random.task);
    machine.run(static_cast<Ticks>(seed % 40));
    const auto check = [&](const ValuePlace& place, Value value) {
      const Origin origin = origin_of(machine, place, never_interrupt);
      REQUIRE(origin.value == value);
      if (!origin.made.instruction) return;
      Machine then(random.board, random.task);
      then.run(origin.made.tick);
      REQUIRE(instruction_of(then, origin.made.cell) == origin.made.instruction);
      then.run(1);
      REQUIRE(std::ranges::count(then.stack_of(origin.made.cell), value) > 0);
      followed += origin.route.empty() ? 0 : 1;
    };
    for (CellId cell : kAllCells) {
      for (std::size_t slot = 0; Value value : machine.stack_of(cell)) {
        check(place::Held{cell, slot++}, value);
      }
      for (Direction direction : kDirections) {
        const Link link = Link::out_of({cell, direction});
        if (!machine.links().is_offered(link)) continue;
        check(place::OnLink{{cell, direction}}, machine.links().value(link));
      }
    }
  }
  CHECK(followed > 10);
}

TEST_CASE("An event is found before or after a tick") {
  const Debugger debugger(
      board_of({{0, "(send right (up))\n(send left (right))"}, {1, "(send left (left))"}}),
      open_corner({5, 6, 5}));
  const auto find = [&](const Event& event, Occurrence which, Ticks from = 0, Ticks to = 100) {
    const auto found = find_event(debugger.machine(), event, which, from, to, never_interrupt);
    return found ? concat(found->tick, " in cell ", found->cell.index()) : "never";
  };
  using enum Occurrence;
  CHECK(find(event::InputTaken{0, 1}, kFirst) == "7 in cell 0");
  CHECK(find(event::OutputReceived{0, 2}, kFirst) == "18 in cell 0");
  CHECK(find(event::OutputReceived{0, 3}, kFirst) == "never");
  CHECK_THROWS_AS(find(event::OutputReceived{1, 0}, kFirst), BadRequest);
  CHECK(find(event::ValueSent{5}, kFirst, 3) == "4 in cell 1");
  CHECK(find(event::ValueSent{5}, kLast) == "18 in cell 0");
  CHECK(find(event::ValueSent{5, Side{CellId(1), Direction::kLeft}}, kFirst, 5) == "16 in cell 1");
  CHECK(find(event::BreakpointReached{{{CellId(1), 1}}}, kLast, 0, 14) == "9 in cell 1");
}

}  // namespace
}  // namespace asm_blox
