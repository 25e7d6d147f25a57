#include "lang/pipe.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "lang/wiring.h"

namespace asm_blox {
namespace {

// The side by which a value leaves each cell on its way, from the first cell on.
using Route = std::vector<Side>;

class Plumber {
 public:
  Plumber(const BoardText& text, const CompileContext& context, CellId from)
      : text_(text),
        context_(context),
        board_(compile_board(text, context)),
        wiring_(board_, context),
        from_(from) {
    if (context.damaged[from]) throw CannotRearrange(concat("Cell ", from.index(), " is damaged"));
    for (Direction direction : kDirections) {
      if (!feed_ && is_free(from) && wiring_.has_source({from, direction})) feed_ = direction;
    }
  }

  // `ends` are the sides by which a value may leave the last cell. `target` is what lies beyond.
  Rearranged lay(const std::vector<Side>& ends, const std::string& target) {
    Route route;
    explore(from_, route, ends);
    if (best_.empty()) {
      throw CannotRearrange(
          concat("No way over blank cells leads from cell ", from_.index(), " to ", target));
    }
    Rearranged result{text_, ""};
    Names laid;
    std::optional<Direction> source = feed_;
    for (const auto& [cell, direction] : best_) {
      if (source) {
        result.text[cell] = pass_through(cell, *source, direction);
        laid.push_back(concat(cell.index()));
      }
      source = opposite(direction);
    }
    if (laid.empty()) {
      throw CannotRearrange(concat("Cell ", from_.index(), " needs no pipe to ", target, ": send ",
                                   name_of(best_.front().direction)));
    }
    result.message =
        concat("Laid a pipe to ", target, " through ", laid.size() == 1 ? "cell " : "cells ",
               enumerate(laid, "and"), loose_ends());
    return result;
  }

 private:
  bool is_free(CellId cell) const { return context_.is_editable(cell) && is_blank(text_[cell]); }

  bool starts_loose(const Route& route) const { return !feed_ && !wiring_.gives(route.front()); }

  bool ends_loose(const Route& route) const {
    const std::optional<Side> reader = facing(route.back());
    return reader && !wiring_.takes(*reader);
  }

  // Lower is better: first the ends that are left for the player to connect, then whether it is
  // a link that is there already, and then the length.
  std::tuple<int, bool, std::size_t> cost_of(const Route& route) const {
    return {int{starts_loose(route)} + int{ends_loose(route)}, wiring_.feeds(route.front()),
            route.size()};
  }

  // Tries every way on from `cell`. On twelve cells there are only a few hundred.
  void explore(CellId cell, Route& route, const std::vector<Side>& ends) {
    for (Direction direction : kDirections) {
      route.push_back({cell, direction});
      const std::optional<CellId> next = cell.neighbour(direction);
      const auto is_next = [&](const Side& passed) { return passed.cell == next; };
      if (std::find(ends.begin(), ends.end(), route.back()) != ends.end()) {
        if (best_.empty() || cost_of(route) < cost_of(best_)) best_ = route;
      } else if (next && is_free(*next) && std::none_of(route.begin(), route.end(), is_next)) {
        explore(*next, route, ends);
      }
      route.pop_back();
    }
  }

  std::string pass_through(CellId cell, Direction from, Direction to) const {
    const std::string read = spell_read(from, context_.bans);
    std::string text =
        concat("(send ", name_of(to), read == name_of(from) ? " (" : "\n (", read, "))");
    const Cell compiled = compile_cell(text, cell, context_);
    if (const Diagnostic* error = first_error(compiled.diagnostics))
      throw CannotRearrange(error->message);
    return text;
  }

  std::string loose_ends() const {
    Names steps;
    if (starts_loose(best_)) {
      steps.push_back(concat("cell ", from_.index(), " send ", name_of(best_.front().direction)));
    }
    if (const std::optional<Side> reader = facing(best_.back()); reader && ends_loose(best_)) {
      steps.push_back(
          concat("cell ", reader->cell.index(), " read from ", name_of(reader->direction)));
    }
    return steps.empty() ? "" : concat("; now let ", enumerate(steps, "and"));
  }

  const BoardText& text_;
  const CompileContext& context_;
  Board board_;
  Wiring wiring_;
  CellId from_;
  std::optional<Direction> feed_;  // Where the first cell reads, if it becomes a part of the pipe.
  Route best_;
};

}  // namespace

Rearranged pipe_to_cell(const BoardText& text, const CompileContext& context, CellId from,
                        CellId to) {
  if (from == to) throw CannotRearrange("A pipe leads to another cell, or to an output");
  if (context.damaged[to]) throw CannotRearrange(concat("Cell ", to.index(), " is damaged"));
  std::vector<Side> ends;
  for (Direction direction : kDirections) {
    if (const std::optional<Side> end = facing({to, direction})) ends.push_back(*end);
  }
  return Plumber(text, context, from).lay(ends, concat("cell ", to.index()));
}

Rearranged pipe_to_output(const BoardText& text, const CompileContext& context, CellId from,
                          std::string_view output) {
  const Port* port = find_named(context.outputs, output);
  if (port == nullptr) {
    throw CannotRearrange(concat("This puzzle has no output ", quote(output),
                                 did_you_mean(output, names_in(context.outputs))));
  }
  return Plumber(text, context, from).lay({port->side}, concat("output ", port->name));
}

}  // namespace asm_blox
