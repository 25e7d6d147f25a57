// Finds where in a JSON file each problem is. The library's tree of values keeps neither places
// nor repeated keys, so this reads the text a second time, which a good file never needs to load.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/problem.h"

namespace asm_blox {

// Returns `problems` with their places, after one more for each key that an object repeats.
// The text must be JSON.
std::vector<Problem> place_in_file(std::string_view json, const std::vector<Problem>& problems);

// Where the value at `key` starts.
Place place_of_key(std::string_view json, const std::string& key);

}  // namespace asm_blox
