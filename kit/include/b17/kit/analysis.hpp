// Questions about checked terms that several stages ask, each answered once.
#pragma once

#include <optional>
#include <vector>

#include "b17/module.hpp"

namespace b17 {

// Whether a node never runs, and is erased with all below it: a ghost form, or a lemma's call.
bool is_ghost(const Module& module, Term term);

// Whether a run can go on to the next statement. Any loop may end, but for B17-2's `while true`
// with no `break`.
bool falls_through(Term statement);

// The forms at or below a term that write a place, in source order.
std::vector<Term> writes_in(Term term);
// The variable that such a form writes.
const Variable& written_variable(const Module& module, Term write);

// Whether an expression is a variable, or a part or a slice of one.
bool is_place(Term term);
// The Names that a pattern binds, from left to right.
std::vector<Term> names_bound_by(Term pattern);

// The value of an integer expression that is plain arithmetic on literals and constants, if each
// step stays within its type.
std::optional<Integer> constant_value(const Module& module, Term term);

// The operands of nested `and`s, from left to right; any other expression by itself.
std::vector<Term> conjuncts_of(Term expression);

}  // namespace b17
