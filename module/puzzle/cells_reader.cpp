#include "puzzle/cells_reader.h"

#include <algorithm>

namespace asm_blox {
namespace {

void read_ban(const Field& field, Bans& bans) {
  if (!bans.add(lower_case(field.line()))) field.fail(unknown_ban(field.line()));
}

CellId cell_numbered(const std::string& number, const Field& blamed) {
  const auto* cell = std::find_if(kAllCells.begin(), kAllCells.end(),
                                  [&](CellId id) { return concat(id.index()) == number; });
  if (cell == kAllCells.end())
    throw blamed.name_problem(concat("the cells are 0 to ", kCellCount - 1));
  return *cell;
}

// Reads the text of one cell into the board that a player starts from.
void read_code(const Field& code, CellId cell, Puzzle& puzzle) {
  if (puzzle.damaged[cell]) code.fail("this cell is damaged, so it holds no code");
  if (puzzle.fixed[cell]) code.fail("this cell is fixed, so it has its code already");
  puzzle.starter[cell] = code.lines();
  Source source{cell, decode_utf8(puzzle.starter[cell])};
  check_size(source);
  if (!source.diagnostics.empty()) {
    throw Problem{concat("the code of a cell must fit ", kTypedLines, " lines of ", kTypedColumns),
                  code.key(), source.diagnostics[0].span.start};
  }
  if (source.text.find(U'\u2502') != Text::npos) code.fail("a cell cannot hold its own border");
}

// No player can mend a fixed cell, so it must compile.
void fix_cell(const Field& code, CellId cell, Puzzle& puzzle) {
  const std::string& text = puzzle.starter[cell];
  if (is_blank(text)) code.fail("a fixed cell needs code; list an empty one under \"damaged\"");
  const Cell compiled = compile_cell(text, cell, {});
  if (const Diagnostic* error = first_error(compiled.diagnostics)) {
    throw Problem{error->message, code.key(), error->span.start};
  }
  puzzle.fixed[cell] = text;
}

// Calls `read` with each member of the object `name`, and the cell that its key numbers.
template <typename Read>
void for_each_cell(const Field& root, const std::string& name, Problems& problems,
                   const Read& read) {
  problems.attempt_key(root, name, [&](const Field& cells) {
    for (const auto& member : cells.members()) {
      problems.attempt([&] { read(member.second, cell_numbered(member.first, member.second)); });
    }
  });
}

}  // namespace

void read_cells(const Field& root, Puzzle& puzzle, Problems& problems) {
  problems.attempt_each(root, "banned", [&](const Field& ban) { read_ban(ban, puzzle.bans); });
  problems.attempt_each(root, "damaged", [&](const Field& number) {
    puzzle.damaged[CellId(static_cast<int>(number.integer(0, kCellCount - 1)))] = true;
  });
  for_each_cell(root, "fixed", problems, [&](const Field& code, CellId cell) {
    read_code(code, cell, puzzle);
    fix_cell(code, cell, puzzle);
  });
  for_each_cell(root, "starter", problems,
                [&](const Field& code, CellId cell) { read_code(code, cell, puzzle); });
}

}  // namespace asm_blox
