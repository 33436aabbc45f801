// The comparisons of integers that a formula makes.
#pragma once

#include <cstddef>
#include <vector>

#include "theory/formula.hpp"

namespace b17::goals {

// `low <= high`, or an equation. Whether it is strict doesn't matter to a hint.
struct Relation {
  Formula low;
  Formula high;
  bool is_equation = false;
  // The newest of the conditions under which it is claimed, as an Expr's index; 0 if there is none.
  std::size_t condition = 0;
};

// Those outside quantifiers and premises.
std::vector<Relation> relations_in(Formula formula);

}  // namespace b17::goals
