#include "puzzle/datum.h"

namespace asm_blox {

void Datum::refuse_list() const {
  throw Problem{concat("expected a number, but got a list of ", count_of(number_, "item"))};
}

void Datum::refuse_number() const {
  throw Problem{concat("expected a list, but got the number ", number_)};
}

void Workspace::refuse_steps() {
  throw Problem{concat("the rules do not finish within ", kRuleSteps, " steps")};
}

void Workspace::refuse_items() {
  throw Problem{concat("the rules make more than ", kRuleItems, " list items")};
}

}  // namespace asm_blox
