// Rewrites that take nodes and wires whole, whatever branches their code has.

#include <algorithm>

#include "search/rewrites.h"

namespace asm_blox::search {
namespace {

// Each send and receive of the code, once.
Code talk_of(const Code& code) {
  Code talk;
  for (const Op& op : code) {
    const auto same = [&](const Op& other) { return other.channel == op.channel; };
    if (op.talks() && std::none_of(talk.begin(), talk.end(), same)) talk.push_back(op);
  }
  return talk;
}

// Makes the jumps that start the code again go on past its end.
Code falling_through(Code code) {
  for (Op& op : code) {
    if (op.branches() && op.operand == 0) op.operand = size_of(code);
  }
  return code;
}

// The code of `guest`, made to replace the op by which its host talks to it. A guest that consumes
// loses its first op, the receive; any other loses its last, the send.
std::optional<Code> as_guest(const Code& guest, bool consumes, int host_depth) {
  std::optional<Code> piece = stacked_on(guest, host_depth - consumes);
  if (!piece) return piece;
  if (!consumes) {
    piece->pop_back();
    return piece;
  }
  piece = falling_through(*piece);
  piece->erase(piece->begin());
  for (Op& op : *piece) op.operand -= op.branches();
  return piece;
}

// Copies a node so that the copies take the turns of its work one after another.
class Lanes {
 public:
  Lanes(Draft& draft, NodeId node)
      : netlist_(draft.netlist), dice_(draft.dice), code_(netlist_.ops(node)) {
    const int count = dice_.one_of({2, 2, 2, 3, 4});
    for (const Op& op : talk_of(code_)) {
      Branching& branching = branchings_.emplace_back(Branching{op, netlist_.partner(op), {}});
      for (int lane = 0; lane < count; ++lane)
        branching.wires.push_back(netlist_.add_wire({.direct = netlist_.wire(op.channel).direct}));
    }
    for (int lane = 0; lane < count; ++lane) {
      lanes_.push_back(lane == 0 ? node : netlist_.add_node({}));
      netlist_.ops(lanes_.back()) = in_lane(code_, lane);
      for (Op& op : netlist_.ops(lanes_.back()))
        op.runs = static_cast<std::uint16_t>(op.runs / count);
    }
  }

  void connect() {
    for (Branching& branching : branchings_) {
      if (branching.connected) continue;
      const NodeId partner = branching.partner;
      const bool is_module = partner != kNoNode && netlist_.nodes[partner].part.module;
      if (is_module && serves_only_lanes(partner)) {
        copy_module(partner);
      } else if (partner != kNoNode && !is_module && dice_.percent(55)) {
        unroll(partner);
      } else {
        add_distributor(branching);
      }
    }
  }

 private:
  // One wire of the node, and the wires of the lanes that replace it.
  struct Branching {
    Op op;
    NodeId partner;
    std::vector<Channel> wires;
    bool connected = false;
  };

  Code in_lane(Code code, int lane) const {
    for (Op& op : code) {
      for (const Branching& branching : branchings_) {
        if (op.talks() && op.channel == branching.op.channel) op.channel = branching.wires[lane];
      }
    }
    return code;
  }

  void mark_connected(NodeId partner) {
    for (Branching& branching : branchings_) branching.connected |= branching.partner == partner;
  }

  bool serves_only_lanes(NodeId module) const {
    const auto ports = std::count_if(branchings_.begin(), branchings_.end(),
                                     [&](const Branching& each) { return each.partner == module; });
    return ports == size_of(netlist_.ops(module));
  }

  void copy_module(NodeId module) {
    const Part part = netlist_.nodes[module].part;
    for (int lane = 0; lane < size_of(lanes_); ++lane) {
      netlist_.ops(lane == 0 ? module : netlist_.add_node(part)) = in_lane(part.ops, lane);
    }
    mark_connected(module);
  }

  // The partner runs one turn for each lane.
  void unroll(NodeId partner) {
    Code& code = netlist_.ops(partner);
    Range body{0, size_of(code)};
    if (code.back().opcode == Opcode::kBr) body = {code.back().operand, size_of(code) - 1};
    for (int lane = 1; lane < size_of(lanes_); ++lane)
      insert_copy(code, body, body.from, Jumps::kEnter);
    for (int index = 0; index < size_of(code); ++index) {
      const int turn = index < body.from ? -1 : (index - body.from) / std::max(body.length(), 1);
      code[index] = in_lane({code[index]}, (turn + size_of(lanes_)) % size_of(lanes_))[0];
      if (turn >= 0)
        code[index].runs = static_cast<std::uint16_t>(code[index].runs / size_of(lanes_));
    }
    mark_connected(partner);
  }

  // Code that deals a wire's values out to the lanes, or gathers theirs. It gets a node, or else
  // the last lane deals before its own turn, and the first gathers after its own.
  void add_distributor(Branching& branching) {
    const Op& op = branching.op;
    int passed = 0;
    for (const Op& each : code_) passed += each == op ? each.runs : 0;
    const int turns = std::max<int>(code_.front().runs, 1);
    const int per_turn = std::clamp((passed + turns / 2) / turns, 1, 4);
    const int host = dice_.percent(65) ? -1 : op.sends() ? 0 : size_of(lanes_) - 1;
    Code relays;
    for (int lane = 0; lane < size_of(lanes_); ++lane) {
      const auto [from, to] = op.sends() ? std::pair(branching.wires[lane], op.channel)
                                         : std::pair(op.channel, branching.wires[lane]);
      for (int value = 0; value < per_turn && lane != host; ++value)
        relays.insert(relays.end(), {Op::receive(from), Op::send(to)});
    }
    for (Op& relay : relays) relay.runs = static_cast<std::uint16_t>(turns / size_of(lanes_));
    if (host < 0) {
      // A stack gathers at no cost, if the lanes finish in turn.
      netlist_.add_node(op.sends() && dice_.percent(40) ? stack_of(relays) : Part{relays});
      return;
    }
    Code& code = netlist_.ops(lanes_[host]);
    rename_channel(code, {op.opcode, branching.wires[host]}, op.channel);
    if (op.receives()) return splice(code, {0, 0}, relays);
    code = falling_through(code);
    code.insert(code.end(), relays.begin(), relays.end());
  }

  Netlist& netlist_;
  Dice& dice_;
  const Code code_;
  std::vector<Branching> branchings_;
  std::vector<NodeId> lanes_;
};

// Some node that has two wires of this kind uses one for both.
bool merge_wires(Draft& draft, Opcode opcode) {
  std::vector<std::pair<NodeId, Code>> choices;
  for (NodeId node = 0; node < size_of(draft.netlist.nodes); ++node) {
    Code talk = talk_of(draft.netlist.ops(node));
    std::erase_if(talk, [&](const Op& op) { return op.opcode != opcode; });
    if (talk.size() > 1) choices.emplace_back(node, talk);
  }
  if (choices.empty()) return false;
  auto& [node, talk] = draft.dice.pick(choices);
  draft.dice.shuffle(talk);
  Part& part = draft.netlist.nodes[node].part;
  if (part.module) {
    std::erase(part.ops, talk[0]);
  } else {
    rename_channel(part.ops, talk[0], talk[1].channel);
  }
  return true;
}

}  // namespace

bool inline_node(Draft& draft) {
  const NodeId node = draft.pick_code();
  if (node == kNoNode) return false;
  const Code guest = std::exchange(draft.netlist.ops(node), {});
  const bool consumes = draft.dice.percent(50);
  const Op joint = consumes ? guest.front() : guest.back();
  if (!(consumes ? joint.receives() : joint.sends()) ||
      std::count(guest.begin(), guest.end(), joint) > 1)
    return false;
  const NodeId host = draft.netlist.partner(joint);
  if (host == kNoNode || draft.netlist.nodes[host].part.module) return false;
  Code& code = draft.netlist.ops(host);
  const Depths depths(code);
  for (int index = size_of(code) - 1; index >= 0; --index) {
    if (!code[index].talks() || code[index].channel != joint.channel) continue;
    const std::optional<Code> piece =
        as_guest(guest, consumes, std::max(depths.at(index), int{consumes}));
    if (!piece) return false;
    splice(code, {index, index + 1}, *piece);
  }
  tighten(code, draft.vocabulary, draft.dice);
  return true;
}

// What a node only hands on goes round it. Now and then the same is tried for what it changes.
bool bypass_node(Draft& draft) {
  const NodeId node = draft.pick_code();
  if (node == kNoNode) return false;
  Code& code = draft.netlist.ops(node);
  const Code talk = talk_of(code);
  if (talk.empty()) return false;
  const Op receive = draft.dice.pick(talk);
  const Op send = draft.dice.pick(talk);
  if (!receive.receives() || !send.sends()) return false;
  for (Op& op : code) {
    if (op == receive || op == send) op = Op::of(op.sends() ? Opcode::kDrop : Opcode::kConst);
  }
  tighten(code, draft.vocabulary, draft.dice);
  draft.netlist.join(receive.channel, send.channel);
  return true;
}

bool cut_wire(Draft& draft) {
  if (draft.netlist.nodes.empty()) return false;
  Code& code = draft.dice.pick(draft.netlist.nodes).part.ops;
  const Op op = draft.dice.pick(code);
  if (op.talks()) rename_channel(code, op, draft.netlist.add_wire());
  return op.talks();
}

bool add_lanes(Draft& draft) {
  const NodeId node = draft.pick_code();
  if (node == kNoNode) return false;
  // Code that never starts again keeps values from turn to turn, which lanes cannot share.
  const Op last = draft.netlist.ops(node).back();
  if (last.opcode == Opcode::kBr && last.operand > 0) return false;
  Lanes(draft, node).connect();
  return true;
}

bool merge_lanes(Draft& draft) {
  const int ends = draft.dice.between(1, 2);
  for (int end = 0; end < ends; ++end) {
    if (!merge_wires(draft, Opcode::kSend) || !merge_wires(draft, Opcode::kReceive)) return end > 0;
  }
  return true;
}

}  // namespace asm_blox::search
