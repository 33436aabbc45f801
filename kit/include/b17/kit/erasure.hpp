// The ghost eraser: what is left of a def once its ghost code is gone.
#pragma once

#include <optional>

#include "b17/module.hpp"

namespace b17 {

// Where the runtime code of `after` first departs from that of `before`; both are specs with defs.
// Names of variables, and blocks that only group statements, make no difference. Callees, types
// and constructors are compared by name, so the caller must see that those mean the same.
std::optional<Term> first_runtime_change(const Module& before_module, const Item& before,
                                         const Module& after_module, const Item& after);

}  // namespace b17
