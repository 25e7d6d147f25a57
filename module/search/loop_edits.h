// Changes to the shape of a cell's branches and loops, most of which keep its meaning.
#pragma once

#include "search/code.h"

namespace asm_blox::search {

// Makes one such change. The code must not be empty.
void edit_loop(Code& code, Dice& dice);

}  // namespace asm_blox::search
