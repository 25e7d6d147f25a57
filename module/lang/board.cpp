#include "lang/board.h"

#include <algorithm>
#include <cstddef>

#include "base/characters.h"

namespace asm_blox {
namespace {

struct Excess {
  Span span;
  std::string what;
};

// The first part of `text` that lies outside a box. White space at an end takes no room.
std::optional<Excess> excess_over(TextView text, std::size_t lines, std::size_t columns) {
  text = text.substr(0, text.find_last_not_of(U" \t\n") + 1);
  for (std::size_t start = 0, line = 0; start < text.size(); ++line) {
    if (line == lines) return Excess{{start, text.size()}, concat("more than ", lines, " lines")};
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::size_t width = Span{start, end}.in(text).find_last_not_of(U" \t") + 1;
    if (width > columns) {
      return Excess{{start + columns, start + width},
                    concat("a line of more than ", columns, " characters")};
    }
    start = end + 1;
  }
  return std::nullopt;
}

// An invisible character makes mistakes whose messages would baffle, as the text looks right.
// So if there is one outside comments and strings, report it in their place.
void blame_invisible_characters(Source& source) {
  if (first_error(source.diagnostics) == nullptr) return;
  Source blamed{source.cell, source.text};
  std::size_t end_of_run = 0;
  for (const auto& [kind, span] : read_tokens(source.text)) {
    const TextView token = span.in(source.text);
    if (kind != Token::Kind::kAtom || token.front() == '?' || token.front() == '"') continue;
    for (std::size_t at = span.start; at < span.end; ++at) {
      if (!is_invisible(source.text[at]) || at < end_of_run) continue;
      end_of_run = std::min(source.text.find_first_not_of(source.text[at], at), source.text.size());
      blamed.error({at, end_of_run},
                   concat("Invisible character ", describe_character(source.text[at]),
                          "; delete it, or type a plain space"));
    }
  }
  if (!blamed.diagnostics.empty()) source.diagnostics = std::move(blamed.diagnostics);
}

void check_wiring(Source& source, const ModuleSpec& spec, const CompileContext& context) {
  for (const ModulePort& port : spec.ports) {
    for (const Port& input : context.inputs) {
      if (port.shows() || input.side != Side{source.cell, port.direction}) continue;
      source.warn(port.span, concat("A module cannot read input ", input.name,
                                    "; let a code cell pass the values on"));
    }
  }
  if (spec.kind == ModuleKind::kController && context.lacks_editor) {
    source.warn(spec.kind_span, "This puzzle has no editor, so a controller is idle");
  }
}

// The text to compile for a cell.
std::string_view text_of(std::string_view text, CellId id, const CompileContext& context) {
  const std::optional<std::string>& given = context.fixed[id];
  return given && is_blank(text) ? *given : text;
}

// Reports a change to a cell that is not the player's, and tells whether there is none.
bool check_untouched(Source& source, const CompileContext& context) {
  const std::optional<std::string>& given = context.fixed[source.cell];
  if (context.is_editable(source.cell)) return true;
  if (trim_lines(source.text) == trim_lines(decode_utf8(given.value_or("")))) return true;
  source.error(source.first_line(),
               given ? "This cell is fixed by the puzzle; empty it to get the given code back"
                     : "This cell is damaged, and can hold nothing; move the text to another");
  return false;
}

CellKind kind_of(const Cell& cell, const CompileContext& context) {
  if (first_error(cell.diagnostics) != nullptr) return CellKind::kInvalid;
  if (!cell.module) return cell.program.empty() ? CellKind::kIdle : CellKind::kCode;
  if (cell.module->kind == ModuleKind::kStack) return CellKind::kStack;
  if (cell.module->kind == ModuleKind::kHeap) return CellKind::kHeap;
  return context.lacks_editor ? CellKind::kIdle : CellKind::kController;
}

}  // namespace

bool check_size(Source& source) {
  if (const auto excess = excess_over(source.text, kCellLines, kCellColumns)) {
    source.error(excess->span, concat("This cell has ", excess->what, "; it must fit ", kTypedLines,
                                      " lines of ", kTypedColumns));
    return false;
  }
  if (const auto excess = excess_over(source.text, kTypedLines, kTypedColumns)) {
    source.warn(excess->span,
                concat("This cell has ", excess->what, "; it runs, but could not be typed"));
  }
  return true;
}

Cell compile_cell(std::string_view text, CellId id, const CompileContext& context) {
  Source source{id, decode_utf8(text_of(text, id, context))};
  Cell cell;
  cell.fixed = context.fixed[id].has_value();
  // What the puzzle denies to the player, it may still use itself.
  const Bans bans = cell.fixed ? Bans() : context.bans;
  // The size of a cell is also what bounds the recursion of its readers.
  if (check_untouched(source, context) && check_size(source)) {
    switch (dialect_of(source.text)) {
      case Dialect::kCode:
        cell.program = compile_code(source, bans);
        break;
      case Dialect::kModule:
        cell.module = compile_module_form(source);
        break;
      case Dialect::kYaml:
        cell.module = compile_module_yaml(source);
    }
    blame_invisible_characters(source);
  }
  if (cell.module && bans.contains(cell.module->kind)) {
    source.error(cell.module->kind_span,
                 concat("A ", info_of(cell.module->kind).name, " is banned in this puzzle"));
  }
  if (cell.module) check_wiring(source, *cell.module, context);

  const auto earlier = [](const auto& a, const auto& b) { return a.span.start < b.span.start; };
  std::stable_sort(source.diagnostics.begin(), source.diagnostics.end(), earlier);
  std::sort(source.highlights.begin(), source.highlights.end(), earlier);
  cell.diagnostics = std::move(source.diagnostics);
  cell.highlights = std::move(source.highlights);
  cell.kind = kind_of(cell, context);
  return cell;
}

int Board::cells_in_use() const {
  return static_cast<int>(std::count_if(cells.begin(), cells.end(), [](const Cell& cell) {
    return cell.kind != CellKind::kIdle && !cell.fixed;
  }));
}

int Board::instruction_count() const {
  std::size_t count = 0;
  for (const Cell& cell : cells) count += cell.fixed ? 0 : cell.program.size();
  return static_cast<int>(count);
}

BoardText with_fixed_cells(BoardText text, const CompileContext& context) {
  for (CellId id : kAllCells) text[id] = std::string(text_of(text[id], id, context));
  return text;
}

Board compile_board(const BoardText& text, const CompileContext& context) {
  Board board;
  for (CellId id : kAllCells) {
    board.cells[id] = compile_cell(text[id], id, context);
    const Diagnostics& found = board.cells[id].diagnostics;
    board.diagnostics.insert(board.diagnostics.end(), found.begin(), found.end());
  }
  return board;
}

}  // namespace asm_blox
