// What about a query decides how Z3's effort on it is bounded.
#pragma once

#include "b17/formulas.hpp"

namespace b17::smt_z3 {

struct Traits {
  bool is_nonlinear = false;
  // It has a quantifier with no trigger, or arrays, so a proof may take model-based instantiation.
  bool needs_models = false;
  bool has_bit_vectors = false;
};

Traits traits_of(const smt::Formulas& formulas);

}  // namespace b17::smt_z3
