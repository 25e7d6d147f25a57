// What the "game" of a puzzle file says: the keys, the looks, and how play ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzle/prose.h"
#include "rules/rule_book.h"
#include "vm/case.h"

namespace asm_blox {

struct KeyBinding {
  std::string key;  // As Emacs's `kbd` reads it.
  Value value = 0;
  std::string label;
};

// A value that a game carries from frame to frame, outside the board.
struct GameVariable {
  RuleId value = {};  // The one that has the variable's name. It is given, not worked out.
  RuleId start = {};
  RuleId next = {};
};

struct Ending {
  RuleId when = {};
  RuleId score = {};
  Template result = {};
  // Of `when` and `score`. Personal bests store it, so the same text must always give the same.
  std::uint64_t fingerprint = 0;
};

struct Game {
  PictureSize size = {};
  Value idle = 0;  // The key of a frame in which none is pressed.
  std::vector<KeyBinding> keys = {};
  bool real_time = true;  // Otherwise each frame waits for the player's key.
  RuleId frame = {};      // Given to the rules below.
  std::vector<GameVariable> variables = {};
  RuleId scene = {};
  std::optional<Template> text = {};
  std::optional<RuleId> blocked = {};
  std::optional<Ending> ending = {};
};

}  // namespace asm_blox
