// The frontier of a puzzle: the boards that no other beats on all three scores.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/poll.h"
#include "judge/verify.h"

namespace asm_blox {

// A board, and what is known of it. What is known is not judged again.
struct Contender {
  BoardText text;
  std::optional<Score> score = {};
  std::optional<Reliability> reliability = {};
  std::string failure = {};  // Why it has no score.
};

// Gives a score or a failure to each contender that has no score. Progress counts contenders.
void score_contenders(const Puzzle& puzzle, std::span<Contender> contenders, int jobs,
                      const Progress& progress);

// The indices of the frontier, by rising ticks. An unreliable board never displaces a reliable
// one, and of equals the first stays. A sample is a hundred times the work of a score, so only the
// contenders whose place depends on their reliability get one. That includes all of the result.
std::vector<std::size_t> find_frontier(const Puzzle& puzzle, std::span<Contender> contenders,
                                       const SampleOptions& sample, const Poll& poll);

}  // namespace asm_blox
