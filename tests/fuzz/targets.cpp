#include "fuzz/targets.h"

#include <stdexcept>

#include "puzzle/dealer.h"
#include "puzzle/example.h"
#include "puzzle/puzzle_check.h"
#include "puzzle/puzzle_file.h"
#include "vm/inspect.h"

namespace asm_blox {
namespace {

constexpr Ticks kTicks = 200;

void insist(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

void run_briefly(const Board& board, const Case& task) {
  if (first_error(board.diagnostics) != nullptr) return;
  Machine machine(board, task);
  const Status status = machine.run(kTicks);
  insist(explain_failure(machine).has_value() ==
             (status != Status::kRunning && status != Status::kPassed),
         "a run has an explanation just if it has failed");
  for (CellId cell : kAllCells) {
    for (Value value : machine.stack_of(cell)) insist(is_value(value), "stacks hold values");
  }
}

void check_spans(const Cell& cell, std::string_view text) {
  const std::size_t length = decode_utf8(text).size();
  const auto inside = [&](Span span) { return span.start <= span.end && span.end <= length; };
  for (const Diagnostic& diagnostic : cell.diagnostics) {
    insist(inside(diagnostic.span), "a diagnostic lies in its cell");
    insist(!diagnostic.message.empty() && is_utf8(diagnostic.message), "a message is text");
  }
  for (const Highlight& token : cell.highlights)
    insist(inside(token.span), "a token lies in its cell");
}

}  // namespace

void fuzz_cell(std::string_view bytes) {
  BoardText text;
  for (CellId cell : kAllCells) {
    text[cell] = bytes.substr(0, bytes.find('\f'));
    bytes.remove_prefix(std::min(text[cell].size() + 1, bytes.size()));
  }
  Case task;
  const Port input{"A", {CellId(0), Direction::kUp}};
  task.inputs.push_back({input, {5, -999, 0, 999, 65}});
  task.outputs.push_back({{"O", {CellId(0), Direction::kLeft}}});
  task.editor = {U"ab\ncd", U"abc"};
  task.screen = {{"S", {CellId(1), Direction::kUp}}, {4, 3}};
  const Board board = compile_board(text, task.compile_context());
  for (CellId cell : kAllCells) check_spans(board.cells[cell], text[cell]);
  run_briefly(board, task);
}

void fuzz_rule(std::string_view bytes) {
  try {
    RuleBook book;
    book.name("A", book.add("A", "A", read_rule("(random -9 9 8)")));
    const RuleId rule = book.add("rule", "rule", read_rule(bytes));
    book.make_flat(rule);
    if (!book.compile().empty()) return;
    Evaluator evaluator(book);
    evaluator.begin_draw(Random(1));
    Values values;
    evaluator.read_values(rule, values);
  } catch (const Problem& problem) {
    insist(!problem.message.empty() && is_utf8(problem.message), "a problem is text");
  }
}

void fuzz_puzzle(std::string_view bytes) {
  const PuzzleFile file = load_puzzle(bytes);
  insist((file.puzzle == nullptr) != file.problems.empty(), "a file is a puzzle or has problems");
  for (const Problem& problem : file.problems) {
    insist(problem.place.has_value(), "a problem has a place");
  }
  if (!file.puzzle) return;
  const Puzzle& puzzle = *file.puzzle;
  insist(is_utf8(puzzle.description) && is_utf8(worked_example(puzzle)), "a puzzle shows text");
  // The check looks for the places of its problems in the text.
  for (const Problem& problem : check_puzzle(puzzle, [] {}, {.cases = 1})) {
    insist(problem.place.has_value(), "a problem has a place");
  }
  try {
    const Case task = Dealer(puzzle).deal(2);
    check_case(task);
    run_briefly(compile_board(puzzle.starter, puzzle.compile_context()), task);
  } catch (const BadPuzzle& failure) {
    insist(!failure.problem().key.empty(), "a failing rule names its key");
  }
}

}  // namespace asm_blox
