// The judge: runs a board on many cases, on several threads, with one verdict.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "puzzle/puzzle.h"
#include "vm/inspect.h"

namespace asm_blox {

struct VerifyOptions {
  std::int64_t cases = kDefaultCases;
  Seed first_seed = 1;
  Ticks tick_limit = kDefaultTicks;
  int jobs = 1;
  bool wants_spread = false;
  bool keep_going = false;  // Run every case, and count those that fail.
  // The first of the cases, if they are dealt already. Dealing is half the work of judging.
  std::span<const Case> dealt = {};
};

struct FailedCase {
  Seed seed;
  Ticks tick;
  Status status;
  Failure failure;
};

// How many cases took each number of ticks.
using Spread = std::map<Ticks, std::int64_t>;

struct Verdict {
  std::int64_t cases_passed = 0;
  std::optional<FailedCase> failed = {};  // The one with the lowest seed.
  std::int64_t cases_failed = 0;          // At most 1, unless the options say to keep going.
  // The rest is for a pass.
  Ticks total_ticks = 0;
  Score score = {};
  Spread spread = {};
};

// How a board fares on cases beyond the standard ones.
struct Reliability {
  std::int64_t cases = 0;
  std::int64_t failed = 0;
  std::optional<Seed> seed = {};  // The lowest that fails.

  bool is_reliable() const { return failed == 0; }
};

struct SampleOptions {
  std::int64_t required_cases = 0;  // These are run however long they take.
  std::int64_t cases = 10'000;      // These, as far as the time allows.
  // With the rest of a win, this keeps a key waiting for no more than 0.2 s.
  std::chrono::milliseconds time{150};
  int jobs = 1;
};

// Called on the caller's thread, every few thousand ticks, with the number of cases done.
// It may end the verification by throwing.
using Progress = std::function<void(std::int64_t)>;

// The board must be free of errors. Throws BadPuzzle if a rule fails before any case does.
Verdict verify(const Puzzle& puzzle, const Board& board, const VerifyOptions& options,
               const Progress& progress);

// Runs the seeds that follow the standard ones. A seed that the puzzle fails to deal is not the
// board's fault, and is left out.
Reliability sample_reliability(const Puzzle& puzzle, const Board& board,
                               const SampleOptions& options, const Progress& progress);

}  // namespace asm_blox
