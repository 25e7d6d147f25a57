#include "vm/rim.h"

#include <algorithm>

namespace asm_blox {

Rim::Rim(const Case& source) : case_(source), feeds_(source.inputs.size()) {
  for (const Port& port : source.outlets()) {
    const Link link = Link::out_of(port.side);
    outlet_links_ |= link.bit();
    outlet_of_link_[link.index()] = static_cast<std::uint8_t>(drains_.size());
    drains_.emplace_back();
  }
}

void Rim::restart() {
  for (std::size_t input = 0; input < feeds_.size(); ++input) {
    const Values& values = case_.inputs[input].values;
    feeds_[input] = {values, values.size()};
  }
  for (Drain& drain : drains_) {
    drain.count = 0;
    drain.kept.clear();
    drain.went_wrong = false;
  }
  incomplete_ = 0;
  for (std::size_t output = 0; output < case_.outputs.size(); ++output) {
    const std::optional<Values>& values = case_.outputs[output].values;
    if (values) drains_[output].due = *values;
    if (!values || !values->empty()) ++incomplete_;
  }
  wrong_.reset();
  if (case_.editor) editor_.restart(*case_.editor);
  if (case_.screen) screen_.restart(*case_.screen);
}

void Rim::release(std::size_t input, std::size_t count) {
  const std::span<const Value> values = case_.inputs[input].values;
  count = std::min(count, values.size());
  feeds_[input] = {values.first(count).subspan(taken(input)), count};
}

void Rim::receive_unexpected(std::size_t outlet, Value value) {
  Drain& drain = drains_[outlet];
  if (outlet == case_.outputs.size()) {
    if (screen_.receive(value)) return;
  } else if (!case_.outputs[outlet].values) {
    if (drain.count <= kPortValues) drain.kept.push_back(value);
    return;
  }
  drain.wrong_value = value;
  drain.went_wrong = true;
  if (!wrong_ || outlet < wrong_->outlet) wrong_ = {outlet, value};
}

std::size_t Rim::taken(std::size_t input) const {
  return feeds_[input].released - feeds_[input].unread.size();
}

std::optional<Value> Rim::received_at(std::size_t output, std::size_t position) const {
  const Drain& drain = drains_[output];
  const std::optional<Values>& expected = case_.outputs[output].values;
  if (position >= (expected ? drain.count : drain.kept.size())) return std::nullopt;
  if (drain.went_wrong && position + 1 == drain.count) return drain.wrong_value;
  return expected ? (*expected)[position] : drain.kept[position];
}

Values Rim::received(std::size_t output) const {
  Values values;
  while (const std::optional<Value> value = received_at(output, values.size())) {
    values.push_back(*value);
  }
  return values;
}

std::size_t Rim::deliveries() const {
  std::size_t total = 0;
  for (const Drain& drain : drains_) total += drain.count;
  return total;
}

std::size_t Rim::frames_answered() const {
  std::size_t least = drains_.front().count;
  for (std::size_t output = 1; output < case_.outputs.size(); ++output) {
    least = std::min(least, drains_[output].count);
  }
  return least;
}

}  // namespace asm_blox
