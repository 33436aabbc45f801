// The rules for what touches the outside: extern items and `main`.
#pragma once

#include <vector>

#include "context.hpp"
#include "items/graph.hpp"

namespace b17::checker {

// Sets Item::varies. The groups come after those that they call.
void mark_varying(Context& context, const std::vector<Group>& groups);

// Sets Item::is_main, and holds a `main` to what the host gives it.
void check_mains(Context& context, const std::vector<Item*>& functions);
// Reports each `print` in a program that has a `main`.
void check_prints(Context& context);

}  // namespace b17::checker
