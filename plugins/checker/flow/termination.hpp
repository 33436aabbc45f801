// Whatever repeats has a measure, written or guessed.
#pragma once

#include "context.hpp"
#include "items/graph.hpp"

namespace b17::checker::flow {

// These need the effects, since `diverge` excuses runtime code.
void check_group_measures(Context& context, const Group& group);
void check_loop_measures(Context& context, const Item& item);

}  // namespace b17::checker::flow
