// Questions about checked terms that several stages ask, each answered once.
#pragma once

#include <vector>

#include "b17/module.hpp"

namespace b17 {

// Whether a node never runs, and is erased with all below it: a ghost form, or a lemma's call.
bool is_ghost(const Module& module, Term term);

// Whether a run can go on to the next statement. Any loop may end.
bool falls_through(Term statement);

// The forms at or below a term that write a place, in source order.
std::vector<Term> writes_in(Term term);
// The variable that such a form writes.
const Variable& written_variable(const Module& module, Term write);

// The operands of nested `and`s, from left to right; any other expression by itself.
std::vector<Term> conjuncts_of(Term expression);

}  // namespace b17
