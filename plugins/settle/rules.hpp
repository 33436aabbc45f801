// The arithmetic by which a goal is settled. suite/self/settle_rules.b17 states and proves each
// rule under the same name, and a test holds these functions against those.
#pragma once

#include <algorithm>
#include <optional>

#include "b17/support/integer.hpp"

namespace b17::settle {

// A missing end is unbounded.
struct Interval {
  std::optional<Integer> low;
  std::optional<Integer> high;
};

// A lower bound on coefficient * x, for x in the interval.
inline std::optional<Integer> least_multiple(const Integer& coefficient, const Interval& x) {
  const auto& end = coefficient.sign() >= 0 ? x.low : x.high;
  return end ? std::optional(coefficient * *end) : std::nullopt;
}

// Holds whatever either interval holds.
inline Interval hull(const Interval& a, const Interval& b) {
  return {a.low && b.low ? std::min(a.low, b.low) : std::nullopt,
          a.high && b.high ? std::max(a.high, b.high) : std::nullopt};
}

// Holds whatever both hold.
inline Interval overlap(const Interval& a, const Interval& b) {
  return {std::max(a.low, b.low),
          a.high && b.high ? std::min(a.high, b.high) : std::max(a.high, b.high)};
}

// Where x lies, if coefficient * x + rest >= 0 and rest <= most. The coefficient is not 0.
inline Interval solve_for(const Integer& coefficient, const Integer& most) {
  if (coefficient.sign() > 0) return {-floor_divide(most, coefficient), std::nullopt};
  return {std::nullopt, floor_divide(most, -coefficient)};
}

// If fact >= 0 and weight(p) * claim - weight(q) * fact >= 0, then claim >= 0, for p not 0.
inline Integer weight(const Integer& coefficient) {
  return coefficient.sign() < 0 ? -coefficient : coefficient;
}

}  // namespace b17::settle
