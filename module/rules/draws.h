// The random numbers behind a case. Written down, changed and played back, they give another case
// that the puzzle could have dealt.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "rules/datum.h"
#include "rules/random.h"

namespace asm_blox {

struct Draw {
  Number value = 0;
  Number low = 0;
  Number high = 0;

  Number plainest() const { return std::clamp(0, low, high); }
  std::int64_t excess() const { return std::int64_t{value} - plainest(); }
  bool operator==(const Draw&) const = default;
};

// What a form such as (random 0 9 40) drew on one occasion.
using Batch = std::vector<Draw>;

// One such form, at work for one rule.
struct Site {
  RuleId rule = {};
  std::size_t form = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the implied "!= 0" for a pointer.
  auto operator<=>(const Site&) const = default;
};

// Sites and batches are kept apart so that, when one list gets shorter, no other loses its numbers.
using Draws = std::map<Site, std::vector<Batch>>;

class DrawLog {
 public:
  // The numbers are random.
  DrawLog() = default;
  // The numbers are those of the script, which must outlive the log. They are brought within their
  // bounds, and those that it lacks are the plainest.
  explicit DrawLog(const Draws* script) : script_(script) {}
  // The numbers lean toward their bounds, or toward repeats. `skew` chooses how, for each site.
  explicit DrawLog(Random skew) : skew_(skew) {}

  bool has_script() const { return script_ != nullptr; }
  const Draws& draws() const { return draws_; }

  void begin_batch(Site site);
  Number draw(Number low, Number high, Random& random);

  std::size_t mark() const { return history_.size(); }
  // Forgets the batches that `rule` has drawn since `mark`.
  void take_back(RuleId rule, std::size_t mark);
  void clear();

 private:
  Number skewed(const Draw& fair, Random& random) const;

  const Draws* script_ = nullptr;
  std::optional<Random> skew_;
  Draws draws_;
  std::vector<Site> history_;  // The site of each batch, in order.
  Batch* batch_ = nullptr;
  const Batch* scripted_ = nullptr;  // What the script has for `batch_`.
};

}  // namespace asm_blox
