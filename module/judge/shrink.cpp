#include "judge/shrink.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "judge/simplest_failure.h"

namespace asm_blox {
namespace {

constexpr std::int64_t kValuesTriedInTurn = 12;
constexpr std::size_t kRowsPutOffAtOnce = 4;
constexpr int kLeaps = 400;

// Where one draw is. Dealing again may leave nothing there.
struct Address {
  Site site;
  std::size_t batch;
  std::size_t index;

  template <typename AnyDraws>
  auto in(AnyDraws& draws) const -> decltype(draws.at(site)[0].data()) {
    const auto found = draws.find(site);
    if (found == draws.end() || batch >= found->second.size()) return nullptr;
    return index < found->second[batch].size() ? &found->second[batch][index] : nullptr;
  }
};

// Moves work on rows. The rows of a site are the draws of its only batch, or else its batches.
// The same row of each site tends to make the same part of a case, such as the third pair of
// values.
struct Rows {
  std::optional<Site> site = {};          // With none, those of all sites at once.
  std::optional<std::size_t> batch = {};  // The draws of just this batch.

  // Calls `visit` with each vector of rows.
  template <typename AnyDraws, typename Visit>
  void for_each_in(AnyDraws& draws, const Visit& visit) const {
    for (auto& [each, batches] : draws) {
      if (site && each != *site) continue;
      if (!batch && batches.size() != 1) {
        visit(batches);
      } else if (batch.value_or(0) < batches.size()) {
        visit(batches[batch.value_or(0)]);
      }
    }
  }

  std::size_t count_in(const Draws& draws) const {
    std::size_t count = 0;
    for_each_in(draws, [&](const auto& rows) { count = std::max(count, rows.size()); });
    return count;
  }
};

// These tell whether they have changed anything.
bool make_plain(Draw& draw) {
  return std::exchange(draw.value, draw.plainest()) != draw.plainest();
}

bool make_plain(Batch& batch) {
  bool changed = false;
  for (Draw& draw : batch) changed |= make_plain(draw);
  return changed;
}

void set_within_bounds(Draw& draw, std::int64_t value) {
  draw.value = static_cast<Number>(std::clamp<std::int64_t>(value, draw.low, draw.high));
}

// The plainest values, then ever closer to the present one, then the bounds, which may end a loop
// sooner.
std::vector<std::int64_t> values_to_try(const Draw& draw) {
  std::vector<std::int64_t> values;
  for (std::int64_t step = 0; step < kValuesTriedInTurn; ++step) {
    values.push_back(draw.plainest() + step);
    if (step > 0) values.push_back(draw.plainest() - step);
  }
  for (std::int64_t cut = draw.excess() / 2; cut != 0; cut /= 2) values.push_back(draw.value - cut);
  values.insert(values.end(), {draw.low, draw.high});
  std::erase_if(values, [&](std::int64_t value) { return value < draw.low || value > draw.high; });
  return values;
}

class Shrinker {
 public:
  explicit Shrinker(SimplestFailure& failure) : failure_(failure) {}

  // The moves that gain most come first. Each of the others waits until those before it are spent.
  void run() {
    do {
      improved_ = false;
      for_all_rows([&](const Rows& rows) { make_rows_plain(rows, 0, rows.count_in(draws())); });
      if (!improved_) for_all_rows([&](const Rows& rows) { put_off_rows(rows); });
      if (!improved_) change_single_draws(addresses_not_plain());
      if (!improved_) change_pairs(addresses_not_plain());
      if (!improved_) change_single_draws(all_addresses());
      if (!improved_) draw_anew();
    } while (improved_ && failure_.has_work_left());
  }

 private:
  const Draws& draws() const { return failure_.draws(); }

  template <typename Change>
  bool attempt(const Change& change) {
    if (!failure_.has_work_left()) return false;
    Draws script = draws();
    change(script);
    const bool better = failure_.offer(script);
    improved_ |= better;
    return better;
  }

  // Calls `change` with the rows from `first` on, and with how many of `count` there are.
  template <typename Change>
  bool attempt_on_rows(const Rows& rows, std::size_t first, std::size_t count,
                       const Change& change) {
    return attempt([&](Draws& script) {
      rows.for_each_in(script, [&](auto& all) {
        if (first >= all.size()) return;
        change(std::span(all).subspan(first),
               static_cast<std::ptrdiff_t>(std::min(count, all.size() - first)));
      });
    });
  }

  template <typename Move>
  void for_all_rows(const Move& move) {
    std::vector<Rows> all = {Rows()};
    for (const auto& [site, batches] : draws()) {
      if (draws().size() > 1) all.push_back({site});
      for (std::size_t batch = 0; batches.size() > 1 && batch < batches.size(); ++batch) {
        if (batches[batch].size() > 1) all.push_back({site, batch});
      }
    }
    for (const Rows& rows : all) {
      if (failure_.has_work_left()) move(rows);
    }
  }

  std::vector<Address> all_addresses() const {
    std::vector<Address> all;
    for (const auto& [site, batches] : draws()) {
      for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        for (std::size_t index = 0; index < batches[batch].size(); ++index)
          all.push_back({site, batch, index});
      }
    }
    return all;
  }

  std::vector<Address> addresses_not_plain() const {
    std::vector<Address> addresses = all_addresses();
    std::erase_if(addresses, [&](const Address& each) { return each.in(draws())->excess() == 0; });
    return addresses;
  }

  // Tries `count` rows at once, and if they will not go, each half of them.
  void make_rows_plain(const Rows& rows, std::size_t first, std::size_t count) {
    bool changed = false;
    const bool gone = attempt_on_rows(rows, first, count, [&](auto rest, std::ptrdiff_t length) {
      std::for_each(rest.begin(), rest.begin() + length,
                    [&](auto& row) { changed |= make_plain(row); });
    });
    if (gone || !changed || count == 1) return;
    make_rows_plain(rows, first + count / 2, count - count / 2);
    make_rows_plain(rows, first, count / 2);
  }

  // Moves rows to the end, so that those which cause the failure come sooner.
  void put_off_rows(const Rows& rows) {
    const auto put_off = [&](std::size_t first, std::size_t count) {
      return attempt_on_rows(rows, first, count, [](auto rest, std::ptrdiff_t length) {
        std::rotate(rest.begin(), rest.begin() + length, rest.end());
      });
    };
    const std::size_t total = rows.count_in(draws());
    for (std::size_t count = total; count > 0; --count) {
      if (put_off(0, count)) break;
    }
    for (std::size_t first = 1; first < total; ++first) {
      for (std::size_t count = kRowsPutOffAtOnce; count > 0; count /= 2) put_off(first, count);
    }
  }

  void change_single_draws(const std::vector<Address>& addresses) {
    for (const Address& address : addresses) {
      const Draw* draw = address.in(draws());
      if (draw == nullptr || !failure_.has_work_left()) continue;
      for (std::int64_t value : values_to_try(*draw)) {
        if (attempt([&](Draws& script) { set_within_bounds(*address.in(script), value); })) break;
      }
    }
  }

  // Some failures need two values to keep their difference, and some their sum.
  void change_pairs(const std::vector<Address>& addresses) {
    for (std::size_t i = 0; i < addresses.size() && failure_.has_work_left(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        change_pair(addresses[i], addresses[j], 1);
        change_pair(addresses[i], addresses[j], -1);
      }
    }
  }

  // Makes `a` plainer, and moves `b` as far: the same way, or with a `sign` of -1 the other way.
  void change_pair(const Address& a, const Address& b, int sign) {
    const Draw* draw = a.in(draws());
    for (std::int64_t cut = draw != nullptr ? draw->excess() : 0; cut != 0; cut /= 2) {
      attempt([&](Draws& script) {
        if (Draw* first = a.in(script)) set_within_bounds(*first, first->value - cut);
        if (Draw* second = b.in(script)) set_within_bounds(*second, second->value - sign * cut);
      });
    }
  }

  // Small steps can get stuck. This leaps, by drawing all the numbers anew, or a share of them.
  void draw_anew() {
    const std::vector<Address> addresses = all_addresses();
    for (int leap = 0; leap < kLeaps; ++leap) {
      const Number one_in = 1 << (leap % 4);
      const bool better = attempt([&](Draws& script) {
        for (const Address& address : addresses) {
          Draw& draw = *address.in(script);
          if (random_.between(1, one_in) == 1) draw.value = random_.between(draw.low, draw.high);
        }
      });
      if (better) return;
    }
  }

  SimplestFailure& failure_;
  bool improved_ = false;
  Random random_;
};

}  // namespace

std::optional<Case> shrink(const Puzzle& puzzle, const Board& board, Seed seed, Ticks tick_limit,
                           const Poll& poll) {
  if (!puzzle.has_goal) throw BadRequest(concat(puzzle.name, " has no goal that a board can fail"));
  SimplestFailure failure(puzzle, board, seed, tick_limit, poll);
  if (failure.task()) Shrinker(failure).run();
  return failure.task();
}

}  // namespace asm_blox
