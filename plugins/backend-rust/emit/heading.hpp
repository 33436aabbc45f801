// A function's type parameters, parameters and result, as Rust declares them.
#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "b17/ir.hpp"
#include "emit/layout.hpp"

namespace b17::backend_rust {

struct Heading {
  std::string generics;                 // `<T: Ord>`, or nothing
  std::vector<std::string> parameters;  // each with its type
  std::string result;                   // `()` if there is none
};

// With `vacates`, each type parameter is `rt::Vacant`. Those in `shaped` are `guard::Shape`.
Heading heading_of(const Layout& layout, const ir::Function& function, bool vacates,
                   const std::unordered_set<Type>& shaped = {});

}  // namespace b17::backend_rust
