// Lays a pipe: a row of cells that only pass values on, by the shortest way over blank cells.
//
// If the first cell is blank and something sends to it, it becomes a part of the pipe. Else the
// pipe starts beside it. Where it can, the pipe takes up a send that nothing reads, and ends at a
// read that nothing feeds. No text is changed that was there before.
#pragma once

#include <string_view>

#include "lang/rearrange.h"

namespace asm_blox {

Rearranged pipe_to_cell(const BoardText& text, const CompileContext& context, CellId from,
                        CellId to);

Rearranged pipe_to_output(const BoardText& text, const CompileContext& context, CellId from,
                          std::string_view output);

}  // namespace asm_blox
