#include "vm/editor.h"

#include <algorithm>

namespace asm_blox {
namespace {

TextView without_leading(TextView text, TextView blanks) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

std::ptrdiff_t visible_length(TextView text) {
  return std::ssize(text) -
         std::count_if(text.begin(), text.end(), [](char32_t c) { return is_space(c); });
}

}  // namespace

void Editor::restart(const EditorTask& task) {
  text_.reserve(kEditorLength);
  text_ = task.text;
  target_ = task.target;
  cursor_ = 0;
  surplus_ = visible_length(text_) - visible_length(target_);
  compare();
}

Value Editor::char_at_point() const {
  return cursor_ < text_.size() ? static_cast<Value>(text_[cursor_]) : -kMaxValue;
}

void Editor::set_point(Value point) {
  cursor_ = std::min(static_cast<std::size_t>(std::max(point - 1, 0)), text_.size());
}

void Editor::insert(char32_t c) {
  text_.insert(cursor_++, 1, c);
  if (!is_space(c)) ++surplus_;
  compare();
}

void Editor::delete_backward() {
  if (cursor_ == 0) return;
  --cursor_;
  delete_forward();
}

void Editor::delete_forward() {
  if (cursor_ == text_.size()) return;
  if (!is_space(text_[cursor_])) --surplus_;
  text_.erase(cursor_, 1);
  compare();
}

void Editor::compare() { matches_ = surplus_ == 0 && !first_difference(); }

std::optional<std::size_t> Editor::first_difference() const {
  TextView text = text_;
  TextView target = target_;
  while (true) {
    const auto [ours, theirs] =
        std::mismatch(text.begin(), text.end(), target.begin(), target.end());
    text = TextView(ours, text.end());
    const std::size_t offset = text_.size() - text.size();
    text = without_leading(text, U" \t");
    target = without_leading(TextView(theirs, target.end()), U" \t");
    if (text.starts_with('\n') && target.starts_with('\n')) continue;
    if (without_leading(text, U" \t\n").empty() && without_leading(target, U" \t\n").empty()) {
      return std::nullopt;
    }
    return offset;
  }
}

}  // namespace asm_blox
