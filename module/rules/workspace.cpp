#include "rules/workspace.h"

#include <functional>

namespace asm_blox {

Data Workspace::flatten(Datum datum) {
  if (datum.is_flat_list()) {
    spend(datum.items().size());
    return datum.items();
  }
  const std::size_t start = mark();
  for_each_number(datum, [this](Number number) { push(number); });
  return list_since(start);
}

bool Workspace::has_no_zero(Datum datum) {
  bool all = true;
  for_each_number(datum, [&](Number number) { all &= number != 0; });
  return all;
}

void Workspace::draw_into(std::span<Datum> list, Number low, Number high) {
  if (log != nullptr) {
    for (Datum& item : list) item = draw(low, high);
    return;
  }
  Random stream = random;  // A local copy can stay in a register.
#pragma GCC unroll 4
  for (Datum& item : list) item = stream.between(low, high);
  random = stream;
}

bool Workspace::was_made_since(Datum datum, std::size_t start) const {
  if (!datum.is_list()) return false;
  const std::less<const Datum*> before;
  const Datum* first = datum.items().data();
  return !before(first, items_.get() + start) && before(first, items_.get() + used_);
}

// `value`, and then, breadth first, the items of each of its lists that was made since `start`.
// A list that is used twice is gathered twice, which is why there is a `most`.
std::optional<std::vector<Datum>> Workspace::gather(Datum value, std::size_t start,
                                                    std::size_t most) const {
  std::vector<Datum> gathered = {value};
  for (std::size_t i = 0; i < gathered.size(); ++i) {
    if (gathered.size() > most) return std::nullopt;
    if (!was_made_since(gathered[i], start)) continue;
    const Data items = gathered[i].items();
    gathered.insert(gathered.end(), items.begin(), items.end());
  }
  return gathered;
}

// Writes what was gathered to `destination`, where each list points at the copies of its items.
void Workspace::link(Data gathered, std::size_t start, Datum* destination) const {
  const Datum* next = destination + 1;
  for (Datum item : gathered) {
    if (was_made_since(item, start)) {
      item = Data(next, item.items().size());
      next += item.items().size();
    }
    *destination++ = item;
  }
}

Datum Workspace::compact(Datum value, std::size_t start) {
  const auto gathered = gather(value, start, used_ - start);
  if (!gathered) return value;
  link(*gathered, start, items_.get() + start);
  used_ = start + gathered->size();
  return items_[start];
}

std::optional<std::vector<Datum>> Workspace::copy_out(Datum value, std::size_t most) const {
  auto copy = gather(value, 0, most);
  if (copy) link(*copy, 0, copy->data());
  return copy;
}

void Workspace::refuse_steps() const {
  throw Problem{concat("the rules do not finish within ", budget.limit, " steps")};
}

void Workspace::refuse_items() {
  throw Problem{concat("the rules hold more than ", kRuleItems, " list items")};
}

}  // namespace asm_blox
