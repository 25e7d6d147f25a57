// Pictures are written as rectangles: the targets of screens, and the scenes of games.
#pragma once

#include <cstddef>
#include <optional>

#include "base/poll.h"
#include "puzzle/puzzle.h"
#include "rules/evaluator.h"
#include "vm/machine.h"

namespace asm_blox {

// Paints the rectangles of a rule, in order and clipped, on a ground of colour 0.
void paint(Evaluator& evaluator, const RuleBook& rules, RuleId rule, PictureSize size,
           Values& pixels);

// The picture of a game when its outputs give `answers`, one each, in a frame of `task`.
Values scene_of(const Puzzle& puzzle, const Case& task, std::size_t frame, const Values& answers);

// Works out every frame of a dealt case from its right answers. Throws BadPuzzle if a rule fails.
void check_game(const Puzzle& puzzle, const Case& task, const Poll& poll);

// What each output of the machine gave in that frame, if all have answered it.
std::optional<Values> answers_in(const Machine& machine, std::size_t frame);

}  // namespace asm_blox
