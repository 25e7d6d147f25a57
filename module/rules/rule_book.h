// The rules of one puzzle, compiled: every name is resolved to an index.
//
// Neither a rule nor a function can use itself. So each local name has one slot for good, and the
// deepest evaluation is known in advance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/primitives.h"
#include "rules/random.h"
#include "rules/rule_reader.h"

namespace asm_blox {

class Constants;

// Local names in consecutive slots: one, or several that take a list apart.
struct Binding {
  std::size_t slot = 0;
  std::optional<std::size_t> parts = {};
};

struct Expression {
  Syntax syntax = Syntax::kNumber;
  Number number = 0;
  std::size_t index = 0;  // Of a local, a rule or a function. A draw has one to tell it apart.
  const Primitive* primitive = nullptr;
  std::vector<Expression> operands = {};  // What each binding binds, and then the others.
  std::vector<Binding> bindings = {};
  Text text = {};
  RuleId rule = {};        // The rule in whose text it stands,
  std::size_t offset = 0;  // and where.
};

// A function is a rule too, with parameters.
struct Rule {
  std::string key;  // Where it stands in the file.
  std::uint64_t stream;
  std::optional<Sexp> source;  // With none, its value must be given from outside.
  std::vector<Sexp> parameter_names = {};
  // A flat rule's value becomes one list of numbers, however the rule nests it.
  // Ports are flat, and their values may be given from outside.
  bool is_flat = false;

  // The rest is filled in by the compiler.
  std::optional<Expression> body = {};
  std::vector<Binding> parameters = {};
  std::set<RuleId> uses = {};  // The rules and functions that its own text names.
  bool draws = false;          // Its own text draws random numbers.
  bool is_constant = false;    // It depends on no chance, and on nothing that may be given.
};

class RuleBook {
 public:
  // The random draws of a rule depend on `stream` and the seed, and on no other rule.
  RuleId add(std::string key, std::string_view stream, std::optional<Sexp> source);
  // Returns false if the name is taken.
  bool name(const std::string& name, RuleId rule) { return names_.emplace(name, rule).second; }
  // The signature is a form such as (gcd a b). Throws a Problem if it is not, or is taken.
  // A function draws from the stream of the rule that calls it.
  void add_function(std::string key, const Sexp& signature, std::optional<Sexp> source);
  void make_flat(RuleId id) { rules_[static_cast<std::size_t>(id)].is_flat = true; }
  // Call once, when all the rules are in. The book is of use only if there are no problems.
  std::vector<Problem> compile();

  const Rule& operator[](RuleId id) const { return rules_[static_cast<std::size_t>(id)]; }
  std::size_t size() const { return rules_.size(); }
  std::size_t local_count() const { return local_count_; }
  std::size_t expression_count() const { return expression_count_; }
  Constants& constants() const { return *constants_; }

  // `rules` and all that they use. What the rules in `given` use is not followed.
  std::set<RuleId> needed_for(std::vector<RuleId> rules, const std::set<RuleId>& given) const;

 private:
  friend class RuleCompiler;
  class Analysis;

  using Index = std::map<std::string, RuleId, std::less<>>;

  std::vector<Rule> rules_;
  Index names_;
  Index functions_;
  std::size_t local_count_ = 0;
  std::size_t expression_count_ = 0;
  std::shared_ptr<Constants> constants_;
};

}  // namespace asm_blox
