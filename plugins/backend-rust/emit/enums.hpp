// Data types as Rust enums and structs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "emit/layout.hpp"
#include "emit/locals.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// The type, the methods that `field` needs, and the traits of ours that are in use.
void write_enum(Lines& out, const Layout& layout, const Enum& declaration, const Needs& needs);
// `trait` is empty for the type's own methods.
void open_impl(Lines& out, const Layout& layout, const Enum& declaration, const std::string& trait);
void write_wide_tuples(Lines& out, const Layout& layout);

// What is private can still be run from the command line of a one-file program.
inline std::string_view visibility(bool is_public) { return is_public ? "pub " : "pub(crate) "; }
// `T0 0 T1 1`, as the runtime's macros take the parts of a tuple.
std::string tuple_parts(std::size_t size);

// What follows a variant's name in a value or a pattern: ` { left: a, right }`, `(a)` or nothing.
std::string variant_fields(const Enum& declaration, const DataConstructor& constructor,
                           const std::vector<std::string>& values, bool may_shorten = true);
// `Self::Leaf`, or `Self`.
std::string own_variant(const Enum& declaration, std::size_t index);

// `<T: bound, U: bound>`, or nothing. The bound may be empty.
std::string bounded_parameters(const Enum& declaration, const std::string& bound);

}  // namespace b17::backend_rust
