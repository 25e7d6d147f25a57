// Small tools for text and for the wording of messages.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace asm_blox {

// Text whose positions count code points, as those of Emacs do.
using Text = std::u32string;
using TextView = std::u32string_view;

// What is not valid UTF-8 becomes U+FFFD.
Text decode_utf8(std::string_view bytes);
std::string encode_utf8(TextView text);
bool is_utf8(std::string_view bytes);

constexpr bool is_space(char32_t c) { return c == ' ' || c == '\t' || c == '\n'; }
constexpr bool is_digit(char32_t c) { return '0' <= c && c <= '9'; }
constexpr bool is_letter(char32_t c) { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z'); }
constexpr bool is_alphanumeric(char32_t c) { return is_letter(c) || is_digit(c); }
constexpr bool is_control(char32_t c) { return c < ' ' || (0x7F <= c && c <= 0x9F); }

constexpr bool is_blank(std::string_view text) {
  return text.find_first_not_of(" \t\n") == std::string_view::npos;
}

// The lines of `text`, of which there is always one more than there are newlines.
std::vector<TextView> split_lines(TextView text);

// `text` without the white space at the end of each line, and at its own end.
Text trim_lines(TextView text);

std::string lower_case(std::string_view text);

namespace detail {
inline void append(std::string& to, std::string_view text) { to += text; }
void append(std::string& to, std::integral auto number) { to += std::to_string(number); }
}  // namespace detail

// Strings and integers, run together.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string result;
  (detail::append(result, parts), ...);
  return result;
}

// A stranger's text in quotes: shortened, with no control characters, and invisible ones named.
std::string quote(std::string_view text);

// "1 value", "2 values".
std::string count_of(std::int64_t count, std::string_view noun);

using Names = std::vector<std::string>;

// "a, b or c", with the given last word.
std::string enumerate(const Names& names, std::string_view conjunction);

// `; did you mean "add"?` if `word` starts or nearly spells one of `names`, else nothing.
std::string did_you_mean(std::string_view word, const Names& names);

// The near miss if there is one, else `; use a, b or c`.
std::string suggest_or_list(std::string_view word, const Names& names);

// The `name` of each row of a table.
template <typename Table>
Names names_in(const Table& table) {
  Names names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

// The row of a table that has this `name`, or null.
template <typename Table>
constexpr auto find_named(const Table& table, std::string_view name) -> decltype(&*table.begin()) {
  for (const auto& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

}  // namespace asm_blox
