// One test of a board: what goes in, and what must come out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "lang/board.h"

namespace asm_blox {

using Ticks = std::int64_t;

struct Input {
  Port port;
  Values values = {};
};

struct Output {
  Port port;
  std::optional<Values> values = {};  // With none, it accepts anything and is never complete.
};

struct EditorTask {
  Text text;
  Text target;
};

inline constexpr Value kColours = 8;

constexpr bool is_colour(Value value) { return 0 <= value && value < kColours; }

struct PictureSize {
  int width = 0;
  int height = 0;

  std::size_t pixels() const { return index(0, height); }
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(std::ptrdiff_t{y} * width + x);
  }
};

struct ScreenTask {
  Port port;
  PictureSize size;
  std::optional<Values> target = {};  // Colours, row by row.
};

// A game: one input gives a key a frame, and every output answers it with one value.
struct Frames {
  std::size_t input = 0;
  Ticks ticks = 0;    // Allowed in each frame.
  bool live = false;  // More keys may come.
};

struct Case {
  std::vector<Input> inputs;
  std::vector<Output> outputs;
  std::optional<EditorTask> editor;
  std::optional<ScreenTask> screen;
  std::optional<Frames> frames;

  // The outputs, then the screen.
  std::vector<Port> outlets() const;
  CompileContext compile_context(const Bans& bans = {}) const;
};

// The caller asked for something that makes no sense. The message says why.
class BadRequest : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws BadRequest unless a machine can run the case.
void check_case(const Case& to_check);

}  // namespace asm_blox
