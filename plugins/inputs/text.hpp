// Vectors of bytes that look like text, which random bytes hardly ever do.
#pragma once

#include <cstddef>

#include "b17/support/random.hpp"
#include "b17/value.hpp"
#include "constants.hpp"

namespace b17::inputs {

inline bool is_byte(Type type) {
  return type.kind() == TypeKind::Sized && type.format() == IntegerFormat{8, false};
}

// One of the program's own strings, or else this many bytes from one small alphabet.
Value draw_text(std::size_t length, const Constants& constants, SplitMix64& random);

}  // namespace b17::inputs
