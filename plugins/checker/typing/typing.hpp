// Names and types of B17-2, whose types are inferred. constructs/ has the frozen subsets' rules.
#pragma once

#include <vector>

#include "context.hpp"
#include "items/graph.hpp"
#include "resolve/resolver.hpp"

namespace b17::checker {

// Types the functions of one unit, after its data types. `own` is its tree if the checker may
// change that, and else null.
void type_functions(Context& context, const std::vector<Item*>& functions, Tree* own);

// Types just enough of a trial's functions to say what each Method in them is called on.
Receivers find_receivers(Context& trial, const std::vector<Item*>& functions, Tree& tree);

// These read a typed unit.
void check_type_arguments(Context& context, const std::vector<Item*>& items);
void check_visibility(Context& context, const std::vector<Item*>& items);
void evaluate_constants(Context& context, const std::vector<Group>& groups);

}  // namespace b17::checker
