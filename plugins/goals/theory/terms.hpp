// Walking and rewriting formulas.
#pragma once

#include <map>

#include "b17/kinds.hpp"
#include "theory/formula.hpp"

namespace b17::goals {

inline bool is_quantifier(Formula term) {
  return term.op() == smt::Op::Forall || term.op() == smt::Op::Exists;
}

// The same operation on other operands, through the builders, which fold constants.
Formula with_operands(Formula term, const Formulas& operands);
// The same `forall`, with its variables and triggers, over another body.
Formula with_body(Formula universal, Formula body);

// A closed term for each of some variables.
using Bindings = std::map<smt::Expr, smt::Expr>;
Formula substitute(Formula term, const Bindings& bindings);

// Each part once, the term itself first. It enters a quantifier only if asked to.
Formulas parts_of(Formula term, bool within_quantifiers);

}  // namespace b17::goals
