// The values that a binder has to take.
#pragma once

#include <cstdint>

#include "constructs/operators.hpp"
#include "machine/machine.hpp"

namespace b17::interp {

// Everything, until it is narrowed. A field that is unknown sets no limit.
struct Domain {
  Cell low;      // inclusive
  Cell high;     // inclusive
  Cell members;  // a finite set

  static Domain nothing();
  bool is_finite() const {
    return !members.is_unknown() || !(low.is_unknown() || high.is_unknown());
  }
  bool is_empty() const;
  // Whether it is finite, with at most this many values.
  bool is_within(std::uint64_t count) const;
  std::uint64_t size() const;  // an upper bound, for one that is within some count and not empty
  bool within_bounds(const Cell& value) const;
  // These say whether anything changed. An unknown bound changes nothing.
  bool at_least(const Cell& bound);
  bool at_most(const Cell& bound);
  // Keeps the integers x with `x RELATION value`.
  void restrict(Kind relation, const Cell& value);
  // These two may keep more than the values in both.
  void among(const Cell& set);
  void intersect(const Domain& other);
};

// Holds all the values of both, and maybe more.
Domain either(const Domain& left, const Domain& right);

// The relation with its operands swapped.
Kind mirrored(Kind relation);
// The relation that holds just where this one fails.
Kind negated(Kind relation);

}  // namespace b17::interp
