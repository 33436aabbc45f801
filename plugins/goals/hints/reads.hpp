// Where the body of a quantifier uses its binders to read sequences.
#pragma once

#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {

// The reads of one sequence at `stride * binder + base + k`, for literals k.
struct StridedReads {
  Formula sequence;
  Integer stride;
  Formula base;  // it mentions no binder
  Integer least;
  Integer greatest;  // of the literals
  Formulas indexes;
};

// Only sequences that mention no binder are listed.
struct BinderReads {
  Formulas plain;                     // each `s[binder]`
  std::vector<StridedReads> strided;  // of the sequences that have no plain read
  Formulas searched;                  // each s of a `binder in s`
};

BinderReads reads_by(const Theory& theory, Formula binder, const Formulas& binders, Formula body);

// Whether solvers accept the term in a trigger.
bool can_be_matched(Formula term);

}  // namespace b17::goals
