#include "puzzle/prose.h"

#include <algorithm>

#include "rules/evaluator.h"

namespace asm_blox {

std::string join_paragraphs(std::string_view text) {
  std::string joined;
  bool after_prose = false;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const bool prose = end > start && text[start] != ' ';
    if (start > 0) joined += prose && after_prose ? ' ' : '\n';
    joined += text.substr(start, end - start);
    after_prose = prose;
    start = end + 1;
  }
  return joined;
}

Template::Template(std::string_view utf8, const std::string& key, RuleBook& rules) {
  const Text text = decode_utf8(utf8);
  const auto part = [&](std::size_t start, std::size_t end) {
    return encode_utf8(Span{start, end}.in(text));
  };
  std::size_t done = 0;
  try {
    for (std::size_t open = text.find(U"{{"); open != Text::npos; open = text.find(U"{{", done)) {
      const std::size_t close = text.find(U"}}", open);
      if (close == Text::npos) throw Problem{"a {{ is never closed by }}", key, open};
      const Sexp rule = read_rule(part(open + 2, close), open + 2);
      gaps_.push_back({part(done, open), rules.add(key, key, rule)});
      done = close + 2;
    }
  } catch (const Problem& problem) {
    throw Problem{problem.message, key, problem.offset};
  }
  tail_ = part(done, text.size());
}

std::string Template::fill(const RuleBook& rules) const {
  if (gaps_.empty()) return tail_;
  Evaluator evaluator(rules);
  evaluator.begin_draw(std::nullopt);
  return fill(evaluator);
}

std::string Template::fill(Evaluator& evaluator) const {
  std::string text;
  for (const Gap& gap : gaps_) {
    const Datum value = evaluator.value_of(gap.rule);
    text += gap.text_before;
    text += value.is_list() ? encode_utf8(evaluator.read_text(gap.rule)) : concat(value.number());
    if (text.size() > kFileBytes) throw Problem{concat("the text is over ", kFileBytes, " bytes")};
  }
  return text + tail_;
}

}  // namespace asm_blox
