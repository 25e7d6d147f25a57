#include "lang/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace asm_blox {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::size_t kLongestQuote = 40;

// Takes the first character off `bytes`.
char32_t take_character(std::string_view& bytes) {
  constexpr std::array<char32_t, 5> kLeastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(bytes.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  bytes.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4 || bytes.size() < length - 1) return kReplacement;
  char32_t code = lead & (0x7FU >> length);
  for (char byte : bytes.substr(0, length - 1)) {
    if ((byte & 0xC0) != 0x80) return kReplacement;
    code = code << 6 | static_cast<char32_t>(byte & 0x3F);
  }
  const bool surrogate = 0xD800 <= code && code <= 0xDFFF;
  if (code < kLeastOfLength[length] || code > 0x10FFFF || surrogate) return kReplacement;
  bytes.remove_prefix(length - 1);
  return code;
}

// Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = table[i][j];
      if (i == 0 || j == 0) {
        best = i + j;
        continue;
      }
      best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                       table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

}  // namespace

Text decode_utf8(std::string_view bytes) {
  Text text;
  text.reserve(bytes.size());
  while (!bytes.empty()) text += take_character(bytes);
  return text;
}

std::string encode_utf8(TextView text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (char32_t code : text) {
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    const char32_t marker = tail == 0 ? 0 : 0xFF80U >> tail;
    bytes += static_cast<char>(marker | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
  }
  return bytes;
}

bool is_utf8(std::string_view bytes) { return encode_utf8(decode_utf8(bytes)) == bytes; }

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if ('A' <= c && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string quote(std::string_view text) {
  Text shown = decode_utf8(text);
  if (shown.size() > kLongestQuote) shown.replace(kLongestQuote, Text::npos, U"...");
  std::replace_if(shown.begin(), shown.end(), is_control, U'?');
  return concat("\"", encode_utf8(shown), "\"");
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string enumerate(const Names& names, std::string_view conjunction) {
  std::string result;
  for (const std::string& name : names) {
    if (&name != &names.front())
      result += &name == &names.back() ? concat(" ", conjunction, " ") : ", ";
    result += name;
  }
  return result;
}

std::string did_you_mean(std::string_view word, const Names& names) {
  if (word.size() > kLongestQuote) return "";
  const std::string* nearest = nullptr;
  std::size_t too_far = word.size() <= 4 ? 2 : 3;
  for (const std::string& name : names) {
    if (name.size() >= word.size() + too_far) continue;
    const std::size_t distance = edit_distance(lower_case(word), lower_case(name));
    if (distance < too_far && distance < word.size()) {
      nearest = &name;
      too_far = distance;
    }
  }
  return nearest != nullptr ? concat("; did you mean ", quote(*nearest), "?") : "";
}

std::string suggest_or_list(std::string_view word, const Names& names) {
  const std::string suggestion = did_you_mean(word, names);
  return suggestion.empty() ? concat("; use ", enumerate(names, "or")) : suggestion;
}

}  // namespace asm_blox
