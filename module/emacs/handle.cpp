#include "emacs/handle.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace asm_blox {
namespace {

// The garbage collector cannot see how large a machine is, and would let thousands of dead
// ones pile up. So their sizes are added up here, and too many of them start a collection.
constexpr std::size_t kBytesBetweenCollections = 32 << 20;
std::size_t machine_bytes = 0;
std::size_t bytes_for_collection = kBytesBetweenCollections;

std::size_t rough_size(const Machine& machine) {
  constexpr std::size_t kBytesPerInstruction =
      sizeof(Instruction) + (kStackDepth + 1) * sizeof(Step);
  constexpr std::size_t kBytesPerCell = 2 * kModuleSize * sizeof(Value);
  std::size_t values = 0;
  for (const Input& input : machine.task().inputs) values += input.values.size();
  for (const Output& output : machine.task().outputs) {
    values += output.values ? output.values->size() : kPortValues;
  }
  return sizeof(Debugger) + values * sizeof(Value) +
         static_cast<std::size_t>(machine.board().cells_in_use()) * kBytesPerCell +
         static_cast<std::size_t>(machine.board().instruction_count()) * kBytesPerInstruction;
}

// One type serves all, since a user pointer is told from others only by its finalizer.
struct Handle {
  std::shared_ptr<const Puzzle> puzzle = {};
  std::shared_ptr<Debugger> machine = {};
  std::size_t bytes = 0;
  std::shared_ptr<Search> search = {};

  void release() {
    machine.reset();
    machine_bytes -= std::exchange(bytes, 0);
  }
};

void finalize(void* pointer) noexcept {
  const std::unique_ptr<Handle> handle(static_cast<Handle*>(pointer));
  handle->release();
}

Lisp hand_over(Env env, Handle contents) {
  auto handle = std::make_unique<Handle>(std::move(contents));
  Lisp value = env.checked(env.raw()->make_user_ptr(env.raw(), finalize, handle.get()));
  machine_bytes += handle.release()->bytes;
  return value;
}

Handle* find_handle(Env env, Lisp value) {
  emacs_env* raw = env.raw();
  if (!env.has_type(value, "user-ptr") || raw->get_user_finalizer(raw, value) != finalize) {
    return nullptr;
  }
  return static_cast<Handle*>(raw->get_user_ptr(raw, value));
}

Handle& machine_handle(Env env, Lisp value) {
  Handle* handle = find_handle(env, value);
  if (handle == nullptr || handle->puzzle || handle->search) env.reject(value, "a machine");
  return *handle;
}

}  // namespace

Lisp make_handle(Env env, std::shared_ptr<const Puzzle> puzzle) {
  return hand_over(env, {std::move(puzzle)});
}

Lisp make_handle(Env env, std::shared_ptr<Debugger> machine) {
  if (machine_bytes > bytes_for_collection) {
    env.call("garbage-collect");
    bytes_for_collection = std::max(kBytesBetweenCollections, 2 * machine_bytes);
  }
  const std::size_t bytes = rough_size(machine->machine());
  return hand_over(env, {nullptr, std::move(machine), bytes});
}

Lisp make_handle(Env env, std::shared_ptr<Search> search) {
  return hand_over(env, {.search = std::move(search)});
}

std::shared_ptr<const Puzzle> puzzle_of(Env env, Lisp handle) {
  const Handle* found = find_handle(env, handle);
  if (found == nullptr || !found->puzzle) env.reject(handle, "a puzzle");
  return found->puzzle;
}

std::shared_ptr<Debugger> machine_of(Env env, Lisp handle) {
  std::shared_ptr<Debugger> machine = machine_handle(env, handle).machine;
  if (!machine) throw BadRequest("This machine has been released");
  return machine;
}

std::shared_ptr<Search> search_of(Env env, Lisp handle) {
  const Handle* found = find_handle(env, handle);
  if (found == nullptr || !found->search) env.reject(handle, "a search");
  return found->search;
}

void release_machine(Env env, Lisp handle) { machine_handle(env, handle).release(); }

}  // namespace asm_blox
