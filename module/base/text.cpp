#include "base/text.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <locale>
#include <numeric>

#include "base/characters.h"

namespace asm_blox {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::size_t kLongestQuote = 40;

const auto& utf8() {
  using Codec = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  static const auto& codec = std::use_facet<Codec>(std::locale::classic());
  return codec;
}

constexpr bool is_surrogate(char32_t c) { return 0xD800 <= c && c <= 0xDFFF; }

// Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::vector<std::size_t>, 3> rows;
  rows.fill(std::vector<std::size_t>(b.size() + 1));
  auto& [older, above, row] = rows;
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::rotate(rows.begin(), rows.begin() + 1, rows.end());
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// The names that start with `word`, in any case; or just the one that equals it.
Names completions_of(std::string_view word, const Names& names) {
  Names completions;
  for (const std::string& name : names) {
    if (lower_case(name.substr(0, word.size())) != lower_case(word)) continue;
    if (name.size() == word.size()) return {name};
    completions.push_back(name);
  }
  return completions;
}

// The one name that `word` most nearly spells, or none if all are far from it.
Names nearest_to(std::string_view word, const Names& names) {
  Names nearest;
  std::size_t too_far = word.size() <= 4 ? 2 : 3;
  for (const std::string& name : names) {
    if (name.size() >= word.size() + too_far) continue;
    const std::size_t distance = edit_distance(lower_case(word), lower_case(name));
    if (distance < too_far && distance < word.size()) {
      nearest = {name};
      too_far = distance;
    }
  }
  return nearest;
}

}  // namespace

Text decode_utf8(std::string_view bytes) {
  Text text(bytes.size(), 0);
  const auto* from = reinterpret_cast<const char8_t*>(bytes.data());
  const char8_t* const end = from + bytes.size();
  char32_t* to = text.data();
  for (std::mbstate_t state{};; ++from) {
    utf8().in(state, from, end, from, to, text.data() + text.size(), to);
    if (from == end) break;
    *to++ = kReplacement;
  }
  text.resize(static_cast<std::size_t>(to - text.data()));
  std::replace_if(text.begin(), text.end(), is_surrogate, kReplacement);
  return text;
}

std::string encode_utf8(TextView text) {
  std::u8string bytes(4 * text.size(), 0);
  const char32_t* from = text.data();
  char8_t* to = bytes.data();
  std::mbstate_t state{};
  utf8().out(state, from, from + text.size(), from, to, to + bytes.size(), to);
  return {bytes.data(), to};
}

bool is_utf8(std::string_view bytes) { return encode_utf8(decode_utf8(bytes)) == bytes; }

std::vector<TextView> split_lines(TextView text) {
  std::vector<TextView> lines;
  for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

Text trim_lines(TextView text) {
  Text result;
  for (TextView line : split_lines(text)) {
    result.append(line.substr(0, line.find_last_not_of(U" \t") + 1)).push_back('\n');
  }
  result.resize(result.find_last_not_of('\n') + 1);
  return result;
}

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
  std::string quoted = "\"";
  for (const char32_t& c : shown) {
    quoted += is_invisible(c) ? concat("<", describe_character(c), ">") : encode_utf8({&c, 1});
  }
  return quoted + "\"";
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
  // Guessing among thousands of names would keep Emacs waiting.
  constexpr std::size_t kMostNames = 500;
  constexpr std::size_t kMostGuesses = 4;
  if (word.empty() || word.size() > kLongestQuote || names.size() > kMostNames) return "";
  // An unfinished word is no misspelling: "sen" is on its way to "send", and not a slip for "set".
  Names guesses = completions_of(word, names);
  if (guesses.empty()) guesses = nearest_to(word, names);
  if (guesses.empty() || guesses.size() > kMostGuesses) return "";
  std::transform(guesses.begin(), guesses.end(), guesses.begin(), quote);
  return concat("; did you mean ", enumerate(guesses, "or"), "?");
}

std::string suggest_or_list(std::string_view word, const Names& names) {
  const std::string suggestion = did_you_mean(word, names);
  return suggestion.empty() ? concat("; use ", enumerate(names, "or")) : suggestion;
}

}  // namespace asm_blox
