#include "lang/reader.h"

#include <algorithm>
#include <cstddef>

namespace asm_blox {
namespace {

constexpr bool is_word_character(char32_t c) { return is_letter(c) || c == '_'; }

constexpr bool is_module_word_character(char32_t c) {
  return !is_space(c) && TextView(U"()[];\"").find(c) == TextView::npos;
}

constexpr std::string_view advice_on_stray(char32_t c) {
  if (c == '\'' || c == '"') return "write a character as ?a";
  if (c == '+') return "a positive number has no sign, and (add) adds";
  return "a comment starts with \";\"";
}

enum class Dialect : std::uint8_t { kCode, kModule };

class Reader {
 public:
  Reader(Source& source, Dialect dialect)
      : source_(source), text_(source.text), dialect_(dialect) {}

  // Skips white space and comments, and tells whether anything follows.
  bool find_form() {
    for (skip(is_space); next_is(';'); skip(is_space)) {
      const std::size_t start = at_;
      skip([](char32_t c) { return c != '\n'; });
      source_.highlight(since(start), HighlightKind::kComment);
    }
    return at_ < text_.size();
  }

  Form read_form() {
    start_ = at_;
    const char32_t first = text_[at_++];
    if (first == '(') return read_list(')');
    if (first == ')') return invalid("This \")\" closes nothing; remove it");
    if (first == '?') return read_character();
    return dialect_ == Dialect::kCode ? read_code_atom(first) : read_module_atom(first);
  }

  Span rest() const { return {at_, text_.find_last_not_of(U" \t\n") + 1}; }

 private:
  bool next_is(char32_t c) const { return at_ < text_.size() && text_[at_] == c; }
  Span since(std::size_t start) const { return {start, at_}; }
  Span token() const { return since(start_); }

  void skip(auto wanted) {
    while (at_ < text_.size() && wanted(text_[at_])) ++at_;
  }

  Form invalid(std::string message) {
    source_.error(token(), std::move(message));
    return {Form::Kind::kInvalid, token()};
  }

  Form word(Span letters) const {
    return {Form::Kind::kWord, token(), lower_case(source_.spelling(letters))};
  }

  Form number(Value value) {
    source_.highlight(token(), HighlightKind::kNumber);
    return {Form::Kind::kNumber, token(), "", value};
  }

  Form read_list(char32_t closer) {
    Form list{Form::Kind::kList, token()};
    while (find_form() && !next_is(closer)) list.items.push_back(read_form());
    if (next_is(closer)) {
      ++at_;
    } else {
      source_.error(list.span,
                    concat("This ", quote(source_.spelling(list.span)), " is never closed; add a ",
                           quote(encode_utf8({&closer, 1}))));
    }
    list.span.end = at_;
    return list;
  }

  Form read_character() {
    if (at_ == text_.size() || next_is(' ') || next_is('\n')) {
      return invalid(R"("?" needs a character after it; a space is ?\s and a newline ?\n)");
    }
    const char32_t c = text_[at_++];
    if (c == '\\') return read_escape();
    if (c > kMaxValue) {
      return invalid(
          concat("This character's code, ", static_cast<Value>(c), ", is over ", kMaxValue));
    }
    return number(static_cast<Value>(c));
  }

  Form read_escape() {
    switch (at_ < text_.size() ? text_[at_++] : 0) {
      case 'n':
        return number('\n');
      case 's':
        return number(' ');
      case 'b':
        return number('\b');
      default:
        return invalid(R"(Unknown escape; there are ?\n, ?\s and ?\b, and a backslash is 92)");
    }
  }

  Form read_code_atom(char32_t first) {
    if (is_word_character(first)) {
      skip(is_word_character);
      // It would be read as "br", a lone "-" and "if", which cannot compile either.
      if (text_.substr(start_).starts_with(U"br-if")) at_ += 3;
      return word(token());
    }
    if (first != '-' && !is_digit(first)) {
      return invalid(concat("Unexpected character ", quote(source_.spelling(token())), "; ",
                            advice_on_stray(first)));
    }
    skip(is_digit);
    const std::optional<Value> value = parse_number(token().in(text_));
    if (!value) source_.warn(token(), "A lone \"-\" counts as 0; put its digits right after it");
    if (is_value(value.value_or(0))) return number(value.value_or(0));
    return invalid(concat("This number is outside ", -kMaxValue, "..", kMaxValue));
  }

  Form read_module_atom(char32_t first) {
    if (first == '[') return read_list(']');
    if (first == ']') return invalid("This \"]\" closes nothing; remove it");
    if (first == '"') {
      skip([](char32_t c) { return c != '"'; });
      if (!next_is('"')) return invalid("These quotes are never closed");
      ++at_;
      return word({start_ + 1, at_ - 1});
    }
    skip(is_module_word_character);
    const std::optional<Value> value = parse_number(token().in(text_));
    return value ? number(*value) : word(token());
  }

  Source& source_;
  TextView text_;
  Dialect dialect_;
  std::size_t start_ = 0;  // Of the latest token.
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Form> read_code(Source& source) {
  Reader reader(source, Dialect::kCode);
  std::vector<Form> forms;
  while (reader.find_form()) forms.push_back(reader.read_form());
  return forms;
}

bool starts_with_module(TextView text) {
  const auto skip_blanks = [&text] {
    while (!text.empty() && (is_space(text.front()) || text.front() == ';')) {
      text.remove_prefix(text.front() == ';' ? std::min(text.find('\n'), text.size()) : 1);
    }
  };
  constexpr std::string_view kModule = "module";
  skip_blanks();
  if (!text.starts_with('(')) return false;
  text.remove_prefix(1);
  skip_blanks();
  return lower_case(encode_utf8(text.substr(0, kModule.size()))) == kModule;
}

Form read_module(Source& source) {
  Reader reader(source, Dialect::kModule);
  reader.find_form();
  Form form = reader.read_form();
  if (reader.find_form()) {
    source.warn(reader.rest(), "Text after a module is ignored; move it to another cell");
  }
  return form;
}

std::optional<Value> parse_number(TextView word) {
  constexpr Value kHuge = 1'000'000;
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  if (word.empty() || !std::all_of(word.begin(), word.end(), is_digit)) return std::nullopt;
  Value size = 0;
  for (char32_t digit : word) size = std::min(size * 10 + static_cast<Value>(digit - '0'), kHuge);
  return negative ? -size : size;
}

}  // namespace asm_blox
