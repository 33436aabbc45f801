// The part of a binary that depends on the module: how its values are read and written, and the
// table of its defs.
#pragma once

#include <vector>

#include "b17/ir.hpp"
#include "emit/layout.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// It expects the modules `program` and `cli` beside it. A generic def runs at i64, and what a def
// leaves in its `&mut` parameters follows its results. A crate's binary sees nothing private.
void write_entry(Lines& out, const Layout& layout, const std::vector<ir::Function>& functions,
                 bool sees_private);

}  // namespace b17::backend_rust
