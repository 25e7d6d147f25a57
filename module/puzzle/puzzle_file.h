// Reads a puzzle file.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "puzzle/puzzle.h"

namespace asm_blox {

// The newest "format" that a file may have. Every older one must go on loading.
inline constexpr int kPuzzleFormat = 1;

struct PuzzleFile {
  std::shared_ptr<const Puzzle> puzzle = {};  // Null if there are problems.
  std::vector<Problem> problems = {};         // Each has its place.
};

PuzzleFile load_puzzle(std::string_view json);

}  // namespace asm_blox
