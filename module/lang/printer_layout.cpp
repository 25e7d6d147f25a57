#include "lang/printer_layout.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/limits.h"

namespace asm_blox {
namespace {

using PhraseKind = Phrase::Kind;

// What lies between two tokens, from the least willing to be a line break to the most.
enum class Gap : std::uint8_t { kInsideBracket, kArgument, kCloser, kOperand, kStatement, kNone };

struct Layout {
  int nesting;  // How many levels of operands go inside an instruction.
  int indent;
  Gap breaks_at;  // A line ends at every gap from this kind up,
  Gap may_break;  // and at those from this kind up when it is full.
  bool spaces = true;
};

constexpr auto kLayouts = [] {
  using enum Gap;
  return std::to_array<Layout>({{2, 2, kStatement, kOperand},
                                {1, 2, kStatement, kOperand},
                                {2, 1, kStatement, kOperand},
                                {1, 1, kStatement, kOperand},
                                {2, 1, kStatement, kOperand, false},
                                {1, 0, kStatement, kOperand},
                                {1, 1, kNone, kOperand},
                                {0, 1, kNone, kOperand},
                                {0, 0, kNone, kOperand},
                                {0, 0, kNone, kOperand, false},
                                {0, 0, kNone, kCloser, false},
                                {0, 0, kNone, kArgument, false},
                                {0, 0, kNone, kInsideBracket, false}});
}();

int width_of(std::string_view text) {
  // In UTF-8, a byte that continues a character starts with the bits 10.
  return static_cast<int>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; }));
}

bool is_group(const Phrase& phrase) {
  return phrase.info != nullptr && is_group(phrase.info->opcode);
}

bool gives_value(const Phrase& phrase) {
  return phrase.info != nullptr && phrase.info->pushes == 1;
}

// Whether it makes its value without taking any from the code before it.
bool stands_alone(const Phrase& phrase) {
  return gives_value(phrase) && std::ssize(phrase.children) == phrase.info->pops &&
         std::all_of(phrase.children.begin(), phrase.children.end(), stands_alone);
}

int height_of(const Phrase& phrase) {
  int height = 0;
  for (const Phrase& child : phrase.children) height = std::max(height, height_of(child) + 1);
  return height;
}

// Moves into each instruction the ones before it that make its operands.
Phrases nest(const Phrases& flat, int levels) {
  Phrases nested;
  for (Phrase phrase : flat) {
    if (is_group(phrase)) {
      phrase.children = nest(phrase.children, levels);
    } else if (phrase.info != nullptr && phrase.info->nesting == Nesting::kNests) {
      const int wanted = phrase.info->opcode == Opcode::kDup ? 1 : phrase.info->pops;
      while (std::ssize(phrase.children) < wanted && !nested.empty() &&
             gives_value(nested.back()) && height_of(nested.back()) < levels &&
             (phrase.children.empty() || stands_alone(phrase.children.front()))) {
        phrase.children.insert(phrase.children.begin(), std::move(nested.back()));
        nested.pop_back();
      }
    }
    nested.push_back(std::move(phrase));
  }
  return nested;
}

class Page {
 public:
  explicit Page(const Layout& layout) : layout_(layout) {}

  std::optional<std::string> write(const Phrases& phrases) && {
    for (const Phrase& phrase : phrases) add(phrase, Gap::kStatement, 0, 0);
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      place(at);
      // A module's string may hold a line break, which no layout can move.
      if (tokens_[at].text.find('\n') != std::string::npos) return std::nullopt;
      if (column_ > kTypedColumns || lines_ > kTypedLines) return std::nullopt;
    }
    return std::move(text_);
  }

 private:
  struct Token {
    std::string text;
    Gap gap;
    int indent;
    PhraseKind kind = PhraseKind::kAtom;
  };

  static bool is_comment(PhraseKind kind) {
    return kind == PhraseKind::kComment || kind == PhraseKind::kRemark;
  }

  int flat_width(const Phrase& phrase) const {
    int width = 2 + width_of(phrase.word);
    if (!phrase.argument.empty()) width += 1 + width_of(phrase.argument);
    for (const Phrase& child : phrase.children) width += layout_.spaces + flat_width(child);
    return width;
  }

  // `closers` is how many brackets will close right after the phrase.
  void add(const Phrase& phrase, Gap gap, int indent, int closers) {
    if (phrase.kind == PhraseKind::kInstruction || phrase.kind == PhraseKind::kModule) {
      tokens_.push_back({"(", gap, indent});
      tokens_.push_back({phrase.word, Gap::kInsideBracket, indent});
      if (!phrase.argument.empty()) tokens_.push_back({phrase.argument, Gap::kArgument, indent});
      add_children(phrase, indent, closers + 1);
      tokens_.push_back({")", Gap::kCloser, indent});
      return;
    }
    tokens_.push_back({phrase.word, gap, indent, phrase.kind});
    for (const Phrase& atom : phrase.children) add(atom, Gap::kOperand, indent + layout_.indent, 0);
  }

  void add_children(const Phrase& parent, int indent, int closers) {
    const Phrases& children = parent.children;
    const auto fits = [](int width) { return width <= kTypedColumns; };
    const bool is_body = is_group(parent) || parent.kind == PhraseKind::kModule;
    const bool one_line = !is_body && fits(indent + flat_width(parent) + closers - 1);
    // Two operands look best one under the other, beside their instruction.
    const int beside = indent + 2 + width_of(parent.word);
    const bool aligned = !is_body && layout_.indent == 2 && children.size() == 2 &&
                         fits(beside + flat_width(children.front())) &&
                         fits(beside + flat_width(children.back()) + closers);
    for (const Phrase& child : children) {
      const bool stays = one_line || (aligned && &child == &children.front());
      add(child, stays ? Gap::kOperand : Gap::kStatement,
          aligned ? beside : indent + layout_.indent, &child == &children.back() ? closers : 0);
    }
  }

  bool has_space_before(std::size_t at) const {
    const Token& token = tokens_[at];
    if (token.gap == Gap::kInsideBracket || token.gap == Gap::kCloser) return false;
    // In code, a bracket or a number parts itself from a word.
    const bool parts_itself =
        token.text == "(" || (token.gap == Gap::kArgument && !is_letter(token.text.front()));
    const std::string_view before = at > 0 ? std::string_view(tokens_[at - 1].text) : "";
    const bool follows_character = before.starts_with('?') || before.starts_with("[?");
    return layout_.spaces || !(parts_itself || follows_character);
  }

  // The width of a token, with those after it that must share its line.
  int width_from(std::size_t at) const {
    int width = width_of(tokens_[at].text);
    while (++at < tokens_.size() && tokens_[at].gap < layout_.may_break) {
      width += has_space_before(at) + width_of(tokens_[at].text);
    }
    return width;
  }

  void start_line(int indent) {
    if (lines_++ > 0) text_ += '\n';
    column_ = 0;
    append(std::string(static_cast<std::size_t>(indent), ' '));
  }

  void append(std::string_view text) {
    text_ += text;
    column_ += width_of(text);
  }

  void place(std::size_t at) {
    const Token& token = tokens_[at];
    const bool space = has_space_before(at);
    const bool full =
        token.gap >= layout_.may_break && column_ + space + width_from(at) > kTypedColumns;
    const bool wants_line =
        token.kind != PhraseKind::kRemark &&
        (token.kind == PhraseKind::kComment ? layout_.spaces : token.gap >= layout_.breaks_at);
    if (at == 0 || is_comment(tokens_[at - 1].kind) || wants_line || full) {
      // A comment gives up its indentation before it is wrapped.
      const int room = std::max(kTypedColumns - width_of(token.text), 0);
      start_line(is_comment(token.kind) ? std::min(token.indent, room) : token.indent);
    } else if (space) {
      append(" ");
    }
    is_comment(token.kind) ? append_comment(token.text) : append(token.text);
  }

  void append_comment(std::string_view comment) {
    for (Text rest = decode_utf8(comment);;) {
      const std::size_t cut = rest.rfind(' ', kTypedColumns);
      const std::size_t kept = rest.find_last_not_of(' ', cut) + 1;
      if (std::ssize(rest) <= kTypedColumns || cut == Text::npos || kept <= 1) {
        return append(encode_utf8(rest));
      }
      append(encode_utf8(rest.substr(0, kept)));
      start_line(0);
      rest.replace(0, rest.find_first_not_of(' ', cut), U"; ");
    }
  }

  const Layout& layout_;
  std::vector<Token> tokens_;
  std::string text_;
  int lines_ = 0;
  int column_ = 0;
};

}  // namespace

std::optional<std::string> lay_out(const Phrases& phrases) {
  for (const Layout& layout : kLayouts) {
    if (auto text = Page(layout).write(nest(phrases, layout.nesting))) return text;
  }
  return std::nullopt;
}

}  // namespace asm_blox
