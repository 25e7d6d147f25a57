#include "judge/comparison.h"

#include <algorithm>
#include <array>

#include "vm/case.h"

namespace asm_blox {
namespace {

std::vector<TextView> unindented_lines(TextView text) {
  if (text.empty()) return {};
  std::vector<TextView> lines = split_lines(text);
  for (TextView& line : lines)
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  if (lines.size() > kCellLines) throw BadRequest(concat("A cell has over ", kCellLines, " lines"));
  return lines;
}

}  // namespace

std::vector<ComparedLines> compare_cells(std::string_view left, std::string_view right) {
  const Text left_text = trim_lines(decode_utf8(left));
  const Text right_text = trim_lines(decode_utf8(right));
  if (left_text == right_text) return {};
  const std::vector<TextView> a = unindented_lines(left_text);
  const std::vector<TextView> b = unindented_lines(right_text);

  // The length of the longest common subsequence of a, from i on, and b, from j on.
  std::array<std::array<int, kCellLines + 1>, kCellLines + 1> common{};
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      common[i][j] =
          a[i] == b[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }

  std::vector<ComparedLines> rows;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const bool both = i < a.size() && j < b.size();
    if (both && (a[i] == b[j] || common[i + 1][j + 1] == common[i][j])) {
      rows.push_back({i, j, a[i] == b[j]});
      ++i;
      ++j;
    } else if (i < a.size() && common[i + 1][j] == common[i][j]) {
      rows.push_back({i++, std::nullopt});
    } else {
      rows.push_back({std::nullopt, j++});
    }
  }
  return rows;
}

}  // namespace asm_blox
