// Linear forms over atoms: the integer terms that are not themselves sums or multiples.
#pragma once

#include <vector>

#include "b17/formulas.hpp"

namespace b17::settle {

struct Monomial {
  smt::Expr atom{};
  Integer coefficient;  // never 0
};

struct Linear {
  Integer constant;
  std::vector<Monomial> terms;  // in the order of their atoms
};

// a * left + b * right.
Linear combine(const Integer& a, const Linear& left, const Integer& b, const Linear& right);

inline Linear operator-(const Linear& left, const Linear& right) {
  return combine(1, left, -1, right);
}
inline Linear operator-(const Linear& form) { return Linear{} - form; }

}  // namespace b17::settle
