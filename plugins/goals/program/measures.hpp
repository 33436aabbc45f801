// The order in which measures fall. It has no infinite descending chain.
#pragma once

#include "theory/formula.hpp"

namespace b17::goals {

// The integers in the value of a measure, which is one or a tuple of them.
Formulas parts_of_measure(Formula measure);

// One part falls and was not negative, and those before it are the same. Where one measure is a
// prefix of the other, the longer is the lower.
Formula is_lower(const Formulas& after, const Formulas& before);
Formula is_lower(Formula after, Formula before);

}  // namespace b17::goals
