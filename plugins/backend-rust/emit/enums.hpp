// Data types as Rust enums.
#pragma once

#include <string>
#include <vector>

#include "emit/layout.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// The enum, and the methods that `field` needs.
void write_enum(Lines& out, const Layout& layout, const Enum& declaration);

// What follows a variant's name in a value or a pattern: ` { left: a, right }`, `(a)` or nothing.
std::string variant_fields(const Enum& declaration, const DataConstructor& constructor,
                           const std::vector<std::string>& values);

// `<T: bound, U: bound>`, or nothing.
std::string bounded_parameters(const Enum& declaration, const std::string& bound);

}  // namespace b17::backend_rust
