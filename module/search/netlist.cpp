#include "search/netlist.h"

#include <algorithm>

#include "vm/links.h"

namespace asm_blox::search {
namespace {

NodeId find_node(const Netlist& netlist, Opcode opcode, Channel channel) {
  for (NodeId node = 0; node < size_of(netlist.nodes); ++node) {
    for (const Op& op : netlist.nodes[node].part.ops) {
      if (op.opcode == opcode && op.channel == channel) return node;
    }
  }
  return kNoNode;
}

bool faces_terminal(Side side, const std::vector<Port>& ports, const CompileContext& context) {
  const std::optional<CellId> neighbour = side.cell.neighbour(side.direction);
  if (neighbour) return context.fixed[*neighbour].has_value();
  return has_port_at(ports, side);
}

// Every cell in use as a node, and every link in use as a wire.
Netlist plain_netlist(const Design& design, const CompileContext& context) {
  Netlist netlist;
  // By the link that a wire is, or for one from off the grid by the link that points back at it.
  std::array<std::optional<Channel>, 2 * kLinkCount> wires;
  for (CellId cell : kAllCells) {
    if (design[cell].is_idle() || !context.is_editable(cell)) continue;
    Part& part = netlist.nodes.emplace_back(Node{design[cell], cell}).part;
    for (int port = size_of(part.ops) - 1; part.module && port >= 0; --port) {
      if (is_useless(design, cell, port, context)) part.ops.erase(part.ops.begin() + port);
    }
    for (Op& op : part.ops) {
      if (!op.talks()) continue;
      const Side side{cell, direction_of(op.channel)};
      const Link link = op.sends() ? Link::out_of(side) : Link::into(side);
      auto& wire = wires[link.exists() ? link.index() : kLinkCount + Link::out_of(side).index()];
      if (!wire) wire = netlist.add_wire();
      op.channel = *wire;
      if (faces_terminal(side, op.sends() ? context.outputs : context.inputs, context)) {
        (op.sends() ? netlist.wire(*wire).sink : netlist.wire(*wire).source) = side;
      }
      // What a module shows changes from tick to tick, and a heap's seek port acts at once.
      if (part.module && (op.sends() || key_of(op) == Key::kSeek)) {
        netlist.wire(*wire).direct |= !part.is_relay();
      }
    }
  }
  return netlist;
}

bool has_both_ends(const Netlist& netlist, Channel channel) {
  return (netlist.wire(channel).source || netlist.sender(channel) != kNoNode) &&
         (netlist.wire(channel).sink || netlist.receiver(channel) != kNoNode);
}

// Whether a relay keeps its streams apart, so that each can be one wire through it.
bool can_leave_out(const Netlist& netlist, const Part& part) {
  if (!part.is_relay()) return false;
  return std::all_of(part.ops.begin(), part.ops.end(), [&](const Op& op) {
    const auto shares = [&](const Op& other) { return other.channel == op.channel; };
    return has_both_ends(netlist, op.channel) && !netlist.wire(op.channel).direct &&
           std::count_if(part.ops.begin(), part.ops.end(), shares) == 1;
  });
}

std::vector<bool> live_nodes(const Netlist& netlist) {
  std::vector<bool> live(netlist.nodes.size());
  const auto is_heard = [&](const Op& op) {
    if (!op.sends()) return false;
    const NodeId receiver = netlist.receiver(op.channel);
    return netlist.wire(op.channel).sink || (receiver != kNoNode && live[receiver]);
  };
  for (bool grown = true; std::exchange(grown, false);) {
    for (NodeId node = 0; node < size_of(live); ++node) {
      const Part& part = netlist.nodes[node].part;
      const bool types = part.module == ModuleKind::kController && !part.is_idle();
      if (live[node] || !(types || std::any_of(part.ops.begin(), part.ops.end(), is_heard)))
        continue;
      live[node] = grown = true;
    }
  }
  return live;
}

// Returns whether there were any.
bool remove_broken_ends(const Netlist& netlist, Part& part) {
  const auto is_broken = [&](const Op& op) {
    return op.talks() && !netlist.wire(op.channel).loose && !has_both_ends(netlist, op.channel);
  };
  if (std::none_of(part.ops.begin(), part.ops.end(), is_broken)) return false;
  Code ops;
  for (Op op : part.ops) {
    if (!is_broken(op)) {
      ops.push_back(op);
    } else if (!part.module) {
      ops.push_back(Op::of(op.sends() ? Opcode::kDrop : Opcode::kConst));
    }
  }
  part.ops = std::move(ops);
  return true;
}

}  // namespace

Channel Netlist::add_wire(const Wire& wire) {
  wires.push_back(wire);
  return static_cast<Channel>(wires.size() - 1);
}

NodeId Netlist::add_node(Part part) {
  nodes.push_back({std::move(part)});
  return size_of(nodes) - 1;
}

NodeId Netlist::sender(Channel channel) const { return find_node(*this, Opcode::kSend, channel); }
NodeId Netlist::receiver(Channel channel) const {
  return find_node(*this, Opcode::kReceive, channel);
}

void Netlist::join(Channel kept, Channel dropped) {
  for (Node& node : nodes) rename_channel(node.part.ops, Op::receive(dropped), kept);
  wire(kept).sink = std::exchange(wire(dropped), {}).sink;
}

Netlist netlist_of(const Design& design, const CompileContext& context, Dice& dice) {
  Netlist netlist = plain_netlist(design, context);
  for (int index = 0; index < size_of(netlist.wires); ++index) {
    Wire& wire = netlist.wires[index];
    wire.loose = !has_both_ends(netlist, static_cast<Channel>(index));
    wire.direct = wire.direct && dice.percent(92);
  }
  // A stack that looks like a relay may be there to hold values. Only the judge can tell.
  const bool trusts_stacks = dice.percent(75);
  for (Node& node : netlist.nodes) {
    if (!can_leave_out(netlist, node.part)) continue;
    Code& ops = node.part.ops;
    if (node.part.module) {
      if (ops[0].sends()) std::swap(ops[0], ops[1]);
      if (!trusts_stacks || netlist.partner(ops[0]) == netlist.partner(ops[1])) continue;
    }
    const Code pairs = std::exchange(node.part, {}).ops;
    for (int index = 0; index < size_of(pairs); index += 2) {
      netlist.join(pairs[index].channel, pairs[index + 1].channel);
    }
  }
  std::erase_if(netlist.nodes, [](const Node& node) { return node.part.is_idle(); });
  return netlist;
}

void prune(Netlist& netlist, const Vocabulary& vocabulary, Dice& dice) {
  const std::vector<bool> live = live_nodes(netlist);
  for (NodeId node = size_of(live) - 1; node >= 0; --node) {
    if (!live[node]) netlist.nodes.erase(netlist.nodes.begin() + node);
  }
  for (Node& node : netlist.nodes) {
    if (remove_broken_ends(netlist, node.part) && node.part.is_code()) {
      tighten(node.part.ops, vocabulary, dice);
    }
  }
}

void tighten(Code& code, const Vocabulary& vocabulary, Dice& dice) {
  const std::vector<Range> ranges = straight_ranges(code);
  for (auto range = ranges.rbegin(); range != ranges.rend(); ++range) {
    const std::optional<Dataflow> flow = dataflow_of(code, *range);
    const auto ops = flow ? schedule(*flow, Order::kKept, vocabulary, dice) : std::nullopt;
    if (!ops || size_of(*ops) >= range->length()) continue;
    const std::uint16_t runs = code[range->from].runs;
    splice(code, *range, *ops);
    for (int index = 0; index < size_of(*ops); ++index) code[range->from + index].runs = runs;
  }
}

void rename_channel(Code& code, const Op& op, Channel to) {
  for (Op& each : code) {
    if (each.opcode == op.opcode && each.channel == op.channel) each.channel = to;
  }
}

}  // namespace asm_blox::search
