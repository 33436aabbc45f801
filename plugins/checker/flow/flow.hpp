// The rules of B17-2 that follow control flow and calls: recursion, effects, exits and ownership.
#pragma once

#include <vector>

#include "context.hpp"
#include "passes.hpp"

namespace b17::checker {

// Runs after typing, and passes over nodes that an error left without a type or a meaning.
void check_flow(Context& context, const std::vector<Item*>& functions,
                const std::vector<Group>& groups);

}  // namespace b17::checker
