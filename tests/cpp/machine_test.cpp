// What the conformance records leave out: messages, limits, screens, frames and debugging.

#include "cpp/catch.h"
#include "cpp/small_puzzles.h"
#include "vm/debugger.h"

namespace asm_blox {
namespace {

// Input A above cell 0, and output O to its left.
Case corner_case(const Values& input, const std::optional<Values>& output) {
  Case task;
  task.inputs.push_back({port_at("A", -1, 0), input});
  task.outputs.push_back({port_at("O", 0, -1), output});
  return task;
}

std::string ending_of(const std::map<int, std::string>& cells, const Case& task) {
  Debugger debugger(board_of(cells), task);
  const Status status = debugger.run({}, never_interrupt);
  return concat(name_of(status), ": ",
                explain_failure(debugger.machine()).value_or(Failure()).message);
}

TEST_CASE("A failure is explained") {
  const Case task = corner_case({1, 2, 3}, Values{1, 5});
  CHECK(ending_of({{0, kEcho}}, task) ==
        "wrong-output: Output O, value 2: expected 5, but received 2");
  CHECK_THAT(ending_of({{0, "(up) (add)"}}, task),
             Contains("\"add\" needs 2 values; the stack holds 1"));
  CHECK_THAT(ending_of({{0, "(up) (get 2)"}}, task), Contains("No slot 2"));
  CHECK_THAT(
      ending_of({{0, "(right)"}, {1, "(left)"}}, task),
      Contains("cell 0 waits to read from cell 1 (right); cell 1 waits to read from cell 0") &&
          Contains("output O has 0 of 2 values"));
  CHECK_THAT(ending_of({{0, "(drop (up))"}}, task), Contains("input A, which is used up"));
  CHECK_THAT(ending_of({{0, "(nop) (nop)"}}, task),
             Contains("timeout: Not done after 100000 ticks"));
}

TEST_CASE("A wrong output is blamed on the instruction that sent it") {
  const auto blamed = [](const std::string& code) {
    Debugger debugger(board_of({{0, code}}), corner_case({1}, Values{2}));
    debugger.run({}, never_interrupt);
    return explain_failure(debugger.machine()).value().instruction;
  };
  CHECK(blamed("(nop) (up)\n(send left)") == 2);
  CHECK(blamed("(loop (up)\n(send left) (br 0))") == 1);
}

TEST_CASE("A deadlock is laid out as chains, with what each waits for") {
  const auto chains = [](const std::map<int, std::string>& cells, const Case& task) {
    Debugger debugger(board_of(cells), task);
    debugger.run({}, never_interrupt);
    std::string text;
    for (const std::vector<Wait>& chain : wait_chains(debugger.machine())) {
      for (const Wait& wait : chain) text += concat(wait.cell.index(), " for ", wait.partner, ", ");
      text += "| ";
    }
    return text;
  };
  Case task = corner_case({1}, Values{1});
  CHECK(chains({{1, "(down)"}, {2, "(left)"}, {10, "(right)"}, {11, "(left)"}}, task) ==
        "2 for cell 1, 1 for cell 5 (idle), | 10 for cell 11, 11 for cell 10, | ");
  CHECK(chains({{0, "(send up (const 1))"}}, task) == "0 for input A (takes no values), | ");
  CHECK(chains({{0, "(left)"}}, task) == "0 for output O (gives no values), | ");
  CHECK(chains({{1, "(up)"}}, task) == "1 for the edge (no port), | ");
  CHECK(chains({{0, "(up) (up)"}}, task) == "0 for input A (used up), | ");
  task.frames = {0, 10, true};
  CHECK(chains({{0, "(up) (up)"}}, task) == "0 for input A (until the next frame), | ");
}

TEST_CASE("The limits of a run") {
  const Case task = corner_case({}, Values{1});
  CHECK_THAT(ending_of({{0, repeated("(const 1)\n", kStackDepth) + "(up)"}}, task),
             Contains("deadlock"));
  CHECK_THAT(ending_of({{0, repeated("(const 1)\n", kStackDepth + 1)}}, task),
             Contains("overflow"));

  const std::map<int, std::string> typist = {{0, "(send right (up))"},
                                             {1, "(module controller\n:input-port left)"}};
  Case typing = corner_case(Values(kEditorLength, 'x'), Values());
  typing.editor = {U"", Text(kEditorLength, 'x')};
  CHECK_NOTHROW(check_case(typing));
  CHECK(ending_of(typist, typing) == "passed: ");
  typing.editor->text = U"y";
  CHECK_THAT(ending_of(typist, typing), Contains("The editor is full"));
  typing.editor->target += 'x';
  CHECK_THROWS_WITH(check_case(typing), Contains("over 998 characters"));
}

TEST_CASE("A screen passes on its picture, however it was drawn") {
  const auto draw = [](const Values& strokes) {
    Case task;
    task.inputs.push_back({port_at("A", -1, 0), strokes});
    task.screen = {port_at("S", 0, -1), {2, 2}, Values{1, 2, 0, 3}};
    return ending_of({{0, kEcho}}, task);
  };
  CHECK(draw({0, 0, 1, 2, -1, 1, 1, 3}) == "passed: ");
  CHECK(draw({0, 1, 5, 3, 7, 7, -1, 9, 9, 1, -1, 0, 0, 1, 2, -1, 0, 1, 0}) == "passed: ");
  CHECK_THAT(draw({0, 0, 1, 2}), Contains("1 wrong pixel"));
  CHECK_THAT(draw({0, 0, 8}), Contains("expected a colour from 0 to 7, but received 8"));
}

TEST_CASE("A game gives one key a frame") {
  Case task = corner_case({4, 5}, Values{4, 5});
  task.frames = {0, 2};
  CHECK(ending_of({{0, kEcho}}, task) == "passed: ");
  CHECK_THAT(ending_of({{0, "(up) (nop)\n(send left)"}}, task),
             Contains("Frame 1 was not answered"));
  task.frames->ticks = 50;
  task.outputs.push_back({port_at("P", -1, 1), Values{7, 7}});
  CHECK(ending_of({{0, "(nop) (nop) (nop)\n(send left (up))"}, {1, "(send up (const 7))"}}, task) ==
        "passed: ");
  CHECK_THAT(ending_of({{0, "(up) (up)"}}, task), Contains("waits for this frame's answers"));
}

TEST_CASE("A live game is suspended between keys, and can go back") {
  Case task = corner_case({}, std::nullopt);
  task.frames = {0, 10, true};
  Debugger game(board_of({{0, kEcho}}), task);
  CHECK(game.step(100, never_interrupt) == Status::kSuspended);
  for (Value key : {7, 8}) CHECK(game.feed(key, never_interrupt) == Status::kSuspended);
  game.go_to(1, never_interrupt);
  CHECK(game.machine().io().frames_answered() == 0);
  game.feed(9, never_interrupt);
  CHECK(game.machine().io().received(0) == Values{7, 8, 9});
  while (game.machine().io().frames_answered() < kPortValues) game.feed(0, never_interrupt);
  CHECK_THROWS_WITH(game.feed(0, never_interrupt), Contains("A game ends after"));
}

TEST_CASE("A run stops at each arrival at a breakpoint, at an output, or after its ticks") {
  Debugger debugger(board_of({{0, "(up) (nop)\n(send left)"}, {5, "(nop)"}}),
                    corner_case({1, 2}, Values{1, 2, 3}));
  const auto stop = [&](const RunLimits& limits) {
    debugger.run(limits, never_interrupt);
    return debugger.machine().tick();
  };
  debugger.set_breakpoints({{CellId(0), 0}});
  CHECK(stop({}) == 3);
  CHECK(stop({}) == 6);
  stop({});
  CHECK(debugger.machine().status() == Status::kDeadlock);
  debugger.go_to(0, never_interrupt);
  debugger.set_breakpoints({{CellId(5), 0}});
  CHECK(stop({}) == 1);
  debugger.set_breakpoints({});
  CHECK(stop({.until = Until::kOutput}) == 3);
  CHECK(stop({.ticks = 2}) == 5);
  CHECK_THROWS_WITH(debugger.set_breakpoints({{CellId(0), 3}}), "Cell 0 has no instruction 3");
}

TEST_CASE("A profile accounts for every tick") {
  Debugger debugger(board_of({{0, "(up) (nop) (nop)\n(send right)"}, {1, "(drop (left))"}}),
                    corner_case({1, 2}, Values{1}));
  debugger.step(8, never_interrupt);
  const PerCell<CellProfile> profile = debugger.profile(2, never_interrupt);
  CHECK(profile[CellId(0)].counts == std::vector<Ticks>{2, 2, 2, 2});
  CHECK(profile[CellId(1)].total[Activity::kRunning] == 2);
  CHECK(profile[CellId(1)].timeline[0][Activity::kReading] == 4);
  CHECK(profile[CellId(2)].total[Activity::kIdle] == 8);
}

}  // namespace
}  // namespace asm_blox
