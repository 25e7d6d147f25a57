// What the fuzzers feed. Each takes any bytes, and throws only if it has found a bug.
#pragma once

#include <string_view>

namespace asm_blox {

// Cells that are separated by form feeds. They are compiled, and run if they can be.
void fuzz_cell(std::string_view bytes);
void fuzz_rule(std::string_view bytes);
void fuzz_puzzle(std::string_view bytes);

}  // namespace asm_blox
