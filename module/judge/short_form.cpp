#include "judge/short_form.h"

#include <algorithm>

namespace asm_blox {
namespace {

constexpr std::string_view kFirstKey = "asm-blox";
constexpr TextView kBlanks = U" \n\u00A0";
// Stands for a space of YAML's indentation, which has a meaning and must not get lost.
constexpr char32_t kVisibleSpace = U'·';

struct Field {
  std::string key;  // In lower case.
  std::size_t key_start;
  std::size_t bar;
};

// Each bar that is not written as \| follows a key.
std::optional<Field> next_field(TextView text, std::size_t from) {
  std::size_t bar = text.find('|', from);
  while (bar != TextView::npos && bar > 0 && text[bar - 1] == '\\') bar = text.find('|', bar + 1);
  if (bar == TextView::npos) return std::nullopt;
  std::size_t end = bar;
  while (end > from && (text[end - 1] == '\n' || kMargin.find(text[end - 1]) != TextView::npos)) {
    --end;
  }
  std::size_t start = end;
  while (start > from && (is_alphanumeric(text[start - 1]) || text[start - 1] == '-')) --start;
  return Field{lower_case(encode_utf8(Span{start, end}.in(text))), start, bar};
}

std::optional<Field> first_field(TextView text) {
  std::optional<Field> field = next_field(text, 0);
  while (field && field->key != kFirstKey) field = next_field(text, field->bar + 1);
  return field;
}

// A line break in a value was a space before some program filled the paragraph.
Text value_in(TextView text) {
  Text value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char32_t c = text[at];
    if (c == '\n') {
      value.erase(value.find_last_not_of(' ') + 1);
      at = std::min(text.find_first_not_of(kMargin, at + 1), text.size()) - 1;
    }
    if (text.substr(at, 2) == U"\\|") continue;
    value += kBlanks.find(c) != TextView::npos ? U' ' : c;
  }
  value.erase(value.find_last_not_of(' ') + 1);
  return value.starts_with(' ') ? value.substr(1) : value;
}

std::optional<CellId> cell_of(const std::string& key) {
  for (CellId cell : kAllCells) {
    if (key == concat(cell.index())) return cell;
  }
  return std::nullopt;
}

void replace_indentation(Text& line, char32_t from, char32_t to) {
  std::fill_n(line.begin(), std::min(line.find_first_not_of(from), line.size()), to);
}

void add_line(BoardFile& board, CellId cell, Text line, Place place) {
  if (board.places[cell].size() == kCellLines) {
    throw BadBoardFile{place.line,
                       concat("cell ", cell.index(), " has more than ", kCellLines, " lines")};
  }
  if (line.find(kCellBorder) != Text::npos) {
    throw BadBoardFile{place.line, "a cell cannot hold the bar │"};
  }
  replace_indentation(line, kVisibleSpace, ' ');
  board.cells[cell] += (board.places[cell].empty() ? "" : "\n") + encode_utf8(line);
  board.places[cell].push_back(place);
}

// Finds the places of offsets that only ever rise, in one pass over the text.
class PlaceFinder {
 public:
  explicit PlaceFinder(TextView text) : text_(text) {}

  Place at(std::size_t offset) {
    const Place step = Place::of(text_.substr(offset_), offset - offset_);
    place_ = {place_.line + step.line, step.column + (step.line == 0 ? place_.column : 0)};
    offset_ = offset;
    return place_;
  }

 private:
  TextView text_;
  std::size_t offset_ = 0;
  Place place_;
};

std::string field_line(const std::string& key, TextView value) {
  Text escaped;
  for (char32_t c : value) {
    if (c == '|') escaped += '\\';
    escaped += is_control(c) ? U' ' : c;
  }
  return concat(std::string(kFirstKey.size() - key.size(), ' '), key, value.empty() ? " |" : " | ",
                encode_utf8(escaped), "\n");
}

std::string cell_lines(CellId cell, const std::string& text) {
  if (is_blank(text)) return "";
  const std::size_t first = text.find_first_not_of(" \t\n");
  const bool is_yaml = text[first] != '(' && text[first] != ';';
  std::string lines;
  const Text trimmed = trim_lines(decode_utf8(text));
  for (TextView each : split_lines(trimmed)) {
    Text line(each);
    if (is_yaml) replace_indentation(line, ' ', kVisibleSpace);
    lines += field_line(concat(cell.index()), line);
  }
  return lines;
}

}  // namespace

bool has_short_form(TextView text) { return first_field(text).has_value(); }

BoardFile read_short_form(TextView text) {
  BoardFile board;
  PlaceFinder places(text);
  std::optional<Field> field = first_field(text);
  while (field && field->key != "end") {
    Place place = places.at(field->bar);
    place.column += 2;
    const std::optional<Field> next = next_field(text, field->bar + 1);
    if (!next || next->key == kFirstKey) {
      throw BadBoardFile{place.line, "the board is cut short here: its last line is \"end |\""};
    }
    const Text value = value_in(Span{field->bar + 1, next->key_start}.in(text));
    if (const std::optional<CellId> cell = cell_of(field->key)) {
      add_line(board, *cell, value, place);
    } else if (field->key == kFirstKey) {
      board.puzzle =
          encode_utf8(value.substr(std::min(value.find_first_not_of(' '), value.size())));
      board.puzzle_line = place.line;
    } else if (field->key == "name") {
      board.name = encode_utf8(value);
    } else if (field->key == "assisted") {
      board.assisted = true;
    } else if (field->key != "score") {
      throw BadBoardFile{place.line, concat("the number of a cell, from 0 to ", kCellCount - 1,
                                            ", belongs before the bar, not ", quote(field->key))};
    }
    field = next;
  }
  for (CellId cell : kAllCells) {
    board.cells[cell].erase(board.cells[cell].find_last_not_of('\n') + 1);
  }
  return board;
}

std::string write_short_form(const BoardFile& board, const std::optional<Score>& score) {
  std::string text = field_line(std::string(kFirstKey), decode_utf8(board.puzzle));
  if (!board.name.empty()) text += field_line("name", decode_utf8(board.name));
  if (score) {
    text += field_line("score", decode_utf8(concat(count_of(score->ticks, "tick"), ", ",
                                                   count_of(score->cells, "cell"), ", ",
                                                   count_of(score->instructions, "instruction"))));
  }
  if (board.assisted) text += field_line("assisted", U"yes");
  for (CellId cell : kAllCells) text += cell_lines(cell, board.cells[cell]);
  return text + field_line("end", U"");
}

}  // namespace asm_blox
