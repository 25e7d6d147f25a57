// Makes a text fit its cell while it is being typed.
#pragma once

#include <optional>

#include "lang/pieces.h"

namespace asm_blox {

// The draft, laid out to fit a cell with as little change as will do; or nothing if it cannot be.
// Only white space changes, and the starter of a comment that goes on in the next line.
// What is typed next at the new point means the same as it would have at the old one.
std::optional<Draft> fit(const Draft& draft);

}  // namespace asm_blox
