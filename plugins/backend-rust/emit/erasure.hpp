// Which statements have no Rust written for them.
#pragma once

#include "b17/module.hpp"

namespace b17::backend_rust {

// Whether no run goes on to the next statement. Any loop may finish.
bool leaves(Term statement);
// Whether it is ghost code, or a block of nothing else.
bool is_erased(const Module& module, Term statement);

}  // namespace b17::backend_rust
