// What we need to know of Unicode: how wide a character is, and whether it can be seen.
#pragma once

#include <string>

namespace asm_blox {

// Whether a terminal gives the character one column. The answer is the same in every locale.
bool is_one_column(char32_t c);

// Whether it looks like nothing or like a space, without being a space, a tab or a newline.
bool is_invisible(char32_t c);

// "U+4E2D", and with its name if it is invisible: "U+00A0 NO-BREAK SPACE".
std::string describe_character(char32_t c);

}  // namespace asm_blox
