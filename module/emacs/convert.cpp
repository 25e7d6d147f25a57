#include "emacs/convert.h"

#include <thread>

namespace asm_blox {
namespace {

std::optional<Values> optional_values(Env env, const Properties& plist, std::string_view key) {
  const std::optional<Lisp> values = plist.find(key);
  return values ? std::optional(values_from_lisp(env, *values, key)) : std::nullopt;
}

Port port_from_lisp(Env env, const Properties& port) {
  const std::string name = env.string(port[":name"], "a port's :name");
  const std::optional<Side> side = edge_at({static_cast<int>(port.integer(":row", -1, kRows)),
                                            static_cast<int>(port.integer(":col", -1, kColumns))});
  if (!side) throw BadRequest(concat("Port ", quote(name), " is not on the edge; ", kWherePortsGo));
  return {name, *side};
}

std::vector<Properties> ports_in(Env env, const Properties& task, std::string_view key) {
  std::vector<Properties> ports;
  if (const std::optional<Lisp> vector = task.find(key)) {
    for (Lisp port : env.items(*vector, kEdgeCount, key)) ports.emplace_back(env, port, "a port");
  }
  return ports;
}

EditorTask editor_from_lisp(Env env, const Properties& editor) {
  return {decode_utf8(env.string(editor[":text"], "the editor's :text")),
          decode_utf8(env.string(editor[":target"], "the editor's :target"))};
}

ScreenTask screen_from_lisp(Env env, const Properties& screen) {
  return {port_from_lisp(env, screen),
          {static_cast<int>(screen.integer(":width", 1, kScreenWidth)),
           static_cast<int>(screen.integer(":height", 1, kScreenHeight))},
          optional_values(env, screen, ":target")};
}

Frames frames_from_lisp(const Properties& frames) {
  return {static_cast<std::size_t>(frames.integer(":input", 0, kEdgeCount - 1)),
          frames.integer(":ticks", 1, kMaxCount), frames.find(":live").has_value()};
}

std::optional<Lisp> optional_vector(Env env, const std::optional<Values>& values) {
  return values ? std::optional(env.vector(*values)) : std::nullopt;
}

}  // namespace

CellId cell_from_lisp(Env env, Lisp cell) {
  return CellId(static_cast<int>(env.integer(cell, 0, kCellCount - 1, "a cell's number")));
}

Values values_from_lisp(Env env, Lisp vector, std::string_view what) {
  Values values;
  for (Lisp item : env.items(vector, kPortValues, what)) {
    values.push_back(static_cast<Value>(env.integer(item, -kMaxValue, kMaxValue, "a value")));
  }
  return values;
}

BoardText board_from_lisp(Env env, Lisp cells) {
  if (!env.has_type(cells, "vector") || env.raw()->vec_size(env.raw(), cells) != kCellCount) {
    env.reject(cells, concat("a vector of ", kCellCount, " strings"));
  }
  BoardText text;
  for (CellId cell : kAllCells) {
    text[cell] = env.string(env.call("aref", cells, cell.index()),
                            concat("the text of cell ", cell.index()));
  }
  return text;
}

Case case_from_lisp(Env env, Lisp plist) {
  const Properties keys(env, plist, "a case");
  if (!keys.find(":outputs") && !keys.find(":editor") && !keys.find(":screen")) {
    env.reject(plist, "a case with :outputs, an :editor or a :screen");
  }
  Case task;
  for (const Properties& input : ports_in(env, keys, ":inputs")) {
    task.inputs.push_back(
        {port_from_lisp(env, input), values_from_lisp(env, input[":values"], ":values")});
  }
  for (const Properties& output : ports_in(env, keys, ":outputs")) {
    task.outputs.push_back({port_from_lisp(env, output), optional_values(env, output, ":values")});
  }
  if (const auto editor = keys.find(":editor")) {
    task.editor = editor_from_lisp(env, {env, *editor, "an editor"});
  }
  if (const auto screen = keys.find(":screen")) {
    task.screen = screen_from_lisp(env, {env, *screen, "a screen"});
  }
  if (const auto frames = keys.find(":frames")) {
    task.frames = frames_from_lisp({env, *frames, "the frames"});
  }
  check_case(task);
  return task;
}

Plist port_plist(Env env, const Port& port) {
  const Position place = port.side.beyond();
  return Plist(env).add(":name", port.name).add(":row", place.row).add(":col", place.col);
}

Plist screen_plist(Env env, const ScreenTask& screen) {
  return port_plist(env, screen.port)
      .add(":width", screen.size.width)
      .add(":height", screen.size.height);
}

Lisp case_to_lisp(Env env, const Case& task) {
  const auto with_values = [&](const auto& each) {
    return port_plist(env, each.port).add(":values", optional_vector(env, each.values)).done();
  };
  Plist plist(env);
  plist.add(":inputs", env.vector(task.inputs, with_values));
  if (!task.editor || !task.outputs.empty()) {
    plist.add(":outputs", env.vector(task.outputs, with_values));
  }
  if (const auto& editor = task.editor) {
    plist.add(":editor", Plist(env)
                             .add(":text", encode_utf8(editor->text))
                             .add(":target", encode_utf8(editor->target))
                             .done());
  }
  if (const auto& screen = task.screen) {
    plist.add(
        ":screen",
        screen_plist(env, *screen).add(":target", optional_vector(env, screen->target)).done());
  }
  if (task.frames) {
    Plist frames = Plist(env).add(":input", task.frames->input).add(":ticks", task.frames->ticks);
    if (task.frames->live) frames.add(":live", Symbol{"t"});
    plist.add(":frames", frames.done());
  }
  return plist.done();
}

Lisp diagnostic_to_lisp(Env env, const Diagnostic& diagnostic) {
  return Plist(env)
      .add(":severity", symbol_for(diagnostic.severity, {"note", "warning", "error"}))
      .add(":cell", diagnostic.cell.index())
      .add(":line", diagnostic.place.line)
      .add(":column", diagnostic.place.column)
      .add(":length", diagnostic.span.length())
      .add(":message", diagnostic.message)
      .done();
}

Lisp diagnostics_to_lisp(Env env, const Diagnostics& diagnostics) {
  return env.vector(diagnostics,
                    [&](const Diagnostic& each) { return diagnostic_to_lisp(env, each); });
}

void refuse_errors(Env env, const Board& board) {
  const Diagnostic* error = first_error(board.diagnostics);
  if (error == nullptr) return;
  const std::string message = concat("Cell ", error->cell.index(), ": ", error->message);
  env.call("signal", Symbol{"asm-blox-compile-error"},
           env.call("list", message, diagnostics_to_lisp(env, board.diagnostics)));
}

Symbol kind_symbol(CellKind kind) {
  return symbol_for(kind, {"idle", "code", "stack", "heap", "controller", "invalid"});
}

void add_failure(Env env, Plist& plist, const Failure& failure) {
  if (failure.cell) plist.add(":cell", failure.cell->index());
  plist.add(":message", failure.message).add(":instruction", failure.instruction);
  if (const std::optional<Mismatch>& mismatch = failure.mismatch) {
    plist.add(":output", mismatch->outlet)
        .add(":position", mismatch->position)
        .add(":expected", mismatch->expected)
        .add(":received", mismatch->received);
  }
  if (!failure.waiting.empty()) {
    plist.add(":waits", env.vector(failure.waiting, [](CellId cell) { return cell.index(); }));
  }
}

Lisp score_to_lisp(Env env, const Score& score) {
  return Plist(env)
      .add(":ticks", score.ticks)
      .add(":cells", score.cells)
      .add(":instructions", score.instructions)
      .done();
}

Seed seed_from_lisp(Env env, Lisp seed) { return env.integer(seed, 0, kMaxCount, "a seed"); }

int jobs_from_lisp(const Properties& options) {
  // Asking costs a system call or more, and a short verification takes only microseconds.
  static const auto cores = std::clamp<std::int64_t>(std::thread::hardware_concurrency(), 1, kJobs);
  // Threads beyond the cores would only starve the one that listens for C-g.
  return static_cast<int>(std::min(options.integer(":jobs", 1, kJobs, cores), cores));
}

Poll poll_of(Env env) {
  return [env] { env.poll(); };
}

}  // namespace asm_blox
