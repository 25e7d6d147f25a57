// The designs that outings start from: the best of each shape, so that a shape that is behind
// today keeps its chance. It is not safe for threads by itself.
#pragma once

#include <array>
#include <deque>
#include <map>

#include "search/objective.h"

namespace asm_blox::search {

class Archive {
 public:
  explicit Archive(Measure measure) : objective_(Objective::guided(measure)) {}

  // How much more it costs than the best of its shape, or than a shape that still gets outings.
  double lag_of(const Candidate& candidate) const;
  bool wants(const Candidate& candidate) const;
  void add(const Candidate& candidate);
  // For a design that a later case has caught.
  void remove(const Design& design);
  // A cheap design that has had few outings; or null.
  const Candidate* pick(Dice& dice);

 private:
  enum Job : std::uint8_t { kRelaying, kCalculating, kStoring, kJobs };
  // How many cells do each job. There are few shapes, which bounds the memory.
  using Shape = std::array<int, kJobs>;

  struct Holder {
    Candidate candidate;
    double cost = 0;
  };

  struct Entry {
    std::deque<Holder> holders;  // The last is the best. The others step in if it is refuted.
    int outings = 0;
  };

  static Shape shape_of(const Design& design);

  Objective objective_;
  std::map<Shape, Entry> entries_;
};

}  // namespace asm_blox::search
