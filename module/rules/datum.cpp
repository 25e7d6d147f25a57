#include "rules/datum.h"

namespace asm_blox {

void Datum::refuse_list() const {
  throw Problem{concat("expected a number, but got a list of ", count_of(number_, "item"))};
}

void Datum::refuse_number() const {
  throw Problem{concat("expected a list, but got the number ", number_)};
}

}  // namespace asm_blox
