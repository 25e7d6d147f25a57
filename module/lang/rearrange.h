// Moves code about the board, and changes its directions to suit.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "lang/board.h"

namespace asm_blox {

struct Rearranged {
  BoardText text;
  std::string message;  // What was done, and what the player still has to do.
};

// The board cannot be changed as asked. The message says why.
class CannotRearrange : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What up, right, down and left become. No two become the same.
using Redirection = std::array<Direction, kDirections.size()>;

struct Turn {
  std::string_view name;
  std::string_view summary;
  Redirection redirection;
};

inline constexpr auto kTurns = [] {
  using enum Direction;
  return std::to_array<Turn>({
      {"horizontal", "left and right are exchanged", {kUp, kLeft, kDown, kRight}},
      {"vertical", "up and down are exchanged", {kDown, kRight, kUp, kLeft}},
      {"clockwise", "the directions have turned clockwise", {kRight, kDown, kLeft, kUp}},
      {"counterclockwise",
       "the directions have turned counterclockwise",
       {kLeft, kUp, kRight, kDown}},
  });
}();

// Exchanges the texts of two cells. Each link in use whose ends still touch afterward is kept, by
// changing the directions at both ends. The message names the others.
Rearranged move_cell(const BoardText& text, const CompileContext& context, CellId from, CellId to);

Rearranged copy_cell(const BoardText& text, const CompileContext& context, CellId from, CellId to);

// Mirrors or rotates the directions in one cell.
Rearranged turn_cell(const BoardText& text, const CompileContext& context, CellId cell,
                     const Turn& turn);

// The inside of a form that reads from `direction`: "left", or "get left" if that name is banned.
std::string spell_read(Direction direction, const Bans& bans);

}  // namespace asm_blox
