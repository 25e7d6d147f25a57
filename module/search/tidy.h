// Makes a result easier to read, by taking back whatever the search changed for no gain.
#pragma once

#include <functional>

#include "search/design.h"

namespace asm_blox::search {

// `is_as_good` judges each change.
Design tidy(Design design, const Design& original, const Vocabulary& vocabulary,
            const std::function<bool(const Design&)>& is_as_good);

}  // namespace asm_blox::search
