#include "search/router.h"

#include <algorithm>
#include <cstdlib>

namespace asm_blox::search {
namespace {

constexpr int kBlocked = 10'000;
constexpr int kUnrouted = 400;

int distance(CellId a, CellId b) {
  return std::abs(a.position().row - b.position().row) +
         std::abs(a.position().col - b.position().col);
}

// The neighbours of each cell by direction, or -1.
constexpr auto kNeighbours = [] {
  std::array<std::array<int, kDirections.size()>, kCellCount> neighbours{};
  for (CellId cell : kAllCells) {
    for (Direction direction : kDirections) {
      const std::optional<CellId> other = cell.neighbour(direction);
      neighbours[cell.index()][static_cast<int>(direction)] = other ? other->index() : -1;
    }
  }
  return neighbours;
}();

}  // namespace

Router::Router(const Netlist& netlist, const std::vector<Net>& nets, const Design& before,
               bool compact, const CompileContext& context, Dice& dice)
    : netlist_(netlist), nets_(nets), context_(context) {
  prices_ =
      compact ? Prices{30, 6, dice.between(4, 16), dice.between(2, 14)} : Prices{10, 60, 70, 50};
  for (CellId cell : kAllCells)
    surcharges_[cell] = before[cell].is_relay() ? 0 : dice.between(1, 3);
}

void Router::route(const Placement& placement, Routing& routing, int most) {
  for (CellId cell : kAllCells) {
    nodes_[cell] = kNoNode;
    tolls_[cell] = context_.is_editable(cell) ? prices_.new_cell + surcharges_[cell] : kBlocked;
  }
  for (NodeId node = 0; node < size_of(placement); ++node) {
    nodes_[placement[node]] = node;
    tolls_[placement[node]] = is_module(node) ? kBlocked : prices_.through_code;
  }
  links_ = 0;
  routing.cost = 0;
  routing.routes.resize(nets_.size());
  for (int index = 0; const Net& net : nets_) {
    if (routing.cost > most) return;
    const Wire& wire = netlist_.wire(net.channel);
    const CellId first = wire.source ? wire.source->cell : placement[net.from];
    const CellId last = wire.sink ? wire.sink->cell : placement[net.to];
    Route& route = routing.routes[index++];
    const bool too_far = wire.direct && distance(first, last) > 1;
    const int cost = too_far ? kBlocked : find_route(net, first, last, route);
    const int relays = route.length - (net.from != kNoNode) - (net.to != kNoNode);
    if (cost >= kBlocked || (wire.direct && relays > 0) || !modules_agree(net, route)) {
      route.length = 0;
      routing.cost += kUnrouted + 30 * distance(first, last);
      continue;
    }
    routing.cost += cost;
    if (wire.source) route.hops[0].in = wire.source->direction;
    if (wire.sink) route.hops[route.length - 1].out = wire.sink->direction;
    for (int hop = 0; hop < route.length; ++hop) {
      const auto [cell, in, out] = route.hops[hop];
      if (nodes_[cell] == kNoNode) tolls_[cell] = prices_.shared_relay;
      if (hop + 1 < route.length || wire.sink) links_ |= Link::out_of({cell, out}).bit();
    }
  }
  routing.links = links_;
}

// Dijkstra's search.
int Router::find_route(const Net& net, CellId first, CellId last, Route& route) const {
  PerCell<int> tolls = tolls_;
  for (CellId cell : kAllCells) {
    if (nodes_[cell] == kNoNode || (nodes_[cell] != net.from && nodes_[cell] != net.to)) continue;
    tolls[cell] = cell == first || cell == last ? 0 : kBlocked;
  }
  std::array<int, kCellCount> costs;
  std::array<Direction, kCellCount> came_from{};
  costs.fill(kBlocked);
  costs[first.index()] = tolls[first];
  for (unsigned open = 1U << first.index(); open != 0;) {
    int here = std::countr_zero(open);
    for (unsigned rest = open; rest != 0; rest &= rest - 1) {
      if (costs[std::countr_zero(rest)] < costs[here]) here = std::countr_zero(rest);
    }
    if (here == last.index()) break;
    open ^= 1U << here;
    for (Direction direction : kDirections) {
      const int next = kNeighbours[here][static_cast<int>(direction)];
      if (next < 0) continue;
      const bool shared = (links_ & Link::out_of({CellId(here), direction}).bit()) != 0;
      if (shared && (is_module(nodes_[CellId(here)]) || is_module(nodes_[CellId(next)]))) continue;
      const int cost = costs[here] + 1 + tolls[CellId(next)] + (shared ? prices_.shared_link : 0);
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      came_from[next] = opposite(direction);
      open |= 1U << next;
    }
  }
  route.length = 0;
  if (costs[last.index()] >= kBlocked) return kBlocked;
  for (Hop hop{last};;) {
    hop.in = came_from[hop.cell.index()];
    route.hops[route.length++] = hop;
    if (hop.cell == first) break;
    hop = {CellId(kNeighbours[hop.cell.index()][static_cast<int>(hop.in)]), {}, opposite(hop.in)};
  }
  std::reverse(route.hops.begin(), route.hops.begin() + route.length);
  return costs[last.index()];
}

// A module cannot read an input, nor see what a module with a higher number shows.
bool Router::modules_agree(const Net& net, const Route& route) const {
  if (net.from == net.to && net.from != kNoNode) return false;
  if (!is_module(net.to)) return true;
  const std::optional<Side>& source = netlist_.wire(net.channel).source;
  if (source) return route.length > 1 || source->beyond().on_grid();
  return !is_module(net.from) || route.length > 2 || net.seeks ||
         route.hops[0].cell.index() < route.hops[1].cell.index();
}

}  // namespace asm_blox::search
