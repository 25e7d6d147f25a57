// The steps of a walk: small random changes to a board, in one cell or across one link.
#pragma once

#include <bitset>

#include "search/design.h"

namespace asm_blox::search {

using CellSet = std::bitset<kCellCount>;

// Changes `design` at or beside `focus`, and returns the cells that it touched.
CellSet edit_board(Design& design, CellId focus, const Vocabulary& vocabulary, Dice& dice);

}  // namespace asm_blox::search
