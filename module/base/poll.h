// How long work is interrupted.
#pragma once

#include <functional>

namespace asm_blox {

// Called every so often in long work, which it may interrupt by throwing.
using Poll = std::function<void()>;

}  // namespace asm_blox
