// What a puzzle forbids: instructions, each by its name as written, and kinds of module.
#pragma once

#include <bitset>
#include <cstddef>
#include <string>
#include <string_view>

#include "lang/instructions.h"
#include "lang/module_spec.h"

namespace asm_blox {

class Bans {
 public:
  void add(const InstructionInfo& info) { instructions_.set(row_of(info)); }
  void add(ModuleKind kind) { modules_.set(static_cast<std::size_t>(kind)); }

  // Bans the instruction or kind of module called `name`, and tells whether there is one.
  [[nodiscard]] bool add(std::string_view name) {
    const InstructionInfo* instruction = find_named(kInstructionTable, name);
    const ModuleInfo* module = find_named(kModules, name);
    if (instruction != nullptr) add(*instruction);
    if (module != nullptr) add(module->kind);
    return instruction != nullptr || module != nullptr;
  }

  bool contains(const InstructionInfo& info) const { return instructions_.test(row_of(info)); }
  bool contains(ModuleKind kind) const { return modules_.test(static_cast<std::size_t>(kind)); }

  // The instructions and then the kinds of module, in the order of their tables.
  Names names() const {
    Names names;
    for (const InstructionInfo& info : kInstructionTable) {
      if (contains(info)) names.emplace_back(info.name);
    }
    for (const ModuleInfo& info : kModules) {
      if (contains(info.kind)) names.emplace_back(info.name);
    }
    return names;
  }

 private:
  static std::size_t row_of(const InstructionInfo& info) {
    return static_cast<std::size_t>(&info - kInstructionTable.data());
  }

  std::bitset<kInstructionTable.size()> instructions_;
  std::bitset<kModules.size()> modules_;
};

// What to say of a name that `Bans::add` does not know.
inline std::string unknown_ban(std::string_view name) {
  const std::string module = did_you_mean(name, names_in(kModules));
  return module.empty() ? unknown_instruction(name)
                        : concat("Unknown kind of module ", quote(name), module);
}

}  // namespace asm_blox
