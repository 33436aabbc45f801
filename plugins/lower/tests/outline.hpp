// Lowered infix code as one line of text, for tests to compare.
#pragma once

#include <string>

#include "b17/ir.hpp"

namespace b17::lower {

// Temporaries are `t0`, `t1`, … in the order of their first mention. A lent parameter is `x@entry`
// and `x@exit` at those moments. A check is a `!` after its operation, and a ghost statement is in
// square brackets.
std::string outline(const ir::Function& function, const ir::Block& block);
std::string outline(const ir::Function& function, const ir::Exprs& exprs);

}  // namespace b17::lower
