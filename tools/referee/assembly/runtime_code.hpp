// What is left of a def once its ghost code is erased.
#pragma once

#include <optional>

#include "b17/module.hpp"

namespace b17::referee {

// Where the runtime code of `def` first departs from that of `frozen`. Names of variables, and
// blocks that only group statements, make no difference.
std::optional<Term> first_runtime_change(const Module& task, const Item& frozen,
                                         const Module& result, const Item& def);

}  // namespace b17::referee
