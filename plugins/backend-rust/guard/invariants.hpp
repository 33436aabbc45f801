// Clauses that no caller can make false: those about an opaque value, if every function that gives
// such a value promises them.
#pragma once

#include <vector>

#include "b17/ir.hpp"
#include "emit/checks.hpp"
#include "emit/layout.hpp"

namespace b17::backend_rust {

// Whether the clause is `p(x)`, where x has a sealed type, and p is ensured of each value of that
// type which any of `functions` hands to a user. A promise that is in doubt doesn't count.
bool is_invariant(const Layout& layout, const Checks& checks,
                  const std::vector<ir::Function>& functions, const ir::Expr& clause);

}  // namespace b17::backend_rust
