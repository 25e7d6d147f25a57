// Reads the "game" of a puzzle file.
#pragma once

#include <functional>
#include <string>

#include "puzzle/game.h"
#include "puzzle/json_field.h"

namespace asm_blox {

// Adds the member `name` of `object` to the puzzle's rules, with the random stream `stream`.
using AddRule =
    std::function<RuleId(const Field& object, const std::string& name, const std::string& stream)>;

// The ports must be in `blank` already; this sets its frames. Throws a Problem.
Game read_game(const Field& field, Case& blank, RuleBook& rules, const AddRule& add_rule);

}  // namespace asm_blox
