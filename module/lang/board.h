// Compiles whole cells and boards: the entry point of the language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "lang/compiler.h"
#include "lang/module_spec.h"

namespace asm_blox {

// What a board's puzzle means for its code. The default knows no puzzle.
struct CompileContext {
  Bans bans = {};
  std::vector<Port> inputs = {};
  bool lacks_editor = false;
};

enum class CellKind : std::uint8_t { kIdle, kCode, kStack, kHeap, kController, kInvalid };

struct Cell {
  CellKind kind = CellKind::kIdle;
  Program program;
  std::optional<ModuleSpec> module;
  Diagnostics diagnostics;            // In the order of the text.
  std::vector<Highlight> highlights;  // Likewise.
};

Cell compile_cell(std::string_view text, CellId id, const CompileContext& context);

// Reports a text that is larger than a player can type, and tells whether it may still run.
bool check_size(Source& source);

struct Board {
  PerCell<Cell> cells;
  Diagnostics diagnostics;  // Of all the cells.

  int cells_in_use() const;
  int instruction_count() const;
};

using BoardText = PerCell<std::string>;

Board compile_board(const BoardText& text, const CompileContext& context);

}  // namespace asm_blox
