#include "rules/datum.h"

namespace asm_blox {

bool Datum::is_flat_list() const {
  if (!is_list()) return false;
  // Every port's values pass through here, so the loop has no branch.
  std::uintptr_t pointers = 0;
#pragma GCC unroll 8
  for (const Datum& item : items()) pointers |= reinterpret_cast<std::uintptr_t>(item.items_);
  return pointers == 0;
}

void Datum::refuse_list() const {
  throw Problem{concat("expected a number, but got a list of ", count_of(number_, "item"))};
}

void Datum::refuse_number() const {
  throw Problem{concat("expected a list, but got the number ", number_)};
}

}  // namespace asm_blox
