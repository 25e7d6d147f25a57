// The kinds of module, their keys, and what a module cell compiles to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "lang/reader.h"

namespace asm_blox {

enum class ModuleKind : std::uint8_t { kStack, kHeap, kController };

// clang-format off
enum class Key : std::uint8_t {
  kInput, kInputs, kOutput, kCount,
  kSeek, kWrite, kSet, kOffset, kRead, kPeek,
  kSetPoint, kCharAt, kPoint,
  kSize, kData,
};
// clang-format on

// What the value of a key is.
enum class KeyRole : std::uint8_t { kReads, kReadsSeveral, kShows, kSize, kNumbers };

struct KeyInfo {
  std::string_view name;
  std::string_view yaml_name;
  Key key;
  KeyRole role;
  std::string_view summary;
};

// clang-format off
inline constexpr auto kStackKeys = std::to_array<KeyInfo>({
  {":input-port",  "inputPort",  Key::kInput,  KeyRole::kReads,        "Push the values that arrive from here"},
  {":input-ports", "inputPorts", Key::kInputs, KeyRole::kReadsSeveral, "Push the values from all of these, in this order"},
  {":output-port", "outputPort", Key::kOutput, KeyRole::kShows,        "Show the top value here; taking it pops it"},
  {":size-port",   "sizePort",   Key::kCount,  KeyRole::kShows,        "Show the number of values here"},
  {":size",        "size",       Key::kSize,   KeyRole::kSize,         "How many values fit; 20 by default"},
});

inline constexpr auto kHeapKeys = std::to_array<KeyInfo>({
  {":seek-port",   "seekPort",   Key::kSeek,   KeyRole::kReads,   "A value from here becomes the address"},
  {":write-port",  "writePort",  Key::kWrite,  KeyRole::kReads,   "Store a value from here, and move to the next address"},
  {":set-port",    "setPort",    Key::kSet,    KeyRole::kReads,   "Store a value from here, and keep the address"},
  {":offset-port", "offsetPort", Key::kOffset, KeyRole::kShows,   "Show the address here"},
  {":read-port",   "readPort",   Key::kRead,   KeyRole::kShows,   "Show the element here; taking it moves to the next address"},
  {":peek-port",   "peekPort",   Key::kPeek,   KeyRole::kShows,   "Show the element here; taking it keeps the address"},
  {":size",        "size",       Key::kSize,   KeyRole::kSize,    "How many elements there are; 20 by default"},
  {":data",        "data",       Key::kData,   KeyRole::kNumbers, "The first elements; the others start as 0"},
});

inline constexpr auto kControllerKeys = std::to_array<KeyInfo>({
  {":set-point-port", "setPointPort", Key::kSetPoint, KeyRole::kReads, "Move the point to a value from here"},
  {":input-port",     "inputPort",    Key::kInput,    KeyRole::kReads, "Type a character from here; -1 or 8 deletes backward, -2 forward"},
  {":char-at-port",   "charAtPort",   Key::kCharAt,   KeyRole::kShows, "Show the character after the point here, or -999 at the end"},
  {":point-port",     "pointPort",    Key::kPoint,    KeyRole::kShows, "Show the point here"},
});
// clang-format on

struct ModuleInfo {
  std::string_view name;
  std::string_view yaml_name;
  ModuleKind kind;
  std::span<const KeyInfo> keys;
  std::string_view summary;
};

inline constexpr auto kModules = std::to_array<ModuleInfo>({
    {"stack", "Stack", ModuleKind::kStack, kStackKeys, "A deep stack: last in, first out"},
    {"heap", "Heap", ModuleKind::kHeap, kHeapKeys, "A row of values, reached by address"},
    {"controller", "Controller", ModuleKind::kController, kControllerKeys,
     "Works the text of an editor puzzle"},
});

constexpr const ModuleInfo& info_of(ModuleKind kind) {
  return kModules[static_cast<std::size_t>(kind)];
}

// A module is written as a form, or in the YAML of old save files.
enum class Spelling : std::uint8_t { kForm, kYaml };

// How a key is written, such as ":size N".
std::string usage_of(const KeyInfo& key, Spelling spelling);

struct ModulePort {
  const KeyInfo* key;
  Direction direction;
  Span span;

  bool shows() const { return key->role == KeyRole::kShows; }
};

struct ModuleSpec {
  static constexpr Value kDefaultSize = 20;

  ModuleKind kind = ModuleKind::kStack;
  Span kind_span = {};
  std::vector<ModulePort> ports = {};
  Value size = kDefaultSize;
  std::vector<Value> data = {};
};

// A key and its value, in either spelling.
struct Setting {
  std::string name;
  Span span;
  std::optional<Form> value;
};

// Checks a module, given the word that names its kind and its settings as written.
std::optional<ModuleSpec> build_module(Source& source, Spelling spelling, const Form& kind,
                                       const std::vector<Setting>& settings);

std::optional<ModuleSpec> compile_module_form(Source& source);
std::optional<ModuleSpec> compile_module_yaml(Source& source);

}  // namespace asm_blox
