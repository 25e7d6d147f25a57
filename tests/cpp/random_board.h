// Seeded boards that compile, and whose cells mostly talk to each other.
#pragma once

#include <cstdint>
#include <string>

#include "vm/case.h"

namespace asm_blox {

// How many seeds a test tries. ASM_BLOX_TEST_SCALE=100 makes it a hundred times `count`.
std::uint64_t scaled(std::uint64_t count);

struct RandomBoard {
  explicit RandomBoard(std::uint64_t seed);

  std::string listing() const;

  BoardText text;
  Case task;
  Board board;
};

}  // namespace asm_blox
