// A game's settings, as Lisp sees them.
#pragma once

#include "emacs/env.h"
#include "puzzle/puzzle.h"

namespace asm_blox {

Lisp game_to_lisp(Env env, const Game& game, const Frames& frames);

}  // namespace asm_blox
