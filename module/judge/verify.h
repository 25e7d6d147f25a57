// The judge: runs a board on many cases, on several threads, with one verdict.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "puzzle/puzzle.h"
#include "vm/inspect.h"

namespace asm_blox {

struct VerifyOptions {
  std::int64_t cases = kDefaultCases;
  Seed first_seed = 1;
  Ticks tick_limit = kDefaultTicks;
  int jobs = 1;
  bool wants_spread = false;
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
  // The rest is for a pass.
  Ticks total_ticks = 0;
  Score score = {};
  Spread spread = {};
};

// Called on the caller's thread, every few thousand ticks, with the number of cases done.
// It may end the verification by throwing.
using Progress = std::function<void(std::int64_t)>;

// The board must be free of errors. Throws BadPuzzle if a rule fails before any case does.
Verdict verify(const Puzzle& puzzle, const Board& board, const VerifyOptions& options,
               const Progress& progress);

}  // namespace asm_blox
