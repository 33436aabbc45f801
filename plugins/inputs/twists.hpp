// Changes that turn an ordinary argument into one of the shapes on which algorithms are slowest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "type_facts.hpp"

namespace b17::inputs {

// Each says what becomes of a sequence, and then of an integer.
enum class Twist : std::uint8_t {
  None,
  Uniform,   // all elements alike; 0
  OddLast,   // likewise but for the last; as large as a loop over it can bear
  OddFirst,  // likewise but for the first; -1
  Reversed,  // backwards; all its bits set
};
inline constexpr std::size_t kTwists = 5;

struct Shape {
  Twist twist = Twist::None;
  bool is_halved = false;  // as a pattern is best for slowing a search through a text
};

Value reshaped(TypeFacts& facts, Type type, const Value& value, Shape shape, std::size_t scale);

}  // namespace b17::inputs
