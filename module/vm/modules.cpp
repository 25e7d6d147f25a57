#include "vm/modules.h"

#include <algorithm>
#include <cstddef>

namespace asm_blox {
namespace {

Link link_for(Key key, CellId cell, const ModuleSpec& spec) {
  for (const ModulePort& port : spec.ports) {
    if (port.key->key == key) return link_of(cell, port);
  }
  return {};
}

}  // namespace

Link link_of(CellId cell, const ModulePort& port) {
  const Side side{cell, port.direction};
  return port.shows() ? Link::out_of(side) : Link::into(side);
}

Module make_module(CellId cell, const ModuleSpec& spec) {
  if (spec.kind == ModuleKind::kStack) return Stack(cell, spec);
  if (spec.kind == ModuleKind::kHeap) return Heap(cell, spec);
  return Controller(cell, spec);
}

Stack::Stack(CellId cell, const ModuleSpec& spec)
    : cell_(cell),
      output_(link_for(Key::kOutput, cell, spec)),
      count_(link_for(Key::kCount, cell, spec)),
      slots_(spec.size) {
  for (const ModulePort& port : spec.ports) {
    if (!port.shows()) inputs_.push_back(link_of(cell, port));
  }
}

void Stack::overflow(Value value) const {
  throw ModuleFault{cell_, concat("Stack module overflow: no room for ", value,
                                  ", as its :size is ", slots_.size())};
}

void Stack::append_memory(Values& memory) const {
  memory.push_back(height_);
  memory.insert(memory.end(), slots_.begin(), slots_.begin() + height_);
}

Values Stack::contents(const Links& links) const {
  Values values(slots_.begin(), slots_.begin() + height_);
  if (links.is_offered(output_) || links.is_pending(output_))
    values.push_back(links.value(output_));
  return values;
}

Heap::Heap(CellId cell, const ModuleSpec& spec)
    : cell_(cell),
      seek_(link_for(Key::kSeek, cell, spec)),
      write_(link_for(Key::kWrite, cell, spec)),
      set_(link_for(Key::kSet, cell, spec)),
      offset_(link_for(Key::kOffset, cell, spec)),
      read_(link_for(Key::kRead, cell, spec)),
      peek_(link_for(Key::kPeek, cell, spec)),
      initial_(spec.data) {
  initial_.resize(static_cast<std::size_t>(spec.size));
}

void Heap::restart() {
  elements_ = initial_;
  address_ = -1;
}

void Heap::store(Value value) {
  if (address_ == -1) address_ = 0;
  if (!inside()) {
    throw ModuleFault{cell_, concat("Cannot store ", value, " at address ", address_,
                                    ": this heap's addresses are 0 to ", elements_.size() - 1)};
  }
  elements_[static_cast<std::size_t>(address_)] = value;
}

void Heap::append_memory(Values& memory) const {
  memory.push_back(address_);
  memory.insert(memory.end(), elements_.begin(), elements_.end());
}

Controller::Controller(CellId cell, const ModuleSpec& spec)
    : cell_(cell),
      set_point_(link_for(Key::kSetPoint, cell, spec)),
      input_(link_for(Key::kInput, cell, spec)),
      char_at_(link_for(Key::kCharAt, cell, spec)),
      point_(link_for(Key::kPoint, cell, spec)) {}

void Controller::type(Value key, Editor& editor) const {
  if (key == '\n' || (' ' <= key && key <= '~')) {
    if (editor.full()) {
      throw ModuleFault{cell_,
                        concat("The editor is full: it holds ", kEditorLength, " characters")};
    }
    editor.insert(static_cast<char32_t>(key));
  } else if (key == '\b' || key == -1) {
    editor.delete_backward();
  } else if (key == -2) {
    editor.delete_forward();
  }
}

}  // namespace asm_blox
