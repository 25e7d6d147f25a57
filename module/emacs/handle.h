// Puzzles and machines, as Lisp holds them. The pointers are shared, so an
// object outlives a call that uses it even if Lisp releases it meanwhile.
#pragma once

#include <memory>

#include "emacs/env.h"
#include "puzzle/puzzle.h"
#include "vm/debugger.h"

namespace asm_blox {

Lisp make_handle(Env env, std::shared_ptr<const Puzzle> puzzle);
Lisp make_handle(Env env, std::shared_ptr<Debugger> machine);

std::shared_ptr<const Puzzle> puzzle_of(Env env, Lisp handle);
std::shared_ptr<Debugger> machine_of(Env env, Lisp handle);

// Releasing twice is harmless.
void release_machine(Env env, Lisp handle);

}  // namespace asm_blox
