// Lisp starts a search, asks how it is going, and stops it. Its threads never touch Emacs.

#include <chrono>

#include "emacs/convert.h"
#include "emacs/functions.h"
#include "emacs/handle.h"
#include "search/search.h"

namespace asm_blox {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds kDefaultTime{10};

Measure measure_from_lisp(Env env, Lisp symbol) {
  for (Measure measure : kMeasures) {
    if (env.is(symbol, name_of(measure))) return measure;
  }
  env.reject(symbol, ":measure, one of the symbols ticks, cells and instructions");
}

Seconds seconds_from_lisp(Env env, Lisp number) {
  if (env.is_nil(env.call("numberp", number)) || env.is_nil(env.call(">", number, 0))) {
    env.reject(number, ":seconds, a number above 0");
  }
  return Seconds(env.checked(env.raw()->extract_float(env.raw(), env.call("float", number))));
}

SearchOptions search_options_from_lisp(Env env, const Properties& options) {
  options.allow_only({":measure", ":seconds", ":candidates", ":seed", ":jobs", ":progress"});
  SearchOptions settings{.candidates = options.integer(":candidates", 1, kMaxCount, kMaxCount),
                         .seed = options.integer(":seed", 0, kMaxCount, 1),
                         .jobs = jobs_from_lisp(options)};
  if (const auto measure = options.find(":measure")) {
    settings.measure = measure_from_lisp(env, *measure);
  }
  if (const auto seconds = options.find(":seconds")) {
    settings.time = seconds_from_lisp(env, *seconds);
  } else if (!options.find(":candidates")) {
    settings.time = kDefaultTime;
  }
  return settings;
}

Lisp start_search(Env env, Arguments arguments) {
  const auto puzzle = puzzle_of(env, arguments[0]);
  const BoardText text = board_from_lisp(env, arguments[1]);
  const SearchOptions options = search_options_from_lisp(env, {env, arguments[2], "the options"});
  return make_handle(env, std::make_shared<Search>(puzzle, text, options));
}

// Waits for at most a tenth of a second, and returns whether the search has finished.
Lisp await_search(Env env, Arguments arguments) {
  const auto search = search_of(env, arguments[0]);
  for (int slice = 0; slice < 10; ++slice) {
    if (search->wait(std::chrono::milliseconds(10))) return env.make(Symbol{"t"});
    env.poll();
  }
  return env.nil();
}

Lisp search_state(Env env, Arguments arguments) {
  const SearchState state = search_of(env, arguments[0])->state();
  Plist plist(env);
  if (state.before && state.after) {
    plist.add(":before", score_to_lisp(env, *state.before))
        .add(":after", score_to_lisp(env, *state.after));
  }
  plist.add(":cells", env.vector(state.text))
      .add(":candidates", state.candidates)
      .add(":seconds", env.checked(env.raw()->make_float(env.raw(), state.elapsed.count())));
  if (state.finished) plist.add(":finished", Symbol{"t"});
  return plist.done();
}

// The threads take the search's memory with them. Its state can still be read.
Lisp stop_search(Env env, Arguments arguments) {
  search_of(env, arguments[0])->stop();
  return env.nil();
}

constexpr auto kSearchFunctions = std::to_array<Function>({
    {"start-search", 3, start_search},
    {"await-search", 1, await_search},
    {"search-state", 1, search_state},
    {"stop-search", 1, stop_search},
});

}  // namespace

std::span<const Function> search_functions() { return kSearchFunctions; }

}  // namespace asm_blox
