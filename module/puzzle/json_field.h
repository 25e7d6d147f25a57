// A value in a JSON file, which knows its own key for the sake of messages.
// Whatever is not as expected is thrown as a Problem.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/problem.h"

namespace asm_blox {

// The path of a member or an item of the value at `key`.
std::string member_key(const std::string& key, const std::string& name);
std::string item_key(const std::string& key, std::size_t index);

Place place_of_byte(std::string_view text, std::size_t byte);

class Field {
 public:
  // Throws a Problem that has its place if the text is not JSON.
  static Field parse(std::string_view text);

  const std::string& key() const { return key_; }
  [[noreturn]] void fail(std::string message) const { throw Problem{std::move(message), key_}; }
  // A problem with the key itself, and not with its value.
  Problem name_problem(std::string message) const {
    return {.message = std::move(message), .key = key_, .blames_name = true};
  }

  // Of an object.
  std::optional<Field> find(const std::string& name) const;
  Field operator[](const std::string& name) const;
  std::vector<std::pair<std::string, Field>> members() const;
  void allow_only(const Names& names) const;

  std::vector<Field> items() const;
  bool boolean() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  // One line, with no control characters.
  std::string line() const;
  // A string, or an array of strings that are its lines.
  std::string lines() const;

  // As JSON with no white space, and with the keys of objects sorted.
  std::string canonical_text() const;

  bool is_number() const;
  bool is_numbers() const;  // An array that is empty, or starts with a number.

 private:
  enum class Lines : std::uint8_t { kOne, kMany };

  Field(std::shared_ptr<const nlohmann::json> json, std::string key)
      : json_(std::move(json)), key_(std::move(key)) {}

  Field child(const nlohmann::json& json, std::string key) const;
  void expect(bool satisfied, std::string_view what) const;
  std::string text(Lines lines) const;

  std::shared_ptr<const nlohmann::json> json_;
  std::string key_;
};

}  // namespace asm_blox
