// One step of each kind of module. They are in a header so that the machine's loop can inline them.
#pragma once

#include "vm/modules.h"

namespace asm_blox {

inline LinkSet Stack::step(Links& links, Editor& /*editor*/) {
  int height = height_;
  if (links.is_offered(output_)) slots_[height++] = links.take(output_);
  for (const Link& input : inputs_) {
    if (!links.is_offered(input)) continue;
    if (height == std::ssize(slots_)) {
      height_ = height;
      overflow(links.value(input));
    }
    slots_[height++] = links.take(input);
  }
  if (count_.exists()) links.show(count_, height);
  height_ = std::max(height - 1, 0);
  if (height > 0) links.show(output_, slots_[height_]);
  // Taking the top matters only if a value lies under it, or the count must fall.
  return count_.bit() | (height > (count_.exists() ? 0 : 1) ? output_.bit() : 0);
}

inline LinkSet Heap::step(Links& links, Editor& /*editor*/) {
  if (read_.exists() && !links.is_offered(read_)) advance();
  if (links.is_offered(seek_) || links.is_pending(seek_)) {
    address_ = links.take_even_if_pending(seek_);
  }
  if (links.is_offered(write_)) {
    store(links.take(write_));
    advance();
  }
  if (links.is_offered(set_)) store(links.take(set_));
  links.show(offset_, address_);
  links.show(read_, element());
  const bool peek_moves = peek_.exists() && address_ == -1;
  if (peek_moves) address_ = 0;
  links.show(peek_, element());
  // The other ports still show the address from before the peek.
  return peek_moves ? kStaysAwake : offset_.bit() | read_.bit() | peek_.bit();
}

inline LinkSet Controller::step(Links& links, Editor& editor) {
  if (links.is_offered(set_point_)) editor.set_point(links.take(set_point_));
  if (links.is_offered(input_)) type(links.take(input_), editor);
  links.show(char_at_, editor.char_at_point());
  links.show(point_, editor.point());
  return char_at_.bit() | point_.bit();
}

}  // namespace asm_blox
