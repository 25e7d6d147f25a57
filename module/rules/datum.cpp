#include "rules/datum.h"

#include <algorithm>

namespace asm_blox {

void Datum::refuse_list() const {
  throw Problem{concat("expected a number, but got a list of ", count_of(number_, "item"))};
}

void Datum::refuse_number() const {
  throw Problem{concat("expected a list, but got the number ", number_)};
}

Data Workspace::flatten(Datum datum) {
  if (datum.is_list() && std::none_of(datum.items().begin(), datum.items().end(),
                                      [](Datum item) { return item.is_list(); })) {
    spend(datum.items().size());
    return datum.items();
  }
  const std::size_t start = open_list();
  for_each_number(datum, [this](Number number) { push(number); });
  return close_list(start);
}

void Workspace::refuse_steps() {
  throw Problem{concat("the rules do not finish within ", kRuleSteps, " steps")};
}

void Workspace::refuse_items() {
  throw Problem{concat("the rules make more than ", kRuleItems, " list items")};
}

}  // namespace asm_blox
