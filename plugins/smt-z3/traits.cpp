#include "traits.hpp"

#include <algorithm>
#include <cstddef>

#include "b17/kit/nonlinear.hpp"

namespace b17::smt_z3 {

Traits traits_of(const smt::Formulas& formulas) {
  Traits traits{.is_nonlinear = smt::is_nonlinear(formulas),
                .has_bit_vectors = formulas.has_bit_vectors()};
  traits.needs_models =
      std::ranges::count(formulas.sorts(), smt::SortKind::Array, &smt::Sort::kind) != 0;
  for (std::size_t id = 0; id < formulas.size(); ++id) {
    const auto expr = static_cast<smt::Expr>(id);
    const smt::Op op = formulas.op(expr);
    if (op == smt::Op::Forall || op == smt::Op::Exists) {
      traits.needs_models |= formulas.quantifier(expr).triggers.empty();
    }
  }
  return traits;
}

}  // namespace b17::smt_z3
