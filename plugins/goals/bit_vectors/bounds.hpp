// The bounds on integer terms that facts state outright, under no condition.
#pragma once

#include <optional>
#include <unordered_map>

#include "bit_vectors/terms.hpp"

namespace b17::goals::bit_vectors {

class Bounds {
 public:
  // A missing end is unbounded.
  struct Interval {
    std::optional<Integer> low;
    std::optional<Integer> high;
  };

  Bounds(const Formulas& facts, const IntegerFunctions& functions);
  Interval of(Formula term, int depth = 0) const;

 private:
  void learn(Formula fact);
  // lower + gap <= upper.
  void order(Formula lower, const Integer& gap, Formula upper);
  Interval by_operands(Formula term, int depth) const;

  const IntegerFunctions& functions_;
  std::unordered_map<smt::Expr, Interval> stated_;
};

}  // namespace b17::goals::bit_vectors
