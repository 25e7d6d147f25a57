// What Lisp may do with a machine. The machine is always the first argument.

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "emacs/snapshot.h"

namespace asm_blox {
namespace {

Ticks ticks_from_lisp(Env env, Lisp ticks) {
  return env.integer(ticks, 0, kMaxCount, "a tick count");
}

std::size_t index_in(const Properties& plist, std::string_view key) {
  return static_cast<std::size_t>(plist.integer(key, 0, kMaxCount));
}

Lisp status_symbol(Env env, Status status) { return env.make(Symbol{name_of(status)}); }

Lisp make_machine(Env env, Arguments arguments) {
  const BoardText text = board_from_lisp(env, arguments[0]);
  Case task = case_from_lisp(env, arguments[1]);
  Board board = compile_board(text, task.compile_context());
  refuse_errors(env, board);
  return make_handle(env, std::make_shared<Debugger>(std::move(board), std::move(task)));
}

Lisp step(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  return status_symbol(env, debugger->step(ticks_from_lisp(env, arguments[1]), poll_of(env)));
}

Lisp step_back(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  const Ticks tick = debugger->machine().tick() - ticks_from_lisp(env, arguments[1]);
  return status_symbol(env, debugger->go_to(std::max<Ticks>(tick, 0), poll_of(env)));
}

Lisp goto_tick(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  return status_symbol(env, debugger->go_to(ticks_from_lisp(env, arguments[1]), poll_of(env)));
}

Lisp run(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  const Properties options(env, arguments[1], "the options");
  options.allow_only({":max-ticks", ":ticks", ":until"});
  RunLimits limits{options.integer(":max-ticks", 1, kMaxCount, kDefaultTicks),
                   options.integer(":ticks", 0, kMaxCount, kMaxCount)};
  if (const std::optional<Lisp> until = options.find(":until")) {
    if (!env.is(*until, "output")) env.reject(*until, "the symbol output for :until");
    limits.until = Until::kOutput;
  }
  return status_symbol(env, debugger->run(limits, poll_of(env)));
}

Lisp set_breakpoints(Env env, Arguments arguments) {
  constexpr std::size_t kMostBreakpoints = kCellCount * kCellLines * kCellColumns;
  const auto debugger = machine_of(env, arguments[0]);
  std::vector<Breakpoint> breakpoints;
  for (Lisp item : env.items(arguments[1], kMostBreakpoints, "the breakpoints")) {
    const Properties point(env, item, "a breakpoint");
    breakpoints.push_back({cell_from_lisp(env, point[":cell"]), index_in(point, ":instruction")});
  }
  debugger->set_breakpoints(std::move(breakpoints));
  return env.nil();
}

Lisp state(Env env, Arguments arguments) {
  return snapshot_of(env, machine_of(env, arguments[0])->machine());
}

Lisp profile(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  const Ticks columns = env.integer(arguments[1], 1, kTimelineColumns, "a number of columns");
  const Ticks ticks = debugger->machine().tick();
  return profile_to_lisp(env, ticks, debugger->profile(columns, poll_of(env)));
}

Lisp links_that_hold(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  return env.vector(holding_links(debugger->machine(), cell_from_lisp(env, arguments[1])),
                    [](Direction direction) { return Symbol{name_of(direction)}; });
}

// The link that a plist names by its :cell and :direction, if it does.
std::optional<Side> link_in(Env env, const Properties& plist) {
  const std::optional<Lisp> name = plist.find(":direction");
  if (!name) return std::nullopt;
  for (Direction direction : kDirections) {
    if (env.is(*name, name_of(direction)))
      return Side{cell_from_lisp(env, plist[":cell"]), direction};
  }
  env.reject(*name, "a direction");
}

ValuePlace place_from_lisp(Env env, const Properties& place) {
  if (place.find(":output")) {
    return place::Received{index_in(place, ":output"), index_in(place, ":position")};
  }
  if (const std::optional<Side> link = link_in(env, place)) return place::OnLink{*link};
  const CellId cell = cell_from_lisp(env, place[":cell"]);
  if (place.find(":position")) return place::Held{cell, index_in(place, ":position")};
  return place::Operand{cell};
}

Lisp origin(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  const ValuePlace place = place_from_lisp(env, {env, arguments[1], "a place"});
  return origin_to_lisp(env, origin_of(debugger->machine(), place, poll_of(env)));
}

Event event_from_lisp(Env env, const Properties& query, const Debugger& debugger) {
  if (query.find(":input")) {
    return event::InputTaken{index_in(query, ":input"), index_in(query, ":position")};
  }
  if (query.find(":output")) {
    return event::OutputReceived{index_in(query, ":output"), index_in(query, ":position")};
  }
  if (!query.find(":value")) return debugger.stops();
  return event::ValueSent{static_cast<Value>(query.integer(":value", -kMaxValue, kMaxValue)),
                          link_in(env, query)};
}

Lisp find(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  const Properties query(env, arguments[1], "an event");
  const std::optional<Sighting> found = find_event(
      debugger->machine(), event_from_lisp(env, query, *debugger),
      query.find(":last") ? Occurrence::kLast : Occurrence::kFirst,
      query.integer(":from", 0, kMaxCount, 0), query.integer(":to", 0, kMaxCount), poll_of(env));
  if (!found) return env.nil();
  return Plist(env).add(":tick", found->tick).add(":cell", found->cell.index()).done();
}

Lisp feed(Env env, Arguments arguments) {
  const auto debugger = machine_of(env, arguments[0]);
  const auto key = static_cast<Value>(env.integer(arguments[1], -kMaxValue, kMaxValue, "a key"));
  return status_symbol(env, debugger->feed(key, poll_of(env)));
}

Lisp machine_case(Env env, Arguments arguments) {
  // A copy, as making Lisp data may run Lisp that feeds the machine.
  return case_to_lisp(env, Case(machine_of(env, arguments[0])->machine().task()));
}

Lisp release(Env env, Arguments arguments) {
  release_machine(env, arguments[0]);
  return env.nil();
}

constexpr auto kMachineFunctions = std::to_array<Function>({
    {"machine", 2, make_machine},
    {"step", 2, step},
    {"step-back", 2, step_back},
    {"goto-tick", 2, goto_tick},
    {"run", 2, run},
    {"set-breakpoints", 2, set_breakpoints},
    {"state", 1, state},
    {"profile", 2, profile},
    {"holding-links", 2, links_that_hold},
    {"origin", 2, origin},
    {"find-event", 2, find},
    {"feed", 2, feed},
    {"machine-case", 1, machine_case},
    {"release", 1, release},
});

}  // namespace

std::span<const Function> machine_functions() { return kMachineFunctions; }

}  // namespace asm_blox
