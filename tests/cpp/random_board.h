// Seeded boards that compile, and whose cells mostly talk to each other.
#pragma once

#include <cstdint>
#include <string>

#include "vm/case.h"

namespace asm_blox {

struct RandomBoard {
  explicit RandomBoard(std::uint64_t seed);

  std::string listing() const;

  BoardText text;
  Case task;
  Board board;
};

}  // namespace asm_blox
