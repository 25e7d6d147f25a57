// The simplest failing case that shrinking has found so far, and the test of each candidate.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "base/poll.h"
#include "puzzle/dealer.h"
#include "vm/machine.h"

namespace asm_blox {

class SimplestFailure {
 public:
  // Starts from the case of `seed`. Throws BadPuzzle if that cannot be dealt.
  SimplestFailure(const Puzzle& puzzle, const Board& board, Seed seed, Ticks tick_limit,
                  const Poll& poll);

  // Nothing, if the board passes the case of the seed.
  const std::optional<Case>& task() const { return task_; }
  const Draws& draws() const { return draws_; }
  bool has_work_left() const { return work_left_ > 0; }

  // Deals by `script`. If that gives a simpler failure, keeps it and returns true.
  bool offer(const Draws& script);

 private:
  // Lower is simpler, and an earlier member counts for more than all the later ones.
  struct Complexity {
    Ticks tick = 0;
    std::int64_t input_length = 0;
    std::int64_t input_size = 0;  // How far the values are from 0.
    std::int64_t draw_count = 0;
    std::int64_t draws_not_plain = 0;
    std::int64_t draw_size = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm at the defaulted comparison.
    auto operator<=>(const Complexity&) const = default;
  };

  bool consider(DrawLog& log);
  Complexity measure(const Draws& draws) const;
  bool fails_within(Ticks ticks);

  Seed seed_;
  Ticks tick_limit_;
  const Poll& poll_;
  int cells_;
  Dealer dealer_;
  Machine machine_;
  std::int64_t work_left_ = 0;

  std::optional<Case> task_;
  Draws draws_;
  Complexity complexity_;
};

}  // namespace asm_blox
