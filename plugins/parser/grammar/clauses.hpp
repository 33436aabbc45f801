// Forms made of clauses: the module, its header, most items, and `while`.
#pragma once

#include <utility>
#include <vector>

#include "b17/terms.hpp"
#include "grammar/grammar.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {

// Gives each child its sort, and reports clauses that are unknown, repeated, out of order or
// missing. A clause in the wrong place still gets its sort, so that its content is read.
std::vector<std::pair<Term, Sort>> place_clauses(Term list, const Form& form, Mistakes& mistakes);

}  // namespace b17::parser
