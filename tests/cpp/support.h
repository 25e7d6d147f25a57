// What the engine's tests share.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "puzzle/puzzle.h"
#include "vm/machine.h"

namespace asm_blox {

std::string file_text(const std::filesystem::path& file);
// The files below a folder of the checkout, sorted.
std::vector<std::filesystem::path> files_below(const std::string& folder);
std::string repeated(const std::string& text, int count);

// These throw if there is an error.
Board board_of(const std::map<int, std::string>& cells, const CompileContext& context = {});
std::shared_ptr<const Puzzle> puzzle_from(const std::string& json);

// A puzzle file with the keys that every puzzle needs, and then `members`.
std::string puzzle_json(const std::string& members);

Port port_at(const std::string& name, int row, int col);

inline void never_interrupt() {}

}  // namespace asm_blox
