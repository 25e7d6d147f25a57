// Where a value came from.
//
// A machine keeps no history, so the run is replayed beside a shadow of the
// board, in which each value is a tag that names its origin.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "base/poll.h"
#include "vm/machine.h"

namespace asm_blox {

// The places where a machine has a value. Indices count from 0.
namespace place {

struct Held {  // On the stack of a code cell, or in a stack or heap module.
  CellId cell;
  std::size_t index = 0;
};
struct Operand {  // What a code cell's next instruction works on; or a heap's address.
  CellId cell;
};
struct OnLink {
  Side side;
};
struct Received {
  std::size_t outlet = 0;
  std::size_t position = 0;
};

}  // namespace place

using ValuePlace = std::variant<place::Held, place::Operand, place::OnLink, place::Received>;

// An instruction that is about to run at `tick`; or a module, which shows a value then.
struct Moment {
  Ticks tick = 0;
  CellId cell;
  std::optional<std::size_t> instruction = {};
};

struct Origin {
  Value value = 0;
  Moment made;
  std::optional<std::size_t> input = {};  // The input that the instruction read it from.
  std::string_view port = {};             // The key of the port on which a module first showed it.
  std::vector<CellId> route = {};         // The other cells that passed it on, each named once.
  std::optional<Moment> last_send = {};
};

// Throws BadRequest if `machine` has no value at `place`.
Origin origin_of(const Machine& machine, const ValuePlace& place, const Poll& poll);

}  // namespace asm_blox
