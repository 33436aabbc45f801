// Defs, pure fns and constants as Rust items.
#pragma once

#include <vector>

#include "b17/ir.hpp"
#include "emit/checks.hpp"
#include "emit/layout.hpp"
#include "emit/locals.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// Removes each pure fn that can't run, since it applies a spec that has no def.
void keep_runnable(std::vector<ir::Function>& functions);

// `needs` grows by what they use, and its bounds are those that it has on entry.
void write_functions(Lines& out, const Layout& layout, const Checks& checks,
                     const std::vector<ir::Function>& functions, Needs& needs);

}  // namespace b17::backend_rust
