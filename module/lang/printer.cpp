#include "lang/printer.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "lang/printer_layout.h"
#include "lang/reader.h"

namespace asm_blox {
namespace {

constexpr std::size_t kRoom = kTypedLines * kTypedColumns;
// The narrowest layout wastes little at the end of a line, so code of this length always fits.
constexpr std::size_t kSurelyFits = kTypedLines * (kTypedColumns - 5);
constexpr int kMostRounds = 4;

// Turns the forms of a cell into phrases, and puts each comment back where it stood among them.
class PhraseReader {
 public:
  explicit PhraseReader(const Source& source) : source_(source) {
    for (const Highlight& token : source.highlights) {
      if (token.kind == HighlightKind::kComment) comments_.push_back(token.span);
    }
    std::reverse(comments_.begin(), comments_.end());
  }

  // Operands come out before their instruction, as they run. The layout nests them again.
  Phrases read_code(const std::vector<Form>& forms) && {
    Phrases phrases;
    for (const Form& form : forms) add_code(form, phrases);
    add_comments(source_.text.size(), phrases);
    return phrases;
  }

  Phrases read_module(const Form& form) && {
    Phrases phrases;
    add_comments(form.items[1].span.start, phrases);
    Phrase module{Phrase::Kind::kModule, "module", spelling(form.items[1])};
    for (std::size_t at = 2; at < form.items.size(); at += 2) {
      add_comments(form.items[at].span.start, module.children);
      Phrase setting{Phrase::Kind::kSetting, spelling(form.items[at])};
      if (at + 1 < form.items.size()) add_value(form.items[at + 1], setting.children);
      module.children.push_back(std::move(setting));
    }
    phrases.push_back(std::move(module));
    add_comments(source_.text.size(), phrases);
    return phrases;
  }

 private:
  std::string spelling(const Form& atom) const {
    const std::string text = source_.spelling(atom.span);
    return atom.kind == Form::Kind::kWord && !atom.string ? lower_case(text) : text;
  }

  void add_comments(std::size_t before, Phrases& phrases) {
    for (; !comments_.empty() && comments_.back().start < before; comments_.pop_back()) {
      const Span span = comments_.back();
      const TextView line = TextView(source_.text).substr(0, span.start);
      const std::size_t visible = line.find_last_not_of(U" \t");
      const bool trails = visible != TextView::npos && line[visible] != '\n';
      std::string text = source_.spelling(span);
      text.erase(text.find_last_not_of(" \t") + 1);
      phrases.push_back({trails ? Phrase::Kind::kRemark : Phrase::Kind::kComment, text});
    }
  }

  void add_code(const Form& form, Phrases& phrases) {
    add_comments(form.span.start, phrases);
    if (form.kind != Form::Kind::kList) {
      phrases.push_back({Phrase::Kind::kAtom, source_.spelling(form.span)});
      return;
    }
    const InstructionInfo* info = find_named(kInstructionTable, form.items.front().word);
    Phrase phrase{Phrase::Kind::kInstruction, std::string(info->name), "", info};
    const bool has_operand = info->operand != Operand::kNone;
    if (has_operand) phrase.argument = spelling(form.items[1]);
    if (is_branch(info->opcode)) {
      // Once flattened, only blocks and loops enclose a branch.
      const auto inner = enclosing_.rbegin();
      phrase.argument = concat(std::count_if(inner, inner + form.items[1].number, is_group));
    }
    enclosing_.push_back(info->opcode);
    for (std::size_t at = has_operand ? 2 : 1; at < form.items.size(); ++at) {
      add_code(form.items[at], is_group(info->opcode) ? phrase.children : phrases);
    }
    enclosing_.pop_back();
    phrases.push_back(std::move(phrase));
  }

  void add_value(const Form& value, Phrases& atoms) const {
    if (value.kind != Form::Kind::kList) {
      atoms.push_back({Phrase::Kind::kAtom, spelling(value)});
      return;
    }
    const std::string brackets = source_.text[value.span.start] == '[' ? "[]" : "()";
    const std::size_t first = atoms.size();
    for (const Form& item : value.items) add_value(item, atoms);
    if (atoms.size() == first) atoms.push_back({Phrase::Kind::kAtom, ""});
    atoms[first].word.insert(0, 1, brackets.front());
    atoms.back().word += brackets.back();
  }

  const Source& source_;
  std::vector<Span> comments_;  // Those still to place, the next one last.
  std::vector<Opcode> enclosing_;
};

std::optional<std::string> lay_out_text(std::string_view text) {
  Source source{CellId(), decode_utf8(text)};
  // This also bounds how deep the readers recurse.
  const auto visible = [](char32_t c) { return !is_space(c); };
  if (std::count_if(source.text.begin(), source.text.end(), visible) > std::ptrdiff_t{kRoom}) {
    return std::nullopt;
  }
  const Dialect dialect = dialect_of(source.text);
  if (dialect == Dialect::kYaml) return std::nullopt;
  Source checked = source;
  if (dialect == Dialect::kModule) {
    compile_module_form(checked);
    const Form form = read_module(source);
    // The reader warns only of text after the module, which has no place in a layout.
    if (first_error(checked.diagnostics) != nullptr || !source.diagnostics.empty()) return {};
    return lay_out(PhraseReader(source).read_module(form));
  }
  compile_code(checked, Bans());
  const std::vector<Form> forms = read_code(source);
  if (first_error(checked.diagnostics) != nullptr) return std::nullopt;
  return lay_out(PhraseReader(source).read_code(forms));
}

// A block or a loop round the instructions from `start` up to `end`.
struct Group {
  Opcode opcode;
  std::size_t start;
  std::size_t end;
};

// The smallest group that the branch at `index` could use.
Group group_for(const Program& program, std::size_t index) {
  const std::size_t target = program[index].target;
  if (target <= index) return {Opcode::kLoop, target, index + 1};
  return {Opcode::kBlock, index, target};
}

bool serves(const Group& group, const Group& wanted) {
  return group.opcode == wanted.opcode &&
         (group.opcode == Opcode::kLoop ? group.start == wanted.start : group.end == wanted.end);
}

// Only the end of a loop and the start of a block can move, so those grow until the groups nest.
bool make_groups_nest(std::vector<Group>& groups) {
  for (bool grown = true; grown;) {
    grown = false;
    for (Group& first : groups) {
      for (Group& second : groups) {
        if (first.start >= second.start || second.start >= first.end || first.end >= second.end) {
          continue;
        }
        if (second.opcode == Opcode::kBlock) {
          second.start = first.start;
        } else if (first.opcode == Opcode::kLoop) {
          first.end = second.end;
        } else {
          return false;
        }
        grown = true;
      }
    }
  }
  return true;
}

// The groups that a program's jumps need, the outermost first.
std::optional<std::vector<Group>> groups_of(const Program& program) {
  std::vector<Group> groups;
  for (std::size_t index = 0; index < program.size(); ++index) {
    if (!is_branch(program[index].opcode)) continue;
    const Group wanted = group_for(program, index);
    const auto known = std::find_if(groups.begin(), groups.end(),
                                    [&](const Group& group) { return serves(group, wanted); });
    if (known == groups.end()) {
      groups.push_back(wanted);
    } else {
      known->end = wanted.end;
    }
  }
  if (!make_groups_nest(groups)) return std::nullopt;
  std::stable_sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
  return groups;
}

// The program on one line, with no space that it can do without.
std::optional<std::string> spell(const Program& program) {
  const std::optional<std::vector<Group>> groups = groups_of(program);
  if (!groups) return std::nullopt;
  std::string text;
  std::vector<Group> open;
  auto next = groups->begin();
  for (std::size_t index = 0; index < program.size(); ++index) {
    for (; next != groups->end() && next->start == index; ++next) {
      text += next->opcode == Opcode::kLoop ? "(loop" : "(block";
      open.push_back(*next);
    }
    const Instruction& instruction = program[index];
    text += concat("(", instruction.info->name);
    if (is_branch(instruction.opcode)) {
      const Group wanted = group_for(program, index);
      text += concat(std::find_if(open.rbegin(), open.rend(),
                                  [&](const Group& group) { return serves(group, wanted); }) -
                     open.rbegin());
    } else if (instruction.info->operand != Operand::kNone) {
      const bool toward =
          instruction.opcode == Opcode::kSend || instruction.opcode == Opcode::kReceive;
      text += toward ? concat(" ", name_of(instruction.direction)) : concat(instruction.operand);
    }
    for (text += ")"; !open.empty() && open.back().end == index + 1; open.pop_back()) text += ")";
  }
  return text;
}

// Characters need no spaces between them, so a longer table fits.
enum class Numbers : std::uint8_t { kInDigits, kAsCharacters };

std::string spell(const ModuleSpec& spec, Numbers numbers) {
  const ModuleInfo& info = kModules[static_cast<std::size_t>(spec.kind)];
  std::string text = concat("(module ", info.name);
  for (const KeyInfo& key : info.keys) {
    std::string value;
    for (const ModulePort& port : spec.ports) {
      if (port.key->key == key.key) value += concat(" ", name_of(port.direction));
    }
    if (key.role == KeyRole::kSize && spec.size != ModuleSpec::kDefaultSize) {
      value = concat(" ", spec.size);
    }
    if (key.role == KeyRole::kNumbers) {
      for (Value number : spec.data) {
        const bool visible = ' ' < number && number <= '~' && number != '\\';
        value += numbers == Numbers::kAsCharacters && visible
                     ? concat(" ?", std::string(1, static_cast<char>(number)))
                     : concat(" ", number);
      }
    }
    if (value.empty()) continue;
    if (key.role == KeyRole::kNumbers) value = concat(" [", value, "]");
    if (key.role == KeyRole::kReadsSeveral) value = concat(" (", value, ")");
    text += concat(" ", key.name, value);
  }
  return text + ")";
}

}  // namespace

std::string format_cell(std::string_view text) {
  // A layout may move a comment to another line, and the next then starts from other phrases.
  std::optional<std::string> laid = lay_out_text(text);
  for (int round = 0; laid && round < kMostRounds; ++round) {
    std::optional<std::string> again = lay_out_text(*laid);
    if (again == laid) return *laid;
    laid = std::move(again);
  }
  return std::string(text);
}

std::optional<std::string> print_program(const Program& program) {
  const std::optional<std::string> text = spell(program);
  return text ? lay_out_text(*text) : std::nullopt;
}

bool can_print(const Program& program) {
  const std::optional<std::string> text = spell(program);
  if (!text || text->size() > kRoom) return false;
  return text->size() <= kSurelyFits || lay_out_text(*text);
}

std::optional<std::string> print_module(const ModuleSpec& spec) {
  const std::optional<std::string> text = lay_out_text(spell(spec, Numbers::kInDigits));
  return text ? text : lay_out_text(spell(spec, Numbers::kAsCharacters));
}

}  // namespace asm_blox
