// The stack, the heap and the controller at work. Their steps are in module_steps.h.
#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "lang/module_spec.h"
#include "vm/editor.h"
#include "vm/links.h"

namespace asm_blox {

// Thrown by a module's step, to end the run.
struct ModuleFault {
  CellId cell;
  std::string message;
};

// A step returns the links that the module would fill again if their value were taken. Until that
// happens, or a value is sent to it, another step would change nothing, so it may sleep.
// This link never has a value, so a module that returns it stays awake.
inline constexpr LinkSet kStaysAwake = LinkSet{1} << (kLinkCount + 1);

class Stack {
 public:
  Stack(CellId cell, const ModuleSpec& spec);
  void restart() { height_ = 0; }
  inline LinkSet step(Links& links, Editor& editor);
  void append_memory(Values& memory) const;

  // Bottom first, with the value on show.
  Values contents(const Links& links) const;

 private:
  [[noreturn]] void overflow(Value value) const;

  CellId cell_;
  std::vector<Link> inputs_;
  Link output_;
  Link count_;
  Values slots_;
  int height_ = 0;  // Without the top, which lies on the output link.
};

class Heap {
 public:
  Heap(CellId cell, const ModuleSpec& spec);
  void restart();
  inline LinkSet step(Links& links, Editor& editor);
  void append_memory(Values& memory) const;

  const Values& contents() const { return elements_; }
  Value address() const { return address_; }

 private:
  void advance() { address_ = std::min(address_ + 1, kMaxValue); }
  void store(Value value);
  Value element() const { return inside() ? elements_[address_] : -kMaxValue; }
  bool inside() const { return 0 <= address_ && address_ < std::ssize(elements_); }

  CellId cell_;
  Link seek_, write_, set_, offset_, read_, peek_;
  Values initial_;
  Values elements_;
  Value address_ = -1;
};

class Controller {
 public:
  Controller(CellId cell, const ModuleSpec& spec);
  void restart() {}
  inline LinkSet step(Links& links, Editor& editor);
  void append_memory(Values& /*memory*/) const {}

 private:
  void type(Value key, Editor& editor) const;

  CellId cell_;
  Link set_point_, input_, char_at_, point_;
};

using Module = std::variant<Stack, Heap, Controller>;

Module make_module(CellId cell, const ModuleSpec& spec);

// The link that a port of the module in `cell` reads or shows on.
Link link_of(CellId cell, const ModulePort& port);

}  // namespace asm_blox
