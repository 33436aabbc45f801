// Whether B17-2 has a guess for a measure that is left out. `lower` makes the guesses.
#pragma once

#include "b17/module.hpp"

namespace b17 {

// Of a While: its condition orders or compares integers, or tests a data value.
bool can_guess_measure(const Module& module, Term loop);
// Of a recursive item: it has a parameter that can be measured.
bool can_guess_measure(const Module& module, const Item& item);

// Whether values of a type have a size that can fall: an integer, a length or a rank.
bool is_measurable(Type type);

}  // namespace b17
