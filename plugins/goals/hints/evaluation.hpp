// The values of closed terms, which a solver could reach only by unfolding without bound.
#pragma once

#include "hints/definitions.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

// States the value of each closed term that can be computed within a fixed amount of work.
void state_closed_values(Theory& theory, const Definitions& definitions);

}  // namespace b17::goals
