#include "lang/misfit.h"

#include <algorithm>
#include <map>

#include "base/characters.h"
#include "base/limits.h"

namespace asm_blox {
namespace {

constexpr char32_t kBorder = U'\u2502';

bool is_typable(char32_t c) { return c == '\n' || (c != kBorder && is_one_column(c)); }

// The offset of an untypable character of which `text` has more than `old`.
std::optional<std::size_t> new_untypable(TextView old, TextView text) {
  std::map<char32_t, int> allowed;
  for (char32_t c : old) {
    if (!is_typable(c)) ++allowed[c];
  }
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (!is_typable(text[offset]) && --allowed[text[offset]] < 0) return offset;
  }
  return std::nullopt;
}

// The characters that lines have past the last column.
struct Overhang {
  std::size_t total = 0;
  std::size_t longest = 0;
  std::size_t first_offset = 0;

  explicit Overhang(TextView text) {
    for (TextView line : split_lines(text)) {
      if (line.size() <= kTypedColumns) continue;
      if (total == 0) first_offset = static_cast<std::size_t>(&line[kTypedColumns] - text.data());
      total += line.size() - kTypedColumns;
      longest = std::max(longest, line.size() - kTypedColumns);
    }
  }
};

}  // namespace

std::optional<Misfit> misfit(TextView old, TextView text) {
  if (const std::optional<std::size_t> offset = new_untypable(old, text)) {
    return Misfit{*offset,
                  text[*offset] == kBorder
                      ? "A cell cannot hold \u2502, which marks its border in the saved file"
                      : concat("A cell cannot hold ", describe_character(text[*offset]),
                               ", which is not one column wide"),
                  false};
  }
  const std::vector<TextView> lines = split_lines(text);
  if (lines.size() > std::max<std::size_t>(kTypedLines, split_lines(old).size())) {
    return Misfit{static_cast<std::size_t>(lines[kTypedLines].data() - text.data()),
                  concat("That does not fit: a cell has ", kTypedLines, " lines"), true};
  }
  const Overhang before(old);
  const Overhang after(text);
  if (after.total > before.total || after.longest > before.longest) {
    return Misfit{after.first_offset,
                  concat("That does not fit: a line has ", kTypedColumns, " columns"), true};
  }
  return std::nullopt;
}

}  // namespace asm_blox
