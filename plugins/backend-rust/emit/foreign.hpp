// How an extern spec's values cross to a C function.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emit/layout.hpp"

namespace b17::backend_rust {

struct ForeignCall {
  std::string c_prototype;
  std::string rust_prototype;  // for an `extern "C"` block
  std::string call;            // of `foreign::NAME`, on the parameters `_0`, `_1` and so on
};

// Nothing if one of its types can't cross.
std::optional<ForeignCall> foreign_call(const Layout& layout, const Item& spec);

}  // namespace b17::backend_rust
