// Defs as Rust functions.
#pragma once

#include "b17/ir.hpp"
#include "emit/checks.hpp"
#include "emit/layout.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// Ghost code is left out. Throws UsageError on a call to a spec with no def.
void write_function(Lines& out, const Layout& layout, const Checks& checks,
                    const ir::Function& function);

}  // namespace b17::backend_rust
