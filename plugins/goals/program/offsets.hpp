// How far an integer variable's value can lie from an earlier one. A merge states this outright:
// left to find it, a solver would try every way through a run of branches that each add a constant.
#pragma once

#include <optional>
#include <unordered_map>
#include <utility>

#include "theory/formula.hpp"

namespace b17::goals {

class Offsets {
 public:
  // From now on `constant` equals `value`.
  void define(Formula constant, Formula value);
  // From now on `constant` lies among `values`. Gives the bounds that follow, if they have one
  // base, and otherwise no formula.
  Formula merge(Formula constant, const Formulas& values);
  // The numbers that a value lies between, if it has no other base.
  std::optional<std::pair<Integer, Integer>> between_numbers(Formula value) const;

 private:
  // The value lies in [base + low, base + high].
  struct Range {
    Formula base;
    Integer low;
    Integer high;
  };
  Range range_of(Formula value) const;

  std::unordered_map<smt::Expr, Range> ranges_;
};

}  // namespace b17::goals
