// The short form of a board, for chat, mail and forums:
//
//   asm-blox | Identity
//      score | 90 ticks, 6 cells, 12 instructions
//          0 | (send right
//          0 |   (up))
//        end |
//
// Each field is a key, a bar and a value. Only the bars give it structure, so it still reads
// when its lines have been joined, broken, quoted or stripped of their indentation.
#pragma once

#include <optional>
#include <string>

#include "judge/board_file.h"
#include "puzzle/score.h"

namespace asm_blox {

bool has_short_form(TextView text);

// Reads the first one in the text, which must have one. Throws BadBoardFile.
BoardFile read_short_form(TextView text);

// The score is for people to read. A reader skips it.
std::string write_short_form(const BoardFile& board, const std::optional<Score>& score);

}  // namespace asm_blox
