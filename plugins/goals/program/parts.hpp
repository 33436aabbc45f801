// Splitting a goal into conjuncts, so that a diagnostic can name the one that fails. No verdict
// depends on this.
#pragma once

#include <span>

#include "program/goal_text.hpp"
#include "program/path.hpp"

namespace b17::goals {

// For a goal that is the conjunction of `clauses`, read in `inner` and closed over `outer`.
Splitter split_clauses(Path& path, std::span<const ir::Expr> clauses, const Scope& inner,
                       const Arguments& arguments, const Scope* outer = nullptr);

}  // namespace b17::goals
