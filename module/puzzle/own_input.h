// A case with input values of the player's own, and the answers that the rules give for them.
#pragma once

#include <string>
#include <vector>

#include "puzzle/puzzle.h"

namespace asm_blox {

struct OwnInput {
  std::string name;
  Values values;
};

struct OwnCase {
  Case task;
  std::string note = {};  // Which outputs accept anything, and why. Empty if none does.
};

// The case of `seed`, with `inputs` in place of those of the same names.
// Throws BadRequest if there is no such input, or if an editor's target cannot be worked out.
OwnCase own_case(const Puzzle& puzzle, Seed seed, const std::vector<OwnInput>& inputs);

}  // namespace asm_blox
