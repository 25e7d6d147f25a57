#include "puzzle/picture.h"

#include <algorithm>

namespace asm_blox {

void paint(Evaluator& evaluator, const RuleBook& rules, RuleId rule, PictureSize size,
           Values& pixels) {
  constexpr std::size_t kParts = 5;
  Values numbers;
  evaluator.read_values(rule, numbers);
  if (numbers.size() % kParts != 0) {
    throw Problem{concat("a rectangle is five numbers (x, y, width, height and colour), but there "
                         "are ",
                         numbers.size(), " in all"),
                  rules[rule].key};
  }
  pixels.assign(size.pixels(), 0);
  for (auto part = numbers.begin(); part != numbers.end(); part += kParts) {
    const Value left = part[0], top = part[1], width = part[2], height = part[3], colour = part[4];
    if (!is_colour(colour)) {
      throw Problem{concat("the colour ", colour, " is not from 0 to ", kColours - 1),
                    rules[rule].key};
    }
    for (int y = std::max(top, 0); y < std::min(top + height, size.height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + width, size.width); ++x) {
        pixels[size.index(x, y)] = colour;
      }
    }
  }
}

}  // namespace asm_blox
