#include "rules/rule_book.h"

#include <algorithm>
#include <utility>

#include "rules/constants.h"
#include "rules/rule_compiler.h"

namespace asm_blox {

// Follows each rule into all that it uses. That finds cycles, its depth, and if it is constant.
class RuleBook::Analysis {
 public:
  explicit Analysis(RuleBook& book) : book_(book), heights_(book.size()) {}

  int height_of_rule(std::size_t index, int depth) {
    Rule& rule = book_.rules_[index];
    std::optional<int>& height = heights_[index];
    if (height == kUnderWay) {
      throw Problem{"the rule depends on itself; to repeat something, use for, scan or while",
                    rule.key};
    }
    if (!height) {
      height = kUnderWay;
      height = rule.body ? height_of(*rule.body, depth) : 0;
      rule.is_constant = is_constant(rule);
    }
    check(depth + *height);
    return *height;
  }

 private:
  static constexpr int kUnderWay = -1;

  static void check(int depth) {
    if (depth <= kRuleDepth) return;
    throw Problem{concat("the rule nests over ", kRuleDepth, " deep, with the names that it uses")};
  }

  int height_of(const Expression& expression, int depth) {
    check(depth);
    int height = 0;
    if (expression.syntax == Syntax::kRule || expression.syntax == Syntax::kFunction) {
      height = 1 + height_of_rule(expression.index, depth + 1);
    }
    for (const Expression& operand : expression.operands) {
      height = std::max(height, 1 + height_of(operand, depth + 1));
    }
    return height;
  }

  bool is_constant(const Rule& rule) const {
    return rule.body && !rule.draws &&
           std::all_of(rule.uses.begin(), rule.uses.end(), [&](RuleId used) {
             return book_[used].is_constant && !book_[used].is_flat;
           });
  }

  RuleBook& book_;
  std::vector<std::optional<int>> heights_;
};

RuleId RuleBook::add(std::string key, std::string_view stream, std::optional<Sexp> source) {
  rules_.push_back({std::move(key), label_of(stream), std::move(source)});
  return static_cast<RuleId>(rules_.size() - 1);
}

void RuleBook::add_function(std::string key, const Sexp& signature, std::optional<Sexp> source) {
  const std::vector<Sexp>& words = signature.items;
  if (words.empty() || words[0].kind != Sexp::Kind::kName ||
      !std::all_of(words.begin(), words.end(), is_names)) {
    throw Problem{"a function's key is its name and its parameters, as in \"(gcd a b)\""};
  }
  if (functions_.contains(words[0].text)) {
    throw Problem{concat("two functions share the name ", quote(words[0].text))};
  }
  functions_[words[0].text] = add(std::move(key), "", std::move(source));
  rules_.back().parameter_names.assign(words.begin() + 1, words.end());
}

std::vector<Problem> RuleBook::compile() {
  constants_ = std::make_shared<Constants>();
  std::vector<Problem> problems;
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    if (problems.size() == kProblemsShown) return problems;
    try {
      RuleCompiler(*this, static_cast<RuleId>(index)).compile_rule();
    } catch (const Problem& problem) {
      problems.push_back({problem.message, rules_[index].key, problem.offset});
    }
    rules_[index].source.reset();
  }
  Analysis analysis(*this);
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    try {
      analysis.height_of_rule(index, 0);
    } catch (const Problem& problem) {
      problems.push_back({problem.message, problem.key.empty() ? rules_[index].key : problem.key});
      break;
    }
  }
  return problems;
}

std::set<RuleId> RuleBook::needed_for(std::vector<RuleId> rules,
                                      const std::set<RuleId>& given) const {
  std::set<RuleId> needed;
  while (!rules.empty()) {
    const RuleId rule = rules.back();
    rules.pop_back();
    if (!needed.insert(rule).second || given.contains(rule)) continue;
    rules.insert(rules.end(), (*this)[rule].uses.begin(), (*this)[rule].uses.end());
  }
  return needed;
}

}  // namespace asm_blox
