#include "search/layout.h"

#include <algorithm>

#include "search/router.h"

namespace asm_blox::search {
namespace {

// One wire's values on their way through a cell.
struct Passage {
  Op receive;
  Op send;

  bool operator==(const Passage&) const = default;
};

// Code that hands on the values of several wires, each as often as it has values.
Code relay_for(std::vector<Passage> passages, Dice& dice) {
  if (std::all_of(passages.begin(), passages.end(),
                  [&](Passage each) { return each == passages[0]; })) {
    passages.resize(1);
  }
  dice.shuffle(passages);
  int rarest = UINT16_MAX;
  for (const Passage& passage : passages) rarest = std::min<int>(rarest, passage.send.runs);
  Code code;
  for (const auto& [receive, send] : passages) {
    const int times = rarest > 0 ? std::min((send.runs + rarest / 2) / rarest, 4) : 1;
    for (int time = 0; time < times; ++time) code.insert(code.end(), {receive, send});
  }
  return code;
}

// Adds a passage to code that has other work, at a place that runs as often as values come.
bool weave(Code& code, const Passage& passage, Dice& dice) {
  const Depths depths(code);
  const int values = passage.send.runs;
  const int place = dice.weighted(size_of(code), [&](int index) {
    const int runs = code[index].runs;
    const double fit = std::abs(runs - values) <= 1     ? 1
                       : runs > 0 && values % runs == 0 ? 0.1
                                                        : 0.01;
    return depths.at(index) < kStackDepth ? fit : 0;
  });
  if (place < 0) return false;
  const int runs = code[place].runs;
  const int times = runs > 0 && values % runs == 0 ? std::clamp(values / runs, 1, 4) : 1;
  const int at =
      place + (!code[place].branches() && depths.at(place + 1) < kStackDepth && dice.percent(50));
  for (int time = 0; time < times; ++time) {
    insert(code, at, {passage.receive, passage.send}, at == place ? Jumps::kEnter : Jumps::kSkip);
  }
  return true;
}

class Layout {
 public:
  Layout(const Netlist& netlist, const Design& before, LayoutStyle style,
         const CompileContext& context, Dice& dice)
      : netlist_(netlist),
        before_(before),
        context_(context),
        dice_(dice),
        nets_(find_nets()),
        router_(netlist, nets_, before, style.compact, context, dice) {
    for (CellId cell : kAllCells) {
      if (context.is_editable(cell)) cells_.push_back(cell);
    }
  }

  std::optional<Design> make(int effort) {
    if (netlist_.nodes.size() > cells_.size()) return std::nullopt;
    place_at_homes();
    router_.route(placement_, routing_);
    const auto unrouted = [](const Route& route) { return route.length == 0; };
    const auto failed = [&] {
      return std::any_of(routing_.routes.begin(), routing_.routes.end(), unrouted);
    };
    for (int tries = 0; !placement_.empty() && tries < (failed() ? effort + 30 : effort); ++tries) {
      try_another_placement();
    }
    return failed() ? std::nullopt : build();
  }

 private:
  // Direct wires first, as they have no choice.
  std::vector<Net> find_nets() {
    std::vector<Net> nets;
    for (int index = 0; index < size_of(netlist_.wires); ++index) {
      const auto channel = static_cast<Channel>(index);
      const Wire& wire = netlist_.wire(channel);
      Net net{channel, netlist_.sender(channel), netlist_.receiver(channel), false};
      if ((net.from == kNoNode && !wire.source) || (net.to == kNoNode && !wire.sink)) continue;
      if (net.to != kNoNode) {
        const Part& part = netlist_.nodes[net.to].part;
        net.seeks = part.module && std::count(part.ops.begin(), part.ops.end(),
                                              module_port(Key::kSeek, channel)) > 0;
      }
      nets.push_back(net);
    }
    dice_.shuffle(nets);
    std::stable_partition(nets.begin(), nets.end(),
                          [&](const Net& net) { return netlist_.wire(net.channel).direct; });
    return nets;
  }

  void place_at_homes() {
    std::vector<CellId> vacant = cells_;
    for (const Node& node : netlist_.nodes) {
      if (node.home) std::erase(vacant, *node.home);
    }
    dice_.shuffle(vacant);
    for (const Node& node : netlist_.nodes) {
      if (!node.home) newcomers_.push_back(size_of(placement_));
      placement_.push_back(node.home.value_or(vacant.empty() ? CellId() : vacant.back()));
      if (!node.home) vacant.pop_back();
    }
  }

  void try_another_placement() {
    other_placement_ = placement_;
    do {
      const bool newcomer = !newcomers_.empty() && dice_.percent(50);
      CellId& moved =
          other_placement_[newcomer ? dice_.pick(newcomers_) : dice_.below(size_of(placement_))];
      const CellId target = dice_.pick(cells_);
      std::replace(other_placement_.begin(), other_placement_.end(), target, CellId(moved));
      moved = target;
    } while (dice_.percent(35));
    router_.route(other_placement_, other_routing_, routing_.cost);
    if (other_routing_.cost > routing_.cost) return;
    std::swap(placement_, other_placement_);
    std::swap(routing_, other_routing_);
  }

  // How many values a case sends along a wire, if the code at an end knows.
  std::uint16_t traffic_of(const Net& net) const {
    int most = 0;
    for (NodeId node : {net.from, net.to}) {
      int runs = 0;
      for (const Op& op : node == kNoNode ? Ops() : Ops(netlist_.nodes[node].part.ops)) {
        if (op.talks() && op.channel == net.channel) runs += op.runs;
      }
      most = std::max(most, runs);
    }
    return static_cast<std::uint16_t>(std::min<int>(most, UINT16_MAX));
  }

  // A side for an op on a loose wire, where nothing will ever answer it.
  std::optional<Direction> quiet_side(CellId cell, const Op& op) const {
    for (Direction direction : kDirections) {
      const Side side{cell, direction};
      const std::vector<Port>& ports = op.sends() ? context_.outputs : context_.inputs;
      const Link link = op.sends() ? Link::out_of(side) : Link::into(side);
      if ((routing_.links & link.bit()) == 0 && !has_port_at(ports, side)) return direction;
    }
    return std::nullopt;
  }

  std::optional<Direction> side_for(CellId cell, const Op& op) const {
    for (int index = 0; index < size_of(nets_); ++index) {
      const Route& route = routing_.routes[index];
      if (nets_[index].channel != op.channel) continue;
      return op.sends() ? route.hops[0].out : route.hops[route.length - 1].in;
    }
    return quiet_side(cell, op);
  }

  PerCell<std::vector<Passage>> find_passages() const {
    PerCell<std::vector<Passage>> passages;
    for (int index = 0; index < size_of(nets_); ++index) {
      const Net& net = nets_[index];
      const Route& route = routing_.routes[index];
      for (int at = net.from != kNoNode; at < route.length - (net.to != kNoNode); ++at) {
        const Hop& hop = route.hops[at];
        Passage passage{Op::receive(channel_of(hop.in)), Op::send(channel_of(hop.out))};
        passage.receive.runs = passage.send.runs = traffic_of(net);
        passages[hop.cell].push_back(passage);
      }
    }
    return passages;
  }

  // A module cannot read an input, nor what a module with a higher number shows.
  bool stack_would_work(const Design& design, const Hop& hop) const {
    const std::optional<CellId> from = hop.cell.neighbour(hop.in);
    const std::optional<CellId> to = hop.cell.neighbour(hop.out);
    return from &&
           (!design[*from].module ||
            (design[*from].module == ModuleKind::kStack && from->index() < hop.cell.index())) &&
           (!to || !design[*to].module || to->index() > hop.cell.index());
  }

  // A stack relays sooner than code, and with no instructions. But it would reorder values that
  // had to wait, which only those on their way to an output never do.
  void relay_by_stacks(Design& design, const PerCell<std::vector<Passage>>& passages) {
    if (context_.bans.contains(ModuleKind::kStack)) return;
    const bool keeps_stacks = dice_.percent(70);
    for (int index = 0; const Net& net : nets_) {
      const Route& route = routing_.routes[index++];
      const bool adds_stacks = dice_.percent(net.to == kNoNode ? 90 : 25);
      for (const Hop& hop : std::span(route.hops).first(route.length)) {
        const bool only_relays = passages[hop.cell].size() == 1 &&
                                 std::count(placement_.begin(), placement_.end(), hop.cell) == 0;
        if (!only_relays || !stack_would_work(design, hop)) continue;
        const Part stack = stack_of(design[hop.cell].ops);
        const Part& old = before_[hop.cell];
        if (old.module && std::is_permutation(old.ops.begin(), old.ops.end(), stack.ops.begin(),
                                              stack.ops.end())) {
          if (keeps_stacks || adds_stacks) design[hop.cell] = old;
        } else if (adds_stacks) {
          design[hop.cell] = stack;
        }
      }
    }
  }

  std::optional<Design> build() {
    Design design;
    for (NodeId node = 0; node < size_of(placement_); ++node) {
      const CellId cell = placement_[node];
      design[cell] = netlist_.nodes[node].part;
      for (Op& op : design[cell].ops) {
        if (!op.talks()) continue;
        const std::optional<Direction> side = side_for(cell, op);
        if (!side) return std::nullopt;
        op.channel = channel_of(*side);
      }
    }
    const auto passages = find_passages();
    for (CellId cell : kAllCells) {
      const std::vector<Passage>& here = passages[cell];
      if (context_.fixed[cell]) {
        design[cell] = before_[cell];
      } else if (design[cell].is_idle()) {
        if (!here.empty()) design[cell].ops = relay_for(here, dice_);
      } else {
        for (const Passage& passage : here) {
          if (!weave(design[cell].ops, passage, dice_)) return std::nullopt;
        }
      }
    }
    relay_by_stacks(design, passages);
    return design;
  }

  const Netlist& netlist_;
  const Design& before_;
  const CompileContext& context_;
  Dice& dice_;
  const std::vector<Net> nets_;
  Router router_;
  std::vector<CellId> cells_;
  std::vector<NodeId> newcomers_;
  Placement placement_, other_placement_;
  Routing routing_, other_routing_;
};

}  // namespace

std::optional<Design> lay_out(const Netlist& netlist, const Design& before, LayoutStyle style,
                              const CompileContext& context, Dice& dice) {
  return Layout(netlist, before, style, context, dice).make(style.effort);
}

}  // namespace asm_blox::search
