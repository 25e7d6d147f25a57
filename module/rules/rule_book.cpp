#include "rules/rule_book.h"

#include <algorithm>
#include <utility>

namespace asm_blox {

class RuleBook::Compiler {
 public:
  explicit Compiler(RuleBook& book) : book_(book) {}

  Expression compile(const Sexp& sexp) {
    ++book_.expression_count_;
    switch (sexp.kind) {
      case Sexp::Kind::kNumber:
        return {Expression::Kind::kNumber, sexp.number};
      case Sexp::Kind::kText:
        return {.kind = Expression::Kind::kText, .text = decode_utf8(sexp.text)};
      case Sexp::Kind::kName:
        return resolve(sexp.text);
      default:
        return compile_form(sexp.items);
    }
  }

 private:
  struct Local {
    std::string name;
    std::size_t slot;
  };

  Expression resolve(const std::string& name) const {
    for (auto local = scope_.rbegin(); local != scope_.rend(); ++local) {
      if (local->name == name) return {.kind = Expression::Kind::kLocal, .index = local->slot};
    }
    if (const auto rule = book_.names_.find(name); rule != book_.names_.end()) {
      return {.kind = Expression::Kind::kRule, .index = static_cast<std::size_t>(rule->second)};
    }
    if (const Primitive* primitive = find_named(primitives(), name)) {
      throw Problem{concat(quote(name), " needs parentheses: ", primitive->usage())};
    }
    Names known = names_in(scope_);
    for (const auto& [other, rule] : book_.names_) known.push_back(other);
    throw Problem{concat("unknown name ", quote(name), did_you_mean(name, known))};
  }

  static const Primitive& head_of(const std::vector<Sexp>& form) {
    if (form.empty() || form[0].kind != Sexp::Kind::kName) {
      throw Problem{"a form starts with a primitive, as in (+ A 1) or (list 1 2)"};
    }
    const std::string& name = form[0].text;
    const Primitive* primitive = find_named(primitives(), name);
    if (primitive == nullptr) {
      throw Problem{
          concat("unknown primitive ", quote(name), did_you_mean(name, names_in(primitives())))};
    }
    if (form.size() - 1 < primitive->least || form.size() - 1 > primitive->most) {
      throw Problem{concat(quote(name), " cannot take ", count_of(std::ssize(form) - 1, "operand"),
                           "; write ", primitive->usage())};
    }
    return *primitive;
  }

  Expression compile_form(const std::vector<Sexp>& form) {
    using enum Expression::Kind;
    constexpr std::array kKindOfSyntax = {kCall, kIf, kLet, kFor, kScan};
    const Primitive& primitive = head_of(form);
    Expression result{.kind = kKindOfSyntax[static_cast<std::size_t>(primitive.syntax)],
                      .primitive = &primitive};
    const std::span<const Sexp> operands = std::span(form).subspan(1);
    if (result.kind == kCall || result.kind == kIf) {
      for (const Sexp& operand : operands) result.operands.push_back(compile(operand));
    } else {
      compile_clauses(result, operands.first(operands.size() - 1), operands.back());
    }
    return result;
  }

  // A clause of `let` sees those before it. The lists of a loop see none of its names.
  void compile_clauses(Expression& result, std::span<const Sexp> clauses, const Sexp& body) {
    const std::size_t outer = scope_.size();
    const bool in_turn = result.kind == Expression::Kind::kLet;
    for (const Sexp& clause : clauses) {
      if (clause.items.size() != 2 || !is_names(clause.items[0])) {
        throw Problem{concat("a clause is a name, or a list of names, and a value; write ",
                             result.primitive->usage())};
      }
      result.operands.push_back(compile(clause.items[1]));
      if (in_turn) result.bindings.push_back(bind(clause.items[0]));
    }
    for (const Sexp& clause : in_turn ? clauses.first(0) : clauses) {
      result.bindings.push_back(bind(clause.items[0]));
    }
    result.operands.push_back(compile(body));
    scope_.resize(outer);
  }

  static bool is_names(const Sexp& sexp) {
    const auto is_name = [](const Sexp& each) { return each.kind == Sexp::Kind::kName; };
    if (sexp.kind != Sexp::Kind::kList) return is_name(sexp);
    return std::all_of(sexp.items.begin(), sexp.items.end(), is_name);
  }

  Binding bind(const Sexp& names) {
    Binding binding{book_.local_count_};
    if (names.kind == Sexp::Kind::kList) binding.parts = names.items.size();
    for (const Sexp& name : binding.parts ? std::span(names.items) : std::span(&names, 1)) {
      if (scope_.size() == kRuleLocals) {
        throw Problem{concat("over ", kRuleLocals, " local names are in use at once")};
      }
      scope_.push_back({name.text, book_.local_count_++});
    }
    return binding;
  }

  RuleBook& book_;
  std::vector<Local> scope_;
};

// Measures how deep a rule nests with all the rules that it uses, and so finds cycles too.
class RuleBook::DepthCheck {
 public:
  explicit DepthCheck(const RuleBook& book) : book_(book), heights_(book.size()) {}

  int height_of_rule(std::size_t index, int depth) {
    const Rule& rule = book_.rules_[index];
    std::optional<int>& height = heights_[index];
    if (height == kUnderWay) throw Problem{"the rule depends on itself", rule.key};
    if (!height) {
      height = kUnderWay;
      height = rule.body ? height_of(*rule.body, depth) : 0;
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
    if (expression.kind == Expression::Kind::kRule) {
      return 1 + height_of_rule(expression.index, depth + 1);
    }
    int height = 0;
    for (const Expression& operand : expression.operands) {
      height = std::max(height, 1 + height_of(operand, depth + 1));
    }
    return height;
  }

  const RuleBook& book_;
  std::vector<std::optional<int>> heights_;
};

RuleId RuleBook::add(std::string key, std::string_view stream, std::optional<Sexp> source) {
  rules_.push_back({std::move(key), label_of(stream), std::move(source)});
  return static_cast<RuleId>(rules_.size() - 1);
}

std::vector<Problem> RuleBook::compile() {
  std::vector<Problem> problems;
  for (Rule& rule : rules_) {
    if (problems.size() == kProblemsShown) return problems;
    try {
      if (rule.source) rule.body = Compiler(*this).compile(*rule.source);
    } catch (const Problem& problem) {
      problems.push_back({problem.message, rule.key});
    }
    rule.source.reset();
  }
  DepthCheck depths(*this);
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    try {
      depths.height_of_rule(index, 0);
    } catch (const Problem& problem) {
      problems.push_back({problem.message, problem.key.empty() ? rules_[index].key : problem.key});
      break;
    }
  }
  return problems;
}

}  // namespace asm_blox
