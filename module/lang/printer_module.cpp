// print_module. A heap's table is written in numbers, or if that is too long, in characters.

#include <algorithm>

#include "lang/printer.h"
#include "lang/printer_fill.h"

namespace asm_blox {
namespace {

void add_setting(const KeyInfo& key, Names atoms, Phrases& phrases) {
  if (atoms.empty()) return;
  if (key.role == KeyRole::kNumbers || key.role == KeyRole::kReadsSeveral) {
    const std::string_view brackets = key.role == KeyRole::kNumbers ? "[]" : "()";
    atoms.front().insert(0, 1, brackets.front());
    atoms.back() += brackets.back();
  }
  phrases.push_back({Phrase::Kind::kKey, std::string(key.name)});
  for (std::string& atom : atoms) phrases.push_back({Phrase::Kind::kAtom, std::move(atom)});
}

// The table, if there is one, comes last.
Phrases module_phrases(const ModuleSpec& spec, const Names& table) {
  const ModuleInfo& info = info_of(spec.kind);
  Phrases phrases = {{Phrase::Kind::kOpening, "module", std::string(info.name)}};
  for (const KeyInfo& key : info.keys) {
    Names atoms = key.role == KeyRole::kNumbers ? table : Names();
    for (const ModulePort& port : spec.ports) {
      if (port.key->key == key.key) atoms.emplace_back(name_of(port.direction));
    }
    // A module needs at least one key.
    const bool bare = spec.ports.empty() && table.empty();
    if (key.role == KeyRole::kSize && (spec.size != ModuleSpec::kDefaultSize || bare)) {
      atoms.push_back(concat(spec.size));
    }
    add_setting(key, std::move(atoms), phrases);
  }
  phrases.push_back({Phrase::Kind::kClosing});
  return phrases;
}

bool is_plain_character(Value value) { return ' ' <= value && value <= '~'; }

std::string as_number(Value value) { return concat(value); }

// Unlike a number, a character needs no space after it.
std::string as_character(Value value) {
  if (!is_plain_character(value) || value == ' ' || value == '\\') return as_number(value);
  return {'?', static_cast<char>(value)};
}

// Empty if a string cannot hold the value.
std::string as_part_of_string(Value value) {
  if (value == '\n') return "\\n";
  if (value == '\b') return "\\b";
  if (!is_plain_character(value)) return "";
  return concat(value == '"' || value == '\\' ? "\\" : "",
                std::string(1, static_cast<char>(value)));
}

Names spell_table(const ModuleSpec& spec, std::string (*spell)(Value)) {
  Names table(spec.data.size());
  std::transform(spec.data.begin(), spec.data.end(), table.begin(), spell);
  return table;
}

// A string goes on in the next line after a backslash.
std::optional<std::string> print_with_string(const ModuleSpec& spec) {
  Names parts = spell_table(spec, as_part_of_string);
  if (parts.empty() || std::count(parts.begin(), parts.end(), "") > 0) return std::nullopt;
  Phrases phrases = module_phrases(spec, {""});
  phrases.resize(phrases.size() - 2);
  std::optional<std::string> text = fill_lines_tightly(phrases);
  if (!text) return std::nullopt;

  const auto room = [&text] {
    return kTypedColumns - std::ssize(text->substr(text->rfind('\n') + 1));
  };
  *text += room() < 2 ? "\n\"" : "\"";
  parts.emplace_back("\"");
  for (const std::string& part : parts) {
    const int backslash = &part != &parts.back();
    *text += concat(room() < std::ssize(part) + backslash ? "\\\n" : "", part);
  }
  *text += room() < 1 ? "\n)" : ")";
  return std::count(text->begin(), text->end(), '\n') < kTypedLines ? text : std::nullopt;
}

}  // namespace

std::optional<std::string> print_module(const ModuleSpec& spec) {
  for (const auto spell : {as_number, as_character}) {
    if (auto text = fill_lines(module_phrases(spec, spell_table(spec, spell)))) return text;
  }
  return print_with_string(spec);
}

}  // namespace asm_blox
