// What a theorem is told of its datatypes.
//
// Declaring an inductive type costs Lean more than a typical proof does. So a theorem is about any
// type in a datatype's place, with any functions for its constructors, fields and tag, that satisfy
// these facts. The datatype itself is one such type, so the theorem implies the problem.
#pragma once

#include "b17/formulas.hpp"

namespace b17::lean {

// Instances of the laws of datatypes, at the terms in the roots. Each is true in every model.
smt::Exprs datatype_facts(smt::Formulas& formulas, const smt::Exprs& roots);

}  // namespace b17::lean
