// A machine's state in one line, as the trace command prints it.
#pragma once

#include <string>

#include "vm/machine.h"

namespace asm_blox {

// Words such as "5=1,2 5r:7 <3 >2 @4/11": stacks, offers, how many values each input has given
// and each output has received, and the editor's point. It takes no longer as the run goes on.
std::string trace_line(const Machine& machine);

}  // namespace asm_blox
