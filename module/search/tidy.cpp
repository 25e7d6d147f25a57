#include "search/tidy.h"

#include <algorithm>

namespace asm_blox::search {
namespace {

// As people write code: slots count from the bottom, and dup copies a lone value.
Part plainly_spelt(Part part, const Vocabulary& vocabulary) {
  const Depths depths(part.ops);
  for (int index = 0; index < size_of(part.ops); ++index) {
    Op& op = part.ops[index];
    if (!op.names_slot() || !depths.certain(index)) continue;
    if (op.operand < 0) op.operand += depths.at(index);
    if (op == Op::of(Opcode::kGet, 0) && depths.at(index) == 1 && vocabulary.allows(Opcode::kDup)) {
      op = Op::of(Opcode::kDup);
    }
  }
  return part;
}

// The module, with one thing less to read in each.
std::vector<Part> plainer_modules(const Part& module) {
  std::vector<Part> plainer;
  for (int port = 0; port < size_of(module.ops); ++port) {
    Code& ports = plainer.emplace_back(module).ops;
    ports.erase(ports.begin() + port);
  }
  if (!module.data.empty()) plainer.emplace_back(module).data.pop_back();
  if (module.size != ModuleSpec::kDefaultSize)
    plainer.emplace_back(module).size = ModuleSpec::kDefaultSize;
  return plainer;
}

}  // namespace

Design tidy(Design design, const Design& original, const Vocabulary& vocabulary,
            const std::function<bool(const Design&)>& is_as_good) {
  const auto try_part = [&](CellId cell, const Part& part) {
    if (part == design[cell] || !vocabulary.allows(part) || !vocabulary.text_of(part, cell))
      return false;
    Design plainer = design;
    plainer[cell] = part;
    if (!is_as_good(plainer)) return false;
    design = std::move(plainer);
    return true;
  };
  for (CellId cell : kAllCells) {
    for (bool gained = design[cell].module && design[cell] != original[cell]; gained;) {
      const std::vector<Part> plainer = plainer_modules(design[cell]);
      gained = std::any_of(plainer.begin(), plainer.end(),
                           [&](const Part& part) { return try_part(cell, part); });
    }
  }
  // Cells go back one at a time, or two that changed together.
  for (CellId first : kAllCells) {
    for (CellId second : std::span(kAllCells).subspan(first.index())) {
      if (design[first] == original[first] || design[second] == original[second]) continue;
      Design plainer = design;
      for (CellId cell : {first, second}) plainer[cell] = original[cell];
      if (is_as_good(plainer)) design = plainer;
    }
  }
  for (CellId cell : kAllCells) {
    if (!design[cell].is_code() || design[cell] == original[cell]) continue;
    const Part plain = plainly_spelt(design[cell], vocabulary);
    if (vocabulary.text_of(plain, cell)) design[cell] = plain;
  }
  return design;
}

}  // namespace asm_blox::search
