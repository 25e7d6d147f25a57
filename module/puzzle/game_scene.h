// Follows a game from frame to frame, and works out what it shows in each.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/poll.h"
#include "puzzle/puzzle.h"
#include "vm/machine.h"

namespace asm_blox {

using Numbers = std::vector<Number>;
using VariableValue = std::variant<Number, Numbers>;

// The variables of a game after some number of frames.
struct GameState {
  std::size_t frames = 0;
  std::vector<VariableValue> variables = {};
};

struct BlockedKey {
  Value value = 0;
  std::string reason;
};

struct GameResult {
  Numbers score;  // The greater is the better. Each number breaks a tie of those before it.
  std::string text;
};

struct Scene {
  GameState state;
  Values answers;  // One for each output.
  Values pixels = {};
  std::optional<std::string> text = {};
  std::vector<BlockedKey> blocked = {};
  std::optional<GameResult> result = {};  // If play is over.
};

// Throws BadRequest unless the puzzle is a game.
const Game& game_of(const Puzzle& puzzle);

// The scene of a frame, counted from 0, or nothing if the machine has not answered that frame.
// The variables are followed from `earlier`, a state of the same run, or else from the start.
// Throws BadPuzzle if a rule fails.
std::optional<Scene> scene_in(const Puzzle& puzzle, const Machine& machine, std::size_t frame,
                              const std::optional<GameState>& earlier, const Poll& poll);

// Works out every frame of a dealt case from its right answers. Throws BadPuzzle if a rule fails.
void check_game(const Puzzle& puzzle, const Case& task, const Poll& poll);

}  // namespace asm_blox
