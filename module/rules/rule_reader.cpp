#include "rules/rule_reader.h"

#include <charconv>

namespace asm_blox {
namespace {

class RuleReader {
 public:
  RuleReader(std::string_view text, std::size_t offset)
      : text_(decode_utf8(text)), offset_(offset) {}

  Sexp read_all() {
    if (!skip_space()) throw Problem{"the rule is empty; an empty text is ''", "", offset_};
    Sexp result = read(0);
    if (!skip_space()) return result;
    if (is_curly_quote(text_[result.offset - offset_])) fail(result.offset - offset_, kCurlyQuote);
    fail(at_, result.kind == Sexp::Kind::kName
                  ? "a text needs single quotes, and a form needs parentheses"
                  : "there is more after the end of the rule");
  }

 private:
  [[noreturn]] void fail(std::size_t place, std::string_view message) const {
    throw Problem{concat(message, ", at ", quote(encode_utf8(TextView(text_).substr(place, 20)))),
                  "", offset_ + place};
  }

  // Returns whether any text is left.
  bool skip_space() {
    for (bool comment = false; at_ < text_.size(); ++at_) {
      comment = text_[at_] == ';' || (comment && text_[at_] != '\n');
      if (!comment && !is_space(text_[at_])) return true;
    }
    return false;
  }

  Sexp read(int depth) {
    const std::size_t start = at_++;
    Sexp result = read_from(start, depth);
    result.offset = offset_ + start;
    return result;
  }

  Sexp read_from(std::size_t start, int depth) {
    switch (text_[start]) {
      case '(':
        return read_list(start, depth);
      case ')':
        fail(start, "this parenthesis closes nothing");
      case '?':
        return {Sexp::Kind::kNumber, static_cast<Number>(read_character(start))};
      case '"':
      case '\'':
        return read_text(start);
      default:
        return read_word(start);
    }
  }

  Sexp read_list(std::size_t start, int depth) {
    if (depth >= kRuleDepth) fail(start, concat("the rule nests over ", kRuleDepth, " deep"));
    Sexp list{Sexp::Kind::kList};
    while (skip_space()) {
      if (text_[at_] == ')') {
        ++at_;
        return list;
      }
      list.items.push_back(read(depth + 1));
    }
    fail(start, "this parenthesis is never closed");
  }

  char32_t read_character(std::size_t start) {
    const bool escaped = at_ < text_.size() && text_[at_] == '\\';
    at_ += escaped ? 1 : 0;
    if (at_ == text_.size()) fail(start, "the rule ends too soon");
    const char32_t c = text_[at_++];
    if (escaped && c == 'n') return '\n';
    return escaped && c == 's' ? ' ' : c;
  }

  Sexp read_text(std::size_t start) {
    Text text;
    while (at_ == text_.size() || text_[at_] != text_[start]) text += read_character(start);
    ++at_;
    return {.kind = Sexp::Kind::kText, .text = encode_utf8(text)};
  }

  Sexp read_word(std::size_t start) {
    at_ = std::min(text_.find_first_of(U" \t\n();\"'", at_), text_.size());
    const std::string word = encode_utf8(TextView(text_).substr(start, at_ - start));
    Number number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (end != word.data() + word.size()) return {.kind = Sexp::Kind::kName, .text = word};
    if (error != std::errc()) fail(start, "this number is too large for a rule");
    return {Sexp::Kind::kNumber, number};
  }

  Text text_;
  std::size_t offset_;
  std::size_t at_ = 0;
};

}  // namespace

Sexp read_rule(std::string_view text, std::size_t offset) {
  return RuleReader(text, offset).read_all();
}

}  // namespace asm_blox
