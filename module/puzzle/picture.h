// Pictures are written as rectangles: the targets of screens, and the scenes of games.
#pragma once

#include "rules/evaluator.h"
#include "vm/case.h"

namespace asm_blox {

// Paints the rectangles of a rule, in order and clipped, on a ground of colour 0.
void paint(Evaluator& evaluator, const RuleBook& rules, RuleId rule, PictureSize size,
           Values& pixels);

}  // namespace asm_blox
