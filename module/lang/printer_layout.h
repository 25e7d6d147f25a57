// Lays code out as a person would. Each way of saving room has a cost to the reader, and of all
// the layouts that fit a cell, the cheapest is taken.
#pragma once

#include <optional>
#include <string>

#include "lang/printer_phrase.h"

namespace asm_blox {

// Nothing if the code fits only with an instruction split between lines.
std::optional<std::string> lay_out_code(const Phrases& phrases);

}  // namespace asm_blox
