// Values at the edges of their types. Seeded runs pick from these by index, so their order is
// fixed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/module.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/value.hpp"

namespace b17 {

// The ends of the range and 0, with their neighbours.
inline constexpr std::array<std::int64_t, 7> kI64Edges = {kMinI64, kMinI64 + 1, -1,     0,
                                                          1,       kMaxI64 - 1, kMaxI64};

// Both booleans; or the integers at which a sum, a double or a square just fits and just doesn't,
// on both sides of 0.
Values overflow_edges(Type scalar);

// Rows of MIN, MAX, zero, both signs, empty and short vectors and each constructor, with no regard
// to `requires`: every combination if there are at most `limit`, or else a seeded choice.
std::vector<Values> corner_rows(const Module& module, const std::vector<Type>& types,
                                std::size_t limit, std::uint64_t seed);

}  // namespace b17
