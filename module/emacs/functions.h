// The module's functions. Lisp knows each as asm-blox--native-NAME, and its
// public wrapper there documents the arguments and the result.
#pragma once

#include <span>
#include <string_view>

#include "emacs/env.h"

namespace asm_blox {

using Arguments = std::span<const Lisp>;

struct Function {
  std::string_view name;
  int arity;
  Lisp (*call)(Env, Arguments);
};

std::span<const Function> language_functions();
std::span<const Function> machine_functions();
std::span<const Function> puzzle_functions();
std::span<const Function> game_functions();
std::span<const Function> judge_functions();
std::span<const Function> search_functions();
std::span<const Function> editing_functions();
std::span<const Function> batch_functions();

}  // namespace asm_blox
