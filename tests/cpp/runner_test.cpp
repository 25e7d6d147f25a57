// The judge that the optimiser calls: reused cases, tick budgets, and changes to single cells.

#include "judge/runner.h"

#include "cpp/catch.h"
#include "cpp/random_board.h"
#include "cpp/small_puzzles.h"
#include "puzzle/dealer.h"
#include "vm/trace.h"

namespace asm_blox {
namespace {

void put_cell(Runner& runner, CellId id, const Cell& replacement) {
  runner.change_cell(id, [&](Cell& cell) { cell = replacement; });
}

void put_code(Runner& runner, const std::string& code) {
  put_cell(runner, CellId(0), board_of({{0, code}}).cells[CellId(0)]);
}

TEST_CASE("A board that is changed cell by cell runs as it does on a fresh machine") {
  constexpr Ticks kBudget = 60;
  for (std::uint64_t seed = 0; seed < scaled(150); ++seed) {
    const RandomBoard own(seed);
    const RandomBoard other(seed + 1);
    Runner runner(own.task, never_interrupt);
    for (CellId cell : kAllCells) put_cell(runner, cell, own.board.cells[cell]);
    // Each cell becomes the other board's, whatever its kind, and then its own again.
    for (const RandomBoard* from : {&other, &own}) {
      for (CellId cell : kAllCells) {
        INFO("seed " << seed << ", cell " << cell.index());
        put_cell(runner, cell, compile_cell(from->text[cell], cell, own.task.compile_context()));
        const std::optional<Ticks> ticks = runner.run(own.task, kBudget);
        Machine fresh(runner.board(), own.task);
        REQUIRE(ticks.has_value() == (fresh.run(kBudget) == Status::kPassed));
        REQUIRE(name_of(runner.machine().status()) == name_of(fresh.status()));
        REQUIRE(runner.machine().tick() == fresh.tick());
        REQUIRE(trace_line(runner.machine()) == trace_line(fresh));
      }
    }
  }
}

TEST_CASE("A run passes within its budget, and not with one tick less") {
  const auto puzzle = puzzle_from(corner("(repeat (random 1 9) 5)", "A"));
  const CaseSet cases = deal_cases(*puzzle, 1, 3, kPortValues, never_interrupt);
  Runner runner(cases.front(), never_interrupt);
  CHECK(!runner.run(cases.front(), kDefaultTicks));
  put_code(runner, "(send left (up))");
  for (const Case& task : cases) {
    const Ticks needed = runner.run(task, kDefaultTicks).value();
    CHECK(runner.run(task, needed) == needed);
    CHECK(!runner.run(task, needed - 1));
    CHECK(runner.machine().tick() == needed - 1);
    CHECK(!runner.run(task, 0));
  }
  put_code(runner, "(neg (up))\n(send left)");
  CHECK(!runner.run(cases.front(), kDefaultTicks));
  CHECK(runner.machine().status() == Status::kWrongOutput);
}

TEST_CASE("A long run can be interrupted") {
  struct Interrupted {};
  const CaseSet cases = deal_cases(*puzzle_from(corner("1", "A")), 1, 1, 1, never_interrupt);
  Runner runner(cases.front(), [] { throw Interrupted(); });
  put_code(runner, "(const 1) (loop\n(inc 0) (br 0))");
  CHECK_THROWS_AS(runner.run(cases.front(), kMaxCount), Interrupted);
}

TEST_CASE("A set of cases leaves out the seeds that fail, and ends before it grows too large") {
  const auto puzzle = puzzle_from(corner("(repeat (random 1 999) 1000)", "A"));
  const CaseSet cases = deal_cases(*puzzle, 7, 3, kPortValues, never_interrupt);
  REQUIRE(cases.size() == 3);
  CHECK(cases[2].inputs[0].values == Dealer(*puzzle).deal(9).inputs[0].values);
  CHECK(deal_cases(*puzzle, 7, 3, 1, never_interrupt).size() == 1);

  const auto flawed = puzzle_from(corner("(random 0 300)", "(for (x A) (/ 300 x))"));
  const std::size_t dealt = deal_cases(*flawed, 1, 3000, kMaxCount, never_interrupt).size();
  CHECK(dealt < 3000);
  CHECK(dealt > 2900);
}

}  // namespace
}  // namespace asm_blox
