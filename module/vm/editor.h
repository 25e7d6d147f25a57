// The text that controllers work on, and its target.
#pragma once

#include <cstddef>
#include <optional>

#include "vm/case.h"

namespace asm_blox {

class Editor {
 public:
  // The task must outlive the run.
  void restart(const EditorTask& task);

  TextView text() const { return text_; }
  Value point() const { return static_cast<Value>(cursor_) + 1; }
  Value char_at_point() const;
  bool full() const { return std::ssize(text_) >= kEditorLength; }

  void set_point(Value point);
  void insert(char32_t c);
  void delete_backward();
  void delete_forward();

  bool matches_target() const { return matches_; }
  // The offset at which the text departs from the target, white space at the ends aside.
  std::optional<std::size_t> first_difference() const;

 private:
  void compare();

  Text text_;
  TextView target_;
  std::size_t cursor_ = 0;
  // Visible characters that the text has more than the target. Only at 0 can the two match.
  std::ptrdiff_t surplus_ = 0;
  bool matches_ = true;
};

}  // namespace asm_blox
