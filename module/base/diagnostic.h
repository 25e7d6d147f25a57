// A player's mistake is data: where it is, how bad it is, and how to mend it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/grid.h"
#include "base/text.h"

namespace asm_blox {

// The characters of a text from `start` up to, but not including, `end`.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  std::size_t length() const { return end - start; }
  TextView in(TextView text) const { return text.substr(start, length()); }
};

// A place in a text. Both count from 0.
struct Place {
  std::size_t line = 0;
  std::size_t column = 0;

  static Place of(TextView text, std::size_t offset) {
    const TextView before = text.substr(0, offset);
    return {static_cast<std::size_t>(std::count(before.begin(), before.end(), U'\n')),
            before.size() - (before.rfind(U'\n') + 1)};
  }
};

enum class Severity : std::uint8_t { kNote, kWarning, kError };

struct Diagnostic {
  Severity severity;
  CellId cell;
  Span span;
  Place place;
  std::string message;
};

using Diagnostics = std::vector<Diagnostic>;

inline const Diagnostic* first_error(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::kError) return &diagnostic;
  }
  return nullptr;
}

enum class HighlightKind : std::uint8_t {
  kComment,
  kInstruction,
  kControl,
  kDirection,
  kNumber,
  kModule,
  kKey,
};

struct Highlight {
  Span span;
  HighlightKind kind;
};

// The text of one cell, and all that the compiler has to say about it.
struct Source {
  CellId cell;
  Text text;
  Diagnostics diagnostics = {};
  std::vector<Highlight> highlights = {};

  std::string spelling(Span span) const { return encode_utf8(span.in(text)); }

  // From the first visible character to the end of its line. The text must not be blank.
  Span first_line() const {
    const std::size_t start = text.find_first_not_of(U" \t\n");
    return {start, std::min(text.find('\n', start), text.size())};
  }

  void error(Span span, std::string message) { report(Severity::kError, span, std::move(message)); }
  void warn(Span span, std::string message) {
    report(Severity::kWarning, span, std::move(message));
  }
  void report(Severity severity, Span span, std::string message) {
    diagnostics.push_back({severity, cell, span, Place::of(text, span.start), std::move(message)});
  }
  void highlight(Span span, HighlightKind kind) { highlights.push_back({span, kind}); }
};

}  // namespace asm_blox
