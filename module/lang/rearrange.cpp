#include "lang/rearrange.h"

#include <algorithm>
#include <utility>

#include "lang/fit.h"
#include "lang/wiring.h"

namespace asm_blox {
namespace {

Direction redirected(Direction direction, const Redirection& redirection) {
  return redirection[static_cast<std::size_t>(direction)];
}

void require_editable(CellId cell, const CompileContext& context) {
  if (context.is_editable(cell)) return;
  throw CannotRearrange(concat("Cell ", cell.index(), " is ",
                               context.damaged[cell] ? "damaged" : "fixed by the puzzle"));
}

// `name`, in capitals if `old` starts with one.
Text in_case_of(TextView old, std::string_view name) {
  Text text = decode_utf8(name);
  for (char32_t& c : text) {
    if (old.front() <= 'Z' && is_letter(c)) c -= 'a' - 'A';
  }
  return text;
}

// The text of the cell `id`, which compiled to `cell`, with other directions.
std::string redirect(const std::string& text, CellId id, const Cell& cell, const Bans& bans,
                     const Redirection& redirection) {
  const Text old = decode_utf8(text);
  Draft draft{old};
  // From the end, so that the spans of the others stay right.
  for (auto token = cell.highlights.rbegin(); token != cell.highlights.rend(); ++token) {
    if (token->kind != HighlightKind::kDirection) continue;
    // The direction of a module may stand in quotes.
    const std::size_t quotes = is_letter(old[token->span.start]) ? 0 : 1;
    const Span name{token->span.start + quotes, token->span.end - quotes};
    const auto before = direction_named(lower_case(encode_utf8(name.in(old))));
    if (!before || redirected(*before, redirection) == *before) continue;
    const Direction after = redirected(*before, redirection);
    const bool is_read =
        std::any_of(cell.program.begin(), cell.program.end(),
                    [&](const Instruction& each) { return each.name_span.start == name.start; });
    draft.text.replace(
        name.start, name.length(),
        in_case_of(name.in(old), is_read ? spell_read(after, bans) : std::string(name_of(after))));
  }
  if (draft.text == old) return text;
  const std::optional<Draft> fitted = fit(draft);
  if (!fitted) {
    throw CannotRearrange(
        concat("The text of cell ", id.index(), " would not fit with its new directions"));
  }
  return encode_utf8(fitted->text);
}

class Exchange {
 public:
  Exchange(const BoardText& text, const CompileContext& context, CellId a, CellId b)
      : text_(text),
        context_(context),
        board_(compile_board(text, context)),
        wiring_(board_, context),
        a_(a),
        b_(b) {}

  Rearranged carry_out() const {
    Rearranged result{{},
                      is_blank(text_[b_])
                          ? concat("Moved cell ", a_.index(), " to ", b_.index())
                          : concat("Swapped cells ", a_.index(), " and ", b_.index())};
    Names broken;
    for (CellId cell : kAllCells) {
      result.text[moved(cell)] =
          redirect(text_[cell], cell, board_.cells[cell], context_.bans, redirection_of(cell));
      list_broken_links(cell, broken);
    }
    if (!broken.empty()) result.message += concat("; no longer linked: ", enumerate(broken, "and"));
    return result;
  }

 private:
  CellId moved(CellId cell) const { return cell == a_ ? b_ : cell == b_ ? a_ : cell; }

  // The direction in which a cell finds its neighbour of that side after the exchange, if they
  // still touch. Neither a port nor the directions of a fixed cell can follow a move.
  std::optional<Direction> new_direction(Side side) const {
    const std::optional<CellId> other = side.cell.neighbour(side.direction);
    if (!other || context_.fixed[side.cell] || context_.fixed[*other]) {
      const bool stays = moved(side.cell) == side.cell && (!other || moved(*other) == *other);
      return stays ? std::optional(side.direction) : std::nullopt;
    }
    for (Direction direction : kDirections) {
      if (moved(side.cell).neighbour(direction) == moved(*other)) return direction;
    }
    return std::nullopt;
  }

  // Links that can be kept choose first. Other directions stay as they are if that is still free,
  // and else take a free one, so that two streams never merge.
  Redirection redirection_of(CellId cell) const {
    std::array<std::optional<Direction>, kDirections.size()> chosen;
    const auto choose = [&](Direction old, std::optional<Direction> wanted) {
      std::optional<Direction>& choice = chosen[static_cast<std::size_t>(old)];
      if (!choice && std::find(chosen.begin(), chosen.end(), wanted) == chosen.end())
        choice = wanted;
    };
    for (Direction old : kDirections) {
      if (wiring_.feeds({cell, old}) || wiring_.is_fed({cell, old}))
        choose(old, new_direction({cell, old}));
    }
    for (Direction old : kDirections) {
      if (wiring_.gives({cell, old}) || wiring_.takes({cell, old})) choose(old, old);
    }
    for (Direction old : kDirections) choose(old, old);
    Redirection redirection{};
    for (Direction old : kDirections) {
      for (Direction free : kDirections) choose(old, free);
      redirection[static_cast<std::size_t>(old)] =
          chosen[static_cast<std::size_t>(old)].value_or(old);
    }
    return redirection;
  }

  // Adds the links from `cell`, and from inputs to it, by the cells' new numbers.
  void list_broken_links(CellId cell, Names& broken) const {
    const std::string name = concat("cell ", moved(cell).index());
    for (Direction direction : kDirections) {
      const Side side{cell, direction};
      if (new_direction(side)) continue;
      const std::optional<CellId> other = cell.neighbour(direction);
      if (wiring_.is_fed(side) && !other) {
        broken.push_back(concat("input ", port_on(context_.inputs, side)->name, " to ", name));
      }
      if (!wiring_.feeds(side)) continue;
      broken.push_back(other ? concat(name, " to ", moved(*other).index())
                             : concat(name, " to output ", port_on(context_.outputs, side)->name));
    }
  }

  const BoardText& text_;
  const CompileContext& context_;
  Board board_;
  Wiring wiring_;
  CellId a_;
  CellId b_;
};

void require_two(CellId from, CellId to) {
  if (from == to) throw CannotRearrange(concat("That is cell ", from.index(), " itself"));
}

}  // namespace

Rearranged move_cell(const BoardText& text, const CompileContext& context, CellId from, CellId to) {
  require_two(from, to);
  require_editable(from, context);
  require_editable(to, context);
  return Exchange(with_fixed_cells(text, context), context, from, to).carry_out();
}

Rearranged copy_cell(const BoardText& text, const CompileContext& context, CellId from, CellId to) {
  require_two(from, to);
  require_editable(to, context);
  Rearranged result{with_fixed_cells(text, context),
                    concat("Copied cell ", from.index(),
                           is_blank(text[to]) ? " to " : " over the text of ", to.index())};
  result.text[to] = result.text[from];
  return result;
}

Rearranged turn_cell(const BoardText& text, const CompileContext& context, CellId cell,
                     const Turn& turn) {
  require_editable(cell, context);
  Rearranged result{text, concat("In cell ", cell.index(), ", ", turn.summary)};
  result.text[cell] = redirect(text[cell], cell, compile_cell(text[cell], cell, context),
                               context.bans, turn.redirection);
  if (result.text == text) {
    throw CannotRearrange(
        concat("Cell ", cell.index(), " has no direction that this would change"));
  }
  return result;
}

std::string spell_read(Direction direction, const Bans& bans) {
  const bool banned = bans.contains(*find_named(kInstructionTable, name_of(direction)));
  return concat(banned ? "get " : "", name_of(direction));
}

}  // namespace asm_blox
