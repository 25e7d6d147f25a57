#include "puzzle/json_field.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/characters.h"
#include "rules/rule_reader.h"

namespace asm_blox {
namespace {

using Json = nlohmann::json;

// The library starts with its own error number and the place, and may quote any bytes.
std::string cause_of(const Json::exception& error) {
  std::string_view what = error.what();
  what.remove_prefix(std::min(what.size(), what.find("] ") + 2));
  if (what.starts_with("parse error")) what.remove_prefix(what.find(": ") + 2);
  return "this is not JSON: " + encode_utf8(decode_utf8(what.substr(0, 200)));
}

bool follows_comma(std::string_view text, std::size_t byte) {
  const std::size_t before = text.substr(0, byte).find_last_not_of(" \t\r\n");
  return before != std::string_view::npos && text[before] == ',';
}

// The library names the byte that it stumbled on, and says nothing of the character.
Problem syntax_problem(std::string_view text, const Json::parse_error& error) {
  const std::size_t byte = std::clamp<std::size_t>(error.byte, 1, text.size() + 1) - 1;
  const Place place = place_of_byte(text, byte);
  const Text characters = decode_utf8(text);
  const TextView line = split_lines(characters)[place.line];
  const char32_t culprit = place.column < line.size() ? line[place.column] : U'\n';
  std::string message = cause_of(error);
  if (is_blank(text)) {
    message = "the file is empty";
  } else if (is_curly_quote(culprit)) {
    message = kCurlyQuote;
  } else if (is_invisible(culprit)) {
    message = concat("this is not JSON: here is the character ", describe_character(culprit));
  } else if (culprit == '/' || culprit == '#') {
    message = "this is not JSON, which has no comments";
  } else if ((culprit == '}' || culprit == ']') && follows_comma(text, byte)) {
    message = "this is not JSON: remove the comma after the last item";
  } else if (line.substr(0, place.column).find_first_of(U"\u201C\u201D") != TextView::npos) {
    message += "; this line has a curly quote, and only a straight one ends a string";
  }
  return {.message = message, .place = place};
}

}  // namespace

std::string member_key(const std::string& key, const std::string& name) {
  const bool plain = name.size() <= kPuzzleNameLength && quote(name) == concat("\"", name, "\"");
  return concat(key, key.empty() ? "" : ".", plain && !name.empty() ? name : quote(name));
}

std::string item_key(const std::string& key, std::size_t index) {
  return concat(key, "[", index, "]");
}

Place place_of_byte(std::string_view text, std::size_t byte) {
  const Text before = decode_utf8(text.substr(0, byte));
  return Place::of(before, before.size());
}

Field Field::parse(std::string_view text) {
  try {
    return {std::make_shared<const Json>(Json::parse(text)), ""};
  } catch (const Json::parse_error& error) {
    throw syntax_problem(text, error);
  } catch (const Json::exception& error) {
    throw Problem{.message = cause_of(error), .place = Place()};
  }
}

Field Field::child(const Json& json, std::string key) const {
  return {std::shared_ptr<const Json>(json_, &json), std::move(key)};
}

void Field::expect(bool satisfied, std::string_view what) const {
  if (satisfied) return;
  const std::string found = json_->is_structured() ? concat("an ", json_->type_name())
                            : json_->is_string()   ? quote(json_->get_ref<const std::string&>())
                                                   : json_->dump();
  fail(concat("expected ", what, ", but found ", found));
}

std::optional<Field> Field::find(const std::string& name) const {
  expect(json_->is_object(), "an object in braces");
  const auto member = json_->find(name);
  if (member == json_->end()) return std::nullopt;
  return child(*member, member_key(key_, name));
}

Field Field::operator[](const std::string& name) const {
  std::optional<Field> member = find(name);
  if (!member) throw Problem{"this key is missing", member_key(key_, name)};
  return *std::move(member);
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  expect(json_->is_object(), "an object in braces");
  std::vector<std::pair<std::string, Field>> members;
  for (const auto& [name, value] : json_->get_ref<const Json::object_t&>()) {
    members.emplace_back(name, child(value, member_key(key_, name)));
  }
  return members;
}

void Field::allow_only(const Names& names) const {
  for (const auto& [name, member] : members()) {
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    throw member.name_problem("unknown key" + suggest_or_list(name, names));
  }
}

std::vector<Field> Field::items() const {
  expect(json_->is_array(), "an array in brackets");
  std::vector<Field> items;
  items.reserve(json_->size());
  for (const Json& item : *json_) items.push_back(child(item, item_key(key_, items.size())));
  return items;
}

bool Field::boolean() const {
  expect(json_->is_boolean(), "true or false");
  return json_->get<bool>();
}

std::int64_t Field::integer(std::int64_t least, std::int64_t most) const {
  const bool fits = json_->is_number_integer() &&
                    !(json_->is_number_unsigned() && json_->get<std::uint64_t>() > kMaxCount);
  const std::int64_t number = fits ? json_->get<std::int64_t>() : 0;
  if (!fits || number < least || number > most) {
    expect(false, concat("a whole number from ", least, " to ", most));
  }
  return number;
}

std::string Field::text(Lines lines) const {
  expect(json_->is_string(), "a string");
  const auto& text = json_->get_ref<const std::string&>();
  const Text characters = decode_utf8(text);
  for (std::size_t offset = 0; offset < characters.size(); ++offset) {
    const char32_t c = characters[offset];
    if (!is_control(c) || (c == '\n' && lines == Lines::kMany)) continue;
    throw Problem{concat("the text has a control character, ", describe_character(c)), key_,
                  offset};
  }
  return text;
}

std::string Field::line() const { return text(Lines::kOne); }

std::string Field::lines() const {
  if (!json_->is_array()) return text(Lines::kMany);
  std::string joined;
  for (const Field& item : items()) joined += item.text(Lines::kMany) + "\n";
  if (!joined.empty()) joined.pop_back();
  return joined;
}

std::string Field::canonical_text() const { return json_->dump(); }

bool Field::is_number() const { return json_->is_number(); }

bool Field::is_numbers() const {
  return json_->is_array() && (json_->empty() || json_->front().is_number());
}

}  // namespace asm_blox
