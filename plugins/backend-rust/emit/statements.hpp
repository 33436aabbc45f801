// Runtime statements as Rust.
#pragma once

#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

void write_statements(Lines& out, const Context& context, const ir::Block& block);

}  // namespace b17::backend_rust
