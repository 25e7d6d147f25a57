#include "puzzle/example.h"

#include <algorithm>

#include "puzzle/dealer.h"

namespace asm_blox {
namespace {

constexpr std::size_t kExampleWidth = 50;
constexpr std::size_t kExampleValues = 12;
constexpr std::size_t kExampleLines = 4;

std::string padded(const std::string& text, std::size_t width) {
  return text + std::string(width - std::min(width, text.size()), ' ');
}

struct Row {
  std::string label;
  const Values* values;
};

// The values stand in columns, so that an answer is under its question.
std::string table_of(const std::vector<Row>& rows) {
  std::size_t label_width = 0;
  std::size_t width = 0;
  for (const Row& row : rows) {
    label_width = std::max(label_width, row.label.size() + 1);
    for (std::size_t i = 0; i < std::min(kExampleValues, row.values->size()); ++i) {
      width = std::max(width, concat(" ", (*row.values)[i]).size());
    }
  }
  std::string table;
  for (const Row& row : rows) {
    std::string line = padded(row.label, label_width);
    std::size_t shown = 0;
    for (; shown < std::min(kExampleValues, row.values->size()); ++shown) {
      if (line.size() + width > kExampleWidth) break;
      const std::string value = concat((*row.values)[shown]);
      line += std::string(width - value.size(), ' ') + value;
    }
    table += concat(line, shown < row.values->size() ? " ...\n" : "\n");
  }
  return table;
}

std::string excerpt(const std::string& label, TextView text) {
  constexpr std::size_t kLabelWidth = 8;
  std::string lines = text.empty() ? padded(label, kLabelWidth) + "(empty)\n" : "";
  for (std::size_t count = 0; !text.empty(); ++count) {
    lines += padded(count == 0 ? label : "", kLabelWidth);
    if (count == kExampleLines) return lines + "...\n";
    const TextView line = text.substr(0, text.find('\n'));
    const TextView shown = line.substr(0, kExampleWidth - kLabelWidth);
    lines += concat(encode_utf8(shown), shown == line ? "\n" : " ...\n");
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

std::string example_of(const Case& task) {
  std::vector<Row> rows;
  for (const Input& input : task.inputs) rows.push_back({"in  " + input.port.name, &input.values});
  for (const Output& output : task.outputs) {
    if (output.values) rows.push_back({"out " + output.port.name, &*output.values});
  }
  std::string example = table_of(rows);
  if (task.editor) {
    example += excerpt("text", task.editor->text) + excerpt("target", task.editor->target);
  }
  if (task.screen && task.screen->target) example += "Run the board to see the picture to draw.\n";
  if (!example.empty()) example.pop_back();
  return example;
}

}  // namespace

std::string worked_example(const Puzzle& puzzle) {
  try {
    return example_of(Dealer(puzzle).deal(1));
  } catch (const BadPuzzle& failure) {
    return failure.what();
  }
}

}  // namespace asm_blox
