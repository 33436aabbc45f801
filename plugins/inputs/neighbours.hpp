// Values that are one small edit from another.
#pragma once

#include "b17/support/random.hpp"
#include "type_facts.hpp"

namespace b17::inputs {

// Edits of the whole come before edits of its parts, and bolder ones first. With `smaller`, each
// has fewer parts or an integer nearer to 0, so shrinking by them comes to an end.
Values neighbours(TypeFacts& facts, Type type, const Value& value, bool smaller);

// One edit at a random place, or the value itself where there is none to make.
Value random_neighbour(TypeFacts& facts, Type type, const Value& value, SplitMix64& random);

}  // namespace b17::inputs
