// A grid of coloured pixels. It takes an x, a y, and then colours, which it
// paints from there to the right. A negative value ends the stroke.
#pragma once

#include <algorithm>
#include <cstdint>

#include "vm/case.h"

namespace asm_blox {

class Screen {
 public:
  enum class Awaits : std::uint8_t { kX, kY, kColour };

  // The task must outlive the run.
  void restart(const ScreenTask& task) {
    task_ = &task;
    pixels_.assign(task.size.pixels(), 0);
    awaits_ = Awaits::kX;
    x_ = y_ = 0;
    // Without a target, the picture is never right.
    wrong_pixels_ = task.target ? std::count_if(task.target->begin(), task.target->end(),
                                                [](Value colour) { return colour != 0; })
                                : 1;
  }

  // Returns false if a colour was due, and `value` is none.
  bool receive(Value value) {
    if (value < 0) {
      awaits_ = Awaits::kX;
    } else if (awaits_ == Awaits::kX) {
      x_ = value;
      awaits_ = Awaits::kY;
    } else if (awaits_ == Awaits::kY) {
      y_ = value;
      awaits_ = Awaits::kColour;
    } else if (!is_colour(value)) {
      return false;
    } else if (x_ < task_->size.width && y_ < task_->size.height) {
      paint(task_->size.index(x_++, y_), value);
    }
    return true;
  }

  bool matches_target() const { return wrong_pixels_ == 0; }
  std::int64_t wrong_pixels() const { return wrong_pixels_; }
  const Values& pixels() const { return pixels_; }
  Awaits awaits() const { return awaits_; }
  Value x() const { return x_; }
  Value y() const { return y_; }

 private:
  void paint(std::size_t pixel, Value colour) {
    if (task_->target) {
      const Value wanted = (*task_->target)[pixel];
      wrong_pixels_ += (colour != wanted) - (pixels_[pixel] != wanted);
    }
    pixels_[pixel] = colour;
  }

  const ScreenTask* task_ = nullptr;
  Values pixels_;
  std::int64_t wrong_pixels_ = 0;
  Awaits awaits_ = Awaits::kX;
  Value x_ = 0;
  Value y_ = 0;
};

}  // namespace asm_blox
