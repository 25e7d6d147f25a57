// What Lisp may ask about the language: its tables, and what a cell compiles to.

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "rules/primitives.h"

namespace asm_blox {
namespace {

Lisp instruction_row(Env env, const InstructionInfo& info) {
  return Plist(env)
      .add(":name", info.name)
      .add(":usage", usage_of(info))
      .add(":effect", info.effect)
      .add(":summary", info.summary)
      .add(":operand", symbol_for(info.operand, {"none", "number", "slot", "slot-or-direction",
                                                 "direction", "depth"}))
      .done();
}

Lisp key_row(Env env, const KeyInfo& key) {
  return Plist(env)
      .add(":name", key.name)
      .add(":yaml-name", key.yaml_name)
      .add(":usage", usage_of(key, Spelling::kForm))
      .add(":summary", key.summary)
      .add(":value",
           symbol_for(key.role, {"direction", "directions", "direction", "size", "numbers"}))
      .done();
}

template <typename Table, typename Row>
Lisp rows(Env env, const Table& table, Row row) {
  return env.vector(table, [&](const auto& each) { return row(env, each); });
}

Lisp module_row(Env env, const ModuleInfo& info) {
  return Plist(env)
      .add(":name", info.name)
      .add(":yaml-name", info.yaml_name)
      .add(":summary", info.summary)
      .add(":keys", rows(env, info.keys, key_row))
      .done();
}

Lisp primitive_row(Env env, const Primitive& primitive) {
  return Plist(env)
      .add(":name", primitive.name)
      .add(":usage", primitive.usage())
      .add(":summary", primitive.summary)
      .done();
}

Lisp limit_row(Env env, const Limit& limit) {
  return Plist(env)
      .add(":name", limit.name)
      .add(":value", limit.value)
      .add(":summary", limit.summary)
      .done();
}

Lisp reference(Env env, Arguments /*arguments*/) {
  return Plist(env)
      .add(":instructions", rows(env, kInstructionTable, instruction_row))
      .add(":directions", env.vector(kDirections, [](Direction each) { return name_of(each); }))
      .add(":modules", rows(env, kModules, module_row))
      .add(":rules", rows(env, primitives(), primitive_row))
      .add(":limits", rows(env, kLimits, limit_row))
      .done();
}

Lisp tokens_of(Env env, const Cell& cell) {
  std::vector<Lisp> tokens;
  for (const Highlight& token : cell.highlights) {
    const Symbol kind = symbol_for(
        token.kind, {"comment", "instruction", "control", "direction", "number", "module", "key"});
    tokens.insert(tokens.end(),
                  {env.make(token.span.start), env.make(token.span.end), env.make(kind)});
  }
  return env.apply("vector", tokens);
}

Lisp spans_of(Env env, const Instruction& instruction) {
  Plist spans(env);
  spans.add(":start", instruction.span.start)
      .add(":end", instruction.span.end)
      .add(":name-start", instruction.name_span.start)
      .add(":name-end", instruction.name_span.end);
  if (is_branch(instruction.opcode)) {
    spans.add(":target-start", instruction.target_span.start)
        .add(":target-end", instruction.target_span.end);
  }
  return spans.done();
}

Lisp analyze_cell(Env env, Arguments arguments) {
  const std::string text = env.string(arguments[0], "the text of a cell");
  const CellId id = cell_from_lisp(env, arguments[1]);
  const Cell cell =
      compile_cell(text, id,
                   env.is_nil(arguments[2]) ? CompileContext()
                                            : puzzle_of(env, arguments[2])->compile_context());
  return Plist(env)
      .add(":kind", kind_symbol(cell.kind))
      .add(":diagnostics", diagnostics_to_lisp(env, cell.diagnostics))
      .add(":tokens", tokens_of(env, cell))
      .add(":instructions", rows(env, cell.program, spans_of))
      .done();
}

Bans bans_from_lisp(Env env, Lisp names) {
  Bans bans;
  if (env.is_nil(names)) return bans;
  for (Lisp item : env.items(names, kPortValues, "the banned names")) {
    const std::string name = lower_case(env.string(item, "a banned name"));
    if (!bans.add(name)) throw BadRequest(unknown_ban(name));
  }
  return bans;
}

Lisp compile(Env env, Arguments arguments) {
  const BoardText text = board_from_lisp(env, arguments[0]);
  return diagnostics_to_lisp(env,
                             compile_board(text, {bans_from_lisp(env, arguments[1])}).diagnostics);
}

Lisp fill_fixed_cells(Env env, Arguments arguments) {
  return env.vector(with_fixed_cells(board_from_lisp(env, arguments[1]),
                                     puzzle_of(env, arguments[0])->compile_context()));
}

Lisp suggest(Env env, Arguments arguments) {
  Names names;
  for (Lisp name : env.items(arguments[1], kPortValues, "names")) {
    names.push_back(env.string(name, "a name"));
  }
  return env.make(did_you_mean(env.string(arguments[0], "a name"), names));
}

constexpr auto kLanguageFunctions = std::to_array<Function>({
    {"reference", 0, reference},
    {"analyze-cell", 3, analyze_cell},
    {"compile", 2, compile},
    {"with-fixed-cells", 2, fill_fixed_cells},
    {"suggest", 2, suggest},
});

}  // namespace

std::span<const Function> language_functions() { return kLanguageFunctions; }

}  // namespace asm_blox
