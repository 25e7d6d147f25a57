// Small random changes to the code of one cell. Most break the board, and the judge says which.
#pragma once

#include "search/design.h"

namespace asm_blox::search {

// Makes one edit, somewhere near the ops that run most. The code must not be empty or too long.
void edit_code(Code& code, const Vocabulary& vocabulary, Dice& dice);
// Adds or removes one op, in the hope of balancing the stack again.
void rebalance(Code& code, const Vocabulary& vocabulary, Dice& dice);

}  // namespace asm_blox::search
