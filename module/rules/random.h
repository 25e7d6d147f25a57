// The game's own random numbers. A seed must give the same case on every
// machine and in every release, so nothing here may ever change.
#pragma once

#include <cstdint>
#include <string_view>

namespace asm_blox {

// SplitMix64, by Steele, Lea and Flood.
class Random {
 public:
  constexpr explicit Random(std::uint64_t state = 0) : state_(state) {}

  bool operator==(const Random&) const = default;

  // An independent stream for each `label`.
  constexpr Random split(std::uint64_t label) const {
    return Random(Random(state_ ^ label).next());
  }

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  // Scales 32 bits to the range. For a range of 2,000 the bias is under one in two million.
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    const auto range = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<std::int32_t>(low + static_cast<std::int64_t>((next() >> 32) * range >> 32));
  }

 private:
  std::uint64_t state_;
};

// FNV-1a.
constexpr std::uint64_t label_of(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

}  // namespace asm_blox
