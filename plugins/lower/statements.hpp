// Statements: what each declares and writes, and which are ghost.
#pragma once

#include "b17/ir.hpp"

namespace b17::lower {

// Of a def or a lemma.
ir::Block lower_body(const Module& module, const Item& item);

}  // namespace b17::lower
