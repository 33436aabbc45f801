#include "traits.hpp"

#include <algorithm>
#include <cstddef>

namespace b17::smt_z3 {

Traits traits_of(const smt::Formulas& formulas) {
  const auto is_number = [&](smt::Expr expr) { return formulas.op(expr) == smt::Op::Number; };
  Traits traits;
  traits.needs_models =
      std::ranges::count(formulas.sorts(), smt::SortKind::Array, &smt::Sort::kind) != 0;
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    const auto expr = static_cast<smt::Expr>(id);
    const smt::Op op = formulas.op(expr);
    if (op == smt::Op::Multiply) {
      traits.is_nonlinear |= std::ranges::none_of(formulas.operands(expr), is_number);
    } else if (op == smt::Op::Forall || op == smt::Op::Exists) {
      traits.needs_models |= formulas.quantifier(expr).triggers.empty();
    }
  }
  return traits;
}

}  // namespace b17::smt_z3
