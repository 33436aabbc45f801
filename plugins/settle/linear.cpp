#include "linear.hpp"

#include <utility>

namespace b17::settle {

Linear combine(const Integer& a, const Linear& left, const Integer& b, const Linear& right) {
  Linear sum{a * left.constant + b * right.constant};
  sum.terms.reserve(left.terms.size() + right.terms.size());
  auto l = left.terms.begin();
  auto r = right.terms.begin();
  while (l != left.terms.end() || r != right.terms.end()) {
    const bool left_first = r == right.terms.end() || (l != left.terms.end() && l->atom <= r->atom);
    Monomial next{left_first ? l->atom : r->atom};
    if (left_first) next.coefficient = a * (l++)->coefficient;
    if (r != right.terms.end() && r->atom == next.atom)
      next.coefficient = next.coefficient + b * (r++)->coefficient;
    if (next.coefficient.sign() != 0) sum.terms.push_back(std::move(next));
  }
  return sum;
}

}  // namespace b17::settle
