// The rules of one puzzle, compiled: every name is resolved to an index.
//
// There are no functions, and a rule cannot use itself, so each local name has
// one slot for good, and the deepest evaluation is known in advance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/primitives.h"
#include "rules/rule_reader.h"

namespace asm_blox {

enum class RuleId : std::uint32_t {};

// Local names in consecutive slots: one, or several that take a list apart.
struct Binding {
  std::size_t slot = 0;
  std::optional<std::size_t> parts = {};
};

struct Expression {
  enum class Kind : std::uint8_t { kNumber, kLocal, kRule, kText, kCall, kIf, kLet, kFor, kScan };

  Kind kind = Kind::kNumber;
  Number number = 0;
  std::size_t index = 0;  // Of a local or a rule.
  const Primitive* primitive = nullptr;
  std::vector<Expression> operands = {};  // What each binding binds, and then the body.
  std::vector<Binding> bindings = {};
  Text text = {};
};

struct Rule {
  std::string key;  // Where it stands in the file.
  std::uint64_t stream;
  std::optional<Sexp> source;  // With none, its value must be given from outside.
  std::optional<Expression> body = {};
  bool is_flat = false;  // Then its value becomes one list of numbers, however the rule nests it.
};

class RuleBook {
 public:
  // The random draws of a rule depend on `stream` and the seed, and on no other rule.
  RuleId add(std::string key, std::string_view stream, std::optional<Sexp> source);
  // Returns false if the name is taken.
  bool name(const std::string& name, RuleId rule) { return names_.emplace(name, rule).second; }
  void make_flat(RuleId id) { rules_[static_cast<std::size_t>(id)].is_flat = true; }
  // Call once, when all the rules are in. The book is of use only if there are no problems.
  std::vector<Problem> compile();

  const Rule& operator[](RuleId id) const { return rules_[static_cast<std::size_t>(id)]; }
  std::size_t size() const { return rules_.size(); }
  std::size_t local_count() const { return local_count_; }
  std::size_t expression_count() const { return expression_count_; }

 private:
  class Compiler;
  class DepthCheck;

  std::vector<Rule> rules_;
  std::map<std::string, RuleId, std::less<>> names_;
  std::size_t local_count_ = 0;
  std::size_t expression_count_ = 0;
};

// No more problems than this are reported for one file.
inline constexpr std::size_t kProblemsShown = 20;

}  // namespace asm_blox
