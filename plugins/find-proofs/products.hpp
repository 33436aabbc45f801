// Makes a nonlinear problem follow by linear reasoning about its monomials, which any solver can
// do.
#pragma once

#include "b17/query.hpp"
#include "b17/support/json.hpp"

namespace b17::find_proofs {

// For a proof's `products`: each comparison of the problem times each factor of its products, and
// the squares of the factors' sums and differences. Empty if they would be too many.
json::array candidate_products(const smt::Query& problem);

// With each product multiplied out, and the monomials made by an unknown function. Throws
// UsageError if one is too long.
smt::Query linearised(const smt::Query& problem);

}  // namespace b17::find_proofs
