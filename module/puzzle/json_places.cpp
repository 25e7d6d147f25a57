#include "puzzle/json_places.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "puzzle/json_field.h"

namespace asm_blox {
namespace {

using Json = nlohmann::json;

// No key of a puzzle lies deeper, and the paths of deeper ones would take quadratic memory.
constexpr std::size_t kDeepestKey = 8;
constexpr std::string_view kBetweenTokens = " \t\r\n,:";

// The length in bytes of the character at the start of `rest`, which is inside a JSON string.
std::size_t length_of_character(std::string_view rest) {
  constexpr std::size_t kEscapeLength = 6;  // As in \u00e9.
  if (rest.starts_with("\\u")) {
    const std::string digits = lower_case(rest.substr(2, 2));
    const bool is_surrogate = "d8" <= digits && digits <= "db";
    return is_surrogate ? 2 * kEscapeLength : kEscapeLength;
  }
  if (rest[0] == '\\') return 2;
  std::size_t length = 1;
  while ((rest[length] & 0xC0) == 0x80) ++length;
  return length;
}

// The byte at which a character stands in the string, or array of lines, at the byte `start`.
std::size_t byte_of_character(std::string_view json, std::size_t start, std::size_t offset) {
  std::size_t at = json[start] == '[' ? json.find_first_not_of(kBetweenTokens, start + 1) : start;
  if (json[at] != '"') return start;
  for (++at; offset > 0; --offset) {
    if (json[at] != '"') {
      at += length_of_character(json.substr(at));
      continue;
    }
    const std::size_t next_line = json.find_first_not_of(kBetweenTokens, at + 1);
    if (json[start] != '[' || json[next_line] != '"') break;
    at = next_line + 1;
  }
  return at;
}

// Listens to the library's parser, and notes where each key's name and value start.
class Outline : public Json::json_sax_t {
 public:
  explicit Outline(std::string_view json) : json_(json), stream_(std::string(json)) {
    Json::sax_parse(stream_, static_cast<Json::json_sax_t*>(this));
  }

  const std::vector<Problem>& repeats() const { return repeats_; }

  // A key that is missing has the place of the object that lacks it.
  Place place_of(const Problem& problem) const {
    std::string key = problem.key;
    while (!starts_.contains(key)) {
      const std::size_t last_part = key.find_last_of(".[");
      key.resize(last_part == std::string::npos ? 0 : last_part);
    }
    const Starts& starts = starts_.at(key);
    if (problem.blames_name) return place_at(starts.name);
    if (!problem.offset || key != problem.key) return place_at(starts.value);
    return place_at(byte_of_character(json_, starts.value, *problem.offset));
  }

 private:
  struct Starts {
    std::size_t name;
    std::size_t value;
  };

  struct Container {
    std::string key;
    bool is_array;
    std::size_t items = 0;
    std::map<std::string, std::size_t> names = {};  // Where each starts.
  };

  bool null() override { return value(); }
  bool boolean(bool) override { return value(); }
  bool number_integer(number_integer_t) override { return value(); }
  bool number_unsigned(number_unsigned_t) override { return value(); }
  bool number_float(number_float_t, const string_t&) override { return value(); }
  bool string(string_t&) override { return value(); }
  bool binary(binary_t&) override { return value(); }
  bool start_object(std::size_t) override { return open(false); }
  bool start_array(std::size_t) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t, const std::string&, const Json::exception&) override {
    return false;
  }

  bool key(string_t& name) override {
    name_start_ = take_token();
    if (depth_ > kDeepestKey) return true;
    Container& object = containers_.back();
    key_ = member_key(object.key, name);
    const auto [first, is_new] = object.names.emplace(name, name_start_);
    if (!is_new && repeats_.size() < kProblemsShown) {
      repeats_.push_back({.message = concat("this key is repeated, and hides the one on line ",
                                            place_at(first->second).line + 1),
                          .key = key_,
                          .place = place_at(name_start_)});
    }
    return true;
  }

  bool value() {
    const std::size_t start = take_token();
    if (depth_ > kDeepestKey) return true;
    const bool is_member = depth_ > 0 && !containers_.back().is_array;
    if (depth_ > 0 && !is_member)
      key_ = item_key(containers_.back().key, containers_.back().items++);
    starts_[key_] = {is_member ? name_start_ : start, start};
    return true;
  }

  bool open(bool is_array) {
    value();
    if (++depth_ <= kDeepestKey) containers_.push_back({key_, is_array});
    return true;
  }

  bool close() {
    take_token();
    if (depth_-- <= kDeepestKey) containers_.pop_back();
    return true;
  }

  // Returns the start of the token that the parser has just read.
  std::size_t take_token() {
    const std::size_t start = json_.find_first_not_of(kBetweenTokens, bytes_read_);
    bytes_read_ =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    return start;
  }

  Place place_at(std::size_t byte) const { return place_of_byte(json_, byte); }

  std::string_view json_;
  std::istringstream stream_;
  std::size_t bytes_read_ = 0;
  std::size_t depth_ = 0;
  std::vector<Container> containers_;
  std::string key_;  // Of the value that comes next, or came last.
  std::size_t name_start_ = 0;
  std::map<std::string, Starts> starts_;
  std::vector<Problem> repeats_;
};

}  // namespace

std::vector<Problem> place_in_file(std::string_view json, const std::vector<Problem>& problems) {
  const Outline outline(json);
  std::vector<Problem> placed = outline.repeats();
  for (Problem problem : problems) {
    problem.place = outline.place_of(problem);
    placed.push_back(std::move(problem));
  }
  return placed;
}

Place place_of_key(std::string_view json, const std::string& key) {
  return Outline(json).place_of({"", key});
}

}  // namespace asm_blox
