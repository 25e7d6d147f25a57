// Turns the text of a cell into phrases, with each comment where it stood among them.
#pragma once

#include <optional>

#include "base/text.h"
#include "lang/printer_phrase.h"

namespace asm_blox {

// Nothing if the text has errors, is YAML, or goes on after its module.
std::optional<Phrases> read_phrases(const Text& text);

}  // namespace asm_blox
