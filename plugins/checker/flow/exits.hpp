// Where control may go.
#pragma once

#include "context.hpp"

namespace b17::checker::flow {

// Of a def or a lemma: results are returned, jumps have a loop, and ghost blocks keep to
// themselves.
void check_exits(Context& context, const Item& item);

}  // namespace b17::checker::flow
