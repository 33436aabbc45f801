// Splitting a goal into conjuncts, so that a diagnostic can name the one that fails. No verdict
// depends on this.
#pragma once

#include <string>
#include <vector>

#include "program/goal_text.hpp"
#include "program/path.hpp"

namespace b17::goals {

// For a goal that is the conjunction of `clauses`, read in `inner` and closed over `outer`.
Splitter split_clauses(Path& path, std::vector<Term> clauses, const Scope& inner,
                       const Arguments& arguments, const Scope* outer = nullptr);

struct Conjunct {
  std::string text;
  Formula claim;
};

// Proves `(and FIRST SECOND)` in a scope, under the site's own text if it has one.
void prove_both(Path& path, GoalSite site, const Scope& scope, const Conjunct& first,
                const Conjunct& second);

}  // namespace b17::goals
