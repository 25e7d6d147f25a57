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

Lisp status_symbol(Env env, Status status) { return env.make(Symbol{name_of(status)}); }

Lisp make_machine(Env env, Arguments arguments) {
  const BoardText text = board_from_lisp(env, arguments[0]);
  Case task = case_from_lisp(env, arguments[1]);
  Board board = compile_board(text, task.compile_context());
  if (const Diagnostic* error = first_error(board.diagnostics)) {
    const std::string message = concat("Cell ", error->cell.index(), ": ", error->message);
    return env.call("signal", Symbol{"asm-blox-compile-error"},
                    env.call("list", message, diagnostics_to_lisp(env, board.diagnostics)));
  }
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
    breakpoints.push_back({cell_from_lisp(env, point[":cell"]),
                           static_cast<std::size_t>(point.integer(":instruction", 0, kMaxCount))});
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

constexpr auto kFunctions = std::to_array<Function>({
    {"machine", 2, make_machine},
    {"step", 2, step},
    {"step-back", 2, step_back},
    {"goto-tick", 2, goto_tick},
    {"run", 2, run},
    {"set-breakpoints", 2, set_breakpoints},
    {"state", 1, state},
    {"profile", 2, profile},
    {"feed", 2, feed},
    {"machine-case", 1, machine_case},
    {"release", 1, release},
});

}  // namespace

std::span<const Function> machine_functions() { return kFunctions; }

}  // namespace asm_blox
