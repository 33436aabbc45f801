// What a check must prove, both as a formula and as its author would write it.
#pragma once

#include <string>
#include <vector>

#include "b17/types.hpp"
#include "theory/formula.hpp"

namespace b17::goals {

struct Conjunct {
  std::string text;
  Formula claim;
};

struct Condition {
  std::vector<Conjunct> conjuncts;  // one or two
  std::string text;                 // of the whole, where it has a better one than their `and`
};

// That a value, written `text`, lies in the range of an integer type that has one.
Condition fits(Type type, const std::string& text, Formula value);

}  // namespace b17::goals
