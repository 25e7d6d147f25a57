#include "lang/reader.h"

#include <algorithm>
#include <array>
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

// The character that a backslash and `letter` stand for.
constexpr std::optional<char32_t> escaped(char32_t letter) {
  const std::size_t row = TextView(U"nsb").find(letter);
  return row == TextView::npos ? std::nullopt : std::optional(U"\n \b"[row]);
}

class Reader {
 public:
  Reader(Source& source, Dialect dialect)
      : source_(source), text_(source.text), dialect_(dialect) {}

  // Skips white space and comments, and tells whether anything follows.
  bool find_form() {
    for (skip(is_space); next_is(';'); skip(is_space)) {
      source_.highlight(read_comment(), HighlightKind::kComment);
    }
    return at_ < text_.size();
  }

  std::vector<Token> read_tokens() {
    std::vector<Token> tokens;
    for (skip(is_space); at_ < text_.size(); skip(is_space)) tokens.push_back(read_token());
    return tokens;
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
  Span token() const { return {start_, at_}; }

  void skip(auto wanted) {
    while (at_ < text_.size() && wanted(text_[at_])) ++at_;
  }

  Span read_comment() {
    start_ = at_;
    skip([](char32_t c) { return c != '\n'; });
    return token();
  }

  Token read_token() {
    using enum Token::Kind;
    if (next_is(dialect_ == Dialect::kYaml ? '#' : ';')) return {kComment, read_comment()};
    start_ = at_;
    if (dialect_ == Dialect::kYaml) {
      skip([](char32_t c) { return !is_space(c); });
      return {kAtom, token()};
    }
    const bool in_module = dialect_ == Dialect::kModule;
    if (next_is('(') || (in_module && next_is('['))) return {kOpen, {start_, ++at_}};
    if (next_is(')') || (in_module && next_is(']'))) return {kClose, {start_, ++at_}};
    return {kAtom, read_form().span};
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
    const bool has_letter = at_ < text_.size() && !is_space(text_[at_]);
    const std::optional<char32_t> c = has_letter ? escaped(text_[at_++]) : std::nullopt;
    if (c) return number(static_cast<Value>(*c));
    return invalid(R"(Unknown escape; there are ?\n, ?\s and ?\b, and a backslash is 92)");
  }

  Form read_string() {
    Text string;
    bool has_bad_escape = false;
    while (at_ < text_.size() && !next_is('"')) {
      char32_t c = text_[at_++];
      if (c == '\\' && at_ < text_.size()) {
        c = text_[at_++];
        if (c == '\n') continue;
        has_bad_escape |= is_alphanumeric(c) && !escaped(c);
        c = escaped(c).value_or(c);
      }
      string.push_back(c);
    }
    if (!next_is('"')) return invalid("These quotes are never closed");
    ++at_;
    if (has_bad_escape) return invalid(R"(Unknown escape; there are \n, \s, \b, \" and \\)");
    Form form = word({start_ + 1, at_ - 1});
    form.string = string;
    return form;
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
    if (first == '"') return read_string();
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

// Takes a prefix such as "#x" or "0x" off `word`, and returns its radix; else 10.
Value take_radix(TextView& word) {
  constexpr std::array kRadixes = {16, 8, 2, 16, 8, 2};
  const std::size_t row = word.size() > 2 ? TextView(U"xobXOB").find(word[1]) : TextView::npos;
  if (row == TextView::npos || (word[0] != '#' && word[0] != '0')) return 10;
  word.remove_prefix(2);
  return kRadixes[row];
}

}  // namespace

Dialect dialect_of(TextView text) {
  if (starts_with_module(text)) return Dialect::kModule;
  const std::size_t first = text.find_first_not_of(U" \t\n");
  const bool code = first == TextView::npos || TextView(U"();").find(text[first]) != TextView::npos;
  return code ? Dialect::kCode : Dialect::kYaml;
}

std::vector<Token> read_tokens(TextView text) {
  Source scratch{CellId(), Text(text)};
  return Reader(scratch, dialect_of(text)).read_tokens();
}

std::vector<Form> read_code(Source& source) {
  Reader reader(source, Dialect::kCode);
  std::vector<Form> forms;
  while (reader.find_form()) forms.push_back(reader.read_form());
  return forms;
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
  const Value radix = take_radix(word);
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  if (const std::size_t last = word.find_last_not_of('0');
      last < word.size() && word[last] == '.') {
    word = word.substr(0, last);
  }
  if (word.empty()) return std::nullopt;
  Value size = 0;
  for (char c : lower_case(encode_utf8(word))) {
    const std::size_t digit = std::string_view("0123456789abcdef").find(c);
    if (digit >= static_cast<std::size_t>(radix)) return std::nullopt;
    size = std::min(size * radix + static_cast<Value>(digit), kHuge);
  }
  return negative ? -size : size;
}

}  // namespace asm_blox
