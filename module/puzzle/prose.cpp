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

Template::Template(std::string_view text, const std::string& key, RuleBook& rules) {
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    if (close == std::string_view::npos) throw Problem{"a {{ is never closed by }}"};
    const Sexp rule = read_rule(text.substr(open + 2, close - open - 2));
    gaps_.push_back({std::string(text.substr(0, open)), rules.add(key, key, rule)});
    text.remove_prefix(close + 2);
  }
  tail_ = text;
}

std::string Template::fill(const RuleBook& rules) const {
  if (gaps_.empty()) return tail_;
  Evaluator evaluator(rules);
  evaluator.begin_draw(std::nullopt);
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
