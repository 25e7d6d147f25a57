#include "lang/fit.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.h"
#include "lang/reader.h"

namespace asm_blox {
namespace {

using Kind = Piece::Kind;

enum class Spacing : std::uint8_t {
  kAsWritten,  // Lines and indentation stay, where they can.
  kSingle,     // The lines run together, without indentation.
  kLeast,      // And there are only the spaces that keep tokens apart.
};

struct Style {
  Spacing spacing;
  Break worst_break;  // Lines are filled up to breaks like this. Worse ones are a last resort.
};

// From the gentlest to the tightest.
constexpr auto kStyles = std::to_array<Style>({{Spacing::kAsWritten, Break::kNatural},
                                               {Spacing::kSingle, Break::kNatural},
                                               {Spacing::kLeast, Break::kBetweenTokens},
                                               {Spacing::kLeast, Break::kAfterBracket}});

std::size_t width_of(const Line& line) {
  std::size_t width = 0;
  for (const Piece& piece : line) width += piece.width();
  return width;
}

bool fits(TextView text) {
  const std::vector<TextView> lines = split_lines(text);
  return lines.size() <= kTypedLines && std::all_of(lines.begin(), lines.end(), [](TextView line) {
           return line.size() <= kTypedColumns;
         });
}

// One attempt to lay out a text.
class Fitter {
 public:
  Fitter(Style style, Dialect dialect, bool keep_points_line)
      : style_(style), is_yaml_(dialect == Dialect::kYaml), keep_points_line_(keep_points_line) {}

  Lines lay_out(const Lines& written) && {
    for (Line& line :
         style_.spacing == Spacing::kAsWritten ? Lines(written) : run_together(written)) {
      add_wrapped(std::move(line));
    }
    drop_blank_lines();
    while (lines_.size() > kTypedLines) {
      if (!join_two_lines()) break;
    }
    return std::move(lines_);
  }

 private:
  // Whether `lower` may move up to the end of `upper`. Neither is blank.
  bool may_join(const Line& upper, const Line& lower) const {
    const Piece& first = lower.front();
    if (is_yaml_ || (keep_points_line_ && first.point == std::size_t{0})) return false;
    if (!upper.back().is_comment())
      return !first.is_comment() || style_.spacing != Spacing::kAsWritten;
    return first.is_comment() && !first.point && style_.spacing == Spacing::kLeast;
  }

  static void join(Line& upper, Line lower) {
    if (upper.back().is_comment()) {
      lower.erase(lower.begin());
      if (lower.empty()) return;
      if (upper.back().kind == Kind::kCommentText) lower.front().before = Break::kNatural;
      lower.front().needs_space = true;
    }
    Piece& first = lower.front();
    const bool hugs =
        first.kind == Kind::kClose || first.text.empty() || upper.back().kind == Kind::kOpen;
    first.spaces = first.needs_space || !hugs ? 1 : 0;
    upper.insert(upper.end(), lower.begin(), lower.end());
  }

  static void squeeze(Line& line, Spacing spacing) {
    for (Piece& piece : line) {
      const bool spaced = spacing == Spacing::kLeast ? piece.needs_space : piece.spaces > 0;
      piece.spaces = spaced && &piece != &line.front() ? 1 : 0;
    }
  }

  Lines run_together(const Lines& written) const {
    Lines lines;
    for (const Line& line : written) {
      if (line.empty()) continue;
      if (!lines.empty() && may_join(lines.back(), line)) {
        join(lines.back(), line);
      } else {
        lines.push_back(line);
      }
    }
    for (Line& line : lines) squeeze(line, style_.spacing);
    return lines;
  }

  // The index of the last piece that may start a new line, such that those before it fit.
  static std::optional<std::size_t> last_break(const Line& line, Break worst) {
    std::optional<std::size_t> found;
    std::size_t width = line.front().width();
    for (std::size_t at = 1; at < line.size() && width <= kTypedColumns; ++at) {
      if (line[at].before <= worst) found = at;
      width += line[at].width();
    }
    return found;
  }

  // Takes spaces out of a line that is too long, and tells whether there were any to spare.
  static bool give_up_spaces(Line& line) {
    const std::size_t width = width_of(line);
    if (width - line.front().spaces <= kTypedColumns) {
      line.front().spaces -= width - kTypedColumns;
    } else {
      squeeze(line, Spacing::kSingle);
    }
    return width_of(line) < width;
  }

  void add_wrapped(Line line) {
    while (width_of(line) > kTypedColumns) {
      std::optional<std::size_t> at = last_break(line, style_.worst_break);
      if (!at && !is_yaml_ && give_up_spaces(line)) continue;
      for (Break worst : {Break::kBetweenTokens, Break::kAfterBracket, Break::kInsideWord}) {
        if (!at) at = last_break(line, worst);
      }
      if (!at) break;
      if (style_.spacing == Spacing::kAsWritten && !is_yaml_) at = outermost_break(line, *at);
      Line rest = continuation(line, *at);
      line.erase(line.begin() + static_cast<std::ptrdiff_t>(*at), line.end());
      lines_.push_back(std::exchange(line, std::move(rest)));
    }
    lines_.push_back(std::move(line));
  }

  // A form that holds the break `at` moves down whole, if it fits on a line of its own.
  std::size_t outermost_break(const Line& line, std::size_t at) const {
    for (std::size_t earlier = at - 1; earlier > 0; --earlier) {
      const bool is_outer =
          line[earlier].before == Break::kNatural && line[earlier].depth < line[at].depth;
      if (is_outer && width_of(continuation(line, earlier)) <= kTypedColumns) at = earlier;
    }
    return at;
  }

  // The pieces of `line` from the index `at`, as a line of their own.
  Line continuation(const Line& line, std::size_t at) const {
    Line rest(line.begin() + static_cast<std::ptrdiff_t>(at), line.end());
    if (rest.front().kind == Kind::kCommentText) {
      const auto starter = std::find_if(line.begin(), line.end(),
                                        [](const Piece& piece) { return piece.is_comment(); });
      rest.front().spaces = std::min<std::size_t>(starter[1].spaces, 1);
      rest.front().before = Break::kNever;
      rest.insert(rest.begin(), {Kind::kCommentStarter, starter->text, 0, starter->depth});
    }
    rest.front().spaces = indentation(line.front(), rest.front());
    return rest;
  }

  // A space for each bracket that has opened since `above`, which starts the line before.
  std::size_t indentation(const Piece& above, const Piece& piece) const {
    if (style_.spacing != Spacing::kAsWritten) return 0;
    // YAML needs a value to stand further in than its key.
    const std::size_t deeper = piece.depth + (is_yaml_ && above.text.ends_with(':') ? 1 : 0);
    return std::max(above.spaces + deeper, above.depth) - above.depth;
  }

  void drop_blank_lines() {
    std::ptrdiff_t surplus = std::ssize(lines_) - kTypedLines;
    Lines kept;
    for (Line& line : lines_) {
      if (!line.empty() || surplus-- <= 0) kept.push_back(std::move(line));
    }
    lines_ = std::move(kept);
  }

  bool join_two_lines() {
    for (auto lower = lines_.begin() + 1; lower != lines_.end(); ++lower) {
      if (!may_join(lower[-1], *lower)) continue;
      Line joined = lower[-1];
      join(joined, *lower);
      if (width_of(joined) > kTypedColumns) continue;
      lower[-1] = std::move(joined);
      lines_.erase(lower);
      return true;
    }
    return false;
  }

  Style style_;
  bool is_yaml_;
  bool keep_points_line_;  // A line that starts at point was just made with RET.
  Lines lines_;
};

// This bounds the work of all that follows. It leaves a margin, as merged comments lose starters.
bool is_far_too_long(TextView text) {
  const auto visible =
      std::count_if(text.begin(), text.end(), [](char32_t c) { return !is_space(c); });
  return visible > 2 * kTypedLines * kTypedColumns;
}

}  // namespace

std::optional<Draft> fit(const Draft& draft) {
  if (fits(draft.text)) return draft;
  if (is_far_too_long(draft.text)) return std::nullopt;
  const Lines written = cut_into_pieces(draft);
  const Dialect dialect = dialect_of(draft.text);
  for (const bool keep_points_line : {true, false}) {
    for (const Style& style : kStyles) {
      // In YAML, lines and indentation have a meaning.
      if (dialect == Dialect::kYaml && style.spacing != Spacing::kAsWritten) break;
      Draft result = put_together(Fitter(style, dialect, keep_points_line).lay_out(written));
      if (fits(result.text)) return result;
    }
  }
  return std::nullopt;
}

}  // namespace asm_blox
