// Turns the s-expression of one rule into an Expression.
//
// A puzzle's own names and functions hide the primitives, so a new primitive breaks no puzzle.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "rules/rule_book.h"

namespace asm_blox {

// Whether it is a name, or a list of names.
bool is_names(const Sexp& sexp);

class RuleCompiler {
 public:
  RuleCompiler(RuleBook& book, RuleId id)
      : book_(book), id_(id), rule_(book.rules_[static_cast<std::size_t>(id)]) {}

  // Fills in the rule, if it has a source. Throws a Problem.
  void compile_rule();

 private:
  struct Local {
    std::string name;
    std::size_t slot;
  };

  Expression compile(const Sexp& sexp);
  Expression compile_by_kind(const Sexp& sexp);
  std::vector<Expression> compile_all(std::span<const Sexp> operands);
  Expression resolve(const Sexp& name);
  Expression use(Syntax syntax, RuleId rule);
  Expression compile_form(const Sexp& form);
  Expression compile_function_call(const Sexp& form, RuleId function);
  const Primitive& primitive_of(const Sexp& form) const;
  void compile_clauses(Expression& result, std::span<const Sexp> operands);
  Binding bind(const Sexp& names);

  RuleBook& book_;
  RuleId id_;
  Rule& rule_;
  std::vector<Local> scope_;
};

}  // namespace asm_blox
