// The part of a binary that depends on the module: how its values are read and written, and the
// table of its defs.
#pragma once

#include <vector>

#include "emit/layout.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// It expects the modules `program` and `cli` beside it.
void write_entry(Lines& out, const Layout& layout, const std::vector<const Item*>& defs);

}  // namespace b17::backend_rust
