#include "rules/rule_compiler.h"

#include <algorithm>
#include <utility>

namespace asm_blox {
namespace {

[[noreturn]] void fail(const Sexp& blamed, std::string message) {
  throw Problem{std::move(message), "", blamed.offset};
}

std::string operand_count(const Sexp& form) {
  return count_of(std::ssize(form.items) - 1, "operand");
}

template <typename Index>
Names with_names_of(const Index& index, Names names) {
  for (const auto& entry : index) names.push_back(entry.first);
  return names;
}

}  // namespace

bool is_names(const Sexp& sexp) {
  const auto is_name = [](const Sexp& each) { return each.kind == Sexp::Kind::kName; };
  if (sexp.kind != Sexp::Kind::kList) return is_name(sexp);
  return std::all_of(sexp.items.begin(), sexp.items.end(), is_name);
}

void RuleCompiler::compile_rule() {
  if (!rule_.source) return;
  for (const Sexp& names : rule_.parameter_names) rule_.parameters.push_back(bind(names));
  rule_.body = compile(*rule_.source);
}

Expression RuleCompiler::compile(const Sexp& sexp) {
  ++book_.expression_count_;
  Expression result = compile_by_kind(sexp);
  result.rule = id_;
  result.offset = sexp.offset;
  return result;
}

Expression RuleCompiler::compile_by_kind(const Sexp& sexp) {
  switch (sexp.kind) {
    case Sexp::Kind::kNumber:
      return {Syntax::kNumber, sexp.number};
    case Sexp::Kind::kText:
      return {.syntax = Syntax::kText, .text = decode_utf8(sexp.text)};
    case Sexp::Kind::kName:
      return resolve(sexp);
    case Sexp::Kind::kArray:
      return {.syntax = Syntax::kCall,
              .primitive = find_named(primitives(), "list"),
              .operands = compile_all(sexp.items)};
    default:
      return compile_form(sexp);
  }
}

std::vector<Expression> RuleCompiler::compile_all(std::span<const Sexp> operands) {
  std::vector<Expression> compiled;
  compiled.reserve(operands.size());
  for (const Sexp& operand : operands) compiled.push_back(compile(operand));
  return compiled;
}

Expression RuleCompiler::resolve(const Sexp& name) {
  const std::string& word = name.text;
  for (auto local = scope_.rbegin(); local != scope_.rend(); ++local) {
    if (local->name == word) return {.syntax = Syntax::kLocal, .index = local->slot};
  }
  if (const auto rule = book_.names_.find(word); rule != book_.names_.end()) {
    return use(Syntax::kRule, rule->second);
  }
  if (book_.functions_.contains(word)) {
    fail(name, concat(quote(word), " is a function, and needs parentheses"));
  }
  if (const Primitive* primitive = find_named(primitives(), word)) {
    fail(name, concat(quote(word), " needs parentheses: ", primitive->usage()));
  }
  if (is_curly_quote(decode_utf8(word)[0])) fail(name, std::string(kCurlyQuote));
  fail(name, concat("unknown name ", quote(word),
                    did_you_mean(word, with_names_of(book_.names_, names_in(scope_)))));
}

Expression RuleCompiler::use(Syntax syntax, RuleId rule) {
  rule_.uses.insert(rule);
  return {.syntax = syntax, .index = static_cast<std::size_t>(rule)};
}

Expression RuleCompiler::compile_form(const Sexp& form) {
  if (form.items.empty() || form.items[0].kind != Sexp::Kind::kName) {
    fail(form, "a form starts with a primitive, as in (+ A 1) or (list 1 2)");
  }
  if (const auto function = book_.functions_.find(form.items[0].text);
      function != book_.functions_.end()) {
    return compile_function_call(form, function->second);
  }
  const Primitive& primitive = primitive_of(form);
  Expression result{.syntax = primitive.syntax, .primitive = &primitive};
  if (result.syntax == Syntax::kDraw) {
    rule_.draws = true;
    result.index = book_.expression_count_;
  }
  const std::span<const Sexp> operands = std::span(form.items).subspan(1);
  if (primitive.call != nullptr || result.syntax == Syntax::kIf) {
    result.operands = compile_all(operands);
  } else {
    compile_clauses(result, operands);
  }
  return result;
}

Expression RuleCompiler::compile_function_call(const Sexp& form, RuleId function) {
  const std::vector<Sexp>& parameters = book_[function].parameter_names;
  if (form.items.size() - 1 != parameters.size()) {
    fail(form, concat(quote(form.items[0].text), " cannot take ", operand_count(form), "; it has ",
                      count_of(std::ssize(parameters), "parameter")));
  }
  Expression result = use(Syntax::kFunction, function);
  result.operands = compile_all(std::span(form.items).subspan(1));
  return result;
}

const Primitive& RuleCompiler::primitive_of(const Sexp& form) const {
  const std::string& name = form.items[0].text;
  const Primitive* primitive = find_named(primitives(), name);
  if (primitive == nullptr) {
    fail(form.items[0],
         concat("unknown primitive ", quote(name),
                did_you_mean(name, with_names_of(book_.functions_, names_in(primitives())))));
  }
  if (form.items.size() - 1 < primitive->least || form.items.size() - 1 > primitive->most) {
    fail(form,
         concat(quote(name), " cannot take ", operand_count(form), "; write ", primitive->usage()));
  }
  return *primitive;
}

// A clause of `let` sees those before it. The clauses of a loop see none of its names.
void RuleCompiler::compile_clauses(Expression& result, std::span<const Sexp> operands) {
  const std::size_t outer = scope_.size();
  const bool in_turn = result.syntax == Syntax::kLet;
  const std::span<const Sexp> clauses =
      operands.first(result.syntax == Syntax::kWhile ? 1 : operands.size() - 1);
  for (const Sexp& clause : clauses) {
    if (clause.items.size() != 2 || !is_names(clause.items[0])) {
      fail(clause, concat("a clause is a name, or a list of names, and a value; write ",
                          result.primitive->usage()));
    }
    result.operands.push_back(compile(clause.items[1]));
    if (in_turn) result.bindings.push_back(bind(clause.items[0]));
  }
  if (!in_turn) {
    for (const Sexp& clause : clauses) result.bindings.push_back(bind(clause.items[0]));
  }
  for (const Sexp& body : operands.subspan(clauses.size())) {
    result.operands.push_back(compile(body));
  }
  scope_.resize(outer);
}

Binding RuleCompiler::bind(const Sexp& names) {
  Binding binding{book_.local_count_};
  if (names.kind == Sexp::Kind::kList) binding.parts = names.items.size();
  for (const Sexp& name : binding.parts ? std::span(names.items) : std::span(&names, 1)) {
    if (scope_.size() == kRuleLocals) {
      fail(name, concat("over ", kRuleLocals, " local names are in use at once"));
    }
    scope_.push_back({name.text, book_.local_count_++});
  }
  return binding;
}

}  // namespace asm_blox
