// A function's contract as its doc comment.
#pragma once

#include "b17/module.hpp"
#include "emit/checks.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

void write_contract(Lines& out, const Checks& checks, const Item& spec);

}  // namespace b17::backend_rust
