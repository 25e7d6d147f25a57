// Puzzles, machines and searches, as Lisp holds them. The pointers are shared, so an
// object outlives a call that uses it even if Lisp releases it meanwhile.
#pragma once

#include <memory>

#include "emacs/env.h"
#include "puzzle/puzzle.h"
#include "vm/debugger.h"

namespace asm_blox {

class Search;

Lisp make_handle(Env env, std::shared_ptr<const Puzzle> puzzle);
Lisp make_handle(Env env, std::shared_ptr<Debugger> machine);
// Collecting this handle ends the threads of the search.
Lisp make_handle(Env env, std::shared_ptr<Search> search);

std::shared_ptr<const Puzzle> puzzle_of(Env env, Lisp handle);
std::shared_ptr<Debugger> machine_of(Env env, Lisp handle);
std::shared_ptr<Search> search_of(Env env, Lisp handle);

// Releasing twice is harmless.
void release_machine(Env env, Lisp handle);

}  // namespace asm_blox
