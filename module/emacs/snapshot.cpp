#include "emacs/snapshot.h"

#include <numeric>

#include "emacs/convert.h"

namespace asm_blox {
namespace {

std::vector<std::size_t> indices_below(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Lisp offers_of(Env env, const Links& links, CellId cell) {
  Plist offers(env);
  for (Direction direction : kDirections) {
    const Link link = Link::out_of({cell, direction});
    if (links.is_offered(link)) offers.add(concat(":", name_of(direction)), links.value(link));
  }
  return offers.done();
}

void add_contents(Env env, Plist& plist, const Module& module, const Links& links) {
  if (const auto* stack = std::get_if<Stack>(&module)) {
    plist.add(":contents", env.vector(stack->contents(links)));
  } else if (const auto* heap = std::get_if<Heap>(&module)) {
    plist.add(":contents", env.vector(heap->contents())).add(":address", heap->address());
  }
}

Symbol activity_symbol(Activity activity) {
  return symbol_for(activity, {"idle", "running", "reading", "sending"});
}

Lisp cell_state(Env env, const Machine& machine, CellId cell) {
  const Activity activity = activity_of(machine, cell);
  Plist plist(env);
  plist.add(":stack", env.vector(machine.stack_of(cell)))
      .add(":offers", offers_of(env, machine.links(), cell))
      .add(":kind", kind_symbol(machine.board().cells[cell].kind))
      .add(":activity", activity_symbol(activity))
      .add(":instruction", instruction_of(machine, cell));
  if (activity == Activity::kReading || activity == Activity::kSending) {
    plist.add(":direction", Symbol{name_of(machine.step_of(cell)->source->direction)});
  }
  if (const Module* module = machine.module_of(cell))
    add_contents(env, plist, *module, machine.links());
  return plist.done();
}

Lisp editor_state(Env env, const Editor& editor) {
  Plist plist = Plist(env).add(":text", encode_utf8(editor.text())).add(":point", editor.point());
  if (const auto offset = editor.first_difference()) plist.add(":difference", *offset + 1);
  return plist.done();
}

Lisp screen_state(Env env, const Screen& screen) {
  return Plist(env)
      .add(":pixels", env.vector(screen.pixels()))
      .add(":x", screen.x())
      .add(":y", screen.y())
      .add(":awaits", symbol_for(screen.awaits(), {"x", "y", "colour"}))
      .done();
}

Lisp chain_to_lisp(Env env, const std::vector<Wait>& chain) {
  return env.vector(chain, [&](const Wait& wait) {
    return Plist(env)
        .add(":cell", wait.cell.index())
        .add(":activity", activity_symbol(wait.activity))
        .add(":direction", Symbol{name_of(wait.direction)})
        .add(":partner", wait.partner)
        .done();
  });
}

Plist moment_plist(Env env, const Moment& moment) {
  return Plist(env)
      .add(":tick", moment.tick)
      .add(":cell", moment.cell.index())
      .add(":instruction", moment.instruction);
}

Lisp cell_profile(Env env, const CellProfile& cell) {
  using enum Activity;
  const auto stretch = [&](const TimeSpent& time) {
    return env.call("vector", time[kRunning], time[kReading], time[kSending]);
  };
  return Plist(env)
      .add(":running", cell.total[kRunning])
      .add(":reading", cell.total[kReading])
      .add(":sending", cell.total[kSending])
      .add(":counts", env.vector(cell.counts))
      .add(":timeline", env.vector(cell.timeline, stretch))
      .done();
}

}  // namespace

Lisp snapshot_of(Env env, const Machine& machine) {
  const Case& task = machine.task();
  const BoardIo& io = machine.io();
  Plist plist(env);
  plist.add(":tick", machine.tick())
      .add(":status", Symbol{name_of(machine.status())})
      .add(":cells",
           env.vector(kAllCells, [&](CellId cell) { return cell_state(env, machine, cell); }))
      .add(":taken", env.vector(indices_below(task.inputs.size()),
                                [&](std::size_t input) { return io.taken(input); }))
      .add(":received", env.vector(indices_below(task.outputs.size()), [&](std::size_t output) {
        return env.vector(io.received(output));
      }));
  if (task.editor) plist.add(":editor", editor_state(env, io.editor()));
  if (task.screen) plist.add(":screen", screen_state(env, io.screen()));
  if (task.frames) plist.add(":frame", io.frames_answered());
  if (const std::optional<Failure> failure = explain_failure(machine)) {
    Plist error(env);
    add_failure(env, error, *failure);
    plist.add(":error", error.done());
  }
  if (machine.status() == Status::kDeadlock) {
    plist.add(":chains", env.vector(wait_chains(machine), [&](const std::vector<Wait>& chain) {
      return chain_to_lisp(env, chain);
    }));
  }
  return plist.done();
}

Lisp profile_to_lisp(Env env, Ticks ticks, const PerCell<CellProfile>& profile) {
  return Plist(env)
      .add(":ticks", ticks)
      .add(":cells",
           env.vector(profile, [&](const CellProfile& cell) { return cell_profile(env, cell); }))
      .done();
}

Lisp origin_to_lisp(Env env, const Origin& origin) {
  Plist plist = moment_plist(env, origin.made);
  plist.add(":value", origin.value)
      .add(":input", origin.input)
      .add(":route", env.vector(origin.route, [](CellId cell) { return cell.index(); }));
  if (!origin.port.empty()) plist.add(":port", origin.port);
  if (origin.last_send) plist.add(":last-send", moment_plist(env, *origin.last_send).done());
  return plist.done();
}

}  // namespace asm_blox
