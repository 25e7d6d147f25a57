// The text that a puzzle shows to its player.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/rule_book.h"

namespace asm_blox {

class Evaluator;

// Runs the lines of each paragraph together, so that a display can wrap them to its own width.
// An empty line, and one that starts with a space, stay lines of their own.
std::string join_paragraphs(std::string_view text);

// A text in which each {{RULE}} stands for the text that the rule gives.
class Template {
 public:
  Template() = default;
  // Adds the rules to the book. Throws a Problem with this `key` if one cannot be read.
  Template(std::string_view utf8, const std::string& key, RuleBook& rules);

  // Once the book has been compiled. Throws a Problem if a rule fails.
  std::string fill(const RuleBook& rules) const;
  // Likewise, with the values of the evaluator's current draw.
  std::string fill(Evaluator& evaluator) const;

 private:
  struct Gap {
    std::string text_before;
    RuleId rule;
  };

  std::vector<Gap> gaps_;
  std::string tail_;
};

}  // namespace asm_blox
