// What the checker knows and requires for the counting of steps. Later stages do the counting.
#pragma once

#include "context.hpp"

namespace b17::checker {

// Sets Item::is_one_piece, and Meaning::by_size in its code. Its types must be final.
void note_cost_facts(Context& context, Item& item);

// Reports a `cost` that its item's effects rule out. Those must have been inferred.
void check_cost(Context& context, const Item& item);

}  // namespace b17::checker
