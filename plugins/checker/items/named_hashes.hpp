// The hashes of B17-2, `spec2:` and `impl2:`, which unlike `spec0:` cover names.
#pragma once

#include <vector>

#include "context.hpp"
#include "items/graph.hpp"

namespace b17::checker {

// Fills in the hashes and the mentions of one B17-2 unit's items, which have no error and whose
// effects are inferred by now. It finds the cycles of contracts by itself.
void assign_named_hashes(Context& context, const std::vector<Group>& groups);

}  // namespace b17::checker
