// The optimiser: looks for a better board on threads of its own, and can be asked how it is going.
//
// docs/optimiser.org gives the idea. Start reading at worker.cpp, which makes one outing.
//
//   what it works on    code, design, objective
//   what says it works  tester, assignment, tidy
//   who looks where     worker, walk, archive, findings
//   small steps         board_edits, code_edits, loop_edits
//   large leaps         leap and rewrites, which build on netlist, layout and router,
//                       dataflow and schedule, observer and formula
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "puzzle/puzzle.h"

namespace asm_blox {

struct SearchOptions {
  Measure measure = Measure::kTicks;
  // It ends at the first of these limits. With only the second and one job, it can be repeated.
  std::optional<std::chrono::duration<double>> time = {};
  std::int64_t candidates = kMaxCount;
  Seed seed = 1;
  int jobs = 1;
};

struct SearchState {
  BoardText text;  // The best board that has passed every check; at first the player's.
  std::optional<Score> before = {};  // These two, once the player's board has been judged.
  std::optional<Score> after = {};
  std::int64_t candidates = 0;
  std::chrono::duration<double> elapsed = {};
  bool finished = false;
};

class Search {
 public:
  Search(std::shared_ptr<const Puzzle> puzzle, const BoardText& text, const SearchOptions& options);
  ~Search();

  // Returns whether it has finished.
  bool wait(std::chrono::duration<double> longest) const;
  // Returns when the threads have ended, which is soon. What was found stays.
  void stop();
  // Throws what ended the search, such as BadRequest for a board that does not pass.
  SearchState state() const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace asm_blox
