// The large moves of a search. Each changes a netlist, and returns false if it found nothing to
// do. None proves that it keeps the board's meaning: the judge has the last word.
#pragma once

#include "puzzle/score.h"
#include "search/netlist.h"
#include "search/observer.h"

namespace asm_blox::search {

// A netlist that is being rewritten, with what a rewrite may consult.
struct Draft {
  Netlist netlist;
  Measure measure;
  const Vocabulary& vocabulary;
  Observer& observer;  // Of the board that the netlist came from.
  Dice& dice;

  // A code node, and for ticks most likely the busiest; or kNoNode.
  NodeId pick_code();
  // A straight range of a node, by how much it runs.
  std::optional<Range> pick_range(NodeId node);
};

// rewrite_sharing.cpp: which node does which part of a calculation.
bool split_node(Draft& draft);
bool shift_work(Draft& draft);
bool merge_nodes(Draft& draft);

// rewrite_wiring.cpp: whole nodes and wires.
bool inline_node(Draft& draft);
bool bypass_node(Draft& draft);
bool cut_wire(Draft& draft);
bool add_lanes(Draft& draft);
bool merge_lanes(Draft& draft);

// rewrite_values.cpp: other ways to the same values, learnt from examples.
bool recalculate(Draft& draft);
bool tabulate(Draft& draft);
bool store_sequence(Draft& draft);
bool start_afresh(Draft& draft);

}  // namespace asm_blox::search
