// All that lies around the grid: it feeds a case's inputs to the board, and
// holds what the board makes of them against the right answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "vm/case.h"
#include "vm/editor.h"
#include "vm/links.h"
#include "vm/screen.h"

namespace asm_blox {

struct WrongValue {
  std::size_t outlet;  // An index into Case::outlets().
  Value value;
};

class BoardIo {
 public:
  explicit BoardIo(const Case& source);

  // The case must have the ports of the first, and outlive the run.
  void restart(const Case& source);

  bool can_read(std::size_t input) const { return !feeds_[input].empty(); }
  Value read(std::size_t input) { return *feeds_[input].next++; }

  // Lets the board see the first `count` values of an input, and no more.
  void release(std::size_t input, std::size_t count);

  // The links that lead to an output or to the screen.
  LinkSet outlet_links() const { return outlet_links_; }

  // Takes the values of `due`, the outlets' links that offer one. Returns false if one is wrong.
  bool collect(LinkSet due, const Links& links) {
    for (; due != 0; due &= due - 1) {
      const Link link = Link::lowest_of(due);
      Queue& expected = expected_[link.index()];
      if (!expected.empty() && *expected.next == links.value(link)) [[likely]] {
        if (++expected.next == expected.end) --incomplete_;
      } else {
        receive_unexpected(outlet_of_link_[link.index()], links.value(link));
      }
    }
    return !wrong_;
  }

  bool complete() const {
    return incomplete_ == 0 && editor_.matches_target() && screen_.matches_target();
  }

  std::size_t taken(std::size_t input) const { return feeds_[input].gone(); }
  std::size_t received_count(std::size_t outlet) const {
    return expected_of(outlet).gone() + drains_[outlet].unexpected;
  }
  // An output that accepts anything keeps only its first kPortValues values.
  Values received(std::size_t output) const;
  std::optional<Value> received_at(std::size_t output, std::size_t position) const;
  // How many values all the outlets together have received.
  std::size_t deliveries() const;
  // How many values every output has received.
  std::size_t frames_answered() const;
  const std::optional<WrongValue>& wrong() const { return wrong_; }

  Editor& editor() { return editor_; }
  const Editor& editor() const { return editor_; }
  const Screen& screen() const { return screen_; }

 private:
  // The values of a port, used up from the front.
  struct Queue {
    const Value* first = nullptr;
    const Value* next = nullptr;
    const Value* end = nullptr;

    static Queue of(const Values& values) {
      return {values.data(), values.data(), values.data() + values.size()};
    }
    bool empty() const { return next == end; }
    std::size_t gone() const { return static_cast<std::size_t>(next - first); }
  };

  struct Drain {
    std::size_t link = 0;
    std::size_t unexpected = 0;
    Values kept;  // The unexpected values: a wrong one, or all of an output that accepts anything.
  };

  const Queue& expected_of(std::size_t outlet) const { return expected_[drains_[outlet].link]; }
  void receive_unexpected(std::size_t outlet, Value value);

  const Case* case_;
  std::array<Queue, kEdgeCount> feeds_;
  std::array<Queue, kLinkCount> expected_;  // By link, which is what a delivery knows.
  std::array<Drain, kEdgeCount> drains_;
  std::size_t outlet_count_ = 0;
  LinkSet outlet_links_ = 0;
  std::array<std::uint8_t, kLinkCount> outlet_of_link_{};
  int incomplete_ = 0;  // Outputs that still lack values.
  std::optional<WrongValue> wrong_;
  Editor editor_;
  Screen screen_;
};

}  // namespace asm_blox
