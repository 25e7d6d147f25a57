#include "lang/pieces.h"

#include <algorithm>

#include "lang/reader.h"

namespace asm_blox {
namespace {

using Kind = Piece::Kind;

class Cutter {
 public:
  explicit Cutter(const Draft& draft)
      : text_(draft.text), point_(draft.point), dialect_(dialect_of(draft.text)) {}

  Lines cut() && {
    for (const auto& [kind, span] : read_tokens(text_)) {
      if (kind == Token::Kind::kComment) {
        add_comment(span);
      } else if (kind == Token::Kind::kAtom) {
        add(Kind::kAtom, span);
      } else {
        add(kind == Token::Kind::kOpen ? Kind::kOpen : Kind::kClose, span);
      }
    }
    if (!has_point_) add_lone_point();
    return std::move(lines_);
  }

 private:
  void add_comment(Span span) {
    constexpr std::size_t kLongestStarter = 3;
    const TextView comment = span.in(text_);
    const std::size_t starter =
        std::min({comment.find_first_not_of(comment.front()), comment.size(), kLongestStarter});
    add(Kind::kCommentStarter, {span.start, span.start + starter});
    for (std::size_t at = span.start + starter; at < span.end; ++at) {
      if (!is_space(text_[at])) add(Kind::kCommentText, {at, at + 1});
    }
  }

  void add_lone_point() {
    const bool same_line = text_.find('\n', end_) >= point_;
    const bool in_comment = previous_ && previous_->is_comment() && same_line;
    add(in_comment ? Kind::kCommentText : Kind::kAtom, {point_, point_});
  }

  void add(Kind kind, Span span) {
    if (!has_point_ && point_ < span.start) add_lone_point();
    Piece piece{kind, Text(span.in(text_)), 0, depth_};
    const bool stands_apart = end_ < span.start;
    for (; end_ < span.start; ++end_) {
      piece.spaces = text_[end_] == '\n' ? 0 : piece.spaces + 1;
      if (text_[end_] == '\n') lines_.emplace_back();
    }
    end_ = span.end;
    if (!has_point_ && point_ <= span.end) {
      piece.point = point_ - span.start;
      has_point_ = true;
    }
    if (previous_) {
      piece.before = break_between(*previous_, piece, stands_apart);
      piece.needs_space = stands_apart && would_merge(*previous_, piece);
    }
    if (kind == Kind::kOpen) ++depth_;
    if (kind == Kind::kClose && depth_ > 0) --depth_;
    previous_ = piece;
    lines_.back().push_back(std::move(piece));
  }

  Break break_between(const Piece& left, const Piece& right, bool stands_apart) const {
    if (right.kind == Kind::kCommentText) {
      if (left.kind == Kind::kCommentStarter) return Break::kNever;
      return stands_apart ? Break::kNatural : Break::kInsideWord;
    }
    if (right.is_comment() || dialect_ == Dialect::kYaml) return Break::kNatural;
    if (left.kind == Kind::kOpen) return Break::kAfterBracket;
    if (right.kind == Kind::kClose) return Break::kBetweenTokens;
    const bool starts_item =
        dialect_ == Dialect::kModule && (right.text.starts_with(':') || depth_ > 1);
    const bool natural = right.kind == Kind::kOpen || left.kind == Kind::kClose || starts_item;
    return natural ? Break::kNatural : Break::kBetweenTokens;
  }

  bool would_merge(const Piece& left, const Piece& right) const {
    if (right.kind == Kind::kCommentText || left.text == U"?" || left.text == U"?\\") return true;
    // Point counts as an atom, since one may be typed there.
    const bool point_left = left.point == left.text.size();
    const bool point_right = right.point == std::size_t{0};
    if (point_left || point_right) {
      return (point_left || left.kind == Kind::kAtom) && (point_right || right.kind == Kind::kAtom);
    }
    if (left.kind != Kind::kAtom || right.kind != Kind::kAtom) return false;
    // In code, (get0) is (get 0).
    return dialect_ != Dialect::kCode || !is_letter(left.text.back()) || !is_digit(right.text[0]);
  }

  TextView text_;
  std::size_t point_;
  Dialect dialect_;
  Lines lines_ = Lines(1);
  std::optional<Piece> previous_;
  std::size_t end_ = 0;  // Of the previous piece.
  std::size_t depth_ = 0;
  bool has_point_ = false;
};

}  // namespace

Lines cut_into_pieces(const Draft& draft) { return Cutter(draft).cut(); }

Draft put_together(const Lines& lines) {
  Draft draft;
  for (const Line& line : lines) {
    if (&line != &lines.front()) draft.text += '\n';
    for (const Piece& piece : line) {
      draft.text.append(piece.spaces, ' ');
      if (piece.point) draft.point = draft.text.size() + *piece.point;
      draft.text += piece.text;
    }
  }
  return draft;
}

}  // namespace asm_blox
