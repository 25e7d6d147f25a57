// Puts a netlist on the grid: a cell for each node, and a route of relays for each wire.
#pragma once

#include <optional>

#include "search/netlist.h"

namespace asm_blox::search {

struct LayoutStyle {
  bool compact = false;  // Wires share cells and links, which saves cells and costs ticks.
  int effort = 0;        // How many other placements to try.
};

// Nodes start at their homes, and routes prefer the relays of `before`, whose fixed cells stay.
// Where wires share a cell, the order of their values is a guess.
std::optional<Design> lay_out(const Netlist& netlist, const Design& before, LayoutStyle style,
                              const CompileContext& context, Dice& dice);

}  // namespace asm_blox::search
