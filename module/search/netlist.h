// A board with the grid taken away: parts, and the wires between them. Cells that only relay
// values are left out, and come back when the netlist is laid out.
#pragma once

#include <optional>
#include <vector>

#include "search/dataflow.h"
#include "search/design.h"

namespace asm_blox::search {

// Indexes Netlist::nodes.
using NodeId = int;
inline constexpr NodeId kNoNode = -1;

struct Node {
  Part part;                        // Its channels are wires.
  std::optional<CellId> home = {};  // Where it was on the grid.
};

// A wire runs from the one node that sends on it to the one that receives. In the place of a node
// there may be a terminal: a side of a cell that faces a port of the puzzle or a fixed cell.
struct Wire {
  std::optional<Side> source = {};
  std::optional<Side> sink = {};
  bool direct = false;  // Its timing matters, so its ends must be neighbours.
  bool loose = false;   // It never had one of its ends, as when a cell reads nowhere to halt.
};

struct Netlist {
  std::vector<Node> nodes;
  std::vector<Wire> wires;

  Channel add_wire(const Wire& wire = {});
  Wire& wire(Channel channel) { return wires[index_of(channel)]; }
  const Wire& wire(Channel channel) const { return wires[index_of(channel)]; }
  NodeId add_node(Part part);
  Code& ops(NodeId node) { return nodes[node].part.ops; }

  NodeId sender(Channel channel) const;
  NodeId receiver(Channel channel) const;
  // The node at the other end of a send or a receive.
  NodeId partner(const Op& op) const {
    return op.sends() ? receiver(op.channel) : sender(op.channel);
  }
  // Makes `kept` lead to where `dropped` did.
  void join(Channel kept, Channel dropped);
};

Netlist netlist_of(const Design& design, const CompileContext& context, Dice& dice);

// Takes out what no output depends on, and what talks on a wire that has lost its other end.
void prune(Netlist& netlist, const Vocabulary& vocabulary, Dice& dice);
// Schedules each straight range of the code again, where that makes it shorter.
void tighten(Code& code, const Vocabulary& vocabulary, Dice& dice);
void rename_channel(Code& code, const Op& op, Channel to);

}  // namespace asm_blox::search
