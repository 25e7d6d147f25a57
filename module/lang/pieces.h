// A text as lines of pieces that cannot be broken, so that it can be laid out again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/text.h"

namespace asm_blox {

// A text that is being edited. It may be unfinished, or wrong.
struct Draft {
  Text text;
  std::size_t point = 0;
};

// How well a new line would start with a piece, from best to worst.
enum class Break : std::uint8_t {
  kNatural,  // Before a form, a key, an item of a list, a comment or a word of one.
  kBetweenTokens,
  kAfterBracket,
  kInsideWord,  // Of a comment.
  kNever,
};

// A token; or the starter of a comment, or one character of it; or point, amid white space.
struct Piece {
  enum class Kind : std::uint8_t { kOpen, kClose, kAtom, kCommentStarter, kCommentText };

  Kind kind;
  Text text;
  std::size_t spaces = 0;  // Before it. For the first of a line, this is the indentation.
  std::size_t depth = 0;   // How many brackets are open before it.
  std::optional<std::size_t> point = {};  // An offset in `text`.
  Break before = Break::kNatural;
  bool needs_space = false;  // Or it would merge with the piece before.

  bool is_comment() const { return kind == Kind::kCommentStarter || kind == Kind::kCommentText; }
  std::size_t width() const { return spaces + text.size(); }
};

using Line = std::vector<Piece>;
using Lines = std::vector<Line>;

Lines cut_into_pieces(const Draft& draft);
Draft put_together(const Lines& lines);

}  // namespace asm_blox
