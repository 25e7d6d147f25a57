// The boundary: Emacs enters the module only here, and no exception gets out.

#include <exception>

#include "emacs/functions.h"
#include "puzzle/puzzle.h"

namespace asm_blox {
namespace {

void signal_error(emacs_env* raw, std::string_view kind, const char* message) noexcept {
  try {
    const Env env(raw);
    raw->non_local_exit_signal(raw, env.make(Symbol{kind}), env.call("list", message));
  } catch (...) {
    // Even that failed. If Lisp has an exit pending, it wins over this one.
    raw->non_local_exit_signal(raw, raw->intern(raw, "asm-blox-error"), raw->intern(raw, "nil"));
  }
}

Lisp enter(emacs_env* raw, std::ptrdiff_t count, Lisp* arguments, void* function) noexcept {
  try {
    return static_cast<const Function*>(function)->call(
        Env(raw), Arguments(arguments, static_cast<std::size_t>(count)));
  } catch (const PendingExit&) {
    signal_error(raw, "asm-blox-error", "The call was cut short");
  } catch (const BadPuzzle& error) {
    signal_error(raw, "asm-blox-puzzle-error", error.what());
  } catch (const std::exception& error) {
    signal_error(raw, "asm-blox-error", error.what());
  } catch (...) {
    signal_error(raw, "asm-blox-error", "The module failed for an unknown reason");
  }
  return nullptr;
}

void define_functions(Env env) {
  for (const auto functions :
       {language_functions(), machine_functions(), puzzle_functions(), game_functions(),
        judge_functions(), search_functions(), editing_functions(), batch_functions()}) {
    for (const Function& function : functions) {
      env.call(
          "defalias", Symbol{concat("asm-blox--native-", function.name)},
          env.checked(env.raw()->make_function(env.raw(), function.arity, function.arity, enter,
                                               nullptr, const_cast<Function*>(&function))));
    }
  }
  env.call("provide", Symbol{"asm-blox--native"});
}

}  // namespace
}  // namespace asm_blox

extern "C" {

[[gnu::visibility("default")]] int plugin_is_GPL_compatible;

[[gnu::visibility("default")]] int emacs_module_init(emacs_runtime* runtime) noexcept {
  if (static_cast<std::size_t>(runtime->size) < sizeof(*runtime)) return 1;
  emacs_env* env = runtime->get_environment(runtime);
  if (static_cast<std::size_t>(env->size) < sizeof(emacs_env_28)) return 2;
  try {
    asm_blox::define_functions(asm_blox::Env(env));
  } catch (...) {
    return 3;
  }
  return 0;
}
}
