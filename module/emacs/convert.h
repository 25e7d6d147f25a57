// The data that several native functions take from Lisp, or give to it.
#pragma once

#include "base/poll.h"
#include "emacs/env.h"
#include "lang/board.h"
#include "puzzle/puzzle.h"
#include "vm/case.h"
#include "vm/inspect.h"

namespace asm_blox {

CellId cell_from_lisp(Env env, Lisp cell);
Values values_from_lisp(Env env, Lisp vector, std::string_view what);
BoardText board_from_lisp(Env env, Lisp cells);
Seed seed_from_lisp(Env env, Lisp seed);
// The :jobs of `options`, and by default all cores.
int jobs_from_lisp(const Properties& options);
// The result has passed check_case.
Case case_from_lisp(Env env, Lisp plist);

Plist port_plist(Env env, const Port& port);
Plist screen_plist(Env env, const ScreenTask& screen);
Lisp case_to_lisp(Env env, const Case& task);
Lisp diagnostic_to_lisp(Env env, const Diagnostic& diagnostic);
Lisp diagnostics_to_lisp(Env env, const Diagnostics& diagnostics);
Lisp score_to_lisp(Env env, const Score& score);
Symbol kind_symbol(CellKind kind);
void add_failure(Env env, Plist& plist, const Failure& failure);

// Signals `asm-blox-compile-error` if the board has errors.
void refuse_errors(Env env, const Board& board);

// Lets C-g into long work.
Poll poll_of(Env env);

}  // namespace asm_blox
