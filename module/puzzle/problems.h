// Gathers the problems of a file, so that one does not hide the next.
#pragma once

#include <string>
#include <vector>

#include "puzzle/json_field.h"

namespace asm_blox {

class Problems {
 public:
  const std::vector<Problem>& all() const { return problems_; }

  void add(const Problem& problem) {
    if (!full()) problems_.push_back(problem);
  }

  // Calls `read`. A Problem that it throws gets `key`, if it has none.
  template <typename Read>
  void attempt(const Read& read, const std::string& key = "") {
    try {
      if (!full()) read();
    } catch (Problem& problem) {
      if (problem.key.empty()) problem.key = key;
      add(problem);
    }
  }

  // Reads a member that may be absent.
  template <typename Read>
  void attempt_key(const Field& object, const std::string& name, const Read& read) {
    if (const auto field = object.find(name)) attempt([&] { read(*field); }, field->key());
  }

  // Reads each item of an array that may be absent.
  template <typename Read>
  void attempt_each(const Field& object, const std::string& name, const Read& read) {
    attempt_key(object, name, [&](const Field& array) {
      for (const Field& item : array.items()) attempt([&] { read(item); }, item.key());
    });
  }

 private:
  bool full() const { return problems_.size() >= kProblemsShown; }

  std::vector<Problem> problems_;
};

}  // namespace asm_blox
