// The text that a puzzle shows to its player.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/rule_book.h"

namespace asm_blox {

// Runs the lines of each paragraph together, so that a display can wrap them to its own width.
// An empty line, and one that starts with a space, stay lines of their own.
std::string join_paragraphs(std::string_view text);

// A description, in which each {{RULE}} stands for the text that the rule gives.
class Template {
 public:
  Template() = default;
  // Adds the rules to the book. Throws a Problem if one cannot be read.
  Template(std::string_view text, const std::string& key, RuleBook& rules);

  // Once the book has been compiled. Throws a Problem if a rule fails.
  std::string fill(const RuleBook& rules) const;

 private:
  struct Gap {
    std::string text_before;
    RuleId rule;
  };

  std::vector<Gap> gaps_;
  std::string tail_;
};

}  // namespace asm_blox
