// Looks for the mistakes in a puzzle that do not keep it from loading.
#pragma once

#include <cstdint>
#include <vector>

#include "base/poll.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

struct CheckOptions {
  std::int64_t cases = kCheckedSeeds;
  Seed first_seed = 1;
};

// Returns the first problem of each key, with its place in the file. Some may be only warnings.
std::vector<Problem> check_puzzle(const Puzzle& puzzle, const Poll& poll,
                                  const CheckOptions& options = {});

}  // namespace asm_blox
