// Which items a module's Rust holds.
#pragma once

#include <vector>

#include "b17/module.hpp"

namespace b17::backend_rust {

// In source order: every item outside the standard library, and those of it that they need to run.
std::vector<const Item*> emitted_items(const Module& module);

// Whether a crate shows it to its users. What it takes from the standard library is its own affair.
inline bool is_offered(const Item& item) { return item.is_public && !item.is_std(); }
// Whether it is the core library's `option` or `result`, which Rust has too.
inline bool is_built_in(const Item& item) { return item.origin == Origin::Core && !item.is_std(); }

}  // namespace b17::backend_rust
