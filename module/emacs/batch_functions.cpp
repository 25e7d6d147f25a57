// What only the command line needs.

#include <cstdio>

#include "emacs/functions.h"
#include "emacs/handle.h"
#include "vm/trace.h"

namespace asm_blox {
namespace {

Lisp trace(Env env, Arguments arguments) {
  return env.make(trace_line(machine_of(env, arguments[0])->machine()));
}

// Lisp cannot set a limit on what it reads from a pipe. One byte more shows a text to be too long.
Lisp read_standard_input(Env env, Arguments /*arguments*/) {
  std::string bytes(kFileBytes + 1, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stdin));
  return env.checked(env.raw()->make_unibyte_string(env.raw(), bytes.data(), std::ssize(bytes)));
}

constexpr auto kBatchFunctions = std::to_array<Function>({
    {"trace-line", 1, trace},
    {"read-standard-input", 0, read_standard_input},
});

}  // namespace

std::span<const Function> batch_functions() { return kBatchFunctions; }

}  // namespace asm_blox
