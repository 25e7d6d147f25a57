#include "lang/printer_fill.h"

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "base/limits.h"

namespace asm_blox {
namespace {

// What lies before a word, from the worst place for a line break to the best.
enum class Gap : std::uint8_t {
  kAfterBracket,
  kBeforeArgument,
  kBeforeCloser,
  kBeforeForm,  // Also between the items of a list.
  kBeforeValue,
  kBeforeKey,
};

struct Word {
  std::string_view text;
  Gap gap;
  bool needs_space = false;
  const Phrase* comment = nullptr;
};

using Words = std::vector<Word>;

struct Filling {
  Gap breaks_from;  // A full line ends at a gap of this kind or a better one.
  bool spaces = false;
  bool keys_start_lines = false;
  bool indents = false;
};

constexpr auto kFillings = std::to_array<Filling>({{Gap::kBeforeForm, true, true, true},
                                                   {Gap::kBeforeForm, true, true},
                                                   {Gap::kBeforeForm, true},
                                                   {Gap::kBeforeForm},
                                                   {Gap::kBeforeCloser},
                                                   {Gap::kBeforeArgument},
                                                   {Gap::kAfterBracket}});

// Whether two atoms would run into each other. Brackets and characters end by themselves.
bool atoms_merge(std::string_view left, std::string_view right) {
  const bool closed = left.ends_with(')') || left.ends_with(']');
  const bool character = left.starts_with('?') || left.starts_with("[?");
  return !closed && !character && !right.starts_with('(') && !right.starts_with('[');
}

void add_head(const Phrase& phrase, Words& words) {
  words.push_back({"(", Gap::kBeforeForm});
  words.push_back({phrase.word, Gap::kAfterBracket});
  if (phrase.argument.empty()) return;
  words.push_back({phrase.argument, Gap::kBeforeArgument, phrase.argument_needs_space()});
}

void add_words(std::span<const Phrase> phrases, Words& words) {
  for (const Phrase& phrase : phrases) {
    if (phrase.kind == Phrase::Kind::kInstruction || phrase.kind == Phrase::Kind::kOpening)
      add_head(phrase, words);
    if (phrase.kind == Phrase::Kind::kInstruction || phrase.kind == Phrase::Kind::kClosing) {
      words.push_back({")", Gap::kBeforeCloser});
    } else if (phrase.is_comment()) {
      words.push_back({phrase.word, Gap::kBeforeKey, false, &phrase});
    } else if (phrase.kind != Phrase::Kind::kOpening) {
      const bool follows_key =
          !words.empty() && words.back().gap == Gap::kBeforeKey && words.back().comment == nullptr;
      const Gap gap = follows_key ? Gap::kBeforeValue : Gap::kBeforeForm;
      words.push_back({phrase.word, phrase.kind == Phrase::Kind::kKey ? Gap::kBeforeKey : gap,
                       words.empty() || atoms_merge(words.back().text, phrase.word)});
    }
  }
}

class Page {
 public:
  void write(std::span<const Word> words, const Filling& filling) {
    for (; !words.empty() && fits_; words = words.subspan(1)) {
      const Word& word = words.front();
      if (text_.empty() || ended_ || wants_new_line(words, filling)) {
        start_line(filling.indents && word.comment == nullptr ? indent_of(word) : 0);
      } else if (has_space(word, filling)) {
        append(" ");
      }
      append(word.text);
      ended_ = word.comment != nullptr;
      // A module's string may hold a line break, which no layout can move.
      fits_ = column_ <= kTypedColumns && lines_ <= kTypedLines &&
              word.text.find('\n') == std::string_view::npos;
    }
  }

  bool has_more_room_than(const Page& other) const {
    return fits_ &&
           (!other.fits_ || std::pair(lines_, column_) < std::pair(other.lines_, other.column_));
  }

  std::optional<std::string> text() const { return fits_ ? std::optional(text_) : std::nullopt; }

 private:
  static bool has_space(const Word& word, const Filling& filling) {
    const bool may_have = word.gap != Gap::kAfterBracket && word.gap != Gap::kBeforeCloser;
    return word.needs_space || (filling.spaces && may_have);
  }

  static int indent_of(const Word& word) {
    if (word.text == "(") return 0;
    if (word.gap == Gap::kBeforeKey) return 1;
    return word.gap == Gap::kBeforeValue ? 2 : 3;
  }

  bool wants_new_line(std::span<const Word> words, const Filling& filling) const {
    const Word& word = words.front();
    if (word.gap < filling.breaks_from) return false;
    const bool trails = word.comment != nullptr && word.comment->kind == Phrase::Kind::kRemark;
    if (word.gap == Gap::kBeforeKey && filling.keys_start_lines && !trails) return true;
    // Where there is room to indent, a list that is too long for its key's line starts the next.
    const bool keeps_list = filling.indents && word.gap == Gap::kBeforeValue;
    const Gap next_break = keeps_list ? Gap::kBeforeKey : filling.breaks_from;
    int column = column_;
    do {
      column += has_space(words.front(), filling) + columns_of(words.front().text);
      words = words.subspan(1);
    } while (!words.empty() && words.front().gap < next_break);
    return column > kTypedColumns;
  }

  void start_line(int indent) {
    if (lines_++ > 0) text_ += '\n';
    column_ = 0;
    append(std::string(static_cast<std::size_t>(indent), ' '));
  }

  void append(std::string_view text) {
    text_ += text;
    column_ += columns_of(text);
  }

  std::string text_;
  int lines_ = 0;
  int column_ = 0;
  bool ended_ = false;  // The line is, by a comment.
  bool fits_ = true;
};

std::optional<std::string> fill_in_order(const Phrases& phrases, const Filling& filling) {
  Words words;
  add_words(phrases, words);
  Page page;
  page.write(words, filling);
  return page.text();
}

// Nesting changes the order of the words, and with it how much is wasted at the end of each line.
std::optional<std::string> fill_with_nesting(std::span<const Phrase> phrases) {
  constexpr std::size_t kMostNested = 4;
  std::vector<Page> upto(1);
  Words words;
  for (std::size_t at = 0; at < phrases.size(); ++at) {
    Page best = upto[at];
    words.clear();
    add_words(phrases.subspan(at, 1), words);
    best.write(words, kFillings.back());
    const std::size_t most = phrases[at].can_nest() ? std::min(at, kMostNested) : 0;
    for (std::size_t count = 1; count <= most; ++count) {
      // A branch would need another depth.
      if (phrases[at - count].info == nullptr || phrases[at - count].branches()) break;
      words.clear();
      add_head(phrases[at], words);
      add_words(phrases.subspan(at - count, count), words);
      words.push_back({")", Gap::kBeforeCloser});
      Page nested = upto[at - count];
      nested.write(words, kFillings.back());
      if (nested.has_more_room_than(best)) best = std::move(nested);
    }
    upto.push_back(std::move(best));
  }
  return upto.back().text();
}

}  // namespace

std::optional<std::string> fill_lines(const Phrases& phrases) {
  for (const Filling& filling : std::span(kFillings).first(kFillings.size() - 1)) {
    if (auto text = fill_in_order(phrases, filling)) return text;
  }
  return fill_lines_tightly(phrases);
}

std::optional<std::string> fill_lines_tightly(const Phrases& phrases) {
  const std::optional<std::string> text = fill_in_order(phrases, kFillings.back());
  return text ? text : fill_with_nesting(phrases);
}

}  // namespace asm_blox
