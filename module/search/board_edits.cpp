#include "search/board_edits.h"

#include <algorithm>

#include "search/code_edits.h"

namespace asm_blox::search {
namespace {

class BoardEditor {
 public:
  BoardEditor(Design& design, const Vocabulary& vocabulary, Dice& dice)
      : design_(design), vocabulary_(vocabulary), dice_(dice) {}

  CellSet touched() const { return touched_; }

  void edit(CellId cell) {
    if (!can_edit(cell)) return;
    if (design_[cell].is_relay() && dice_.percent(40)) {
      part(cell) = other_kind_of_relay(design_[cell]);
    } else if (dice_.below(200) == 0) {
      part(cell) = {};
    } else if (design_[cell].module) {
      edit_module(part(cell));
    } else if (dice_.percent(10)) {
      edit_link(cell);
    } else {
      edit_code(part(cell).ops, vocabulary_, dice_);
    }
  }

  // A cell that `cell` talks to, or else `cell` itself.
  CellId partner_of(CellId cell) {
    if (design_[cell].is_idle()) return cell;
    const Op& op = dice_.pick(design_[cell].ops);
    return op.talks() ? cell.neighbour(direction_of(op.channel)).value_or(cell) : cell;
  }

  // Most edits that unbalance a stack need a second one to make sense.
  void mend(CellId cell) {
    if (!can_edit(cell) || design_[cell].module || Depths(design_[cell].ops).sound()) return;
    if (dice_.percent(80)) rebalance(part(cell).ops, vocabulary_, dice_);
  }

 private:
  bool can_edit(CellId cell) const {
    return vocabulary_.context().is_editable(cell) && !design_[cell].is_idle() &&
           size_of(design_[cell].ops) <= kMostOps;
  }

  Part& part(CellId cell) {
    touched_.set(cell.index());
    return design_[cell];
  }

  static Part other_kind_of_relay(const Part& relay) {
    if (!relay.module) return stack_of(relay.ops);
    const int input = relay.ops[0].receives() ? 0 : 1;
    return {{Op::receive(relay.ops[input].channel), Op::send(relay.ops[1 - input].channel)}};
  }

  void edit_module(Part& module) {
    const auto keys = kModules[static_cast<std::size_t>(*module.module)].keys;
    const KeyInfo& key = dice_.pick(keys);
    const bool is_port = key.role == KeyRole::kReads || key.role == KeyRole::kShows;
    Op& port = dice_.pick(module.ops);
    const Channel side = channel_of(dice_.pick(kDirections));
    if (key.role == KeyRole::kSize) {
      const int snug = module.data.empty() ? ModuleSpec::kDefaultSize : size_of(module.data);
      module.size = dice_.one_of({ModuleSpec::kDefaultSize, 99, snug});
    } else if (!is_port || (!module.data.empty() && dice_.percent(40))) {
      if (module.module == ModuleKind::kHeap) edit_data(module.data);
    } else if (dice_.percent(40)) {
      port = module_port(key.key, port.channel);
    } else if (dice_.percent(50)) {
      port.channel = side;
    } else if (dice_.percent(50)) {
      module.ops.push_back(module_port(key.key, side));
    } else {
      module.ops.erase(module.ops.begin() + (&port - module.ops.data()));
    }
  }

  // Whole-table changes go with the loss of an inc, a neg or an add in the code beside it.
  void edit_data(Values& data) {
    const Value number = vocabulary_.random_number(dice_);
    switch (data.empty() ? 0 : dice_.below(6)) {
      case 0:
        data.insert(data.begin() + dice_.below(2) * dice_.between(0, size_of(data)), number);
        return;
      case 1:
        data.erase(data.begin() + dice_.below(2) * dice_.below(size_of(data)));
        return;
      case 2:
        for (Value& value : data) value = wrap(value + number);
        return;
      case 3:
        for (Value& value : data) value = wrap(value * number);
        return;
      case 4:
        return std::reverse(data.begin(), data.end());
      default:
        dice_.pick(data) = number;
    }
  }

  // Changes both ends of a link, so that they still agree.
  void edit_link(CellId cell) {
    const Op here = dice_.pick(design_[cell].ops);
    const Direction direction = here.talks() ? direction_of(here.channel) : dice_.pick(kDirections);
    const std::optional<CellId> other = cell.neighbour(direction);
    if (!other || !can_edit(*other) || design_[*other].module) return;
    const Direction flow = here.receives() ? opposite(direction) : direction;
    const Op send = Op::send(channel_of(flow));
    const Op receive = Op::receive(channel_of(opposite(flow)));
    Code& sender = part(here.receives() ? *other : cell).ops;
    Code& receiver = part(here.receives() ? cell : *other).ops;
    const int sent = pick_index(sender, send);
    const int received = pick_index(receiver, receive);
    if (sent < 0 || received < 0 || dice_.percent(15)) {
      const Op copy = Op::of(Opcode::kGet, -dice_.between(1, 2));
      insert(sender, dice_.between(0, size_of(sender)), {copy, send});
      Op& replaced = dice_.pick(receiver);
      if (info_of(replaced.opcode).pops == 0) replaced = receive;
    } else if (dice_.percent(25)) {
      erase(sender, {std::max(sent - dice_.between(0, 2), 0), sent + 1});
      erase(receiver, {received, std::min(received + dice_.between(1, 2), size_of(receiver))});
    } else if (const int length = dice_.between(1, 3); dice_.percent(50)) {
      if (length <= sent) carry({sent - length, sent}, sender, send, receiver, receive);
    } else if (received + length < size_of(receiver)) {
      carry({received + 1, received + 1 + length}, receiver, receive, sender, send);
    }
  }

  int pick_index(const Code& code, const Op& op) {
    return dice_.weighted(size_of(code), [&](int index) { return code[index] == op; });
  }

  // Moves the ops of `range`, which stand beside `near`, across the link, to beside every `far`.
  static void carry(Range range, Code& from, const Op& near, Code& to, const Op& far) {
    const Depths depths(from);
    const Code old(from.begin() + range.from, from.begin() + range.to);
    Code carried = old;
    for (int index = 0; Op & op : carried) {
      if (op.branches() || op.talks()) return;
      if (op.opcode == Opcode::kDup) op = Op::of(Opcode::kGet, -1);
      if (op.names_slot() && op.operand >= 0) op.operand -= depths.at(range.from + index);
      ++index;
    }
    for (int index = size_of(from) - 1; index >= 0; --index) {
      const int start = near.sends() ? index - range.length() : index + 1;
      const bool has_room = start >= 0 && start + range.length() <= size_of(from);
      if (index >= size_of(from) || from[index] != near || !has_room) continue;
      if (std::equal(old.begin(), old.end(), from.begin() + start)) {
        erase(from, {start, start + range.length()});
      }
    }
    for (int index = size_of(to) - 1; index >= 0; --index) {
      const int place = far.sends() ? index : index + 1;
      if (to[index] == far)
        splice(to, {place, place}, carried, far.sends() ? Jumps::kEnter : Jumps::kSkip);
    }
  }

  Design& design_;
  const Vocabulary& vocabulary_;
  Dice& dice_;
  CellSet touched_;
};

}  // namespace

CellSet edit_board(Design& design, CellId focus, const Vocabulary& vocabulary, Dice& dice) {
  BoardEditor editor(design, vocabulary, dice);
  editor.edit(focus);
  while (dice.percent(35)) {
    const CellId cell = dice.percent(40) ? editor.partner_of(focus) : focus;
    editor.edit(cell);
    if (cell != focus) editor.mend(cell);
  }
  editor.mend(focus);
  return editor.touched();
}

}  // namespace asm_blox::search
