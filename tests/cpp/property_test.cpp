// Seeded random tests.

#include "cpp/catch.h"
#include "cpp/plain_machine.h"
#include "cpp/random_board.h"
#include "cpp/support.h"
#include "fuzz/targets.h"
#include "vm/debugger.h"
#include "vm/trace.h"

namespace asm_blox {
namespace {

std::string state_of(const Machine& machine) {
  std::string state =
      concat(machine.tick(), " ", name_of(machine.status()), " ", trace_line(machine));
  for (CellId cell : kAllCells) state += concat(" ", instruction_of(machine, cell).value_or(0));
  return state + encode_utf8(machine.io().editor().text());
}

TEST_CASE("Single steps, long runs and the plain rules agree on random boards") {
  constexpr Ticks kTicks = 80;
  std::map<Status, int> endings;
  for (std::uint64_t seed = 0; seed < scaled(1500); ++seed) {
    const RandomBoard random(seed);
    INFO("seed " << seed << "\n" << random.listing());
    PlainMachine plain(random.board, random.task);
    Machine stepped(random.board, random.task);
    while (plain.status() == Status::kRunning && plain.tick() < kTicks) {
      plain.step();
      INFO("tick " << plain.tick());
      REQUIRE(name_of(stepped.run(1)) == name_of(plain.status()));
      if (plain.status() == Status::kRuntimeError) {
        REQUIRE(stepped.fault().cell.index() == plain.cell_at_work().index());
      } else {
        REQUIRE(trace_line(stepped) == plain.trace());
      }
    }
    Machine fast(random.board, random.task);
    for (int round = 0; round < 2; ++round, fast.restart()) {
      fast.run(kTicks);
      REQUIRE(state_of(fast) == state_of(stepped));
    }
    ++endings[plain.status()];
  }
  for (Status status : {Status::kRunning, Status::kPassed, Status::kWrongOutput,
                        Status::kRuntimeError, Status::kDeadlock}) {
    CHECK(endings[status] > 0);
  }
}

TEST_CASE("Going back to a tick equals a fresh run to it") {
  for (std::uint64_t seed = 0; seed < scaled(300); ++seed) {
    const RandomBoard random(seed);
    INFO("seed " << seed << "\n" << random.listing());
    Debugger debugger(random.board, random.task);
    Random choice(seed);
    for (int jump = 0; jump < 5; ++jump) {
      debugger.run({.tick_limit = 200}, never_interrupt);
      const Ticks tick = choice.between(0, static_cast<int>(debugger.machine().tick()));
      debugger.go_to(tick, never_interrupt);
      Machine fresh(random.board, random.task);
      fresh.run(tick);
      REQUIRE(state_of(debugger.machine()) == state_of(fresh));
    }
  }
}

std::string mutated(std::string text, Random& random) {
  const auto place = [&] {
    return static_cast<std::size_t>(random.between(0, static_cast<int>(text.size())));
  };
  for (int edits = random.between(1, 3); edits > 0; --edits) {
    const std::string piece = text.substr(place(), static_cast<std::size_t>(random.between(0, 9)));
    const std::size_t at = place();
    const auto length = static_cast<std::size_t>(random.between(0, 3));
    const auto byte = static_cast<char>(random.between(0, 255));
    text.replace(at, length, piece.empty() ? std::string(1, byte) : piece);
  }
  return text;
}

TEST_CASE("The fuzzers' targets withstand their samples, their findings and mutations of both") {
  using Target = std::pair<std::string, void (*)(std::string_view)>;
  for (const auto& [folder, target] : {Target("tests/fuzz/cell", fuzz_cell),
                                       {"tests/fuzz/rule", fuzz_rule},
                                       {"tests/fuzz/puzzle", fuzz_puzzle},
                                       {"puzzles", fuzz_puzzle}}) {
    const auto files = files_below(folder);
    REQUIRE_FALSE(files.empty());
    for (const auto& file : files) {
      const std::string sample = file_text(file);
      Random random(label_of(sample));
      for (std::uint64_t round = 0; round < scaled(20); ++round) {
        const std::string input = round == 0 ? sample : mutated(sample, random);
        INFO(input);
        REQUIRE_NOTHROW(target(input));
      }
    }
  }
}

}  // namespace
}  // namespace asm_blox
