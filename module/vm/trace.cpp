#include "vm/trace.h"

#include <utility>

namespace asm_blox {

std::string trace_line(const Machine& machine) {
  std::string line;
  for (CellId cell : kAllCells) {
    std::string separator = concat(" ", cell.index(), "=");
    for (Value value : machine.stack_of(cell)) line += concat(std::exchange(separator, ","), value);
    for (Direction direction : kDirections) {
      const Link link = Link::out_of({cell, direction});
      if (!machine.links().is_offered(link)) continue;
      line += concat(" ", cell.index(), name_of(direction).substr(0, 1), ":",
                     machine.links().value(link));
    }
  }
  const Case& task = machine.task();
  const BoardIo& io = machine.io();
  for (std::size_t i = 0; i < task.inputs.size(); ++i) line += concat(" <", io.taken(i));
  for (std::size_t i = 0; i < task.outputs.size(); ++i) line += concat(" >", io.received_count(i));
  if (task.editor) line += concat(" @", io.editor().point(), "/", io.editor().text().size());
  return line.erase(0, 1);
}

}  // namespace asm_blox
