// Walking formulas without recursion, since a long sequence literal nests as deep as it is long.
#pragma once

#include "b17/formulas.hpp"

namespace b17::lean {

// Each expression in the roots once, after its operands, from left to right.
smt::Exprs parts_of(const smt::Formulas& formulas, const smt::Exprs& roots);

}  // namespace b17::lean
