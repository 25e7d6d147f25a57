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
  std::vector<Port> outputs = {};  // A screen is one too.
  bool lacks_editor = false;
  PerCell<bool> damaged = {};
  PerCell<std::optional<std::string>> fixed = {};  // The text that the puzzle gives a cell.

  bool is_editable(CellId cell) const { return !damaged[cell] && !fixed[cell]; }
};

enum class CellKind : std::uint8_t { kIdle, kCode, kStack, kHeap, kController, kInvalid };

struct Cell {
  CellKind kind = CellKind::kIdle;
  bool fixed = false;  // Given by the puzzle, and so left out of the scores.
  Program program;
  std::optional<ModuleSpec> module;
  Diagnostics diagnostics;            // In the order of the text.
  std::vector<Highlight> highlights;  // Likewise.
};

// A fixed cell must have its given text, or a blank one, which reads as the given text.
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

// `text`, with each blank fixed cell filled in. The spans of a compiled board refer to this.
BoardText with_fixed_cells(BoardText text, const CompileContext& context);

Board compile_board(const BoardText& text, const CompileContext& context);

}  // namespace asm_blox
