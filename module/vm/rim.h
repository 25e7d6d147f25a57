// All that lies around the grid: it feeds a case's inputs to the board, and
// holds what the board makes of them against the right answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vm/case.h"
#include "vm/editor.h"
#include "vm/links.h"
#include "vm/screen.h"

namespace asm_blox {

struct WrongValue {
  std::size_t outlet;  // An index into Case::outlets().
  Value value;
};

class Rim {
 public:
  explicit Rim(const Case& source);

  void restart();

  bool can_read(std::size_t input) const { return !feeds_[input].unread.empty(); }

  Value read(std::size_t input) {
    std::span<const Value>& unread = feeds_[input].unread;
    const Value value = unread.front();
    unread = unread.subspan(1);
    return value;
  }

  // Lets the board see the first `count` values of an input, and no more.
  void release(std::size_t input, std::size_t count);

  // The links that lead to an output or to the screen.
  LinkSet outlet_links() const { return outlet_links_; }

  // Every outlet takes the value that is offered to it. Returns false if one is wrong.
  bool collect(Links& links) {
    for (LinkSet due = links.offered() & outlet_links_; due != 0; due &= due - 1) {
      const Link link = Link::lowest_of(due);
      const std::size_t outlet = outlet_of_link_[link.index()];
      const Value value = links.take(link);
      Drain& drain = drains_[outlet];
      ++drain.count;
      if (!drain.due.empty() && drain.due.front() == value) [[likely]] {
        drain.due = drain.due.subspan(1);
        if (drain.due.empty()) --incomplete_;
      } else {
        receive_unexpected(outlet, value);
      }
    }
    return !wrong_;
  }

  bool complete() const {
    return incomplete_ == 0 && editor_.matches_target() && screen_.matches_target();
  }

  std::size_t taken(std::size_t input) const;
  std::size_t received_count(std::size_t outlet) const { return drains_[outlet].count; }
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
  struct Feed {
    std::span<const Value> unread;
    std::size_t released = 0;
  };

  struct Drain {
    std::span<const Value> due;
    std::size_t count = 0;
    Values kept;        // By an output that accepts anything.
    Value wrong_value;  // The last of `count`, if `went_wrong`.
    bool went_wrong;
  };

  void receive_unexpected(std::size_t outlet, Value value);

  const Case& case_;
  std::vector<Feed> feeds_;
  std::vector<Drain> drains_;
  LinkSet outlet_links_ = 0;
  std::array<std::uint8_t, kLinkCount> outlet_of_link_{};
  int incomplete_ = 0;  // Outputs that still lack values.
  std::optional<WrongValue> wrong_;
  Editor editor_;
  Screen screen_;
};

}  // namespace asm_blox
