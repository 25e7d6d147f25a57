// A machine's state and its profile, as Lisp data.
#pragma once

#include "emacs/env.h"
#include "vm/debugger.h"

namespace asm_blox {

Lisp snapshot_of(Env env, const Machine& machine);
Lisp profile_to_lisp(Env env, Ticks ticks, const PerCell<CellProfile>& profile);

}  // namespace asm_blox
