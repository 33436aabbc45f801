// A solver's unit of work takes several times as long on a nonlinear problem.
#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_set>

#include "b17/formulas.hpp"

namespace b17::smt {

// Whether it is a product with no literal factor.
inline bool is_nonlinear_product(const Formulas& formulas, Expr expr) {
  const auto is_number = [&](Expr factor) { return formulas.op(factor) == Op::Number; };
  return formulas.op(expr) == Op::Multiply &&
         std::ranges::none_of(formulas.operands(expr), is_number);
}

// Whether there is such a product anywhere.
inline bool is_nonlinear(const Formulas& formulas) {
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    if (is_nonlinear_product(formulas, static_cast<Expr>(id))) return true;
  }
  return false;
}

// Whether there is one in this formula.
inline bool is_nonlinear(const Formulas& formulas, Expr formula) {
  std::unordered_set<Expr> seen;
  for (Exprs pending{formula}; !pending.empty();) {
    const Expr part = pending.back();
    pending.pop_back();
    if (is_nonlinear_product(formulas, part)) return true;
    for (const Expr operand : formulas.operands(part)) {
      if (seen.insert(operand).second) pending.push_back(operand);
    }
  }
  return false;
}

}  // namespace b17::smt
