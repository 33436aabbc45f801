// Runtime expressions, as ghost code reads them again.
#pragma once

#include "b17/ir.hpp"

namespace b17::lower {

// It has the same value, and makes no check, move or descent. It binds the same variables.
ir::Expr ghost_copy(const ir::Expr& expr);
ir::Exprs ghost_copies(const ir::Exprs& exprs);

}  // namespace b17::lower
