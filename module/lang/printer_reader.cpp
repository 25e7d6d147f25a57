#include "lang/printer_reader.h"

#include <cstddef>

#include "lang/compiler.h"
#include "lang/module_spec.h"
#include "lang/reader.h"

namespace asm_blox {
namespace {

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
    for (const Form& form : forms) add_code(form);
    add_comments(source_.text.size());
    return std::move(phrases_);
  }

  Phrases read_module(const Form& form) && {
    add_comments(form.items[1].span.start);
    phrases_.push_back({Phrase::Kind::kOpening, "module", spelling(form.items[1])});
    for (std::size_t at = 2; at + 1 < form.items.size(); at += 2) {
      add_comments(form.items[at].span.start);
      phrases_.push_back({Phrase::Kind::kKey, spelling(form.items[at])});
      add_value(form.items[at + 1]);
    }
    phrases_.push_back({Phrase::Kind::kClosing});
    add_comments(source_.text.size());
    return std::move(phrases_);
  }

 private:
  std::string spelling(const Form& atom) const {
    const std::string text = source_.spelling(atom.span);
    return atom.kind == Form::Kind::kWord && !atom.string ? lower_case(text) : text;
  }

  // One that is wider than a cell is broken between its words.
  void add_comment(Phrase::Kind kind, Text rest) {
    const std::size_t cut = rest.rfind(' ', kTypedColumns);
    const std::size_t kept = rest.find_last_not_of(' ', cut) + 1;
    if (std::ssize(rest) <= kTypedColumns || cut == Text::npos || kept <= 1) {
      return phrases_.push_back({kind, encode_utf8(rest)});
    }
    phrases_.push_back({kind, encode_utf8(rest.substr(0, kept))});
    add_comment(Phrase::Kind::kComment, rest.replace(0, rest.find_first_not_of(' ', cut), U"; "));
  }

  void add_comments(std::size_t before, bool may_trail = true) {
    for (; !comments_.empty() && comments_.back().start < before; comments_.pop_back()) {
      const Span span = comments_.back();
      const TextView earlier = TextView(source_.text).substr(0, span.start);
      const std::size_t visible = earlier.find_last_not_of(U" \t");
      const bool trails = may_trail && visible != TextView::npos && earlier[visible] != '\n';
      add_comment(trails ? Phrase::Kind::kRemark : Phrase::Kind::kComment,
                  trim_lines(span.in(source_.text)));
    }
  }

  void add_code(const Form& form) {
    add_comments(form.span.start);
    if (form.kind != Form::Kind::kList) {
      return phrases_.push_back({Phrase::Kind::kAtom, source_.spelling(form.span)});
    }
    const InstructionInfo* info = find_named(kInstructionTable, form.items.front().word);
    Phrase phrase{Phrase::Kind::kInstruction, std::string(info->name), "", info};
    const std::size_t first_nested = info->operand != Operand::kNone ? 2 : 1;
    if (first_nested == 2) phrase.argument = spelling(form.items[1]);
    if (is_branch(info->opcode)) {
      // Once flattened, only blocks and loops enclose a branch.
      const auto inner = enclosing_.rbegin();
      phrase.argument = concat(std::count_if(inner, inner + form.items[1].number, is_group));
    }
    if (is_group(info->opcode)) {
      phrases_.push_back({Phrase::Kind::kOpening, phrase.word});
      phrase = {Phrase::Kind::kClosing};
    } else if (first_nested < form.items.size()) {
      // A comment after "(send down" must not come to trail the instruction before it.
      add_comments(form.items[first_nested].span.start, false);
    }
    enclosing_.push_back(info->opcode);
    for (std::size_t at = first_nested; at < form.items.size(); ++at) add_code(form.items[at]);
    enclosing_.pop_back();
    phrases_.push_back(std::move(phrase));
  }

  void add_value(const Form& value) {
    if (value.kind != Form::Kind::kList) {
      return phrases_.push_back({Phrase::Kind::kAtom, spelling(value)});
    }
    const std::string brackets = source_.text[value.span.start] == '[' ? "[]" : "()";
    const std::size_t first = phrases_.size();
    for (const Form& item : value.items) add_value(item);
    if (phrases_.size() == first) phrases_.push_back({Phrase::Kind::kAtom});
    phrases_[first].word.insert(0, 1, brackets.front());
    phrases_.back().word += brackets.back();
  }

  const Source& source_;
  Phrases phrases_;
  std::vector<Span> comments_;  // Those still to place, the next one last.
  std::vector<Opcode> enclosing_;
};

}  // namespace

std::optional<Phrases> read_phrases(const Text& text) {
  const Dialect dialect = dialect_of(text);
  if (dialect == Dialect::kYaml) return std::nullopt;
  Source source{CellId(), text};
  Source checked = source;
  if (dialect == Dialect::kModule) {
    compile_module_form(checked);
    const Form form = read_module(source);
    // The reader warns only of text after the module, which has no place in a layout.
    if (first_error(checked.diagnostics) != nullptr || !source.diagnostics.empty()) return {};
    return PhraseReader(source).read_module(form);
  }
  compile_code(checked, Bans());
  const std::vector<Form> forms = read_code(source);
  if (first_error(checked.diagnostics) != nullptr) return std::nullopt;
  return PhraseReader(source).read_code(forms);
}

}  // namespace asm_blox
