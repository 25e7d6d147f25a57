// Finds the cheapest way across the grid for each wire of a netlist, once its nodes have cells.
#pragma once

#include <array>
#include <climits>
#include <vector>

#include "search/netlist.h"
#include "vm/links.h"

namespace asm_blox::search {

// A wire that has both of its ends.
struct Net {
  Channel channel;
  NodeId from;  // Or else it starts at the wire's source,
  NodeId to;    // and likewise for the sink.
  bool seeks;   // It leads to a heap's seek port.
};

// A cell on a route, and the sides by which the route comes in and goes out.
struct Hop {
  CellId cell;
  Direction in = Direction::kUp;
  Direction out = Direction::kUp;
};

// From the first cell to the last. Its ends are those of the nodes, or beside the terminals.
struct Route {
  std::array<Hop, kCellCount> hops;
  int length = 0;  // 0 if there is no way.
};

struct Routing {
  std::vector<Route> routes;  // For each net.
  LinkSet links = 0;
  int cost = 0;
};

using Placement = std::vector<CellId>;  // For each node.

class Router {
 public:
  Router(const Netlist& netlist, const std::vector<Net>& nets, const Design& before, bool compact,
         const CompileContext& context, Dice& dice);

  // Nets choose in their order. One that finds no way adds much to the cost. It gives up when
  // that is over `most`.
  void route(const Placement& placement, Routing& routing, int most = INT_MAX);

 private:
  struct Prices {
    int new_cell;
    int shared_relay;
    int through_code;
    int shared_link;
  };

  bool is_module(NodeId node) const { return node != kNoNode && netlist_.nodes[node].part.module; }
  int find_route(const Net& net, CellId first, CellId last, Route& route) const;
  bool modules_agree(const Net& net, const Route& route) const;

  const Netlist& netlist_;
  const std::vector<Net>& nets_;
  const CompileContext& context_;
  Prices prices_;
  PerCell<int> surcharges_;  // They break ties, for the routes of before.
  PerCell<NodeId> nodes_;
  PerCell<int> tolls_;  // For passing through each cell, after the routes so far.
  LinkSet links_ = 0;
};

}  // namespace asm_blox::search
