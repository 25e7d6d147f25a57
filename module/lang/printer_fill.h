// Fills the lines of a cell one after another: the layout of a module, and of code that is too
// long to be laid out well.
#pragma once

#include <optional>
#include <string>

#include "lang/printer_phrase.h"

namespace asm_blox {

// It drops spaces, and then splits instructions between lines, only as far as it must.
std::optional<std::string> fill_lines(const Phrases& phrases);

// The last resort of fill_lines, which fits whatever the others do.
std::optional<std::string> fill_lines_tightly(const Phrases& phrases);

}  // namespace asm_blox
