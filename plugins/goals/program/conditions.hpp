// What a check must prove, both as a formula and as its author would write it.
#pragma once

#include <vector>

#include "b17/kit/term_builder.hpp"
#include "b17/types.hpp"
#include "theory/formula.hpp"

namespace b17::goals {

struct Conjunct {
  build::Node text;
  Formula claim;
};

struct Condition {
  std::vector<Conjunct> conjuncts;
  build::Node text;  // of the whole, where it has a better one than their `and`
};

// An integer, both ways.
struct Quantity {
  build::Node text;
  Formula value;
};

Conjunct at_most(const Quantity& low, const Quantity& high);
Conjunct is_not_negative(const Quantity& number);

// That a value lies in the range of an integer type that has one.
Condition fits(Type type, const build::Node& text, Formula value);
// That a sequence of this length has an element at the index.
Condition is_index(const Quantity& index, const Quantity& length);
// That a sequence of this type can be so long. `is_i64` says that the count has no wider type.
Condition is_length(Type sequence, const Quantity& count, bool is_i64);
// Whether each value of an integer type is an i64.
bool is_within_i64(Type type);

}  // namespace b17::goals
