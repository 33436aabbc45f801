// The Rust side of a library's C functions, which is all of its unsafe code.
#pragma once

#include <string>

#include "library/interface.hpp"

namespace b17::backend_rust {

// The body of a module that has `program` and `boundary` beside it.
std::string entry_points(const Interface& interface, const Layout& layout);

}  // namespace b17::backend_rust
