// Defs as Rust functions.
#pragma once

#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// Ghost and unreachable code is left out. Throws UsageError on a call to a spec with no def.
void write_function(Lines& out, const Context& context, const Item& item);

}  // namespace b17::backend_rust
