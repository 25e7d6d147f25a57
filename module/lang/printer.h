// Turns programs and modules back into text that can be typed into a cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lang/compiler.h"
#include "lang/module_spec.h"

namespace asm_blox {

// The same program and comments, laid out to fit. `text` itself if it has errors or nothing fits.
std::string format_cell(std::string_view text);

// Jumps become blocks and loops. Nothing if the text would not fit, or if a jump leads from
// outside a loop into its middle, which no block can say.
std::optional<std::string> print_program(const Program& program);
// Whether print_program would give a text. It is much quicker.
bool can_print(const Program& program);

// Nothing if it would not fit.
std::optional<std::string> print_module(const ModuleSpec& spec);

}  // namespace asm_blox
