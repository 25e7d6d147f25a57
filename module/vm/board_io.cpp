#include "vm/board_io.h"

#include <algorithm>
#include <span>

namespace asm_blox {

BoardIo::BoardIo(const Case& source) : case_(&source) {
  for (const Port& port : source.outlets()) {
    const Link link = Link::out_of(port.side);
    outlet_links_ |= link.bit();
    drains_[outlet_count_].link = link.index();
    outlet_of_link_[link.index()] = static_cast<std::uint8_t>(outlet_count_++);
  }
}

void BoardIo::restart(const Case& source) {
  case_ = &source;
  for (std::size_t input = 0; input < case_->inputs.size(); ++input) {
    feeds_[input] = Queue::of(case_->inputs[input].values);
  }
  for (Drain& drain : std::span(drains_).first(outlet_count_)) {
    drain.unexpected = 0;
    drain.kept.clear();
  }
  incomplete_ = 0;
  for (std::size_t output = 0; output < case_->outputs.size(); ++output) {
    const std::optional<Values>& values = case_->outputs[output].values;
    if (values) expected_[drains_[output].link] = Queue::of(*values);
    if (!values || !values->empty()) ++incomplete_;
  }
  wrong_.reset();
  if (case_->editor) editor_.restart(*case_->editor);
  if (case_->screen) screen_.restart(*case_->screen);
}

void BoardIo::release(std::size_t input, std::size_t count) {
  const Values& values = case_->inputs[input].values;
  const Value* first = values.data();
  feeds_[input] = {first, first + taken(input), first + std::min(count, values.size())};
}

void BoardIo::receive_unexpected(std::size_t outlet, Value value) {
  Drain& drain = drains_[outlet];
  const bool is_screen = outlet == case_->outputs.size();
  // A game's output may answer a frame ahead, even the one that the case does not have.
  if (case_->frames && !is_screen && case_->outputs[outlet].values && expected_of(outlet).empty())
    return;
  ++drain.unexpected;
  if (is_screen) {
    if (screen_.receive(value)) return;
  } else {
    if (drain.unexpected <= kPortValues) drain.kept.push_back(value);
    if (!case_->outputs[outlet].values) return;
  }
  if (!wrong_ || outlet < wrong_->outlet) wrong_ = {outlet, value};
}

std::optional<Value> BoardIo::received_at(std::size_t output, std::size_t position) const {
  const Drain& drain = drains_[output];
  const Queue& expected = expected_of(output);
  if (position < expected.gone()) return expected.first[position];
  position -= expected.gone();
  return position < drain.kept.size() ? std::optional(drain.kept[position]) : std::nullopt;
}

Values BoardIo::received(std::size_t output) const {
  Values values;
  while (const std::optional<Value> value = received_at(output, values.size())) {
    values.push_back(*value);
  }
  return values;
}

std::size_t BoardIo::deliveries() const {
  std::size_t total = 0;
  for (std::size_t outlet = 0; outlet < outlet_count_; ++outlet) total += received_count(outlet);
  return total;
}

std::size_t BoardIo::frames_answered() const {
  std::size_t least = received_count(0);
  for (std::size_t output = 1; output < case_->outputs.size(); ++output) {
    least = std::min(least, received_count(output));
  }
  return least;
}

}  // namespace asm_blox
