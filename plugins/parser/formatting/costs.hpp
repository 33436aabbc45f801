// Carries `cost` clauses through the checker, which refuses them and leaves them out of its tree.
#pragma once

#include "b17/kit/term_builder.hpp"

namespace b17::parser {

// The tree with each bound disguised as a postcondition, which may mention the same names. Null if
// it has no bound.
TreePtr with_costs_disguised(const Tree& written);
// A resolved module with each of those as a clause again.
build::Node with_costs_restored(const build::Node& module);

}  // namespace b17::parser
