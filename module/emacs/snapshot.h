// A machine's state, its profile and the origin of a value, as Lisp data.
#pragma once

#include "emacs/env.h"
#include "vm/debugger.h"
#include "vm/provenance.h"

namespace asm_blox {

Lisp snapshot_of(Env env, const Machine& machine);
Lisp profile_to_lisp(Env env, Ticks ticks, const PerCell<CellProfile>& profile);
Lisp origin_to_lisp(Env env, const Origin& origin);

}  // namespace asm_blox
